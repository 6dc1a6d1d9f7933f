"""A real earskim server in a process of its own, for tests. Import it as tests.server.running."""

import http.client
import json
import os
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

START = "from earskim.__main__ import start; raise SystemExit(start())"


@dataclass
class Reply:
    status: int
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body) if self.body else None


@dataclass
class Client:
    port: int
    token: str

    def request(self, method, path, content=None, *, body=None, headers=None, **query):
        """`content` is sent as JSON and `body` as it is. A header set to None is left out."""
        sent = {"Authorization": f"Bearer {self.token}"}
        if content is not None:
            body, sent["Content-Type"] = json.dumps(content).encode(), "application/json"
        sent = {name: value for name, value in (sent | (headers or {})).items() if value is not None}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request(method, f"{path}?{urlencode(query)}" if query else path, body, sent)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())

    def api(self, method, path, content=None, **options):
        """The JSON answer to a request under /api that must succeed."""
        reply = self.request(method, f"/api{path}", content, **options)
        assert reply.status < 300, reply.body
        return reply.json

    def open_text(self, text):
        return self.api("POST", "/documents", {"text": text})

    def upload(self, name, data):
        return self.api("POST", "/uploads", body=data, name=name)


def environment(folder):
    """With its own data folder, and no proxy between it and a test's site."""
    own = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    return own | {"EARSKIM_DATA_DIR": str(folder)}


def run_earskim(folder, *arguments, **options):
    """For a command that ends by itself."""
    command = [sys.executable, "-m", "earskim", *map(str, arguments)]
    return subprocess.run(
        command, env=environment(folder), capture_output=True, encoding="utf-8", timeout=60, **options
    )


class RunningServer(Client):
    """`earskim serve`, or `earskim read` with the given source and options. `address` is the line that it printed."""

    def __init__(self, folder, *read_arguments, port=0, prelude="", variables=None):
        """`prelude` is Python that runs in the process first."""
        self.folder = Path(folder)
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        command = ["read", *map(str, read_arguments), "--no-open"] if read_arguments else ["serve"]
        self.process = subprocess.Popen(
            [sys.executable, "-c", f"{prelude}\n{START}", *command, "--port", str(port)],
            env=environment(folder) | (variables or {}),
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.stop()
        query = parse_qs(urlsplit(self.address).query)
        super().__init__(urlsplit(self.address).port, query["token"][0])
        self.document = query.get("document", [None])[0]

    def page(self, document=None):
        """The reader's address, with a document open if its id is given."""
        return f"http://127.0.0.1:{self.port}/?token={self.token}" + (f"&document={document}" if document else "")

    def stop(self):
        """Kill it with no warning. Gives what it wrote to standard error."""
        if not self._errors.closed:
            self.process.kill()
            self.process.wait()
            self.process.stdout.close()
            with self._errors:
                self._errors.seek(0)
                self._told = self._errors.read().decode()
        return self._told

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


@contextmanager
def running_server(*read_arguments, **options):
    """With a data folder that is deleted afterwards. A fault in the server fails the test."""
    with tempfile.TemporaryDirectory() as folder, RunningServer(folder, *read_arguments, **options) as server:
        yield server
        assert "fault" not in (told := server.stop()), told


@pytest.fixture(scope="session")
def shared_server():
    with running_server() as running:
        yield running


@pytest.fixture
def server(shared_server):
    """One process serves all tests, and forgets everything before each. Import `shared_server` along with this."""
    shared_server.api("POST", "/forget")
    return shared_server
