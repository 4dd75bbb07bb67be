"""One whole deal in Firefox. Playwright cannot drive every build, so this speaks BiDi itself."""

import json
import re
import subprocess
import time

import psutil
import pytest
from websockets.sync.client import connect

from browsing import Person, play
from serving import HURRY, PATIENCE

pytestmark = pytest.mark.slow
SPOT = """(selector) => {
    const node = document.querySelector(selector);
    node?.scrollIntoView({ block: "nearest" });
    const box = node?.getBoundingClientRect();
    return node && !node.disabled && [Math.round(box.x + 10), Math.round(box.y + 20)];
}"""


class Tab:
    def __init__(self, socket):
        self.socket, self.faults = socket, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(PATIENCE)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def evaluate(self, code):
        expression = f"JSON.stringify(({code}){'()' * code.startswith('() =>')} ?? null)"
        target = {"context": self.context}
        found = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        return json.loads(found["result"]["value"])


class WithAMouse(Person):
    def press(self, selector):
        end = time.monotonic() + PATIENCE
        while not (spot := self.page.evaluate(f"({SPOT})({json.dumps(selector)})")):
            assert time.monotonic() < end
        steps = [{"type": "pointerMove", "x": spot[0], "y": spot[1]}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.page.send("input.performActions", context=self.page.context, actions=[mouse])


@pytest.fixture
def tab(firefox, tmp_path):
    command = [firefox, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))
            with connect(f"{address[0]}/session", proxy=None) as socket:
                yield Tab(socket)
        finally:
            for each in (*psutil.Process(process.pid).children(recursive=True), process):
                each.kill()


def wait_for(tab, words):
    end = time.monotonic() + PATIENCE
    while words not in (said := tab.evaluate("document.body?.innerText ?? ''")):
        assert time.monotonic() < end, said
        time.sleep(0.05)


@pytest.mark.parametrize("fixture", ["running", "published"])
def test_a_table_is_started_and_a_deal_is_played(request, fixture, tab):
    host = request.getfixturevalue(fixture)
    tab.send("script.addPreloadScript", functionDeclaration=f"() => {{ {HURRY} }}")
    viewport = {"width": 375, "height": 667}
    tab.send("browsingContext.setViewport", context=tab.context, viewport=viewport)
    tab.send("browsingContext.navigate", context=tab.context, url=host.url, wait="complete")
    end = time.monotonic() + PATIENCE
    (person := WithAMouse(tab)).press("#start:has(.player) #deal")
    while "#" not in tab.send("browsingContext.getTree", root=tab.context)["contexts"][0]["url"]:
        assert time.monotonic() < end
    play([person])
    totals = tab.evaluate("[...document.querySelectorAll('.over .total')].map((x) => x.innerText)")
    tab.send("browsingContext.navigate", context=tab.context, url=host.url, wait="complete")
    wait_for(tab, "South and North {}, West and East {}.".format(*totals))
    assert "follow" in person.done
    assert tab.faults == []
