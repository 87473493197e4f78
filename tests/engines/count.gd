# Writes what each imported scene holds to counts.json.
extends SceneTree

func count(node: Node, kind: String) -> int:
	var total := int(node.is_class(kind))
	for child in node.get_children():
		total += count(child, kind)
	return total

func _init() -> void:
	var counts := {"version": Engine.get_version_info().string}
	for name in ["arena", "lanes", "heist", "gym", "island"]:
		var scene: Node = load("res://%s.glb" % name).instance()
		counts[name] = {
			"meshes": count(scene, "MeshInstance"),
			"colliders": count(scene, "StaticBody"),
			"lights": count(scene, "Light"),
			"cameras": count(scene, "Camera"),
		}
		scene.free()
	var file := File.new()
	file.open("res://counts.json", File.WRITE)
	file.store_string(to_json(counts))
	file.close()
	quit()
