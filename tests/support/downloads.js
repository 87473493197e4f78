import { readFileSync, readdirSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";

export const partOf = (name) => name.match(/-(webgl|editing|tasks|play|live)\.wasm$/)?.[1];

/** The bytes, with Brotli, that a visit fetches for the core and for each part. */
export function downloads(folder) {
  const sizes = {};
  for (const name of readdirSync(folder).filter((it) => /\.(html|js|wasm|svg)$/.test(it) && !/decoders|service-worker/.test(it))) {
    const part = partOf(name) ?? "core";
    sizes[part] = (sizes[part] ?? 0) + brotliCompressSync(readFileSync(`${folder}/${name}`)).length;
  }
  return sizes;
}
