"""Commands meet a full disk, a read-only home, a damaged database, no network, closed streams and Control C.

Each says so in plain lines, and changes no file that was there. The reader still reads.
"""

import ctypes
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from earskim.server.arrivals import from_text
from earskim.server.library import Library
from earskim.server.storage.database import Database
from earskim.server.storage.shelf import Choices
from tests.server.running import START, Client, environment
from tests.server.sites import paragraphs

NOWHERE = "http://127.0.0.1:9/"
PAGE = f"<html><head><title>Tides</title></head><body><h1>Tides</h1><p>{paragraphs(1)[0]}</p></body></html>"
OLD_FILES = ("old.html", "old.mp3", "old.js", "old.json", "old.xpi", "old.nvda-addon")
READ = "read page.html --no-open --port 0"
STOPPED = (130, "Stopped.")
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


@dataclass
class Scene:
    home: Path
    stack: ExitStack
    prelude: str = ""
    options: dict = field(default_factory=dict)

    @property
    def database(self):
        return self.home / "data" / "reader.sqlite"


def full_disk(scene):
    scene.options["preexec_fn"] = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (64, 64))


def full_output(scene):
    scene.options["stdout"] = scene.stack.enter_context(Path("/dev/full").open("w"))  # noqa: SIM115


def read_only_home(scene):
    for path in (scene.home, *scene.home.rglob("*")):
        scene.stack.callback(path.chmod, path.stat().st_mode)
        path.chmod(0o500)
    # Root gives up its right to ignore that.
    scene.options["preexec_fn"] = partial(ctypes.CDLL(None).prctl, PR_CAPBSET_DROP, CAP_DAC_OVERRIDE)


def garbage(scene):
    scene.database.write_bytes(b"garbage " * 1000)


def truncated(scene):
    os.truncate(scene.database, scene.database.stat().st_size // 2)


def damaged_within(scene):
    with scene.database.open("r+b") as file:
        file.seek(-20_000, os.SEEK_END)
        file.write(b"\xff" * 9000)


def newer(scene):
    with closing(sqlite3.connect(scene.database)) as database:
        database.execute("PRAGMA user_version = 99")


def locked(scene):
    scene.stack.enter_context(closing(sqlite3.connect(scene.database))).execute("BEGIN EXCLUSIVE")
    scene.prelude = "import earskim.server.storage.database as database; database._BUSY_SECONDS = 0.1"


def no_network(scene):
    scene.prelude = f"os.environ['HF_ENDPOINT'] = {NOWHERE[:-1]!r}"


def closed_pipe(scene):
    reading, writing = os.pipe()
    os.close(reading)
    scene.stack.callback(os.close, writing)
    scene.options["stdout"] = writing


def closed_streams(scene):
    scene.options["preexec_fn"] = partial(os.closerange, 0, 2)


def closed_errors(scene):
    scene.options["preexec_fn"] = partial(os.close, 2)


def control_c(event, name="", press="signal.raise_signal(signal.SIGINT)"):
    """At the first audit event of that kind whose subject holds the name."""

    def control_c(scene):
        scene.prelude = f"""
class Finalizer:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)
def watch(event, details, pressed=[]):
    if event == {event!r} and {name!r} in str(details[0]) and not pressed:
        pressed.append(True)
        {press}
sys.addaudithook(watch)"""

    return control_c


CASES = [
    (full_disk, "highlight page.html -o old.html", 1, "cannot be written to old.html: file too large"),
    (full_disk, "site script -o old.js", 1, "file too large"),
    (full_disk, "site annotate page.html", 1, "file too large"),
    (full_disk, "site idf page.html -o old.json", 1, "file too large"),
    (full_disk, "addon firefox -o old.xpi", 1, "file too large"),
    (full_disk, "addon nvda -o old.nvda-addon", 1, "file too large"),
    (full_disk, "study --participant P1", 1, "the disk is full"),
    (full_disk, "forget", 1, "Nothing was erased"),
    (full_disk, READ, 130, "you can read"),
    (full_output, "summarize page.html", 1, "earskim summarize had to stop: no space left on device."),
    (full_output, "outline page.html", 1, "earskim outline had to stop: no space left on device."),
    (full_output, "study", 1, "earskim study had to stop"),
    (full_output, "speak page.html -o new.wav", 0, "The work goes on."),
    (read_only_home, "skim page.html", 0, ""),
    (read_only_home, "speak page.html -o old.mp3", 1, "permission denied"),
    (read_only_home, "voices get en_US-john-medium", 1, "permission denied"),
    (read_only_home, "study", 0, ""),
    (read_only_home, READ, 130, "you can read"),
    (garbage, READ, 130, "is damaged"),
    (garbage, "forget", 1, "is damaged"),
    (truncated, "serve --port 0", 130, "is damaged"),
    (truncated, "study", 1, "is damaged"),
    (damaged_within, READ, 130, "is damaged"),
    (damaged_within, "study --off", 1, "is damaged"),
    (newer, READ, 130, "newer earskim"),
    (newer, "forget", 1, "newer earskim"),
    (locked, READ, 130, "Another program is holding"),
    (locked, "forget", 1, "Another program is holding"),
    (no_network, f"skim {NOWHERE}", 1, "cannot be reached"),
    (no_network, f"read {NOWHERE} --no-open --port 0", 1, "cannot be reached"),
    (no_network, f"site idf {NOWHERE} -o old.json", 1, "cannot be reached"),
    (no_network, "voices get en_US-john-medium", 1, "check the connection"),
    (closed_pipe, "outline page.html", 0, ""),
    (closed_pipe, "site script", 0, ""),
    (closed_pipe, "--help", 0, ""),
    (closed_streams, "outline page.html", 1, "standard output is closed"),
    (closed_streams, "skim -", 1, "Standard input is empty"),
    (closed_errors, "skim absent.txt", 1, ""),
    (control_c("import", "argparse"), "skim page.html", *STOPPED),
    (control_c("import", "earskim.cli.options"), "skim page.html", *STOPPED),
    (control_c("import", "earskim.cli.options", "Finalizer()"), "skim page.html", *STOPPED),
    (control_c("import", "numpy._core._exceptions"), "speak page.html -o old.mp3", *STOPPED),
    (control_c("import", "onnxruntime.capi"), "doctor", *STOPPED),
    (control_c("import", "playwright"), "browse page.html --text --headless", *STOPPED),
    (control_c("os.rename", ".earskim-"), "highlight page.html -o old.html", *STOPPED),
    (control_c("sqlite3.connect", "reader.sqlite"), "forget", *STOPPED),
]


@pytest.fixture(scope="module")
def usual_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "page.html").write_text(PAGE)
    for name in OLD_FILES:
        (home / name).write_text("old")
    Library(Database(home / "data")).add(from_text("\n\n".join(paragraphs(200)), Choices()))
    return home


