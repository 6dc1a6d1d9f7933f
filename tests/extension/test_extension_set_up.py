"""The command that sets the extension up, and what happens when its engine is not there."""

import json
import os
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from earskim.addons.framing import framed
from earskim.addons.registration import BROWSERS, launcher, manifest_path, registered_browsers
from earskim.cli import main
from evaluation.extension_desktop import OTHER_SITE, TOGGLE, chromium, screen, set_up
from tests.extension.pages import FERRY, SAFETY, TICKETS, becomes_skim, choose, page_of, text_of
from tests.reader.listener import eventually

NAMES = ("Chrome", "Chromium", "Edge", "Firefox")


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "Zoë's $HOME"
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("EARSKIM_DATA_DIR", str(folder / "data"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.chdir(tmp_path)
    return folder


def registered():
    return [name for name, is_registered in registered_browsers().items() if is_registered]


def test_one_command_registers_an_engine_that_starts_and_another_undoes_it(home, capsys):
    assert registered() == []
    for _ in range(2):
        assert main(["addon", "chrome", "-o", "kept/here"]) == 0
    assert capsys.readouterr().out.splitlines() == [str(Path("kept/here").absolute())] * 2
    assert registered() == [*NAMES[:3]]
    assert main(["addon", "firefox", "-o", "earskim.xpi"]) == 0
    assert "gecko" in json.loads(zipfile.ZipFile("earskim.xpi").read("manifest.json"))["browser_specific_settings"]

    program = json.loads((home / ".config/microsoft-edge/NativeMessagingHosts/earskim.engine.json").read_text())["path"]
    # As a browser starts it: with arguments of its own, and none of the user's settings.
    started = subprocess.run([program, "origin"], input=framed({"id": 1, "type": "hello"}), env={}, capture_output=True)
    assert json.loads(started.stdout[4:])["protocol"] == 1

    assert main(["addon", "chrome", "--remove"]) == 0
    assert registered() == ["Firefox"]
    for _ in range(2):
        assert main(["addon", "firefox", "--remove"]) == 0
    assert [path for path in home.rglob("*") if path.is_file()] == []


def test_an_engine_of_another_installation_does_not_count(home, monkeypatch):
    main(["addon", "firefox", "-o", "folder"])
    monkeypatch.setattr(sys, "prefix", "/elsewhere")
    assert registered() == []


@pytest.mark.parametrize("output", [".", "notes.txt", "notes.txt/inner", "nowhere/earskim.zip", " "])
def test_a_bad_place_is_refused_in_a_sentence_and_nothing_is_touched(home, capsys, output):
    Path("notes.txt").write_text("Mine.")
    assert main(["addon", "chrome", "-o", output]) != 0
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert [path.read_text() for path in Path().iterdir()] == ["Mine."]
    assert registered() == []


def test_the_places_and_the_launcher_for_other_systems(home):
    edge, firefox = BROWSERS[2:]
    support = home / "Library" / "Application Support"
    assert manifest_path(edge, "darwin") == support / "Microsoft Edge/NativeMessagingHosts/earskim.engine.json"
    assert manifest_path(firefox, "darwin") == support / "Mozilla/NativeMessagingHosts/earskim.engine.json"
    assert len({manifest_path(browser, "win32") for browser in BROWSERS}) == len(BROWSERS)
    lines = launcher([r"C:\100% A&B\python.exe", "-m"], Path("data"), "win32").split("\r\n")
    assert (lines[0], lines[-2]) == ("@echo off", r'"C:\100%% A&B\python.exe" "-m"')


def test_a_dead_engine_gets_a_reason_and_a_new_one_and_an_allowed_frame_is_skimmed():
    with screen() as environment:
        extension = set_up("chrome", environment)
        # What the menu's button asks for. The browser's own question cannot be answered from here.
        manifest = json.loads((extension / "manifest.json").read_text())
        (extension / "manifest.json").write_text(
            json.dumps(manifest | {"host_permissions": [f"http://{OTHER_SITE}/*"]})
        )
        (program,) = Path(environment["HOME"]).rglob("engine-for-chrome.sh")
        working, noted = program.read_text(), Path(environment["HOME"], "engine-id")
        with chromium(environment, extension) as window:
            frame = window.site.add(page_of(f"<p id=a>{SAFETY}</p>"), host=OTHER_SITE)
            page = window.open(page_of(f"<p id=a>{FERRY}</p><iframe name=one src={frame}></iframe>"))
            before = page.content()
            for break_it in (
                program.unlink,
                lambda: program.write_text("#!/bin/sh\nexit 1\n") and program.chmod(0o700),
            ):
                break_it()
                assert window.hears(TOGGLE).startswith("The earskim engine is not working.")
            eventually(lambda: page.content() == before)

            program.write_text(working.replace("\n", f"\necho $$ > {noted}\n", 1))
            assert window.hears(TOGGLE) == "Speed 2."
            becomes_skim(page.frame("one"), "#a", SAFETY)

            choose(window, "Speak from here")
            assert window.wait_for_message(3) == "No sound device can be opened."

            engine = int(noted.read_text())
            os.kill(engine, signal.SIGKILL)
            eventually(lambda: not Path(f"/proc/{engine}").exists())
            page.wait_for_timeout(200)
            page.evaluate("text => { a.textContent = text }", TICKETS)
            becomes_skim(page, "#a", TICKETS)
            window.hears(TOGGLE)
            assert text_of(page, "#a") == TICKETS
