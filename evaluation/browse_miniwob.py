"""MiniWoB++ by dialogue: python -m evaluation.browse_miniwob [--tasks A,B] [--first-seed N] [--episodes N]

The pages are the `miniwob` package's own. A few added lines raise the timer, seed the episode, and tell this script the
instruction and the page's own reward. The assistant gets the instruction as an utterance, in turn as the page words
it and in two wordings of ours. The user then answers only "yes" to a read-back, and "the first one" to "which one".
"""

import argparse
import importlib.util
import queue
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from earskim.assistant.browser.tab import Tab
from earskim.assistant.dialogue import Assistant
from earskim.assistant.english.dates import parse_date
from evaluation.browse_user import User, local_tab, serving

_HARNESS = """<script>addEventListener("load", () => {
  const tell = (key, value) => { new Image().src = `/tell?${key}=${encodeURIComponent(value)}&at=${Date.now()}`; };
  const end = core.endEpisode;
  core.endEpisode = (...given) => { end(...given); tell("reward", WOB_RAW_REWARD_GLOBAL); };
  core.EPISODE_MAX_TIME = 600000;
  Math.seedrandom(new URLSearchParams(location.search).get("seed"));
  core.startEpisodeReal();
  tell("instruction", document.getElementById("query").textContent);
});</script>"""

# For each task, the pattern of its instruction and two other wordings. A "|" parts one turn from the next.
WORDINGS = {
    "click-button": (r'Click on the "(.+)" button', "press the {0} button", "could you hit {0} for me"),
    "click-checkboxes": (r"Select (.+) and click Submit", "tick {0}|submit it", "please check {0}, then press submit"),
    "choose-list": (r"Select (.+) from the list and", "pick {0}|submit", "I'd like to choose {0} and then hit submit"),
    "enter-text": (r'Enter "(.+)" into', "type {0}|submit", "put {0} in the box and click the submit button"),
    "enter-date": (r"Enter (.+) as the date", "set the date to {date}|press submit", "the date is {date}|submit that"),
    "login-user": (
        r'Enter the username "(.+)" and the password "(.+)" into',
        "log me in|{0}|{1}",
        "my username is {0} and my password is {1}|click login",
    ),
    "use-autocomplete": (
        r"Enter an item that (.+)\.",
        "type something that {0}|submit",
        "pick a tag that {0} and press submit",
    ),
    "multi-layouts": (
        r"Search for (.+) movies directed by (.+) from year (\d+)",
        "I want {0} films by {1} from {2}",
        "set the genre to {0}|the director is {1}|type {2} for the year|submit",
    ),
    "search-engine": (
        r'Use the textbox to enter "(.+)" and press "Search", then find and click the (\w+) search',
        "search for {0}|open the {1} result",
        "look up {0} and click on the {1} one",
    ),
    "book-flight": (
        r"Book the (\w+) one-way flight from: (.+) to: (.+) on (\S+)\.",
        "I need a flight from {1} to {2} on {date}|book the {0} one",
        "I want to book a flight|{1}|{2}|{date}|which is the {0}?|book it",
    ),
}
OTHER_TASKS = """click-link click-option click-tab click-tab-2 click-dialog click-widget click-menu click-menu-2
    click-collapsible click-collapsible-2 click-scroll-list click-checkboxes-soft
    click-checkboxes-transfer enter-password enter-text-2 enter-text-dynamic enter-time choose-date
    use-spinner use-slider navigate-tree email-inbox email-inbox-nl-turk email-inbox-forward-nl
    social-media phone-book login-user-popup form-sequence form-sequence-2 form-sequence-3
    order-food buy-ticket read-table focus-text click-test-2 sign-agreement""".split()
MORE_TASKS = """button-delay choose-date-easy choose-date-medium click-button-sequence click-checkboxes-large
    click-dialog-2 click-pie click-tab-2-easy click-tab-2-medium click-tab-2-hard click-test click-test-transfer
    copy-paste copy-paste-2 email-inbox-delete email-inbox-forward email-inbox-forward-nl-turk email-inbox-important
    email-inbox-noscroll email-inbox-reply email-inbox-star-reply find-word focus-text-2 generate-number
    multi-orderings read-table-2 scroll-text scroll-text-2 social-media-all social-media-some text-transform
    unicode-test use-slider-2""".split()
