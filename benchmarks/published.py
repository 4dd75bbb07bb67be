"""A site from `pinochle publish`, in Chromium, on Python's own file server on loopback.

Each start is a first visit, in a new profile. A bare start is Pyodide's npm package as it comes, in
a web worker on an empty page. Ours ends when the cards of a new game are on the screen.
"""

import gzip
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pinochle_rules.table.publishing import fetching
from timing import Figure, ratios, rounds

_PUBLISH = [sys.executable, "-m", "pinochle_rules", "publish"]
_BARE_PAGE = """<script>
new Worker("worker.js", { type: "module" }).onmessage = () => (window.readyAt = performance.now());
</script>"""
_BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);'
# It deals as soon as the page lets it, so that none of the time is the driver's.
_DEAL = """new MutationObserver(() => {
    const deal = document.querySelector("#start:has(.player) #deal");
    if (deal && !window.isDealt) (window.isDealt = true), deal.click();
    if (document.querySelector(".held")) window.readyAt ??= performance.now();
}).observe(document, { childList: true, subtree: true });"""
_WHEN_READY = """async () => {
    while (!window.readyAt && performance.now() < 60_000)
        await new Promise((wake) => setTimeout(wake, 200));
    return window.readyAt;
}"""
_WHILE_IT_THINKS = """async () => {
    const start = performance.now();
    let [last, longest] = [start, 0];
    document.querySelector(".hint").click();
    while (!document.querySelector(".advice b")) {
        await new Promise(requestAnimationFrame);
        [longest, last] = [Math.max(longest, performance.now() - last), performance.now()];
    }
    return [longest, last - start];
}"""


def published(repeats: int) -> Iterator[Figure]:
    """A published site: its size, its start to that of a bare Pyodide, and its page's stalls"""
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root = Path(scratch)
        subprocess.run([*_PUBLISH, "--out", root / "site"], check=True, stdout=subprocess.DEVNULL)
        fetching.pyodide(root / "bare")
        (root / "bare" / "index.html").write_text(_BARE_PAGE)
        (root / "bare" / "worker.js").write_text(_BARE_WORKER)
        files = [each.read_bytes() for each in (root / "site").rglob("*") if each.is_file()]
        yield Figure("MB, compressed", [sum(len(gzip.compress(x)) for x in files) / 1e6], 8)
        yield Figure("MB, from a host that compresses nothing", [sum(map(len, files)) / 1e6])

        chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser, hints = playwright.chromium.launch(executable_path=chromium), []

        def start(address: str, is_ours: bool) -> float:
            with browser.new_context() as context:
                page = context.new_page()
                if is_ours:
                    page.add_init_script(_DEAL)
                page.goto(address)
                milliseconds = page.evaluate(_WHEN_READY)
                if is_ours:
                    hints.append(page.evaluate(_WHILE_IT_THINKS))
            time.sleep(1)  # Its process takes a moment to end.
            return milliseconds

        with _served(root) as url:
            jobs = {x: lambda _, x=x: start(f"{url}{x}/", x == "site") for x in ("bare", "site")}
            times = rounds(jobs, repeats)
    yield Figure("seconds for a bare Pyodide", [each / 1000 for each in times["bare"]])
    yield Figure("cards on the screen, to that", ratios(times["site"], times["bare"]), 1.25)
    stalls, thinking = zip(*hints[1:], strict=True)
    yield Figure("seconds for a hint on the first bid", [each / 1000 for each in thinking])
    yield Figure("longest gap between frames, to that", ratios(stalls, thinking), 0.25)


@contextmanager
def _served(root: Path) -> Iterator[str]:
    command = [sys.executable, "-u", "-m", "http.server", "0", "--bind", "127.0.0.1"]
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, cwd=root, **quiet) as server:
        try:
            yield server.stdout.readline().partition("(")[2].partition(")")[0]
        finally:
            server.terminate()
