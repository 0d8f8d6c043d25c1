"""Drives headless Chromium or Firefox through WebDriver BiDi, with real mouse, touch and key events."""

import base64
import json
import os
import re
import signal
import subprocess
import time

import websocket

PROGRAMS = {"chromium": "chromedriver", "firefox": "firefox-esr"}
PATIENCE = 60  # Seconds.
DESKTOP = (1400, 800)
KEYS = {"Tab": "\ue004", "Enter": "\ue007", "ArrowRight": "\ue014", "ArrowDown": "\ue015"}

# Neither browser can look up a host, so neither calls home.
CHROMIUM_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--disable-component-update",
                  "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe"]
FIREFOX_PREFERENCES = 'user_pref("network.dns.disabled", true);\n'
REPORT_BLOCKED_LOADS = "() => addEventListener('securitypolicyviolation', event => console.error(event.blockedURI))"


class Browser:
    def __init__(self, name, folder):
        self.calls, self.events, self.tab = 0, [], None
        (folder / "user.js").write_text(FIREFOX_PREFERENCES)
        options = {"chromium": ["--port=0"],
                   "firefox": ["--headless", "--no-remote", "--profile", folder, "--remote-debugging-port=0"]}[name]
        self.log = folder / "log"
        with open(self.log, "w") as log:
            self.process = subprocess.Popen([PROGRAMS[name], *options], stdout=log, stderr=log, start_new_session=True,
                                            env={**os.environ, "HOME": str(folder), "TMPDIR": str(folder)})

    def connect(self):
        deadline = time.monotonic() + PATIENCE
        while not (port := re.search(r"(?:successfully on port |ws://127.0.0.1:)(\d+)\D", self.log.read_text())):
            assert self.process.poll() is None and time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.05)
        self.socket = websocket.create_connection(f"ws://127.0.0.1:{port[1]}/session", PATIENCE, suppress_origin=True,
                                                  http_no_proxy=["127.0.0.1"], skip_utf8_validation=True)
        flags = CHROMIUM_FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else [])
        self.call("session.new", capabilities={"alwaysMatch": {"goog:chromeOptions": {"args": flags}}})
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        self.call("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"], contexts=[self.tab])
        self.call("script.addPreloadScript", functionDeclaration=REPORT_BLOCKED_LOADS)

    def close(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def call(self, method, **parameters):
        self.calls += 1
        self.socket.send(json.dumps({"id": self.calls, "method": method, "params": parameters}))
        while (message := json.loads(self.socket.recv())).get("id") != self.calls:
            self.events.append(message)
        assert "error" not in message, message
        return message["result"]

    def open(self, address, size=DESKTOP):
        self.call("browsingContext.navigate", context=self.tab, url="about:blank", wait="complete")
        self.call("browsingContext.setViewport", context=self.tab, viewport=dict(zip(("width", "height"), size)))
        self.point((0, 0))
        self.call("browsingContext.navigate", context=self.tab, url=address, wait="complete")
        self.wait_for("document.querySelector('#stage').ariaBusy === 'false'")

    def happened(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def screenshot(self, file):
        file.write_bytes(base64.b64decode(self.call("browsingContext.captureScreenshot", context=self.tab)["data"]))

    def evaluate(self, expression):
        result = self.call("script.evaluate", target={"context": self.tab}, awaitPromise=True,
                           expression=f"Promise.resolve({expression}).then(value => JSON.stringify(value ?? null))")
        assert result["type"] == "success", result
        return json.loads(result["result"]["value"])

    def wait_for(self, condition):
        self.evaluate(f"new Promise(done => {{ const poll = () => ({condition}) ? done() : setTimeout(poll, 10);"
                      " poll(); })")

    def each(self, selector, expression):
        """The value of `expression` for each `element` that is shown."""
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})]"
                             f".filter(element => !element.closest('[hidden]')).map(element => {expression})")

    def texts(self, selector):
        return self.each(selector, "element.textContent")

    def boxes(self, selector):
        return self.each(selector, "element.getBoundingClientRect()")

    def centre(self, selector):
        box = self.boxes(selector)[0]
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def perform(self, *sources):
        self.call("input.performActions", context=self.tab, actions=sources)
        self.evaluate("new Promise(requestAnimationFrame)")

    def point(self, place):
        self.perform({"type": "pointer", "id": "mouse0", "actions": [move_to(place)]})

    def drag(self, *ways, device="mouse"):
        """Each way is a start and an end. The `device` "touch" has a finger for each."""
        self.perform(*({"type": "pointer", "id": f"{device}{index}", "parameters": {"pointerType": device},
                        "actions": [move_to(start), {"type": "pointerDown", "button": 0},
                                    *[move_to(end)] * (end != start), {"type": "pointerUp", "button": 0}]}
                       for index, (start, end) in enumerate(ways)))

    def click(self, selector, device="mouse"):
        self.evaluate(f"document.querySelector({json.dumps(selector)}).scrollIntoView({{block: 'nearest'}})")
        self.drag([self.centre(selector)] * 2, device=device)

    def turn_wheel(self, place, pixels):
        scroll = {**move_to(place), "type": "scroll", "deltaX": 0, "deltaY": pixels}
        self.perform({"type": "wheel", "id": "wheel", "actions": [scroll]})

    def press(self, *keys):
        self.perform({"type": "key", "id": "keys", "actions": [{"type": kind, "value": KEYS.get(key, key)}
                                                               for key in keys for kind in ("keyDown", "keyUp")]})


def move_to(place):
    return {"type": "pointerMove", "x": round(place[0]), "y": round(place[1])}
