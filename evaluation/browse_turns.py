"""How long a typed turn takes: python -m evaluation.browse_turns [PAGE.html ...]

A turn is decided when its first action reaches the browser, or when its reply is ready if it needs none. The whole
turn adds the action, the wait for the page to settle, and any page load. With no files, the pages are the shop's.
"""

import statistics
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from earskim.assistant.browser.tab import Tab
from earskim.assistant.dialogue import Assistant, warm_up
from evaluation.browse_oscar import running_shop
from evaluation.browse_user import User
from scripts.check import CHROMIUM_FLAGS

TARGET_MS = 300
_STAYING = "next|next heading|next link|which is the cheapest|how much is it|list the links|help|skim this|faster"
_SHOPPING = f"I want a speaker|{_STAYING}|open the first result|how long does the battery last|add it to my basket"


class _TimedTab(Tab):
    acted_at: float | None = None

    def act(self, page: int, part: int, action: str, value: object = None) -> None:
        self.acted_at = self.acted_at or time.perf_counter()
        super().act(page, part, action, value)


def measure(addresses: Sequence[str], turns: str) -> None:
    decided, whole = [], []
    with _TimedTab(headless=True, flags=CHROMIUM_FLAGS) as tab:
        for address in addresses:
            user = User(Assistant(tab))
            user.open(address)
            for turn in turns.split("|"):
                tab.acted_at, start = None, time.perf_counter()
                user.say(turn)
                decided.append(((tab.acted_at or time.perf_counter()) - start) * 1000)
                whole.append(user.seconds[-1] * 1000)
    for name, times in (("Decided", decided), ("Whole turn", whole)):
        slow = statistics.quantiles(times, n=20)[-1]
        within = sum(one <= TARGET_MS for one in times)
        print(
            f"{name}: median {statistics.median(times):.0f} ms, 95th percentile {slow:.0f} ms,"
            f" {within} of {len(times)} within {TARGET_MS} ms."
        )


def main() -> None:
    warm_up()
    if sys.argv[1:]:
        measure([Path(name).resolve().as_uri() for name in sys.argv[1:]], _STAYING)
    else:
        with running_shop() as shop:
            measure([shop.address] * 5, _SHOPPING)


if __name__ == "__main__":
    main()
