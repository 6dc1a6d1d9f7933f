"""What the browsing evaluations and tests share: a browser that reaches only this machine, a server, and a user."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from earskim.assistant.browser.tab import LOAD_SECONDS, Tab
from earskim.assistant.dialogue import Assistant, Reply
from scripts.check import CHROMIUM_FLAGS


def local_tab(load_seconds: float = 3 * LOAD_SECONDS) -> Tab:
    """It is more patient than a user's, since the servers share a processor with it."""
    return Tab(headless=True, flags=CHROMIUM_FLAGS, load_seconds=load_seconds)


@contextmanager
def serving(handler: Callable[..., BaseHTTPRequestHandler]) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@dataclass
class User:
    """Hears only the replies. It never sees the page."""

    assistant: Assistant
    transcript: list[str] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    last: Reply = field(default_factory=lambda: Reply("", "No-Response"))

    def open(self, address: str) -> str:
        self.last = self.assistant.open(address)
        self.transcript.append(f"< {self.last.text}")
        return self.last.text

    def say(self, utterance: str) -> str:
        start = time.perf_counter()
        self.last = self.assistant.reply(utterance)
        self.seconds.append(time.perf_counter() - start)
        self.transcript += [f"> {utterance}", f"< {self.last.text}"]
        return self.last.text

    def answer_to_prompt(self, answers: Mapping[str, str]) -> str:
        """Each key is a word of a prompt. Any other prompt is skipped."""
        asked = self.last.text.lower().rpartition("?")[0].rpartition(". ")[2]
        return next((answer for word, answer in answers.items() if word in asked), "skip")
