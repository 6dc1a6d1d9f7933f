"""earskim browse: work a website by talking to it."""

import argparse
import getpass
import importlib.util
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from earskim.cli.interrupts import stopping_tidily
from earskim.cli.options import add_rate, parse_number, telling_of_delay
from earskim.cli.streams import tell
from earskim.errors import EarskimError, OptionError

if TYPE_CHECKING:
    from earskim.assistant.dialogue import Assistant, Reply
    from earskim.assistant.hearing.conversation import Conversation


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    summary = "search, shop, fill in forms and read on a website by talking to it"
    parser = add_parser("browse", help=summary, description=summary.capitalize() + ".")
    parser.add_argument("address", metavar="URL", help="the page to start on: an http or https address, or a file")
    parser.add_argument("--text", action="store_true", help="a line in, a line out, for a screen reader to speak")
    parser.add_argument("--headless", action="store_true", help="show no browser window")
    parser.add_argument("--profile", metavar="FOLDER", type=Path, help="keep cookies and sign-ins here between runs")
    parser.add_argument("--voice", default="espeak", help="a name from earskim voices; the default is espeak")
    add_rate(parser, "the rate of the voice in words a minute, from 80 to 900")
    parser.add_argument("--pause", metavar="SECONDS", help="the silence that ends what you say, from 0.3 to 5")
    hearing = parser.add_mutually_exclusive_group()
    hearing.add_argument("--recogniser", metavar="FOLDER", type=Path, help="a Moonshine model, in place of a download")
    hearing.add_argument("--no-microphone", action="store_true", help="speak the replies, but take only typing")
    parser.set_defaults(run=run)


def _address(typed: str) -> str:
    try:
        if "://" not in typed and Path(typed).is_file():
            return Path(typed).resolve().as_uri()
        is_local = typed.startswith(("localhost", "127.0.0.1"))
        parts = urlsplit(typed if "://" in typed else f"{'http' if is_local else 'https'}://{typed}")
        if parts.scheme == "file" or (
            parts.scheme in ("http", "https") and parts.hostname and " " not in parts.netloc and parts.port != 0
        ):
            return parts.geturl()
    except (ValueError, OSError):
        pass
    raise OptionError(f"{typed!r} is not a web address or a file; give one such as https://example.com.")


def _converse_by_text(assistant: "Assistant", reply: "Reply") -> None:
    while True:
        print(reply.text, flush=True)
        if reply.is_last:
            return
        try:
            utterance = getpass.getpass("") if reply.wants_secret and sys.stdin.isatty() else input()
        except EOFError:
            return
        with telling_of_delay("working"):
            reply = assistant.reply(utterance)


def _start_speaking(options: argparse.Namespace, speech: ExitStack) -> "Conversation | None":
    """None where the dialogue has to be in text."""
    from earskim.assistant.hearing import USUAL_PAUSE_SECONDS
    from earskim.assistant.hearing.conversation import conversing
    from earskim.assistant.hearing.voice import open_voice
    from earskim.speech.saying import check_rate
    from earskim.speech.voices import check_voice

    check_rate(rate := parse_number(options.rate))
    check_voice(options.voice)
    if not 0.3 <= (pause := parse_number(options.pause) if options.pause else USUAL_PAUSE_SECONDS) <= 5:
        raise OptionError("The pause must be from 0.3 to 5 seconds.")
    if not sys.stdin.isatty():
        tell("The input is not a terminal, so replies are printed, as with --text.")
        return None
    try:
        voice = speech.enter_context(open_voice(options.voice, rate))
    except EarskimError:
        tell("No sound device can be opened, so replies are printed, as with --text.")
        return None
    folder = options.recogniser and options.recogniser.expanduser()
    return speech.enter_context(
        conversing(voice, listens=not options.no_microphone, recogniser=folder, pause_seconds=pause)
    )


def run(options: argparse.Namespace) -> None:
    address = _address(options.address)
    if not importlib.util.find_spec("playwright"):
        from earskim.installation import missing_extra

        raise missing_extra("Browsing", "browse")
    with stopping_tidily(), ExitStack() as browser, ExitStack() as speech:
        # The voice greets the user while the browser starts.
        conversation = None if options.text else _start_speaking(options, speech)
        from earskim.assistant.browser.tab import Tab
        from earskim.assistant.dialogue import Assistant, warm_up

        # No daemon: ending one in the middle of loading a model aborts the program.
        threading.Thread(target=warm_up).start()
        profile = options.profile and options.profile.expanduser()
        assistant = Assistant(browser.enter_context(Tab(headless=options.headless, profile=profile)))
        if not conversation:
            with telling_of_delay("loading"):
                first = assistant.open(address)
            _converse_by_text(assistant, first)
        elif unspoken := conversation.run(assistant, address, has_window=not options.headless):
            speech.close()
            tell("The sound stopped, so replies are now printed. What you entered is still there.")
            _converse_by_text(assistant, unspoken)
