// Runs before the editor loads, to reach its memory and to time its animation frames.
{
  const [{ instantiateStreaming }, { requestAnimationFrame }] = [WebAssembly, window];
  let waiting = [];
  WebAssembly.instantiateStreaming = (...values) => instantiateStreaming(...values).then((made) => ((window.wasmMemory = made.instance.exports.memory), made));
  window.nextFrameCost = () => new Promise((resolve) => waiting.push(resolve));
  window.requestAnimationFrame = (draw) =>
    requestAnimationFrame((time) => {
      const began = performance.now();
      draw(time);
      for (const resolve of waiting) resolve(performance.now() - began);
      waiting = [];
    });
}