_LEFT_UNSAID = {"use-autocomplete": ["click submit"], "order-food": ["check out"]}
"""The last step, where a task's instruction leaves it out."""


def turns_for(task: str, instruction: str, wording: int) -> list[str]:
    if task not in WORDINGS or wording == 0:
        return [instruction, *_LEFT_UNSAID.get(task, [])]
    match = re.match(WORDINGS[task][0], instruction)
    assert match, instruction
    day = parse_date(instruction)
    spoken = f"{day:%B} {day.day} {day.year}" if day else ""
    return [turn.format(*match.groups(), date=spoken).replace('"', "") for turn in WORDINGS[task][wording].split("|")]


class _Pages(SimpleHTTPRequestHandler):
    def __init__(self, told: "queue.Queue[dict[str, list[str]]]", *given: object) -> None:
        self.told = told
        spec = importlib.util.find_spec("miniwob")
        assert spec and spec.origin, "The miniwob package is missing."
        super().__init__(*given, directory=str(Path(spec.origin).parent / "html"))  # type: ignore[arg-type]

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        if address.path == "/tell":
            self.told.put(parse_qs(address.query))
            self.send_response(204)
            self.end_headers()
        elif address.path.endswith(".html"):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(Path(self.translate_path(address.path)).read_bytes() + _HARNESS.encode())
        else:
            super().do_GET()

    def log_message(self, *_: object) -> None:
        pass


class MiniWob:
    def __init__(self, tab: Tab, site: str, told: "queue.Queue[dict[str, list[str]]]") -> None:
        self._tab, self._site, self._told = tab, site, told

    def _await(self, key: str, seconds: float) -> str | None:
        try:
            while key not in (message := self._told.get(timeout=seconds)):
                pass
        except queue.Empty:
            return None
        return message[key][0]

    def episode(
        self, task: str, seed: int, worded: Callable[[str, str, int], list[str]] | None = None
    ) -> tuple[bool, User]:
        """Whether the page gave its full reward."""
        user = User(Assistant(self._tab))
        user.open(f"{self._site}/miniwob/{task}.html?seed={seed}")
        instruction = " ".join((self._await("instruction", 30) or "").split())
        for turn in worded(task, instruction, seed) if worded else turns_for(task, instruction, seed % 3):
            user.say(turn)
            for _ in range(15):
                if user.last.wants_yes or "Which one?" in user.last.text:
                    user.say("yes" if user.last.wants_yes else "the first one")
        is_won = float(self._await("reward", 1) or 0) == 1
        user.say("cancel")
        return is_won, user


@contextmanager
def miniwob(tab: Tab) -> Iterator[MiniWob]:
    told: queue.Queue[dict[str, list[str]]] = queue.Queue()
    with serving(partial(_Pages, told)) as site:
        yield MiniWob(tab, site, told)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", default=",".join(WORDINGS), help="names with commas between, or: others, more")
    parser.add_argument("--first-seed", type=int, default=9000)
    parser.add_argument("--episodes", type=int, default=30)
    parser.add_argument("--show", choices=("failures", "all"), help="print these dialogues")
    options = parser.parse_args()
    total = 0
    tasks = {"others": OTHER_TASKS, "more": MORE_TASKS}.get(options.tasks) or options.tasks.split(",")
    with local_tab() as tab, miniwob(tab) as world:
        for task in tasks:
            won = 0
            for seed in range(options.first_seed, options.first_seed + options.episodes):
                is_won, user = world.episode(task, seed)
                won += is_won
                if options.show == "all" or (options.show and not is_won):
                    print(f"{task}, seed {seed}, {'won' if is_won else 'lost'}", *user.transcript[1:-2], sep="\n  ")
            print(f"{task}: {won} of {options.episodes}", flush=True)
            total += won
    print(f"In all: {total / len(tasks) / options.episodes:.1%}")


if __name__ == "__main__":
    main()
