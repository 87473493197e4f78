// Installs the service worker, and tells the editor when a newer build is waiting.
{
  const CHECK_EVERY_MS = 60 * 60 * 1000;

  /** @param {ServiceWorkerRegistration} registration */
  const reloadIntoNewBuild = ({ waiting }) => {
    if (!waiting) return location.reload();
    waiting.addEventListener("statechange", () => waiting.state !== "activating" && location.reload());
    waiting.postMessage("take-over", []);
  };

  window.keepOffline = async (offerUpdate) => {
    // Plain HTTP and some private windows have no service workers, and the editor needs none.
    const registration = await navigator.serviceWorker.register("service-worker.js");
    const offer = () => offerUpdate(() => reloadIntoNewBuild(registration));
    const watch = () => {
      const { installing, active } = registration;
      installing?.addEventListener("statechange", () => installing.state === "installed" && active && offer());
    };
    if (registration.waiting && registration.active) offer();
    watch();
    registration.addEventListener("updatefound", watch);
    const check = () => document.hidden || registration.update().catch(() => {});
    document.addEventListener("visibilitychange", check);
    setInterval(check, CHECK_EVERY_MS);
  };
}
