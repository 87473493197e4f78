// Model files for the tests to import.
import { flag } from "./app.js";

/** A 4 × 2 m picture that stands on the ground and faces +Z, with its library and texture. */
export const SIGN = {
  "Sign.OBJ": "mtllib sign.mtl\no Sign\nv -2 0 0\nv 2 0 0\nv 2 2 0\nv -2 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl Flag\nf 1/1 2/2 3/3 4/4",
  "sign.mtl": "newmtl Flag\nmap_Kd maps\\the flag.png",
  "the flag.png": flag(),
};

/** A GLB of rolling ground, 20 m across, with `2 * cells²` triangles. */
export function hills(cells) {
  const side = cells + 1;
  const positions = new Float32Array(side * side * 3);
  const indices = new Uint32Array(cells * cells * 6);
  for (let at = 0; at < side * side; at++) {
    const [column, row] = [at % side, Math.floor(at / side)];
    const [x, z] = [column, row].map((step) => (step / cells) * 20 - 10);
    positions.set([x, Math.sin(x) * Math.cos(z) * 0.5, z], at * 3);
    if (column < cells && row < cells) indices.set([at, at + side, at + 1, at + 1, at + side, at + side + 1], (row * cells + column) * 6);
  }
  const binary = Buffer.concat([positions, indices].map((list) => Buffer.from(list.buffer)));
  const text = JSON.stringify({
    asset: { version: "2.0" },
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: side * side, type: "VEC3" },
      { bufferView: 0, byteOffset: positions.byteLength, componentType: 5125, count: indices.length, type: "SCALAR" },
    ],
    bufferViews: [{ buffer: 0, byteLength: binary.length }],
    buffers: [{ byteLength: binary.length }],
  });
  const json = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
  const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
  const length = 28 + json.length + binary.length;
  return Buffer.concat([Buffer.from("glTF"), words(2, length, json.length), Buffer.from("JSON"), json, words(binary.length), Buffer.from("BIN\0"), binary]);
}
