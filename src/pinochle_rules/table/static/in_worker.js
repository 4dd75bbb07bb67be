// The page's end of a published site's web worker, which takes the server's place.

import { noteStorage, storageTrouble } from "./storage.js";

const beside = (file) => new URL(file, import.meta.url);
// Several sites may share a host, and each keeps its own tables.
const NAME = `pinochle ${beside("..").pathname}`;
const UNFETCHED = "A file could not be fetched. Check the network.";
const replies = new Map();
const sockets = new Map();
let [worker, offer, lastId, hasFailed] = [null, null, 0, false];

/** `heard` has `progress(share)`, `ready()` and `failed(cause)`. */
export function startWorker(heard) {
  const fail = (cause) => {
    hasFailed = true;
    for (const { reject } of replies.values()) reject(new Error(cause));
    heard.failed(cause);
  };
  const handlers = {
    progress: ({ share }) => heard.progress(share),
    ready: () => heard.ready(),
    failed: ({ cause }) => fail(cause),
    storage: ({ trouble }) => noteStorage("tables", trouble),
    reply: ({ id, text }) => replies.get(id).resolve(JSON.parse(text)),
    message: ({ id, text }) => sockets.get(id)?.onmessage?.({ data: text }),
    close: ({ id, code }) => sockets.get(id)?.onclose?.({ code }),
  };
  // It is a file, so that the first page shows before Python has loaded. All is fetched now, as a
  // newer build may take the place of this one while the page is open.
  offer = fetch(beside("offer.json")).then((response) => response.json());
  offer.catch(() => fail(UNFETCHED));
  worker = new Worker(beside("python_worker.js"), { type: "module", name: NAME });
  worker.onmessage = ({ data }) => handlers[data.type](data);
  worker.onerror = (event) => fail(event.message ?? UNFETCHED);
  // A tab that was asleep has not heard what another has written.
  document.addEventListener("visibilitychange", () => worker.postMessage({ type: "wake" }));
  // A page that is kept for the Back button may be frozen in a transaction, and all others would
  // wait for it. Only tables that are not saved are worth that risk.
  addEventListener("pagehide", () => {
    if (storageTrouble()) return;
    worker.terminate();
    addEventListener("pageshow", () => location.reload());
  });
}

async function call(route, body) {
  if (route === "offer") return offer;
  if (hasFailed) throw new Error("The worker has failed.");
  const id = ++lastId;
  worker.postMessage({ type: "call", id, route, body });
  const reply = new Promise((resolve, reject) => replies.set(id, { resolve, reject }));
  return reply.finally(() => replies.delete(id));
}

/** It has as much of a WebSocket as a `Line` uses. */
function connect() {
  const id = ++lastId;
  const socket = {
    send: (text) => worker.postMessage({ type: "send", id, text }),
    close() {
      sockets.delete(id);
      worker.postMessage({ type: "leave", id });
    },
  };
  sockets.set(id, socket);
  worker.postMessage({ type: "connect", id });
  queueMicrotask(() => socket.onopen?.());
  return socket;
}

export const inWorker = {
  isRemote: false,
  name: "the table",
  unreachable: "The table is not running. Load the page again.",
  memory: `${NAME} `,
  home: "#",
  linkTo: (secret) => `#${secret}`,
  isAtTable: () => /^#[\w-]+$/.test(location.hash),
  call,
  connect,
};
