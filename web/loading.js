// Trunk calls this to report on the download of the WebAssembly module.

/** @returns {import("./internal").TrunkInitializer} */
export default function initializer() {
  const progress = document.querySelector("progress");
  return {
    onProgress({ current, total }) {
      if (progress && total > 0) {
        progress.value = Math.min(current / total, 1);
      }
    },
    onFailure(error) {
      dispatchEvent(new CustomEvent("blockyard-failed", { detail: error }));
    },
  };
}
