// A published site's web worker. It loads Python, and passes messages to it and from it.

import { loadPyodide } from "./pyodide.js";
import { Shelf } from "./shelf.js";

const START = `
import sys
sys.path.insert(0, "/table")
from pinochle_rules.table.browser.host import Host
Host
`;
const UNREAD = JSON.stringify({
  error: { code: "no_file", message: "The file cannot be read. Choose it again." },
});
const fromNetwork = fetch.bind(self);

async function fetched(file) {
  const response = await fromNetwork(file).catch(() => null);
  if (!response) throw new Error(`${file} could not be fetched. Check the network.`);
  if (!response.ok) throw new Error(`The site lacks ${file}. Tell whoever has published it.`);
  return response;
}

const settings = fetched("settings.json").then((response) => response.json());
let bytesSoFar = 0;

async function unpacked(file) {
  const [{ body }, { bytes }] = await Promise.all([fetched(`${file}.pack`), settings]);
  const counted = new TransformStream({
    transform(chunk, stream) {
      postMessage({ type: "progress", share: (bytesSoFar += chunk.length) / bytes });
      stream.enqueue(chunk);
    },
  });
  const whole = body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
  return new Response(whole).arrayBuffer();
}

async function startPyodide() {
  const [{ lock }, module] = await Promise.all([settings, import("./pyodide.asm.js")]);
  return loadPyodide({
    indexURL: ".",
    lockFileContents: lock,
    createPyodideModule: module.default,
  });
}

async function load() {
  const [wasm, stdlib, table] = ["pyodide.wasm", "stdlib.zip", "table.zip"].map(unpacked);
  // Pyodide fetches its two large files itself, and is given those that are unpacked here.
  self.fetch = async (url) =>
    `${url}`.endsWith(".wasm")
      ? new Response(await wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(await stdlib);
  const [pyodide, code] = await Promise.all([startPyodide(), table, wasm, stdlib]);
  const { plugins, pause } = await settings;
  self.fetch = fromNetwork;
  pyodide._api.on_fatal = (error) => postMessage({ type: "failed", cause: error.message });
  pyodide.unpackArchive(code, "zip", { extractDir: "/table" });
  const shelf = new Shelf(self.name, {
    written: () => handle({ type: "wake" }),
    trouble: (trouble) => postMessage({ type: "storage", trouble }),
  });
  return { pyodide, host: pyodide.runPython(START)(shelf, pyodide.toPy(plugins), pause) };
}

const loaded = load();
const sockets = new Map();
const handlers = {
  wake: ({ host }) => host.catch_up(),
  async call({ host, pyodide }, { id, route, body }) {
    // It is cut just past what this call takes, so that a huge file is refused unread.
    const part = new Blob([body]).slice(0, host.most_bytes(route) + 1);
    const bytes = await part.arrayBuffer().catch(() => null);
    const text = bytes ? await host.call(route, pyodide.toPy(new Uint8Array(bytes))) : UNREAD;
    postMessage({ type: "reply", id, text });
  },
  connect({ host }, { id }) {
    const line = {
      send: async (text) => postMessage({ type: "message", id, text }),
      close: async (code) => postMessage({ type: "close", id, code }),
    };
    sockets.set(id, host.connect(line));
  },
  send: (_, { id, text }) => sockets.get(id).hear(text),
  leave(_, { id }) {
    sockets.get(id).hear();
    sockets.delete(id);
  },
};

function handle(message) {
  loaded.then((python) => handlers[message.type](python, message)).catch(fail);
}

function fail(error) {
  console.error(error);
  postMessage({ type: "failed", cause: error.message.trim().split("\n").at(-1) });
}

onmessage = ({ data }) => handle(data);
loaded.then(() => postMessage({ type: "ready" }), fail);
