// The line to the server: plain requests, and a socket that comes back by itself.

const FOR_GOOD = 1008;
const TOO_LARGE = 1009;
const SECONDS_TO_ANSWER = 45;

const failure = (told) => Object.assign(new Error(told.message), told);
const unreachable = () =>
  failure({ code: "offline", message: "The server cannot be reached. Try again in a moment." });

export async function call(route, body) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const reply = await fetch(`/api/${route}`, post)
    .then((response) => response.json())
    .catch(() => Promise.reject(unreachable()));
  if (reply.error) throw failure(reply.error);
  return reply;
}

export class Line {
  #socket;
  #waiting = new Map();
  #asked = 0;
  #failures = 0;

  /** `heard` has `state(message)`, `trouble(words)` and `ended(error)`. */
  constructor(secret, heard) {
    this.secret = secret;
    this.heard = heard;
    this.#open();
  }

  /** Nothing is sent again after a break. The next state shows whether it arrived. */
  ask(type, fields = {}) {
    if (this.#socket.readyState !== WebSocket.OPEN) return Promise.reject(unreachable());
    const id = ++this.#asked;
    const socket = this.#socket;
    socket.send(JSON.stringify({ type, id, ...fields }));
    // A phone that has changed its network may never be told that the socket is dead.
    const timer = setTimeout(() => socket.close(), SECONDS_TO_ANSWER * 1000);
    const reply = new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
    return reply.finally(() => {
      clearTimeout(timer);
      this.#waiting.delete(id);
    });
  }

  #open() {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/socket`);
    let refusal;
    this.#socket = socket;
    socket.onopen = () => socket.send(JSON.stringify({ secret: this.secret }));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      const asked = this.#waiting.get(message.id);
      if (message.type === "refusal") refusal = message.error;
      else if (message.error) asked?.reject(failure(message.error));
      else if (message.type === "reply") asked?.resolve(message.result);
      else if (message.type === "state") {
        this.#failures = 0;
        this.heard.trouble("");
        this.heard.state(message);
      }
    };
    socket.onclose = ({ code }) => {
      const large = code === TOO_LARGE && failure({ message: "That is too long to send." });
      for (const { reject } of this.#waiting.values()) reject(large || unreachable());
      if (code === FOR_GOOD && refusal) return this.heard.ended(refusal);
      this.heard.trouble(refusal?.message ?? "The connection is lost. Trying again…");
      const delay = Math.min(250 * 2 ** this.#failures++, 3000);
      setTimeout(() => this.#open(), delay * (0.5 + Math.random()));
    };
  }
}
