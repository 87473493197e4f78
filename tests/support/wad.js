/** The colours of a texture's quarters: top left, top right, bottom left and bottom right. */
const PALETTE = [255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 0];
const SIDE = 64;

const numbers = (...all) => Buffer.from(Uint32Array.from(all).buffer);

/** A WAD3 whose textures are each 64 pixels a side, in four colours. */
export function wad(names) {
  const level = (side) => Buffer.from(Array.from({ length: side * side }, (_, at) => Number(at % side >= side / 2) + 2 * Number(at >= (side * side) / 2)));
  const levels = [1, 2, 4, 8].map((part) => level(SIDE / part));
  const starts = levels.map((_, index) => 40 + Buffer.concat(levels.slice(0, index)).length);
  const padded = names.map((name) => Buffer.concat([Buffer.from(name)], 16));
  const lumps = padded.map((name) => Buffer.concat([name, numbers(SIDE, SIDE, ...starts), ...levels, Buffer.from([0, 1]), Buffer.concat([Buffer.from(PALETTE)], 770)]));
  const { length } = lumps[0];
  const entries = padded.map((name, index) => Buffer.concat([numbers(12 + index * length, length, length, 0x43), name]));
  return Buffer.concat([Buffer.from("WAD3"), numbers(names.length, 12 + names.length * length), ...lumps, ...entries]);
}
