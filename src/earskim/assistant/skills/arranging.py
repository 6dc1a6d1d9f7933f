"""Sorts and narrows a list, by whatever the page has for that: a list, a menu, links, boxes or column heads."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from earskim.assistant import hands
from earskim.assistant.english.arrangements import SORTING, condition_of, direction_of, field_of, keys_of, wordings_of
from earskim.assistant.english.meanings import TALLY, hint_words, words_of
from earskim.assistant.english.risks import FILTERS
from earskim.assistant.matching import GOOD, SAME, likeness, share_found
from earskim.assistant.page.changes import has_listing, results_news
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import TOGGLES, Part
from earskim.assistant.page.wording import in_a_row
from earskim.assistant.session import Session
from earskim.assistant.skills.rows import missing_words
from earskim.assistant.skills.targets import ask_which
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow


@dataclass(frozen=True)
class _Way:
    control: Part
    name: str
    group: str
    """What it stands under."""
    option: int | None = None


def _ways(page: Page) -> list[_Way]:
    ways, above = [], ""
    for part in page.parts:
        if part.level or part.is_open is not None or (part.kind == "text" and any(map(str.isalpha, part.name))):
            above = part.name if part.name.count(" ") < 5 else ""
        if part.is_disabled or page.result_of(part):
            continue
        if part.options:
            group = f"{part.name} {hint_words(part.hint)}"
            ways += [_Way(part, name, group, place) for place, name in enumerate(part.options) if name]
        elif part.name and part.kind in ("link", "button", "tab", "option", *TOGGLES):
            ways.append(_Way(part, part.name, part.group or above))
    return ways


def _take(session: Session, ways: list[_Way], done: str) -> Flow[_Way]:
    ways = [
        *{way.control.address if way.control.leads_away else (way.name, way.group): way for way in ways[::-1]}.values()
    ][::-1]
    names = [
        f"{way.name}, under {way.group}" if len({one.name for one in ways}) < len(ways) else way.name for way in ways
    ]
    way = ways[0 if len(ways) == 1 else (yield from ask_which(names))]
    before, control = session.page, way.control
    if way.option is not None:
        yield from hands.choose(session, control, [way.option])
    elif not (control.kind in TOGGLES and control.is_on):
        yield from hands.click(session, control)
    page = session.page
    form = page.form_of(page.by_id.get(control.id)) if page.identity == before.identity and control.is_field else None
    is_same = [one.text for one in page.results] == [one.text for one in before.results]
    if is_same and form and form.button and (form.is_search or FILTERS.match(form.button.name)):
        yield from hands.click(session, form.button)
    session.earlier_results = 0
    session.say(f"{done} {way.name}")
    if has_listing(session.page):
        session.move_to(session.page.results[0].head, "result")
        session.say(*results_news(session.page))
    else:
        hands.report(session, before)
    return way


def _orders(page: Page, said: str) -> list[_Way]:
    field, keys, direction = field_of(said), keys_of(said), direction_of(said)
    columns = {part.column.lower() for part in page.parts if part.column}

    def fit(way: _Way) -> tuple[bool, bool, bool]:
        own = direction_of(way.name)
        about = f"{way.name} {way.group} {hint_words(way.control.hint)} {way.control.address}"
        is_sorter = SORTING.search(about) or own or any(way.name.lower() in column for column in columns)
        is_named = likeness(field, field_of(way.name)) >= SAME
        is_above = page.results and 0 < page.results[0].parts[0].place - way.control.place <= len(page.results[0].parts)
        is_sorter = is_sorter or (is_named and bool(is_above))
        is_fit = is_sorter and (keys & keys_of(way.name) or (field and share_found(field, way.name) > GOOD))
        return bool(is_fit) and own * direction >= 0, is_named or bool(own), own == direction

    fits = [(fit(way), way) for way in _ways(page) if way.control.is_open is None]
    best = max((score for score, _ in fits), default=(False,))
    return [way for score, way in fits if score == best and score[0]]


def _open_menu(session: Session, *words: str) -> Flow[None]:
    for part in session.page.controls:
        if (
            part.kind in ("button", "combobox")
            and not part.is_open
            and not part.submits
            and {*words} & {*words_of(part.name)}
        ):
            yield from hands.click(session, part)
            return


def _direction_in(page: Page, column: str) -> int:
    """Which way that column runs, or 0 if that cannot be told."""
    cells = [next((one.name for one in row.parts if column.lower() in one.column.lower()), "") for row in page.results]
    is_plain = all(re.fullmatch(r"\W?[\d,.]+|\d{4}-.*|[^\W\d]\D*", cell) for cell in cells)
    keys = [re.sub(r"\d+", lambda number: number[0].zfill(12), cell.lower().replace(",", "")) for cell in cells]
    told = {*words_of(urlsplit(page.address).query)}
    return ("asc" in told) - ("desc" in told) or (
        (keys == sorted(keys)) - (keys == sorted(keys, reverse=True))
    ) * is_plain


def sort(session: Session, text: str) -> Flow[None]:
    said = condition_of(text)
    if not _orders(session.page, said):
        yield from _open_menu(session, "sort")
    if not (ways := _orders(session.page, said)):
        known = [way.name for way in _ways(session.page) if SORTING.search(way.group) and way.name != way.group]
        raise Trouble(f"I can sort by {in_a_row(known, 'or')}." if known else "I can find no way to sort by that here.")
    told = session.take_said()
    way = yield from _take(session, ways, "Sorted:")
    # The head of a column sorts one way, and the other way when it is pressed again.
    if direction_of(said) * _direction_in(session.page, way.name) < 0 and (again := _orders(session.page, said)):
        session.take_said()
        yield from _take(session, again, "Sorted:")
    outcome = session.take_said()
    session.say(told, outcome)


def _filters(page: Page, said: str) -> list[_Way]:
    return next(filter(None, (_filters_called(page, words) for words in wordings_of(said))), [])


def _filters_called(page: Page, said: str) -> list[_Way]:
    def is_fit(way: _Way) -> bool:
        name = TALLY.sub("", way.name)
        is_said = (
            {*words_of(name)} <= {*words_of(said)} or not missing_words(said, way.name) or likeness(said, name) >= SAME
        )
        return bool(words_of(name)) and is_said and not missing_words(said, f"{way.group} {way.name}")

    ways = [way for way in _ways(page) if way.control.is_open is None and is_fit(way)]
    # The head of a column has the name of the filter, but not the value.
    whole = [way for way in ways if {*words_of(said)} <= {*words_of(f"{way.group} {way.name}")}] or ways
    exact = [way for way in whole if likeness(said, TALLY.sub("", way.name)) >= SAME] or whole
    return [way for way in exact if way.control.is_field] or exact


def can_narrow(page: Page, text: str) -> bool:
    return bool(_filters(page, condition_of(text)))


def narrow(session: Session, text: str) -> Flow[None]:
    said = condition_of(text)
    if not _filters(session.page, said):
        yield from _open_menu(session, "filter", "filters", "refine", *words_of(said))
    if not (ways := _filters(session.page, said)):
        raise Trouble("I can find no such filter here. Say list the links, or list the fields.")
    yield from _take(session, ways, "Showing")
