// The line to the host: plain requests, and a socket that knows when it is dead and comes back.

import { reach } from "./reach.js";

const FOR_GOOD = 1008;
const TOO_LARGE = 1009;
// A line that dies may never close. These are seconds in which nothing has been heard.
const [PING_AFTER, DEAD_AFTER] = [3, 7];

const failure = (told) => Object.assign(new Error(told.message), told);
const unreachable = () => failure({ code: "offline", message: reach.unreachable });

/** The server carries out a request once, however often it comes with the same key. */
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/** `body` is a file, or else goes as JSON. */
export async function call(route, body) {
  const reply = await reach
    .call(route, body && (body instanceof Blob ? body : JSON.stringify(body)))
    .catch(() => Promise.reject(unreachable()));
  if (reply.error) throw failure(reply.error);
  return reply;
}

let lastWanted;

/** If the reply was lost, asking again for the same table gets the one that was made. */
export async function makeTable(wanted) {
  const text = JSON.stringify(wanted);
  if (lastWanted?.text !== text) lastWanted = { text, key: newKey() };
  const made = await call("tables", { ...wanted, key: lastWanted.key });
  lastWanted = undefined;
  return made;
}

/** Join a link for just as long as `job(line, state)` takes. */
export function withLink(secret, job) {
  let line, done;
  const result = new Promise((resolve, reject) => {
    const state = (first) => resolve((done ??= job(line, first)));
    const trouble = (words) => words && reject(unreachable());
    line = new Line(secret, { state, trouble, ended: (told) => reject(failure(told)) });
  });
  return result.finally(() => line.close());
}

export class Line {
  #closing = new AbortController();
  #socket;
  #waiting = new Map();
  #asked = 0;
  #failures = 0;
  #quiet = 0;
  #isUp = false;

  /** `heard` has `state(message)`, `trouble(words)` and `ended(error)`. */
  constructor(secret, heard) {
    this.secret = secret;
    this.heard = heard;
    this.#open();
    if (!reach.isRemote) return;
    const { signal } = this.#closing;
    const clock = setInterval(() => this.#tick(), 1000);
    signal.onabort = () => clearInterval(clock);
    // A phone that wakes, or changes its network, should find out at once.
    const check = () => {
      this.#quiet = Math.max(this.#quiet, PING_AFTER - 1);
    };
    addEventListener("online", check, { signal });
    document.addEventListener("visibilitychange", check, { signal });
  }

  close() {
    this.#closing.abort();
    this.#drop();
  }

  /** What has had no reply when the line breaks is sent again once it is back. */
  ask(type, fields = {}) {
    if (!this.#isUp) return Promise.reject(unreachable());
    const id = ++this.#asked;
    const text = JSON.stringify({ type, id, key: newKey(), ...fields });
    this.#socket.send(text);
    const reply = new Promise((resolve, reject) =>
      this.#waiting.set(id, { text, resolve, reject }),
    );
    return reply.finally(() => this.#waiting.delete(id));
  }

  #tick() {
    if (!this.#socket) return;
    if (++this.#quiet >= DEAD_AFTER) this.#lost(0);
    else if (this.#quiet === PING_AFTER && this.#socket.readyState === WebSocket.OPEN)
      this.#socket.send(JSON.stringify({ type: "ping" }));
  }

  #open() {
    if (this.#closing.signal.aborted) return;
    const socket = reach.connect();
    let refusal;
    [this.#socket, this.#quiet] = [socket, 0];
    socket.onopen = () => {
      this.#quiet = 0;
      socket.send(JSON.stringify({ secret: this.secret }));
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      const asked = this.#waiting.get(message.id);
      this.#quiet = 0;
      if (message.type === "refusal") refusal = message.error;
      else if (message.error) asked?.reject(failure(message.error));
      else if (message.type === "reply") asked?.resolve(message.result);
      else if (message.type === "state") {
        if (!this.#isUp) this.#back();
        this.heard.state(message);
      }
    };
    socket.onclose = ({ code }) => {
      const isOver = code === FOR_GOOD && refusal;
      const cause = isOver || (code === TOO_LARGE && { message: "That is too long to send." });
      if (cause) for (const { reject } of this.#waiting.values()) reject(failure(cause));
      if (!isOver) {
        const delay = Math.min(250 * 2 ** this.#failures++, 3000) * (0.5 + Math.random());
        return this.#lost(delay, refusal?.message);
      }
      this.#drop();
      this.heard.ended(refusal);
    };
  }

  #back() {
    [this.#isUp, this.#failures] = [true, 0];
    this.heard.trouble("");
    for (const { text } of this.#waiting.values()) this.#socket.send(text);
  }

  #lost(delay, words = "The connection is lost. Trying again…") {
    this.#drop();
    this.heard.trouble(words);
    setTimeout(() => this.#open(), delay);
  }

  #drop() {
    // A dead socket may take minutes to close, so nothing more is heard from it.
    if (this.#socket)
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    [this.#socket, this.#isUp] = [null, false];
  }
}
