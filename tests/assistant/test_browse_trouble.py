"""Bad input and bad pages get a short reason and a way on, and what was entered stays."""

import os
import random
import shlex
import socket
import subprocess
import sys

import pytest

from earskim.assistant.browser.launching import BROWSER_SETTING, find_browser
from earskim.assistant.dialogue import LONGEST_UTTERANCE, OWN_FAULT, Assistant
from evaluation.browse_user import User, local_tab
from scripts.check import CHROMIUM_FLAGS

FORM = """<h1>Join</h1><form method="post" action="/never">
<label>Name <input name="name"></label><button>Join</button></form>
<a href="/never">Slow page</a> <button onclick="for (;;);">Spin</button>
<button onclick="alert('Try later')">Status</button>
<button onclick="told.textContent = prompt('Which room?')">Room</button><p id="told"></p>"""


def test_a_page_that_never_loads_or_never_stops_keeps_the_form(sites):
    sites.pages["/page"] = FORM
    with local_tab() as tab:
        user = User(Assistant(tab))
        user.open(f"{sites.address}/page")
        user.say("type Ada in name")
        patience = tab.load_seconds
        for turns, reason in (
            (["click slow page"], "too long to load"),
            (["click join", "yes"], "may have gone through"),
            (["click spin"], "was stuck"),
        ):
            for turn in turns:
                tab.load_seconds = 2 if turn == turns[-1] else patience
                user.say(turn)
            tab.load_seconds = patience
            assert reason in user.last.text
            assert user.say("read it back") == "Name: Ada."


def test_a_site_that_is_down_keeps_the_form(visit, user):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        visit(FORM + f'<a href="http://127.0.0.1:{closed.getsockname()[1]}/">Elsewhere</a>')
        user.say("type Ada in name")
        assert "cannot be reached" in user.say("click elsewhere")
    assert user.say("read it back") == "Name: Ada."


def test_dialogs_are_spoken_and_answered(visit, user):
    visit(FORM)
    user.say("type Ada in name")
    assert "Try later" in user.say("click status")
    assert "Which room?" in user.say("click room")
    assert "Blue" in user.say("Blue")
    user.say("click room")
    user.say("cancel")
    assert user.say("read it back") == "Name: Ada."


def test_endless_alerts_end(visit, user):
    visit("<button onclick=\"for (let n = 0; n < 8; n++) alert('Again')\">Nag</button>")
    assert "keeps opening dialogs" in user.say("click nag")


def test_an_unknown_request_or_a_failed_step_sends_nothing(visit, user, sites):
    visit(FORM)
    user.say("type Ada in name")
    assert "Say help" in user.say("wibble wobble")
    assert "cannot" in user.say("type 9 in the age box and click join") and not user.last.wants_yes
    assert "in parts" in user.say("a" * (LONGEST_UTTERANCE + 1))
    assert user.say("read it back") == "Name: Ada."


def test_a_value_that_the_page_throws_out_stops_the_request(visit, user):
    visit(FORM.replace('name="name"', 'name="name" oninput="value = \'\'"'))
    assert "did not take that" in user.say("type Ada in name and click join") and not user.last.wants_yes


_WORDS = """click select type set next go read buy spell play delete reply what the first 0th last one that it and then
    in to from on by back link box name date cheapest add cart result 31/31/2020 February thirty hundred oh " ' , . ?
    \0 é 😀""".split()


@pytest.mark.parametrize("path", ["/mail", "/college/form", "/jobs?what=acc", "/flights/found?to=Rome"])
def test_babble_breaks_nothing_and_sends_nothing(user, sites, path):
    chance = random.Random(path)
    user.open(sites.address + path)
    for _ in range(15):
        heard = user.say(" ".join([chance.choice(_WORDS[:14]), *chance.choices(_WORDS, k=chance.randrange(5))]))
        assert OWN_FAULT not in heard and "\n" not in heard
    assert sites.received == []


def browse(*arguments, typed="", browser):
    command = [sys.executable, "-m", "earskim", "browse", *arguments]
    settings = os.environ | {BROWSER_SETTING: str(browser), "DISPLAY": "", "WAYLAND_DISPLAY": ""}
    return subprocess.run(command, input=typed, capture_output=True, text=True, env=settings, timeout=200)


@pytest.fixture
def local_browser(tmp_path):
    path = tmp_path / "browser"
    path.write_text(f'#!/bin/sh\nexec {shlex.join([find_browser(), *CHROMIUM_FLAGS])} "$@"\n')
    path.chmod(0o755)
    return path


def test_the_command_gives_one_line_for_each_line(sites, local_browser):
    typed = "accountant jobs in York\nhmm\nhow much does it pay\nquit\nnext\n"
    done = browse(f"{sites.address}/jobs", "--text", "--headless", typed=typed, browser=local_browser)
    opening, found, silence, answer, parting = done.stdout.splitlines()
    assert (done.returncode, done.stderr, silence, parting) == (0, "", "", "Goodbye.")
    assert "Vacancies" in opening and "Payroll accountant" in found and "£31,000" in answer


def test_no_browser_no_screen_and_no_address_are_one_sentence_each(sites, local_browser, tmp_path):
    for done, reason in (
        (browse(sites.address, "--text", browser=tmp_path / "absent"), "There is no browser"),
        (browse(sites.address, "--text", browser=local_browser), "add --headless"),
        (browse("javascript:alert(1)", "--text", browser=local_browser), "not a web address"),
    ):
        assert done.returncode and done.stdout == "" and reason in done.stderr and done.stderr.count("\n") == 1
