"""The command that sets the extension up."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from earskim.addons.framing import framed
from earskim.addons.registration import BROWSERS, launcher, manifest_path, registered_browsers
from earskim.cli import main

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
