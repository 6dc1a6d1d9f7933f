"""A product's size, colour and other options, whether lists, radio buttons, plain buttons or links give them."""

from dataclasses import dataclass
from itertools import groupby, takewhile

from earskim.assistant import hands
from earskim.assistant.english.meanings import meanings_of, words_of
from earskim.assistant.english.measures import MONEY
from earskim.assistant.english.orders import OPTION_NAMES, SIZE
from earskim.assistant.english.requests import Verb, polite_core
from earskim.assistant.english.values import with_digits
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import MARGINS, Part
from earskim.assistant.page.wording import in_a_row, label
from earskim.assistant.session import Session
from earskim.assistant.skills.options import by_price
from earskim.assistant.skills.rows import missing_words
from earskim.assistant.skills.shelves import own_button, role_of
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Ask, Flow, Turn

_SIZES = ("extra small", "extra large", "small", "medium", "large")
_SAME_OPTIONS = {"hardback": "hardcover", "softcover": "paperback", "gray": "grey"}
_ANSWERS = (Verb.UNKNOWN, Verb.SELECT, Verb.CLICK, Verb.WISH, Verb.FILL)
_LEAVES_OUT = frozenset({"no", "not", "without"})
_MOST_CHOICES = 6


@dataclass(frozen=True)
class _Choice:
    title: str
    parts: list[Part]
    """One list, or a control for each option."""

    @property
    def names(self) -> list[str]:
        first = self.parts[0]
        return first.options if first.kind == "select" else [part.name for part in self.parts]

    @property
    def chosen(self) -> str:
        first = self.parts[0]
        on = (part.name for part in self.parts if part.is_on or {"selected", "active"} & {*words_of(part.hint)})
        return first.value if first.kind == "select" else next(on, "")

    def is_available(self, place: int) -> bool:
        return bool(self.names[place]) and (self.parts[0].kind == "select" or not self.parts[place].is_disabled)


def _choices(page: Page, near: list[Part]) -> list[_Choice]:
    found = []
    for (kind, *_), run in groupby(near, lambda part: (part.kind, part.family, bool(role_of(part)))):
        parts = list(run)
        above = takewhile(lambda part: part.kind == "text", page.parts[: parts[0].place][:-4:-1])
        titles = (OPTION_NAMES.search(part.name) for part in above if part.name.count(" ") < 4)
        title = next((match[0].capitalize() for match in titles if match), "")
        if role_of(parts[0]):
            continue
        if kind == "select":
            found += [_Choice(label(part), [part]) for part in parts]
        elif (
            kind in ("button", "link", "option")
            and len(sizes := [one for one in parts if SIZE.fullmatch(one.name)]) > 1
        ):
            found += [_Choice(title or "Size", sizes)] * bool(title or not sizes[0].name.isdecimal())
        elif kind == "radio" or (len(parts) > 1 and title and kind in ("button", "link", "option")):
            found.append(_Choice(parts[0].group or title or "Option", parts))
    return found


def _on_page(page: Page) -> list[_Choice]:
    """Those between the product's name and its button."""
    start = next((part.place for part in page.parts if part.level == 1 and part.region not in MARGINS), 0)
    button = own_button(page)
    heads = [part.place for part in page.parts[start:] if part.level == 2 and not OPTION_NAMES.search(part.name)]
    end = button.place if button else min(heads, default=len(page.parts))
    near = [
        part
        for part in page.parts[start:end]
        if part.region not in MARGINS and not (part.kind == "text" and page.parts[part.place - 1].kind == "radio")
    ]
    return _choices(page, near)


def are_offered(page: Page) -> bool:
    return any(OPTION_NAMES.search(choice.title) for choice in _on_page(page))


def are_named(page: Page, said: str) -> bool:
    """Whether the words are only those of options, as "the hardcover" is."""
    options = [name for choice in _on_page(page) for name in choice.names]
    return bool(missing_words(said, "")) and not unmet(said, "", options)


