// Encodes the pictures that it is given as a video, at the pace that they come.
{
  const TYPES = ["video/mp4;codecs=avc1", "video/webm;codecs=vp9", "video/webm", "video/mp4"];

  /** @type {{recorder: MediaRecorder, canvas: HTMLCanvasElement, file: Promise<Blob>} | undefined} */
  let present;

  /** @param {ImageData} pixels */
  const start = (pixels) => {
    const mimeType = TYPES.find((type) => window.MediaRecorder?.isTypeSupported(type));
    if (!mimeType) throw new Error("This browser cannot record a video.");
    // Encoders want even sides.
    const canvas = Object.assign(document.createElement("canvas"), { width: pixels.width & ~1, height: pixels.height & ~1 });
    canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType, videoBitsPerSecond: 8e6 });
    /** @type {Promise<Blob>} */
    const file = new Promise((resolve, reject) => {
      recorder.addEventListener("dataavailable", ({ data }) => resolve(data));
      recorder.addEventListener("error", () => reject(new Error("The browser could not encode the video.")));
    });
    file.catch(() => {});
    recorder.start();
    return { recorder, canvas, file };
  };

  window.viewportVideo = {
    add(pixels) {
      present ??= start(pixels);
      present.canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    },
    async finish() {
      const ended = present;
      present = undefined;
      // The last picture needs time to reach the encoder.
      await new Promise((resolve) => setTimeout(resolve, 200));
      ended?.recorder.stop();
      ended?.recorder.stream.getTracks().forEach((track) => track.stop());
      const file = await ended?.file;
      if (!file?.size) throw new Error("The browser recorded nothing.");
      return file;
    },
  };
}
