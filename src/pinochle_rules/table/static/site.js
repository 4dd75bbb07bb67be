// What only a published site does: it starts Python, shows how far that is, and keeps itself.

import { button, el, fill } from "./dom.js";
import { startWorker } from "./in_worker.js";

const SECONDS_TO_START = 45;
const bar = el("progress", { "aria-label": "Loading the table", max: 1, value: 0 });
const words = el("span", "Loading the table…");
const loading = el(".loading", { role: "status" }, words, bar);
const offline = el("span", { role: "status" });
const newer = el(
  "p.newer",
  "A newer version of this site is ready. ",
  button("Load it", () => location.reload()),
);
let slowly;

function progress(share) {
  bar.value = share;
  if (share < 1) return;
  bar.removeAttribute("value");
  fill(words, "Starting…");
  const advice = "This is taking long. The table needs a browser from 2023 or later.";
  slowly = setTimeout(() => fill(words, advice), SECONDS_TO_START * 1000);
}

function ready() {
  clearTimeout(slowly);
  loading.hidden = true;
  // Not before now, or the same files would be fetched twice at once.
  keepForOffline().then(
    () => fill(offline, "It now works with no network, and can go on your home screen."),
    () =>
      fill(offline, `It needs a network here${isSecureContext ? "" : ", as this is not https"}.`),
  );
}

function failed(cause) {
  clearTimeout(slowly);
  const again = button("Try again", () => location.reload());
  fill(loading, el("span", { role: "alert" }, `The table has stopped. ${cause}`), again);
  loading.hidden = false;
}

async function keepForOffline() {
  const script = new URL("../service_worker.js", import.meta.url);
  // With no network it cannot be registered again, and need not be.
  const registration = await navigator.serviceWorker
    .register(script)
    .catch(() => navigator.serviceWorker.getRegistration());
  if (registration.active) registration.update().catch(() => {}); // It may have no network.
  const { port1, port2 } = new MessageChannel();
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  const isWhole = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    worker.onstatechange = () => worker.state === "redundant" && resolve(false);
    worker.postMessage(null, [port2]);
  });
  if (!isWhole) throw new Error("The site could not be kept.");
  await navigator.serviceWorker.ready;
}

/** It is loaded at once only where that disturbs nobody. */
function hasNewerBuild() {
  if (navigator.userActivation?.hasBeenActive === false && !location.hash) return location.reload();
  document.body.prepend(newer);
}

startWorker({ progress, ready, failed });
let keptBy = navigator.serviceWorker?.controller;
navigator.serviceWorker?.addEventListener("controllerchange", () => {
  if (keptBy) hasNewerBuild(); // On a first visit there is no build before this one.
  keptBy = navigator.serviceWorker.controller;
});
document.body.append(
  el(
    "footer.about",
    el("p", el("a", { href: "rules.html" }, "This site's rules, on one page")),
    el("p", "All of this runs in your browser, and your games stay there. ", offline),
  ),
  loading,
);
