"""The extension as a user has it: set up by the command, in a real Chromium window, and worked by real keys.

Only a real key gives an extension leave to read a page. The browser can reach no host but this one. Linux only.
"""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, sync_playwright

from scripts.check import CHROMIUM_FLAGS, find_chromium

TOGGLE, SLOWER, FASTER, MENU = (f"ctrl+shift+{digit}" for digit in "1234")
OTHER_SITE, ALLOWED_SITE = "other.test", "allowed.test"
"""Other names for this machine."""
RECORDER = """
window.said = [];
new MutationObserver((records) => {
  for (const { target, addedNodes } of records) {
    const texts = target.ariaLive && target.lang === "en" ? [...addedNodes].map((node) => node.textContent) : [];
    said.push(...texts.filter((text) => text !== "Starting earskim."));
    window.onSaid?.();
  }
}).observe(document, { childList: true, subtree: true });
"""
"""Keeps what the extension's live region is given, but for the remark that covers a slow start."""
_NEXT_MESSAGE = """(before) => new Promise((resolve, reject) => {
  (window.onSaid = () => said.length > before && resolve(said[before]))();
  setTimeout(reject, 60_000, new Error("Nothing was said."));
})"""


@contextmanager
def running(command: list[str], environment: Mapping[str, str]) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def screen() -> Iterator[dict[str, str]]:
    """The environment of a user with an empty home folder and a screen of their own."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        environment = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), folder)
        environment |= {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "ALSA_CONFIG_PATH": os.devnull}
        environment |= {"DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/no-bus"}
        with running(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"], environment) as x:
            assert x.stdout
            environment["DISPLAY"] = f":{x.stdout.readline().strip()}"
            with running(["openbox"], environment):
                yield environment


def set_up(family: str, environment: Mapping[str, str], name: str = "extension") -> Path:
    written = Path(environment["HOME"], name)
    command = [sys.executable, "-m", "earskim", "addon", family, "-o", str(written)]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return written


def note_engine_id(environment: Mapping[str, str]) -> Path:
    """Gives a file, to which each engine that Chromium starts from now on writes its process id."""
    (launcher,), noted = Path(environment["HOME"]).rglob("engine-for-chrome.sh"), Path(environment["HOME"], "engine-id")
    launcher.write_text(launcher.read_text().replace("\n", f"\necho $$ > {noted}\n", 1))
    return noted


def press(environment: Mapping[str, str], *chords: str) -> None:
    subprocess.run(["xdotool", "key", "--delay", "0", *chords], env=environment, check=True)


class Site(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages: dict[str, tuple[bytes, dict[str, str]]] = {}

    def add(self, content: str | bytes, headers: Mapping[str, str] | None = None, host: str = "127.0.0.1") -> str:
        """Gives the new page's address."""
        path, data = f"/{len(self.pages)}", content.encode() if isinstance(content, str) else content
        self.pages[path] = data, {"Content-Type": "text/html; charset=utf-8", **(headers or {})}
        return f"http://{host}:{self.server_port}{path}"


class _Handler(BaseHTTPRequestHandler):
    server: Site

    def do_GET(self) -> None:
        data, headers = self.server.pages.get(self.path, (b"", {}))
        self.send_response(200 if headers else 404)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_: object, **__: object) -> None:
        pass


@contextmanager
def serving() -> Iterator[Site]:
    with Site() as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


class Window:
    def __init__(self, context: BrowserContext, environment: Mapping[str, str], site: Site) -> None:
        self.context, self.environment, self.site = context, environment, site
        self.page: Page = context.pages[0]
        self.worker = context.service_workers[0] if context.service_workers else context.wait_for_event("serviceworker")

    def open(self, content: str | bytes, headers: Mapping[str, str] | None = None) -> Page:
        self.page.goto(self.site.add(content, headers))
        self.page.bring_to_front()
        return self.page

    def press(self, *chords: str) -> None:
        press(self.environment, *chords)

    @property
    def said(self) -> list[str]:
        return list(self.page.evaluate("said"))

    def wait_for_message(self, before: int) -> str:
        return str(self.page.evaluate(_NEXT_MESSAGE, before))

    def hears(self, chord: str) -> str:
        before = len(self.said)
        self.press(chord)
        return self.wait_for_message(before)


def flags_for(extension: Path) -> list[str]:
    names = "".join(f"MAP {name} 127.0.0.1, " for name in (OTHER_SITE, ALLOWED_SITE))
    blocking = [flag.replace("=MAP *", f"={names}MAP *") for flag in CHROMIUM_FLAGS]
    loading = [f"--disable-extensions-except={extension}", f"--load-extension={extension}"]
    return [*blocking, *loading, "--window-size=1200,760"]


@contextmanager
def chromium(environment: Mapping[str, str], extension: Path, *flags: str) -> Iterator[Window]:
    with ExitStack() as stack:
        context = stack.enter_context(sync_playwright()).chromium.launch_persistent_context(
            # The usual place, so that the browser finds the engine as it would for anyone.
            Path(environment["XDG_CONFIG_HOME"], "chromium"),
            executable_path=find_chromium(),
            headless=False,
            no_viewport=True,
            env={**environment},
            args=[*flags_for(extension), *flags],
        )
        stack.callback(context.close)
        context.add_init_script(RECORDER)
        yield Window(context, environment, stack.enter_context(serving()))
