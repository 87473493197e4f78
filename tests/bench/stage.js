// What every set-up of three.js draws with. It runs in the page.
import * as THREE from "three";

import { VIEWPORT, finishGl, timed } from "./common.js";

export function stageOf(meshes) {
  const [renderer, scene] = [new THREE.WebGLRenderer(), new THREE.Scene()];
  const camera = new THREE.PerspectiveCamera(55, VIEWPORT.width / VIEWPORT.height, 0.1, 5000);
  for (const child of [...meshes, new THREE.HemisphereLight(), new THREE.DirectionalLight()]) scene.add(child);
  renderer.setSize(VIEWPORT.width, VIEWPORT.height);
  document.body.append(renderer.domElement);
  /** The main thread's time for `change` and a frame, and that with the wait for the GPU. */
  const frame = async ([eye, target], change = () => {}) => {
    await new Promise(requestAnimationFrame);
    camera.position.set(...eye);
    camera.lookAt(...target);
    const main = await timed(() => (change(), renderer.render(scene, camera)));
    return { main, whole: main + (await timed(() => finishGl(renderer.getContext()))) };
  };
  return { renderer, scene, camera, frame };
}
