"""A published site on a plain file server, which browser tests use as they do a `Server`."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from pinochle_rules.table.browser.host import Host
from serving import PATIENCE, Client, Tables

PATH = "any/path"
KEEP = """async ([folder, texts]) => {
    const { Shelf } = await import(`./${folder}/shelf.js`);
    const name = `pinochle ${new URL(".", location).pathname}`;
    await new Shelf(name, { trouble() {} }).transact(() => JSON.stringify(texts));
}"""
CONNECT = """async (folder) => {
    const { inWorker, startWorker } = await import(`./${folder}/in_worker.js`);
    if (!window.lines) startWorker({ progress() {}, ready() {} });
    const line = { socket: inWorker.connect(), heard: [] };
    line.socket.onmessage = ({ data }) => line.heard.push(data);
    return (window.lines ??= []).push(line) - 1;
}"""


class _Handler(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.asked.append(self.path)

    def log_message(self, *_):
        pass


class FileServer(ThreadingHTTPServer):
    """It is Python's own, and serves `root`. The site is at `PATH` below that."""

    request_queue_size = 128

    def __init__(self, root, port=0):
        super().__init__(("127.0.0.1", port), partial(_Handler, directory=root))
        self.asked, self.site = [], root / PATH
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/{PATH}/"
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def handle_error(self, *_):
        """A page may be closed in the middle of a download."""

    def close(self):
        self.shutdown()
        self.server_close()

    @property
    def build(self):
        (folder,) = self.site.glob("table-*")
        return folder.name


class Shelves:
    """A browser's database, with a shelf for each tab. `texts` has its tables by their ids."""

    def __init__(self, texts=()):
        self.texts = dict(texts)

    def tab(self, plugins=(), pause=0):
        return Host(_Shelf(self.texts), [*map(str, plugins)], pause)


class _Shelf:
    def __init__(self, texts):
        self._texts, self._seen = texts, {}

    async def transact(self, job):
        news = {name: text for name, text in self._texts.items() if self._seen.get(name) != text}
        self._texts |= json.loads(job(json.dumps(news)))
        self._seen = dict(self._texts)


class Site(Tables):
    """One browser's visit. A client that joins is another tab of that browser."""

    def __init__(self, files, context, folder, plugins):
        self.url, self.folder, self.context = files.url, folder, context
        self._build, self._plugins, self._tab = files.build, plugins, None

    def link(self, secret):
        return f"{self.url}#{secret}"

    def make(self, wanted):
        shelves = Shelves()
        call = shelves.tab(self._plugins).call("tables", json.dumps(wanted).encode())
        with ThreadPoolExecutor() as thread:  # Playwright has this thread's event loop.
            made = json.loads(thread.submit(asyncio.run, call).result())
        assert "error" not in made, made
        self.keep(shelves.texts)
        return made

    def keep(self, texts):
        self._other_tab().evaluate(KEEP, [self._build, texts])

    def join(self, secret):
        tab = self._other_tab()
        return Client(_Socket(tab, tab.evaluate(CONNECT, self._build)), secret)

    def _other_tab(self):
        if not self._tab:
            self._tab = self.context.new_page()
            self._tab.goto(f"{self.url}rules.html")
        return self._tab


class _Socket:
    def __init__(self, tab, number):
        self._tab, self._line = tab, f"lines[{number}]"

    def send(self, text):
        self._tab.evaluate(f"(text) => {self._line}.socket.send(text)", text)

    def recv(self, seconds=PATIENCE):
        end = time.monotonic() + seconds
        while not (text := self._tab.evaluate(f"{self._line}.heard.shift()")):
            assert time.monotonic() < end
            time.sleep(0.01)
        return text

    def close(self):
        self._tab.evaluate(f"{self._line}.socket.close()")
