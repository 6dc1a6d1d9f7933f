"""A site on this machine whose every answer a test can set, and a real gateway in front of it."""

import http.client
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import lxml.html

from tests.server.running import Reply, environment

NIGHT_TRAINS = (Path(__file__).parents[2] / "samples" / "night-trains.html").read_text("utf-8")


@dataclass
class Answer:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    held_until: threading.Event | None = None
    is_endless: bool = False


def redirect(target):
    return Answer(status=302, headers={"Location": target})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        answer = self.server.pages.get(self.path, Answer("Gone.", 404))
        answer = answer if isinstance(answer, Answer) else Answer(answer)
        if answer.held_until:
            answer.held_until.wait(60)
        is_unchanged = self.headers.get("If-None-Match", "none") == answer.headers.get("ETag")
        with suppress(OSError):
            self.send_response(304 if is_unchanged else answer.status)
            for name, value in ({"Content-Type": "text/html; charset=utf-8"} | answer.headers).items():
                if value is not None:
                    self.send_header(name, value)
            self.end_headers()
            body = answer.body.encode() if isinstance(answer.body, str) else answer.body
            self.wfile.write(b"" if is_unchanged else body)
            while answer.is_endless:
                self.wfile.write(body)

    def log_message(self, *_):
        pass


class Origin(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address, self.pages, self.requests = f"http://127.0.0.1:{self.server_port}", {}, []

    @property
    def visits(self):
        return [path for path, _ in self.requests]


@contextmanager
def serving_origin():
    with Origin() as origin:
        threading.Thread(target=origin.serve_forever, args=(0.01,), daemon=True).start()
        yield origin
        origin.shutdown()


class Page(Reply):
    @property
    def tree(self):
        return lxml.html.fromstring(self.body.decode())

    def texts(self, path):
        return [" ".join(element.text_content().split()) for element in self.tree.xpath(path)]

    @property
    def summaries(self):
        return self.texts("//*[@class='shown']")

    @property
    def tracks(self):
        return self.tree.xpath("//audio/@src")


class RunningGateway:
    def __init__(self, process, errors):
        self.process, self._errors = process, errors
        self.address = process.stdout.readline().strip()
        assert self.address, self.told()

    def told(self):
        return Path(self._errors).read_text()

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", urlsplit(self.address).port, timeout=120)

    def follow(self, link, headers=None, method="GET"):
        with closing(self.connect()) as connection:
            connection.request(method, "/" + link.removeprefix("/"), headers=headers or {})
            response = connection.getresponse()
            return Page(response.status, response.headers, response.read())

    def get(self, page, headers=None, **choices):
        return self.follow("?" + urlencode({"page": page, **choices}), headers)

    def workers(self):
        """Their process ids. The one that speaks has the lowest priority, and comes last."""
        listed = [path.read_text().split() for path in Path(f"/proc/{self.process.pid}/task").glob("*/children")]
        children = [int(child) for some in listed for child in some]
        workers = [pid for pid in children if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text()]
        return sorted(workers, key=lambda pid: os.getpriority(os.PRIO_PROCESS, pid))


@contextmanager
def running_gateway(*arguments):
    """A fault in the gateway fails the test."""
    command = [sys.executable, "-m", "earskim", "site", "gateway", *map(str, arguments), "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as folder,
        (errors := Path(folder, "errors")).open("w") as file,
        subprocess.Popen(command, env=environment(folder), stdout=subprocess.PIPE, stderr=file, text=True) as process,
    ):
        try:
            yield (gateway := RunningGateway(process, errors))
        finally:
            process.kill()
        assert "fault" not in gateway.told() and "Traceback" not in gateway.told(), gateway.told()
