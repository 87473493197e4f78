// Runs `blockyard-decoders` for one message. Whatever a damaged file does to it, the editor goes on.

addEventListener("message", async (/** @type {MessageEvent<[codec: string, inputs: Uint8Array[]]>} */ { data: [codec, inputs] }) => {
  /** @type {{ default(): Promise<unknown>, decode(codec: string, input: Uint8Array): Uint8Array }} */
  let decoders;
  try {
    decoders = await import(new URL("blockyard-decoders.js", location.href).href);
    await decoders.default();
  } catch {
    return postMessage(null);
  }
  /** @param {Uint8Array} input */
  const decode = (input) => {
    try {
      return decoders.decode(codec, input);
    } catch (error) {
      return typeof error === "string" ? error : "it stopped the decoder";
    }
  };
  const outputs = inputs.map(decode);
  postMessage(outputs, outputs.flatMap((output) => (typeof output === "string" ? [] : [output.buffer])));
});
