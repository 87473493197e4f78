"""Compares what Blender and Godot made of the examples with the level files: check.py LEVELS WORK."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy

Record = dict[str, Any]
ROUND = {"cylinder", "arch", "cone", "dome", "sphere", "tube", "spiral"}
FORMS = ROUND | {"block", "room", "ramp", "stairs", "convex", "plan", "sweep", "roof", "poly", "mesh", "terrain"}
# The most that a light may differ from the editor's, as a ratio: half a stop.
TOLERANCE = 2**0.5


def with_parts(level: Record, entities: list[Record]) -> Iterator[Record]:
    omitted = set()
    for entity in entities:
        if entity.get("parent") in omitted or not entity.get("group", {}).get("exported", True):
            omitted.add(entity["id"])
            continue
        yield entity
        for prefab in level.get("prefabs", []):
            if prefab["id"] == entity.get("prefab"):
                yield from with_parts(level, prefab["entities"] * prefab.get("array", {}).get("count", 1))


def counts_in_level(level: Record) -> dict[str, int]:
    entities = list(with_parts(level, level["entities"]))
    surfaces = [it for it in entities if FORMS & it.keys() and not it.get("cutter") and not {"area", "trigger"} & it.keys()]
    return {
        "meshes": sum(it.get("rendered", True) for it in surfaces),
        "colliders": sum(it.get("collides", True) for it in surfaces),
        "doors": sum(it.get("mover", {}).get("fits", False) for it in surfaces),
        "lights": sum("light" in it for it in entities),
        "cameras": sum("camera" in it for it in entities),
    }


def counts_in_blender() -> dict[str, int]:
    """Blender has no colliders of its own, so those are what the custom properties say."""
    objects = list(bpy.data.objects)
    kinds = [it.type for it in objects]
    colliders = sum(bool(it.get("blockyard", {}).get("collides", it.type == "MESH")) for it in objects)
    return {"meshes": kinds.count("MESH"), "colliders": colliders, "lights": kinds.count("LIGHT"), "cameras": kinds.count("CAMERA")}


def brightness_in_blender(light: bpy.types.Light, distance: float, picture: Path) -> float:
    """Renders a white floor under the light alone, and gives the brightest channel there."""
    scene = bpy.data.scenes.new("Probe")
    floor = bpy.data.meshes.new("Floor")
    floor.from_pydata([(-9, -9, 0), (9, -9, 0), (9, 9, 0), (-9, 9, 0)], [], [(0, 1, 2, 3)])
    white = bpy.data.materials.new("White")
    inputs = white.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value, inputs["Specular IOR Level"].default_value = (1, 1, 1, 1), 0
    floor.materials.append(white)
    lens = bpy.data.cameras.new("Lens")
    lens.type, lens.ortho_scale = "ORTHO", 0.01
    for data, height in [(floor, 0.0), (light, distance), (lens, distance / 2)]:
        placed = bpy.data.objects.new("Placed", data)
        placed.location.z = height
        scene.collection.objects.link(placed)
    scene.camera = placed
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 16, False
    scene.render.resolution_x = scene.render.resolution_y = 4
    scene.render.image_settings.file_format, scene.render.filepath = "OPEN_EXR", str(picture)
    bpy.ops.render.render(write_still=True, scene=scene.name)
    return max(bpy.data.images.load(str(picture)).pixels[:3])


def brightness_ratios(level: Record, picture: Path) -> list[float]:
    """For each light, Blender's brightness over the editor's at a third of its range."""
    own = [it["light"] for it in with_parts(level, level["entities"]) if "light" in it]
    ranges = {light.get("intensity", 8): light.get("range", 10) for light in own}
    ratios = []
    for placed in [it for it in bpy.data.objects if it.type == "LIGHT" and it["blockyard"]["intensity"] > 0]:
        intensity = placed["blockyard"]["intensity"]
        distance = ranges[intensity] / 3
        in_editor = max(placed.data.color) * 1.5 * intensity * (1 - 3**-4) ** 2 / (distance**2 + 0.5)
        ratios.append(brightness_in_blender(placed.data, distance, picture) / in_editor)
    return ratios


def main(levels: Path, work: Path) -> bool:
    godot, is_right = json.loads((work / "godot/counts.json").read_text()), True
    print(f"* Blender {bpy.app.version_string}, Godot {godot.pop('version')}")
    for name, in_godot in godot.items():
        level = json.loads((levels / f"{name}.blockyard").read_text())
        bpy.ops.wm.read_factory_settings(use_empty=True)
        bpy.ops.import_scene.gltf(filepath=str(work / f"blender/{name}.glb"))
        expected, in_blender = counts_in_level(level), counts_in_blender()
        # In Godot a door has no collider, because nothing would open it.
        in_godot["colliders"] += expected.pop("doors")
        ratios = sorted(round(ratio, 2) for ratio in brightness_ratios(level, work / "probe.exr"))
        print(f"* {name}: {expected}, and lights {ratios} times as bright in Blender")
        for program, found in [("Blender", in_blender), ("Godot", in_godot)]:
            if found != expected:
                print(f"! {program} has {found}")
        is_right &= in_blender == in_godot == expected and all(1 / TOLERANCE < it < TOLERANCE for it in ratios)
    return is_right


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1]), Path(sys.argv[2])) else 1)
