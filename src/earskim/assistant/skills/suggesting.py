"""Lists that a script draws: the suggestions under a field, and menus that open when they are pressed."""

import re

from earskim.assistant import hands
from earskim.assistant.english.meanings import NOTHING_FOUND
from earskim.assistant.english.references import listed
from earskim.assistant.matching import share_found
from earskim.assistant.page.changes import new_parts
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.wording import entry, in_a_row, label
from earskim.assistant.session import Session
from earskim.assistant.skills.options import matching_choices, pick
from earskim.assistant.skills.targets import ask_which
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_SUGGESTION_SECONDS, _SUGGESTION_WAITS = 0.35, 3


def offers(before: Page, after: Page) -> list[Part]:
    fresh = [part for part in new_parts(before, after) if part.kind in ("option", "button", "link") and part.name]
    found = [part for part in after.parts if part.kind == "option"] or fresh
    return [part for part in found if not NOTHING_FOUND.search(part.name)]


def take_suggestion(
    session: Session, field: Part, before: Page, typed: str, ending: str | None, insist: bool
) -> Flow[bool]:
    """A field that suggests often accepts nothing but a suggestion. `ending` is set when any that fits will do.

    Gives whether the outcome has been told.
    """
    for _ in range(_SUGGESTION_WAITS * field.suggests):
        if not offers(before, session.page):
            yield from hands.wait(session, field, _SUGGESTION_SECONDS)
    is_for_place = field.suggests and field.meanings & {"origin", "destination"}
    if is_for_place and " " in typed and not offers(before, session.page):
        yield from _with_word_fewer(session, field, before, typed)
    offered = offers(before, session.page)
    if not field.suggests:
        offered = [part for part in offered if part.kind == "option" or typed.lower() in part.name.lower()]
    if session.page.identity != before.identity:
        return False
    if not offered:
        return (
            field.suggests and "keywords" not in field.meanings and (yield from _choose_if_lost(session, field, typed))
        )
    if ending is not None:
        fitting = [
            part
            for part in offered
            if re.fullmatch(f"(?i){re.escape(typed)}.*", part.name) and part.name.lower().endswith(ending.lower())
        ][:1]
    else:
        patterns = (
            f"(?i)^{re.escape(typed)}$",
            rf"\({re.escape(typed.upper())}\)",
            rf"(?i)^{re.escape(typed)}(?: \(|,)",
            rf"(?i)(?<!\w){re.escape(typed)}(?!\w)",
        )
        fitting = next(
            filter(None, ([part for part in offered if re.search(pattern, part.name)] for pattern in patterns)), []
        )
    meant = [matching_choices(one, [part.name for part in offered]) for one in listed(typed)]
    if not fitting and field.suggests and " and " in typed and all(len(places) == 1 for places in meant):
        return (yield from _choose_instead(session, field, typed))
    if len(fitting) != 1 and not insist:
        session.say(entry(session.fresh(field)), f"It suggests {in_a_row([part.name for part in offered])}")
        session.visit.listed = [part.id for part in offered]
        return True
    if not fitting and len(offered) == 1 and not (yield from _is_meant(typed, offered[0])):
        return False
    fitting = fitting or offered
    chosen = fitting[0 if len(fitting) == 1 else (yield from ask_which([part.name for part in fitting]))]
    yield from hands.click(session, session.fresh(chosen))
    return False


def _with_word_fewer(session: Session, field: Part, before: Page, typed: str) -> Flow[None]:
    """A list may have "Washington Union Station" for "Washington DC". What it offers is then only a guess."""
    yield from hands.fill(session, session.fresh(field), typed.rpartition(" ")[0].rstrip(","))
    if not offers(before, session.page):
        yield from hands.wait(session, field, _SUGGESTION_SECONDS * _SUGGESTION_WAITS)
    if not offers(before, session.page):
        yield from hands.fill(session, session.fresh(field), typed)


def _is_meant(typed: str, offer: Part) -> Flow[bool]:
    """A page completes what it can, and beyond that it guesses."""
    return typed.lower() in offer.name.lower() or (yield from hands.agrees(f"Did you mean {offer.name}?"))


def _choose_if_lost(session: Session, field: Part, typed: str) -> Flow[bool]:
    """Some boxes only filter a list, and drop any other words once the cursor leaves them."""
    others = [part for part in session.page.controls if part.id != field.id and not (part.suggests or part.is_date)]
    if not (
        others := [
            part
            for part in others
            if part.kind in ("textbox", "button") and not part.is_mended and not part.is_disabled
        ]
    ):
        return False
    yield from hands.focus(session, others[-1])
    if typed in session.fresh(field).value:
        session.say("The page has no suggestion for that")
        return False
    return (yield from _choose_instead(session, field, typed))


def _choose_instead(session: Session, field: Part, typed: str) -> Flow[bool]:
    if session.fresh(field).is_open:
        # The list is still filtered by what was typed.
        yield from hands.fill(session, session.fresh(field), "")
        yield from hands.press(session, None, "Escape")
    chosen = yield from pick_all_from_menu(session, session.fresh(field), typed)
    session.say(f"{label(field)}: {in_a_row(chosen)}")
    return True


def _open(session: Session, opener: Part) -> Flow[list[Part]]:
    before = session.page
    if not opener.is_open:
        yield from hands.click(session, opener)
    if not offers(before, session.page) and opener.id in session.page.by_id:
        yield from hands.wait(session, opener, _SUGGESTION_SECONDS)
        if opener.is_field and not offers(before, session.page):
            yield from hands.press(session, opener, "ArrowDown")
    return offers(before, session.page)


def _take(session: Session, opener: Part, said: str, offered: list[Part]) -> Flow[str]:
    try:
        if not offered:
            raise Trouble(f"{label(opener)} offers no choices now. The page may want something else first.")
        place = yield from pick(label(opener), said, [part.name for part in offered])
    except Trouble:
        # An open list may hide the rest of the form.
        if offered:
            yield from hands.press(session, None, "Escape")
        raise
    yield from hands.click(session, session.fresh(offered[place]))
    if opener.id not in session.page.by_id:
        yield from hands.wait(session, opener, _SUGGESTION_SECONDS)
    return offered[place].name


def pick_from_menu(session: Session, opener: Part, said: str) -> Flow[str]:
    """For a list that a script draws when it is pressed. Gives the name of what was chosen."""
    return (yield from _take(session, opener, said, (yield from _open(session, opener))))


def pick_all_from_menu(session: Session, opener: Part, said: str) -> Flow[list[str]]:
    """Several, unless all the words are one choice's, as in "Trinidad and Tobago"."""
    offered = yield from _open(session, opener)
    is_one = any(share_found(said, part.name) == 1 for part in offered)
    chosen: list[str] = []
    for one in [said] if is_one else listed(said):
        if chosen and not (offered := [part for part in session.page.parts if part.kind == "option"]):
            offered = yield from _open(session, session.fresh(opener))
        chosen.append((yield from _take(session, opener, one, offered)))
    if len(chosen) > 1 and any(part.kind == "option" for part in session.page.parts):
        yield from hands.press(session, None, "Escape")
    return chosen
