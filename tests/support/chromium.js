const QUIET = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

// With fewer of these, WebGPU runs but screenshots come out blank.
const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--use-angle=swiftshader",
];

/** For "webgl2", WebGPU is left without an adapter, so the editor has to fall back by itself. */
export function launchOptions(backend, more = []) {
  const executablePath = process.env.BLOCKYARD_CHROMIUM;
  return {
    ...(executablePath ? { executablePath } : { channel: "chromium" }),
    args: [...QUIET, ...(backend === "webgpu" ? SOFTWARE_WEBGPU : []), ...more],
  };
}