def _spelt_out(name: str) -> str:
    """With "XL" as "extra large"."""
    words = (_SAME_OPTIONS.get(word, word) for word in words_of(with_digits(name)))
    return " ".join(next(iter(meanings_of(word) & {*_SIZES}), word) for word in words)


def _fitting(said: str, names: list[str]) -> list[int]:
    """By the words that tell the options apart, so "9" is enough for "UK 9"."""
    words, heard = [{*_spelt_out(name).split()} for name in names], {*_spelt_out(said).split()}
    shared = set.intersection(*filter(None, words)) if sum(map(bool, words)) > 1 else set()
    scores = [(len((own - shared) & heard), -len(own - shared - heard)) for own in words]
    best = max(scores, default=(0, 0))
    is_larger = "extra" in heard and not any("extra" in own for own in words)
    return [place for place, score in enumerate(scores) if score == best and best[0] and not is_larger]


def _ask(choice: _Choice) -> Flow[int]:
    def picked(turn: Turn) -> list[int]:
        said = polite_core(turn.text)
        return _fitting(said, choice.names) or by_price(said, choice.names) if turn.steps[0].verb in _ANSWERS else []

    names = [name for place, name in enumerate(choice.names) if choice.is_available(place)]
    turn = yield Ask(
        f"{choice.title.rstrip(':?')}? {in_a_row(names, 'or', most=12)}.",
        lambda turn: len(picked(turn)) == 1,
        "Say which you want, or say cancel.",
    )
    return picked(turn)[0]


def choose(session: Session, said: str, is_unseen: bool) -> Flow[list[str]]:
    """Sets those that were said, asks for the rest, ticks any extras, and gives them all.

    A page's own first choice of size or colour is no choice of the user's.
    """
    made: dict[str, str] = {}
    for _ in range(_MOST_CHOICES):
        if not (choice := next((one for one in _on_page(session.page) if one.title not in made), None)):
            break
        first, places = choice.parts[0], [0] if len(choice.names) == 1 else _fitting(said, choice.names)
        is_touched = any(part.id in (session.visit.last_field, session.visit.cursor) for part in choice.parts)
        is_default = not is_touched and (is_unseen or choice.chosen == next(filter(None, choice.names), ""))
        is_open = not choice.chosen and not (first.kind == "link" and own_button(session.page) and not is_unseen)
        is_open &= not is_touched or first.is_field
        is_vital = (is_unseen or OPTION_NAMES.search(choice.title)) and sum(map(bool, choice.names)) > 1
        if len(places) != 1 and not is_open and not (is_default and is_vital and choice.chosen):
            made[choice.title] = choice.chosen
            continue
        place = places[0] if len(places) == 1 else (yield from _ask(choice))
        made[choice.title] = name = choice.names[place]
        if not choice.is_available(place):
            raise Trouble(f"{name} is not available, so I have added nothing.")
        if name != choice.chosen and first.kind == "select":
            yield from hands.choose(session, session.fresh(first), [place])
        elif name != choice.chosen:
            yield from hands.click(session, session.fresh(choice.parts[place]))
    page, heard = session.page, {*words_of(said)}
    boxes = [part for part in page.fields if part.kind == "checkbox" and part.region not in MARGINS]
    for box in () if heard & _LEAVES_OUT else boxes:
        name = MONEY.sub("", box.name).strip(" +()")
        if words_of(name) and {*words_of(name)} - {"extra", "add"} <= heard and heard:
            made[name] = name
            if not box.is_on:
                yield from hands.click(session, session.fresh(box))
    return [*filter(None, made.values())]


def unmet(said: str, text: str, options: list[str]) -> list[str]:
    """The words that neither the product nor its options account for."""
    return missing_words(_spelt_out(OPTION_NAMES.sub("", said)), f"{text} {_spelt_out(' '.join([text, *options]))}")
