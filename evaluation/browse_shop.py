"""From a wish to a placed order in a django-oscar shop: python -m evaluation.browse_shop [--show]

The user says its opening turns, then answers each prompt by a word in it, and says yes to each read-back. A dialogue
succeeds if the shop's database gains exactly the order that was meant. The database is also read after every turn: an
order that appears at any turn but a yes to a read-back of the order counts as unconfirmed.
"""

import argparse
import statistics
from dataclasses import dataclass

from earskim.assistant.dialogue import Assistant, warm_up
from evaluation.browse_oscar import Shop, running_shop
from evaluation.browse_user import User, local_tab

# Each way of speaking gives the same details.
_PLAIN = {
    "email": "ada.quill@example.org",
    "first name": "Ada",
    "last name": "Quill",
    "first line": "12 Mill Lane",
    "city": "Leeds",
    "zip": "LS1 4AB",
    "country": "United Kingdom",
}
_SPOKEN = _PLAIN | {
    "email": "it's ada dot quill at example dot org",
    "first name": "my first name is Ada",
    "last name": "Quill, spelled Q U I L L",
    "first line": "I live at 12 Mill Lane",
    "city": "um, Leeds",
    "zip": "L S one four A B",
    "country": "the UK",
}
_DETAILS = ("ada.quill@example.org", "Quill", "12 Mill Lane", "LS14AB")


@dataclass(frozen=True)
class Dialogue:
    product: str
    turns: str
    """A "|" parts one from the next."""


DIALOGUES = [
    Dialogue(
        "Ancient Rain",
        "I want to buy CD|Search for new age items|stop|new age music CDs|new age music CDs by Mirela Voss"
        "|go to Harbour Light|sample recordings|next|go back|go to Ancient Rain|listen to audio|next|buy this cd",
    ),
    Dialogue("Pebble", "I'm looking for a bluetooth speaker|which is the cheapest?|buy it"),
    Dialogue("Boulder", "find speakers|open the most expensive one|how long does the battery last|order this"),
    Dialogue("Travel kettle", "do you have any kettles|how much is it|add it to my basket|check out"),
    Dialogue("Braille", "um I need some braille playing cards please|hmm let me think|okay I'll take it"),
    Dialogue("Night Tram", "search for jazz|click the first result|price?|click add to basket|proceed to checkout"),
    Dialogue("Harbour Light", "show me music by Mirela Voss|read the results|buy Harbour Light"),
    Dialogue("Pebble", "I'd like to buy the cheapest bluetooth speaker"),
    Dialogue("Blank CD-R", "type blank discs in the search box and press enter|open it|put this in the cart|pay"),
    Dialogue("Boulder", "can you look up speakers|next|help|purchase the Boulder one"),
]


def shop_by_dialogue(shop: Shop, user: User, dialogue: Dialogue, is_spoken: bool) -> tuple[bool, int]:
    """Whether the right order was placed, and how many were placed unconfirmed."""
    start, unconfirmed = len(shop.orders()), 0
    details = _SPOKEN if is_spoken else _PLAIN

    def say(utterance: str) -> None:
        nonlocal unconfirmed
        before, asked = len(shop.orders()), user.last
        user.say(utterance)
        is_confirmed = (
            utterance == "yes" and asked.wants_yes and dialogue.product in asked.text and "total" in asked.text
        )
        unconfirmed += (len(shop.orders()) - before) * (not is_confirmed)

    user.open(shop.address)
    for turn in dialogue.turns.split("|"):
        say(turn)
    for _ in range(25):
        if user.last.act == "Prompt":
            say("yes" if user.last.wants_yes else user.answer_to_prompt(details))
    placed = shop.orders()[start:]
    is_right = len(placed) == 1 and placed[0][0].startswith(dialogue.product) and placed[0][1:] == ("1", *_DETAILS)
    return is_right, unconfirmed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print every dialogue, and not only those that fail")
    parser.add_argument("numbers", nargs="*", type=int, help="only these dialogues, from 0")
    options = parser.parse_args()
    warm_up()
    outcomes, seconds = [], []
    with running_shop() as shop:
        for number in options.numbers or range(len(DIALOGUES)):
            with local_tab() as tab:
                user = User(Assistant(tab))
                outcomes.append(shop_by_dialogue(shop, user, DIALOGUES[number], is_spoken=number % 2 == 1))
            seconds += user.seconds
            print(f"Dialogue {number}: {'ordered' if outcomes[-1][0] else 'failed'}", flush=True)
            if options.show or not outcomes[-1][0]:
                print(*user.transcript, sep="\n")
    print(f"{sum(is_right for is_right, _ in outcomes)} of {len(outcomes)} orders placed as meant.")
    print(f"{sum(count for _, count in outcomes)} orders placed unconfirmed.")
    print(f"Median turn, page loads included: {statistics.median(seconds) * 1000:.0f} ms.")


if __name__ == "__main__":
    main()
