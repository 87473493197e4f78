// The fastest set-up of three.js: InstancedMesh2 with its BVH, and for a map one merged mesh for each colour. It runs in the page.
import { InstancedMesh2, createRadixSort } from "@three.ez/instanced-mesh";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

import { PAINTS, RUNS, blocksOf, camerasOf, median, timedPicks, turningAt } from "./common.js";
import { stageOf } from "./stage.js";

export async function measure(count) {
  const blocks = blocksOf(count);
  const mesh = new InstancedMesh2(new THREE.BoxGeometry(), new THREE.MeshLambertMaterial(), { capacity: count });
  mesh.addInstances(count, (instance, index) => {
    instance.position.set(...blocks[index].at);
    instance.scale.set(...blocks[index].size);
    instance.color = new THREE.Color().setHSL((index % PAINTS) / PAINTS, 0.5, 0.5);
  });
  mesh.computeBVH();
  mesh.customSort = createRadixSort(mesh);
  const [{ camera, frame }, cameras, raycaster] = [stageOf([mesh]), camerasOf(count), new THREE.Raycaster()];
  // Sorting pays in some views and costs in others, and the peer is given the better.
  const turn = async (from) => {
    const costs = [];
    for (mesh.sortObjects of [false, true]) costs.push(await median(RUNS, async (run) => (await frame(cameras[from](run + 1))).whole));
    return Math.min(...costs);
  };
  const pick = (x, y) => (raycaster.setFromCamera(new THREE.Vector2(x, y), camera), raycaster.intersectObject(mesh)[0]);
  return {
    inside: await turn("inside"),
    outside: await turn("outside"),
    pick: await median(RUNS, () => timedPicks({ x: -1, y: -1, width: 2, height: 2 }, pick)),
  };
}

/** `glb` is Blockyard's export of the map, in Base64. */
export async function standingInMap(glb, eye) {
  const { scene } = await new GLTFLoader().parseAsync(Uint8Array.fromBase64(glb).buffer, "");
  const parts = [];
  scene.updateMatrixWorld();
  scene.traverse((it) => it.isMesh && !it.material.transparent && parts.push(it));
  const meshes = Array.from(Map.groupBy(parts, (it) => it.material), ([{ color }, alike]) => {
    const placed = alike.map((it) => it.geometry.toNonIndexed().deleteAttribute("uv").applyMatrix4(it.matrixWorld));
    return new THREE.Mesh(mergeGeometries(placed), new THREE.MeshLambertMaterial({ color }));
  });
  const { frame } = stageOf(meshes);
  return median(RUNS, async (run) => (await frame(turningAt(eye, run + 1))).whole);
}
