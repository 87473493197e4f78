// Plain three.js, with a Mesh for each block. It runs in the page.
import * as THREE from "three";
import { SelectionBox } from "three/addons/interactive/SelectionBox.js";

import { DRAGGED, blocksOf, camerasOf, finishGl, median, timed } from "./common.js";
import { stageOf } from "./stage.js";

const RUNS = 5;
const resultOf = (request, event = "success") => new Promise((resolve) => request.addEventListener(event, () => resolve(request.result)));

function meshesOf(count) {
  const [geometry, material] = [new THREE.BoxGeometry(), new THREE.MeshLambertMaterial()];
  return blocksOf(count).map(({ size, at }) => {
    const mesh = new THREE.Mesh(geometry, material);
    mesh.position.set(...at);
    mesh.scale.set(...size);
    mesh.updateMatrix();
    return mesh;
  });
}

export async function measure(count) {
  const [{ renderer, scene, camera, frame }, cameras] = [stageOf(meshesOf(count)), camerasOf(count)];
  const opening = indexedDB.open("plain");
  opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore("states"));
  const [database, dragged] = [await resultOf(opening), scene.children.slice(0, Math.min(count, DRAGGED))];
  const save = () => {
    scene.children[0].position.y += 0.25;
    const transaction = database.transaction("states", "readwrite");
    transaction.objectStore("states").put(scene.toJSON(), 0);
    return resultOf(transaction, "complete");
  };
  const show = (json) => (renderer.render(new THREE.ObjectLoader().parse(json), camera), finishGl(renderer.getContext()));
  const text = JSON.stringify(scene.toJSON());
  return {
    orbit: await median(RUNS, async (run) => (await frame(cameras.outside(run))).main),
    marquee: await median(RUNS, () => timed(() => new SelectionBox(camera, scene).select(new THREE.Vector3(-1, 1, 0.5), new THREE.Vector3(0, -1, 0.5)))),
    drag: await median(RUNS, async () => (await frame(cameras.outside(0), () => dragged.forEach((mesh) => (mesh.position.x += 1)))).main),
    save: await median(RUNS, () => timed(save)),
    openFile: await median(3, () => timed(() => show(JSON.parse(text)))),
    openStored: await median(3, () => timed(async () => show(await resultOf(database.transaction("states").objectStore("states").get(0))))),
  };
}
