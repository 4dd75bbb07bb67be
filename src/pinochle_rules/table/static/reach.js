// How the page reaches the table's Python: on a server, or on a published site in a web worker.
//
// Either way it has `call(route, body)` for a reply, and `connect()` for a socket.

import { inWorker } from "./in_worker.js";

const SECONDS_FOR_A_CALL = 20;

const onServer = {
  isRemote: true,
  /** What a late request is waiting for. */
  name: "the server",
  unreachable: "The server cannot be reached. Try again in a moment.",
  /** What the keys of this browser's memory start with. */
  memory: "pinochle.",
  home: "/",
  // After the #, a secret is sent to no server, and so is in no log.
  linkTo: (secret) => `/table#${secret}`,
  isAtTable: () => location.pathname === "/table",
  async call(route, body) {
    const signal = AbortSignal.timeout(SECONDS_FOR_A_CALL * 1000);
    const response = await fetch(`/api/${route}`, { method: body ? "POST" : "GET", body, signal });
    return response.json();
  },
  connect: () => new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/socket`),
};

const isPublished = !!document.querySelector('meta[content="pinochle publish"]');
export const reach = isPublished ? inWorker : onServer;
