"""earskim browse: work a website by talking to it."""

import argparse
import getpass
import importlib.util
import io
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from earskim.cli.options import telling_of_delay
from earskim.errors import EarskimError, OptionError

if TYPE_CHECKING:
    from earskim.assistant.dialogue import Assistant


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    summary = "search, shop, fill in forms and read on a website by talking to it"
    parser = add_parser("browse", help=summary, description=summary.capitalize() + ".")
    parser.add_argument("address", metavar="URL", help="the page to start on: an http or https address, or a file")
    parser.add_argument("--text", action="store_true", help="one utterance a line in, one reply a line out")
    parser.add_argument("--headless", action="store_true", help="show no browser window")
    parser.add_argument("--profile", metavar="FOLDER", type=Path, help="keep cookies and sign-ins here between runs")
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


def _converse_by_text(assistant: "Assistant", address: str) -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    with telling_of_delay("loading"):
        reply = assistant.open(address)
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


def run(options: argparse.Namespace) -> None:
    address = _address(options.address)
    if not importlib.util.find_spec("playwright"):
        raise EarskimError('Browsing needs an extra; run pip install "earskim[browse]".')
    from earskim.assistant.browser.tab import Tab
    from earskim.assistant.dialogue import Assistant, warm_up

    threading.Thread(target=warm_up, daemon=True).start()
    with Tab(headless=options.headless, profile=options.profile) as tab:
        _converse_by_text(Assistant(tab), address)
