"""Ask the browsing assistant questions whose answers are known, and count the right, the missed and the wrong.

A block of a file in `questions/` starts with a kind of page and its name. A line that starts with ">" is only said.
Any other is a question, a tab, and phrases joined by "&" that the reply must hold: "a|b" allows either, and "!a"
forbids one. A lone "-" means that the page has no answer.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

from earskim.assistant.browser.tab import Tab
from earskim.assistant.dialogue import Assistant
from evaluation.browse_oscar import running_shop
from evaluation.browse_user import local_tab, serving
from tests.assistant.sites import running_sites

FOLDER = Path(__file__).parent / "questions"
LONGEST_ANSWER = 400
OUTCOMES = ("Right", "Too long", "Not found", "Wrong, with doubt", "Wrong")
_NO_ANSWER = re.compile(r"not seem to say|do not give|None of the|^0 results")
_DOUBT = re.compile(r"I am not sure, but|does not mention [^:]+, but")


class SavedPages(SimpleHTTPRequestHandler):
    """They run no script and fetch nothing."""

    extensions_map = {".html": "text/html; charset=utf-8"}  # noqa: RUF012

    def end_headers(self) -> None:
        self.send_header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; form-action 'none'")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


def outcome(reply: str, expected: str) -> str:
    def holds(phrase: str) -> bool:
        return any(one in reply for one in phrase.lstrip("!").split("|")) != phrase.startswith("!")

    has_none, wrong = bool(_NO_ANSWER.search(reply)), "Wrong, with doubt" if _DOUBT.search(reply) else "Wrong"
    if expected == "-":
        return "Right" if has_none and ": " not in reply else wrong
    if all(map(holds, expected.split(" & "))):
        return "Right" if len(reply) <= LONGEST_ANSWER else "Too long"
    return "Not found" if has_none else wrong


def blocks(path: Path, addresses: Mapping[str, str]) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Each page's address, and its lines with what is expected of them."""
    for block in path.read_text("utf-8").strip().split("\n\n"):
        page, *lines = block.splitlines()
        kind, name = page.split(" ", 1)
        yield addresses[kind].format(name), [line.removeprefix("> ").partition("\t")[::2] for line in lines]


def ask(tab: Tab, path: Path, addresses: Mapping[str, str]) -> Iterator[tuple[str, str, str]]:
    """Each question, with its reply and outcome."""
    for address, lines in blocks(path, addresses):
        assistant = Assistant(tab)
        assistant.open(address)
        for question, expected in lines:
            reply = assistant.reply(question).text
            if expected:
                yield question, reply, outcome(reply, expected)


@contextmanager
def browsing(saved: Path) -> Iterator[tuple[Tab, dict[str, str]]]:
    """A browser, and the pattern of an address for each kind of page."""
    with (
        running_shop() as shop,
        running_sites() as sites,
        serving(partial(SavedPages, directory=FOLDER / "pages")) as pages,
        serving(partial(SavedPages, directory=saved)) as others,
        local_tab() as tab,
    ):
        addresses = {"shop": shop.address + "{}", "site": sites.address + "{}"}
        yield tab, addresses | {"page": pages + "/{}.html", "saved": others + "/{}.html"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("saved", type=Path, help="the folder of WCXB's development pages, such as 0622.html")
    parser.add_argument("files", type=Path, nargs="*", default=sorted(FOLDER.glob("*.txt")))
    parser.add_argument("--show", action="store_true", help="print the faults, but never of a held-out half")
    options = parser.parse_args()
    with browsing(options.saved) as (tab, addresses):
        print(f"| File | Questions | {' | '.join(OUTCOMES)} |\n{'|---' * (2 + len(OUTCOMES))}|")
        for path in options.files:
            asked = list(ask(tab, path, addresses))
            counts = Counter(row[-1] for row in asked)
            print(f"| {path.stem} | {len(asked)} | {' | '.join(str(counts[name]) for name in OUTCOMES)} |")
            if options.show and "held-out" not in path.stem:
                print(*(" / ".join(row) for row in asked if row[-1] != "Right"), sep="\n")


if __name__ == "__main__":
    main()