def files_in(home):
    """By another process, since to open the database here would drop this one's lock on it."""
    listed = subprocess.run("find . -type f -exec cksum {} +", shell=True, cwd=home, capture_output=True, text=True)
    return {line for line in listed.stdout.splitlines() if not line.endswith(("/token", "/new.wav"))}


def read_and_stop(process):
    address = urlsplit(process.stdout.readline().strip())
    query = dict(parse_qsl(address.query))
    client = Client(address.port, query["token"])
    path = f"/documents/{query.get('document') or client.open_text('Tides')['id']}"
    assert "only until earskim stops" in client.api("GET", path)["notices"][-1]
    assert client.api("GET", f"{path}/stretch")["blocks"][0]["sentences"][0]["text"] == "Tides"
    process.send_signal(signal.SIGINT)


@pytest.mark.parametrize(("fault", "command", "status", "said"), CASES)
def test_a_clear_message_and_nothing_lost(usual_home, tmp_path, fault, command, status, said):
    home = shutil.copytree(usual_home, tmp_path / "home")
    own = {name: value for name, value in environment(home / "data").items() if not name.startswith(("XDG", "ORT"))}
    with ExitStack() as stack:
        fault(scene := Scene(home, stack))
        before = files_in(home)
        start = "import os, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler)"
        process = subprocess.Popen(
            [sys.executable, "-B", "-c", f"{start}\n{scene.prelude}\n{START}", *command.split()],
            cwd=home,
            env=own | {"HOME": str(home)},
            **{"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | scene.options,
            encoding="utf-8",
        )
        stack.callback(process.kill)
        if command in (READ, "serve --port 0"):
            read_and_stop(process)
        printed, told = process.communicate(timeout=120)
    assert (process.returncode, said in told, bool(told)) == (status, True, bool(said)), told
    assert all(line.endswith(".") and line.isprintable() for line in told.splitlines()), told
    assert status != 1 or not printed
    assert files_in(home) == before


def test_redirected_streams_are_utf_8_whatever_the_code_page():
    """Windows gives a redirected stream the system's code page, as this variable does."""
    code = "from earskim.cli.streams import *; prepare_streams(); line = input(); print(line); tell(line)"
    done = subprocess.run(
        [sys.executable, "-c", code],
        input="\ufeffŁódź 🚢\n".encode(),
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert done.stdout.decode() == done.stderr.decode() == "Łódź 🚢\n"
