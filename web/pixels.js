// Reads a picture's own numbers. A 2D canvas would multiply them by their alpha, so they go through WebGL.
{
  /** @type {WebGL2RenderingContext | null} */
  let kept = null;

  window.readRawPixels = async (file, longestSide) => {
    const raw = /** @type {const} */ ({ premultiplyAlpha: "none", colorSpaceConversion: "none" });
    let bitmap = await createImageBitmap(file, raw);
    const [width, height] = [Math.min(bitmap.width, longestSide), Math.min(bitmap.height, longestSide)];
    if (width < bitmap.width || height < bitmap.height) {
      const whole = bitmap;
      bitmap = await createImageBitmap(whole, { ...raw, resizeWidth: width, resizeHeight: height, resizeQuality: "high" });
      whole.close();
    }
    if (!kept || kept.isContextLost()) kept = document.createElement("canvas").getContext("webgl2", { antialias: false, depth: false });
    if (!kept) throw new Error("There is no WebGL2.");
    const [gl, texture, target, pixels] = [kept, kept.createTexture(), kept.createFramebuffer(), new ImageData(width, height)];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels.data);
    gl.deleteFramebuffer(target);
    gl.deleteTexture(texture);
    bitmap.close();
    return pixels;
  };
}
