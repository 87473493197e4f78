// Installs the service worker, and tells the editor when a newer build is waiting.
{
  const CHECK_EVERY_MS = 60 * 60 * 1000;
  const LONGEST_WAIT_MS = 5000;

  /** @param {ServiceWorker} worker @param {ServiceWorkerState[]} passing @returns {Promise<void>} */
  const leaving = (worker, passing) =>
    new Promise((resolve) => worker.addEventListener("statechange", () => passing.includes(worker.state) || resolve()));

  const activateLatestBuild = async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    if (!registration?.waiting) await registration?.update();
    if (registration?.installing) await leaving(registration.installing, ["installing"]);
    if (!registration?.waiting) return;
    registration.waiting.postMessage("take-over", []);
    await leaving(registration.waiting, ["installed", "activating"]);
  };

  // A plain reload would stay on the cached build, which may be the one that crashes.
  window.reloadIntoLatestBuild = () => {
    const impatience = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS));
    void Promise.race([activateLatestBuild().catch(() => {}), impatience]).then(() => location.reload());
  };

  window.keepOffline = async (offerUpdate) => {
    // Plain HTTP and some private windows have no service workers, and the editor needs none.
    const registration = await navigator.serviceWorker.register("service-worker.js");
    const offer = () => offerUpdate(window.reloadIntoLatestBuild);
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
