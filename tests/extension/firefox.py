"""Real Firefox, driven through its own Marionette port. It can reach no host but this one."""

import json
import socket
from contextlib import contextmanager
from pathlib import Path

from evaluation.extension_desktop import running
from tests.reader.listener import eventually


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self.call("WebDriver:NewSession")

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def call(self, command, **parameters):
        body = json.dumps([0, 1, command, parameters]).encode()
        self._stream.write(b"%d:%s" % (len(body), body))
        self._stream.flush()
        *_, error, result = self._receive()
        assert error is None, error
        return result

    def evaluate(self, script):
        return self.call("WebDriver:ExecuteScript", script=script, args=[])["value"]

    def focus_in_other_window(self):
        """The value of the button that has it."""
        own, value = self.call("WebDriver:GetWindowHandle")["value"], None
        for other in set(self.call("WebDriver:GetWindowHandles")) - {own}:
            self.call("WebDriver:SwitchToWindow", handle=other, focus=False)
            value = self.evaluate("return document.activeElement?.value")
        self.call("WebDriver:SwitchToWindow", handle=own, focus=False)
        return value


@contextmanager
def firefox(environment, site):
    """Names are not looked up, and all but this machine goes to the test's own site as a proxy, which refuses it."""
    settings = {"marionette.port": 0, "network.dns.disabled": True, "network.trr.mode": 5, "network.proxy.type": 1}
    settings |= {"network.proxy.failover_direct": False, "network.proxy.allow_bypass": False}
    for scheme in ("http", "ssl"):
        settings |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": site.server_port}
    profile = Path(environment["HOME"], "profile")
    profile.mkdir()
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items()]
    (profile / "user.js").write_text("".join(lines))
    with running(["firefox-esr", "--marionette", "--no-remote", "--profile", str(profile)], environment):
        port_file = profile / "MarionetteActivePort"
        port = eventually(lambda: port_file.exists() and port_file.read_text())
        with socket.create_connection(("127.0.0.1", int(port)), timeout=90) as link, link.makefile("rwb") as stream:
            yield Firefox(stream)
