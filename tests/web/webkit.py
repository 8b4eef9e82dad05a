"""WebKitGTK, worked through its WebDriver with real clicks."""

import json
import shutil
import subprocess
from base64 import b64decode
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, Request, build_opener

from tests.end_to_end.nodes import free_port
from tests.end_to_end.processes import running, wait_for

DRIVER = shutil.which("WebKitWebDriver")


class WebKit:
    """One window."""

    def __init__(self, port):
        self._url = f"http://127.0.0.1:{port}/session"
        self._url += "/" + wait_for(self._try_to_start, "the driver")["sessionId"]

    def _try_to_start(self):
        with suppress(OSError):
            return self.ask("", {"capabilities": {}})

    def ask(self, path, values=None, method=None):
        request = Request(
            self._url + path, (values is not None and json.dumps(values).encode()) or None, method=method
        )
        with build_opener(ProxyHandler({})).open(request) as answer:
            return json.load(answer)["value"]

    def run(self, script):
        return self.ask("/execute/sync", {"script": script, "args": []})

    def wait(self, expression):
        return wait_for(lambda: self.run(f"return {expression}"), expression)

    def click(self, selector):
        self.wait(f"!!document.querySelector('{selector}') && !document.querySelector('.ignoring')")
        [found] = self.ask("/element", {"using": "css selector", "value": selector}).values()
        self.ask(f"/element/{found}/click", {})

    def photograph(self, path):
        path.write_bytes(b64decode(self.ask("/screenshot")))


@contextmanager
def webkit_window(environment):
    port = free_port()
    with running(
        DRIVER, f"--port={port}", env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ):
        window = WebKit(port)
        try:
            yield window
        finally:
            window.ask("", method="DELETE")
