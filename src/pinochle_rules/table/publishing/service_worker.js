// Keeps one build of the site, for when there is no network. It leaves all other addresses alone.

/* global BUILD */

const SECONDS_FOR_THE_NETWORK = 3;
// Several sites may share a host, and with it the caches.
const SITE = `pinochle ${registration.scope} `;
const CACHE = SITE + BUILD.folder;
// Some hosts drop the end of a page's name.
const PAGES = new Map([
  ["", "index.html"],
  ["index", "index.html"],
  ["index.html", "index.html"],
  ["rules", "rules.html"],
  ["rules.html", "rules.html"],
]);

async function install() {
  const cache = await caches.open(CACHE);
  const keep = async (file) => {
    const response = await fetch(file, { cache: PAGES.has(file) ? "no-cache" : "default" });
    if (!response.ok) throw new Error(`${file} cannot be fetched.`);
    const body = await response.blob();
    if (PAGES.has(file) && !(await body.text()).includes(BUILD.folder))
      throw new Error(`${file} is of another build.`);
    // A new response, since one that was redirected cannot stand for a page.
    await cache.put(file, new Response(body));
  };
  await Promise.all(BUILD.files.map(keep));
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys())
    if (name.startsWith(SITE) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

const kept = (file) => caches.match(file, { cacheName: CACHE });

/** The network comes first, so that a newer build shows at once. */
async function page(request, file) {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const late = new Promise((resolve) => setTimeout(resolve, SECONDS_FOR_THE_NETWORK * 1000));
  const response = await Promise.race([fresh, late]).catch(() => null);
  return response?.status < 400 ? response : ((await kept(file)) ?? fresh);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(registration.scope)) return;
  const file = request.url.slice(registration.scope.length).replace(/[?#].*/, "");
  if (request.mode === "navigate" && PAGES.has(file))
    event.respondWith(page(request, PAGES.get(file)));
  else if (BUILD.files.includes(file))
    event.respondWith(kept(file).then((response) => response ?? fetch(request)));
});
