// The baselines: plain has a Mesh for each block, and tuned one InstancedMesh. It runs in the page.
import * as THREE from "three";
import { SelectionBox } from "three/examples/jsm/interactive/SelectionBox.js";

import { DRAGGED, blocksOf, camerasOf, finishGl, median, timed, timedPicks } from "./common.js";

const RUNS = 5;
const resultOf = (request, event = "success") => new Promise((resolve) => request.addEventListener(event, () => resolve(request.result)));

function sceneOf(count, isTuned) {
  const [scene, geometry, material] = [new THREE.Scene(), new THREE.BoxGeometry(), new THREE.MeshLambertMaterial()];
  const meshes = blocksOf(count).map(({ size, at }) => {
    const mesh = new THREE.Mesh(geometry, material);
    mesh.position.set(...at);
    mesh.scale.set(...size);
    mesh.updateMatrix();
    return mesh;
  });
  const instanced = new THREE.InstancedMesh(geometry, material, count);
  meshes.forEach((mesh, index) => instanced.setMatrixAt(index, mesh.matrix));
  for (const child of isTuned ? [instanced] : meshes) scene.add(child);
  return scene.add(new THREE.HemisphereLight(), new THREE.DirectionalLight());
}

export async function measure(count, isTuned) {
  const [renderer, scene, cameras] = [new THREE.WebGLRenderer(), sceneOf(count, isTuned), camerasOf(count)];
  const camera = new THREE.PerspectiveCamera(55, innerWidth / innerHeight, 0.1, 5000);
  renderer.setSize(innerWidth, innerHeight);
  document.body.append(renderer.domElement);
  const frame = async ([eye, target], change = () => {}) => {
    await new Promise(requestAnimationFrame);
    camera.position.set(...eye);
    camera.lookAt(...target);
    const main = await timed(() => (change(), renderer.render(scene, camera)));
    return { main, whole: main + (await timed(() => finishGl(renderer.getContext()))) };
  };
  if (isTuned) {
    return {
      outside: await median(RUNS, async (run) => (await frame(cameras.outside(run))).whole),
      inside: await median(RUNS, async (run) => (await frame(cameras.inside(run))).whole),
    };
  }

  const opening = indexedDB.open("plain");
  opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore("states"));
  const [database, raycaster, dragged] = [await resultOf(opening), new THREE.Raycaster(), scene.children.slice(0, Math.min(count, DRAGGED))];
  const pick = (x, y) => {
    raycaster.setFromCamera(new THREE.Vector2(x, y), camera);
    return raycaster.intersectObjects(scene.children)[0];
  };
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
    pick: await median(RUNS, () => timedPicks({ x: -1, y: -1, width: 2, height: 2 }, pick)),
    marquee: await median(RUNS, () => timed(() => new SelectionBox(camera, scene).select(new THREE.Vector3(-1, 1, 0.5), new THREE.Vector3(0, -1, 0.5)))),
    drag: await median(RUNS, async () => (await frame(cameras.outside(0), () => dragged.forEach((mesh) => (mesh.position.x += 1)))).main),
    save: await median(RUNS, () => timed(save)),
    openFile: await median(3, () => timed(() => show(JSON.parse(text)))),
    openStored: await median(3, () => timed(async () => show(await resultOf(database.transaction("states").objectStore("states").get(0))))),
  };
}
