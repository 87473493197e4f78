// Serves one whole build from a cache. `scripts/stamp-build` fills in the next two lines.
const BUILD = "%BUILD%";
const FILES = ["%FILES%"];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `blockyard ${scope} `;
const CACHE = PREFIX + BUILD;
/** No part of a first visit. These have no hash in their names, so each build keeps its own once they are needed. */
const ON_DEMAND = /^(NotoSansCJK\.otf|decoders-worker\.js|blockyard-decoders(\.js|_bg\.wasm))$/;

/** Nor is the part for editing together, until this browser has used it. */
const LIVE_PART = /-live\.wasm$/;

async function hasGoneLive() {
  const own = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const requests = await Promise.all(own.map(async (name) => (await caches.open(name)).keys()));
  return requests.flat().some((request) => LIVE_PART.test(request.url));
}

/** The page names every other file of the program by its hash, so the right page makes the right build. */
async function install() {
  const page = await fetch(scope, { cache: "reload" });
  if (!(await page.clone().text()).includes(BUILD)) throw new Error("The server has moved on to another build.");
  const cache = await caches.open(CACHE);
  const isLive = await hasGoneLive();
  await cache.addAll(FILES.filter((name) => isLive || !LIVE_PART.test(name)));
  // A response that was redirected cannot answer a navigation, and a copy of it can.
  await cache.put(scope, new Response(page.body, { headers: page.headers }));
}

/** The build before stays, for a tab that is in the middle of loading it. */
async function forgetOldBuilds() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.slice(0, -1).map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const own = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  if (own) return own;
  if (ON_DEMAND.test(address.slice(scope.length)) || LIVE_PART.test(address)) return fetchAndKeep(request);
  return (address === scope ? undefined : await caches.match(address, { ignoreVary: true })) ?? fetch(request);
}

/** @param {Request} request */
async function fetchAndKeep(request) {
  const response = await fetch(request.url, { cache: "no-cache" });
  if (response.ok) await (await caches.open(CACHE)).put(request.url, response.clone()).catch(() => {});
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOldBuilds().then(() => worker.clients.claim())));
worker.addEventListener("message", (event) => event.data === "take-over" && event.waitUntil(worker.skipWaiting()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
});
