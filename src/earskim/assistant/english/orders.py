"""What a shopper asks for: how many of which things, and with which options."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from earskim.assistant.english.meanings import words_of
from earskim.assistant.english.values import with_digits

_CART = r"(?:the |my |our )?(?:shopping )?(?:cart|basket|bag|trolley|order)"
_TRIMMINGS = re.compile(
    rf"^(?:also|in|(?:one|1) of each(?: \w+)?(?: of)?:?) "
    rf"|(?: (?:to|into|in|on|from|out of) {_CART})?(?: too| as well| also)?$",
    re.I,
)
_COUNT = re.compile(
    r"(?:(?P<another>another)(?: |$))?"
    r"(?:(?P<number>\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty"
    r"|a couple(?: of)?|(?:half )?a dozen)(?: x)?(?: |$))?(?:(?P<more>more|extra(?! large| small))(?: |$))?"
    r"(?:(?:cop(?:y|ies)|units?|portions?|pairs?|pack(?:et)?s?|decks?|sets?|pieces?|lots?|orders?|servings?)(?: of |$)"
    r"|(?:box|bottle|can|tin|jar|bag|loave|slice|cup|glass|carton|packet|roll|bowl|piece)(?:e?s)? of |of )?",
    re.I,
)
_LONGEST_TITLE = 12
_AMOUNT = re.compile(
    r"^((?:[\d.]+ ?|\w+ )(?:kg|kilos?|g|grams?|lbs?|oz|ounces?|ml|lit(?:re|er)s?|pints?|met(?:re|er)s?)) of (.+)", re.I
)
"""The number in "2 kg of rice" is a size."""
_IN_WORDS = {"a couple": 2, "a couple of": 2, "a dozen": 12, "half a dozen": 6}
_SURE_JOINT = re.compile(r",? (?:and|plus) (?=(?:an?|the|some|another|\d+|one|two|three|four|five|six)\b)|, (?:and )?")
_OPTIONS = re.compile(
    r"(?:^|,? )(?:in (?:an? )?(?:size |colou?r )?|size |colou?r |with )(?!the |most |least |fewest |\w+est )(?=\S)",
    re.I,
)
ALL = re.compile(r"(?:them )?(?:both|all)(?: of)?(?: them| these| those| the)?(?: (?P<name>.+))?|everything|", re.I)
OWN_ORDER = re.compile(r"(?:review )?(?:my|your) (?:order|items)", re.I)
BACK_TO_SHOP = re.compile(
    r"\W*(?:(?:continue|keep) shopping|add more\b.*|(?:back|return) to (?:the )?(?:menu|shop|store))\W*", re.I
)
EMPTIES = re.compile(rf"(?:empty|clear) {_CART}|remove all(?: items)?", re.I)
UPDATES = re.compile(rf"update(?: {_CART}| quantit(?:y|ies))?|recalculate", re.I)
OPTION_NAMES = re.compile(r"\b(?:sizes?|colou?rs?|variants?|weights?|flavou?rs?|widths?|lengths?|formats?)\b", re.I)
"""What a buyer must be asked about, even when the page has made a choice."""
SIZE = re.compile(r"(?:(?:uk|us|eu|size) ?)?(?:\d{1,2}(?:\.5)?|\d?x{0,3}[sl]|m|small|medium|large)", re.I)
_SIZE_WORDS = re.compile(r"\b(?:(?:extra )?(?:small|large)|medium|regular|x+[sl]|\w+[ -]inch)\b ?", re.I)
REFUSED = re.compile(
    r"\b(?:please (?:select|choose|pick)|(?:could|can)(?: ?not|n't)|must (?:select|choose)|not (?:enough|available)"
    r"|a maximum of|out of stock|sold out|failed|error)\b",
    re.I,
)
"""A shop's word that it added nothing."""


@dataclass(frozen=True)
class Wanted:
    thing: str
    count: int | None = None
    is_more: bool = False
    """Of what is in the cart already."""


def without_cart(text: str) -> str:
    return _TRIMMINGS.sub("", text.strip(" .,!"))


def with_titles_joined(text: str, titles: Sequence[str]) -> str:
    """With "salt_and_vinegar", so that a title's own "and", "in" or number is not read as the shopper's."""
    words, plain = text.split(), [f" {' '.join(words_of(title))} " for title in titles]
    for size in range(min(len(words), _LONGEST_TITLE), 1, -1):
        for start in range(len(words) - size + 1):
            run = f" {' '.join(words_of(' '.join(words[start : start + size])))} "
            if run.strip() and any(run in title if size > 2 else run == title for title in plain):
                rest = (" ".join(words[:start]), " ".join(words[start + size :]))
                before, after = (with_titles_joined(side, titles) for side in rest)
                return f"{before} {'_'.join(words[start : start + size])} {after}".strip()
    return text


def wanted_of(text: str) -> Wanted:
    text = _AMOUNT.sub(r"\2 in \1", without_cart(text))
    match = _COUNT.match(text)
    if not match or not (match["number"] or match["another"]):
        return Wanted(re.sub(r"(?i)^some ", "", text))
    number = (match["number"] or "1").lower()
    count = _IN_WORDS.get(number) or int(with_digits(number))
    return Wanted(text[match.end() :], count, bool(match["another"] or match["more"]))


def members(text: str) -> list[str]:
    """Of a list of things. A bare "and" is left in, since it may be that of "salt and vinegar"."""
    found: list[str] = []
    for piece in _SURE_JOINT.split(without_cart(text)):
        if found and (_OPTIONS.match(piece) or SIZE.fullmatch(piece)):
            found[-1] += f" {piece}"
        elif not (found and piece.lower() in ("please", "thanks")):
            found.append(piece)
    return found


def without_sizes(name: str) -> str:
    return _SIZE_WORDS.sub("", name).strip() or name


def split_options(thing: str) -> tuple[str, str]:
    """Of "the shirt in size large"."""
    name, *options = _OPTIONS.split(thing)
    return name, " ".join(options)
