// Keeps one build of the site, for when there is no network. It leaves all other addresses alone.

/* global BUILD */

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

/** Fetch what the cache lacks. Another program on the host may have emptied it. */
async function fill() {
  const cache = await caches.open(CACHE);
  const keep = async (file) => {
    if (await cache.match(file)) return;
    const response = await fetch(file, { cache: PAGES.has(file) ? "no-cache" : "default" });
    if (!response.ok) throw new Error(`${file} cannot be fetched.`);
    const body = await response.blob();
    if (PAGES.has(file) && !(await body.text()).includes(BUILD.folder))
      throw new Error(`${file} is of another build.`);
    // A new response, since one that was redirected cannot stand for a page.
    await cache.put(file, new Response(body));
  };
  await Promise.all(BUILD.files.map(keep));
}

async function activate() {
  for (const name of await caches.keys())
    if (name.startsWith(SITE) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

const kept = (file) => caches.match(file, { cacheName: CACHE });

/**
 * The table runs from the build that is kept until a newer one is whole, so that a weak line locks
 * nobody out. The host's page wins if it is the rules, or is another program's at this address.
 */
async function page(request, file) {
  const isRules = file === "rules.html";
  const fresh = fetch(request.url, { cache: "no-cache" }).then(async (response) => {
    const body = await response.blob();
    const wins = response.ok && (isRules || !(await body.text()).includes(BUILD.mark));
    return wins ? new Response(body, response) : null;
  });
  const late = new Promise((resolve) => setTimeout(resolve, isRules ? 3000 : 300));
  const response = await Promise.race([fresh, late]).catch(() => null);
  return response ?? (await kept(file)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(fill().then(() => skipWaiting())));
// A page asks whether the site is kept whole.
addEventListener("message", (event) => {
  const answer = (isWhole) => () => event.ports[0].postMessage(isWhole);
  event.waitUntil(fill().then(answer(true), answer(false)));
});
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
