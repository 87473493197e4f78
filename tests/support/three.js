// Reads exports back with three.js's own loaders, in a page of their own.
import { readFile } from "node:fs/promises";

/** The files of a zip archive that is not compressed, by name. */
export function unzip(bytes) {
  const files = {};
  for (let at = 0; bytes.readUInt32LE(at) === 0x04034b50; ) {
    const nameEnd = at + 30 + bytes.readUInt16LE(at + 26);
    const start = nameEnd + bytes.readUInt16LE(at + 28);
    const end = start + bytes.readUInt32LE(at + 18);
    files[bytes.toString("utf8", at + 30, nameEnd)] = bytes.subarray(start, end);
    at = end;
  }
  return files;
}

async function pageWith(context, files) {
  const page = await context.newPage();
  await page.route("**/reader/**", async (route) => {
    const path = decodeURIComponent(route.request().url().split("/reader/")[1]);
    if (path.startsWith("three/")) return route.fulfill({ contentType: "text/javascript", body: await readFile(`node_modules/${path}`) });
    if (path) return route.fulfill({ body: files[path] });
    return route.fulfill({ contentType: "text/html", body: `<script type="importmap">{"imports": {"three": "./three/build/three.module.js"}}</script>` });
  });
  await page.goto("reader/");
  return page;
}

/** Loads `main` from among `files`. Each of `spots` is a place in the XY plane, whose colour is seen from +Z. */
export async function readWithThree(context, files, main, spots = []) {
  const page = await pageWith(context, files);
  const result = await page.evaluate(
    async ([name, places]) => {
      const THREE = await import("three");
      const loader = async (kind) => new (await import(`./three/examples/jsm/loaders/${kind}Loader.js`))[`${kind}Loader`]();
      const scene = new THREE.Scene().add(new THREE.AmbientLight(0xffffff, 3));
      if (name.endsWith(".glb")) {
        scene.add((await (await loader("GLTF")).loadAsync(name)).scene);
      } else {
        const materials = await (await loader("MTL")).loadAsync(name.replace(".obj", ".mtl"));
        scene.add(await (await loader("OBJ")).setMaterials(materials).loadAsync(name));
        const isLoading = () => Object.values(materials.materials).some((material) => material.map && !material.map.image);
        while (isLoading()) await new Promise(requestAnimationFrame);
      }
      const [names, lights] = [new Set(), []];
      let triangles = 0;
      scene.children[1].traverse((object) => {
        names.add(object.userData.name ?? object.name);
        if (object.isLight) lights.push(object.type);
        if (object.isMesh) triangles += (object.geometry.index ?? object.geometry.attributes.position).count / 3;
      });
      const box = new THREE.Box3().setFromObject(scene, true);
      const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
      const colours = places.map(([x, y]) => {
        const [pixel, gl] = [new Uint8Array(4), renderer.getContext()];
        renderer.render(scene, new THREE.OrthographicCamera(x - 0.01, x + 0.01, y + 0.01, y - 0.01, -99, 99));
        gl.readPixels(9, 9, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        return [...pixel.subarray(0, 3)];
      });
      return { names: [...names], lights, triangles, bounds: [...box.min, ...box.max].map((part) => Math.round(part * 1e3) / 1e3 + 0), colours };
    },
    [main, spots],
  );
  await page.close();
  return result;
}

/** Where a GLB's node is in the world at each of `times` in one of its animations. */
export async function posesWithThree(context, bytes, animation, node, times) {
  const page = await pageWith(context, { "a.glb": bytes });
  const places = await page.evaluate(
    async ([clip, name, all]) => {
      const THREE = await import("three");
      const { scene, animations } = await new (await import("./three/examples/jsm/loaders/GLTFLoader.js")).GLTFLoader().loadAsync("a.glb");
      const mixer = new THREE.AnimationMixer(scene);
      mixer.clipAction(THREE.AnimationClip.findByName(animations, clip)).play();
      return all.map((time) => (mixer.setTime(time), [...scene.getObjectByName(name).getWorldPosition(new THREE.Vector3())]));
    },
    [animation, node, times],
  );
  await page.close();
  return places;
}
