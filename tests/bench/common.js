// What both sides of the benchmark share. It runs in the page.

/** A square grid at 3 m, around the origin. */
export function blocksOf(count) {
  const side = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, index) => {
    const size = [1 + (index % 5) / 4, 1 + (index % 11) / 4, 1 + (index % 3) / 2];
    return { size, at: [((index % side) - (side >> 1)) * 3, size[1] / 2, (Math.floor(index / side) - (side >> 1)) * 3] };
  });
}

export const turningAt = ([x, y, z], step) => [[x, y, z], [x + Math.sin(0.5 + step / 50), y, z + Math.cos(0.5 + step / 50)]];

/** Each gives `[eye, target]` for a step of a turn. */
export function camerasOf(count) {
  const reach = Math.sqrt(count) * 3;
  return {
    outside: (step) => [[Math.sin(step / 50) * reach * 0.9, reach * 1.1, Math.cos(step / 50) * reach * 0.9], [0, 0, 0]],
    inside: (step) => turningAt([1.5, 1.7, 1.5], step),
  };
}

/** The median of `runs` results of `measure(run)`, after one that is thrown away. */
export async function median(runs, measure) {
  const results = [];
  for (let run = 0; run <= runs; run++) results.push(await measure(run));
  return results.slice(1).toSorted((a, b) => a - b)[runs >> 1];
}

export async function timed(act) {
  const began = performance.now();
  await act();
  return performance.now() - began;
}

/** The mean over many places in the middle of a rectangle, because one pick is far below the clock's step. */
export async function timedPicks({ x, y, width, height }, pick) {
  const places = Array.from({ length: 1000 }, (_, at) => [x + width * (0.4 + (at % 40) / 200), y + height * (0.4 + Math.floor(at / 40) / 125)]);
  return (await timed(() => places.forEach((place) => pick(...place)))) / places.length;
}

export function finishGl(gl) {
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

export const DRAGGED = 10_000;
export const RUNS = 9;
/** How many materials the blocks take by turns. */
export const PAINTS = 9;
/** Blockyard's, between its bars in the benchmark's window. */
export const VIEWPORT = { width: 1280, height: 620 };
