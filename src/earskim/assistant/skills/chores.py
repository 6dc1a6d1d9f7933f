"""Finds and presses the control for a verb, on one row or on the ticked rows."""

import re
from dataclasses import replace

from earskim.assistant import hands, safety
from earskim.assistant.english.meanings import meanings_of, other_terms, terms_of
from earskim.assistant.english.risks import AGREES
from earskim.assistant.matching import GOOD, SAME, leaders, likeness
from earskim.assistant.page.changes import new_parts
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import MARGINS, Part
from earskim.assistant.page.results import Result
from earskim.assistant.session import Session
from earskim.assistant.skills import commands, fields, forms
from earskim.assistant.skills.rows import boxes_around, missing_words, open_menu, opener_of
from earskim.assistant.skills.targets import settle
from earskim.assistant.skills.uncovering import uncover
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

_OF_ANY_ROW = "selected checked marked move mark as items rows permanently forever"


def no_way(verb: str) -> Trouble:
    deed = f"mark it as {verb}" if re.fullmatch(r"(?i)done|(?:un)?read|spam|\w{3,}ed", verb) else verb
    return Trouble(f"I can find no way to {deed.lower()} here. Say list the buttons.")


def is_place(verb: str, part: Part) -> bool:
    """Such as the link "Saved jobs" or "Deleted items", which shows what the verb was done to."""
    first = part.name.lower().partition(" ")[0]
    return part.leads_away and first.endswith("ed") and first != verb.lower() and first.startswith(verb.lower()[:4])


def for_verb(verb: str, parts: list[Part]) -> list[Part]:
    """A title that has the word in it is no such control."""
    meanings = meanings_of(verb) if not other_terms(verb) else frozenset()
    pressable = [part for part in parts if part.is_control and not part.is_field and not is_place(verb, part)]
    fitting = [
        part
        for part in pressable
        if part.kind != "link"
        or (not part.level and (len(terms_of(part.name)) < 3 or terms_of(part.name)[:1] == terms_of(verb)[:1]))
        or meanings & meanings_of(part.name.partition(" ")[0])
    ]
    # "Remove from favourites" deletes nothing.
    fitting = [part for part in fitting if "star" not in part.meanings or "delete" not in meanings]
    by_meaning = [part for part in fitting if meanings & part.meanings and part.name.count(" ") < 6]
    return (
        leaders(verb, fitting, GOOD) or by_meaning or (for_verb("save", parts) if verb in ("star", "bookmark") else [])
    )


def says_no_more(part: Part, said: str) -> bool:
    """Whether its name has no object but the one meant: "Erase personal data" does not delete a post."""
    return other_terms(part.name) <= {*terms_of(f"{said} {_OF_ANY_ROW}")}


def _for_ticked(page: Page, verb: str) -> list[Part]:
    outside = [
        part for part in page.controls if not page.result_of(part) and part.region not in ("navigation", "contentinfo")
    ]
    return [part for part in for_verb(verb, outside) if says_no_more(part, f"{verb} {page.name}")]


def press(session: Session, verb: str, buttons: list[Part]) -> Flow[None]:
    before = session.page
    yield from commands.activate(session, (yield from settle(session, buttons)))
    yield from _see_through(session, verb, before)


def _see_through(session: Session, verb: str, before: Page) -> Flow[None]:
    """Where the site asks "are you sure" on a page of its own, the user is asked in turn."""
    page = session.page
    is_asking = any(part.kind == "text" and "?" in part.name for part in new_parts(before, page))
    buttons = [part for part in new_parts(before, page) if part.kind == "button" and part.region not in MARGINS]
    sure = [part for part in buttons if AGREES.match(part.name) or "confirm" in part.name.lower()] or for_verb(
        verb, buttons
    )
    if not is_asking or len(sure) != 1 or page.result_of(sure[0]) or ((form := page.form_of(sure[0])) and form.typed):
        return
    if safety.click_needs_yes(page, sure[0]):
        session.take_said()
        session.say("The site asks whether you are sure")
        yield from commands.activate(session, sure[0])


def _action_list(page: Page, verb: str) -> tuple[Part, int] | None:
    """Such as "Action: delete selected", with its Go button."""
    for field in page.fields:
        places = [
            place
            for place, name in enumerate(field.options)
            if name and (not missing_words(verb, name) or meanings_of(verb) & meanings_of(name))
        ]
        if places and not page.result_of(field):
            return field, min(places, key=lambda place: len(field.options[place]))
    return None


def on_ticked(session: Session, verb: str) -> Flow[None]:
    page = session.page
    if buttons := _for_ticked(page, verb):
        return (yield from press(session, verb, buttons))
    if not (found := _action_list(page, verb)):
        raise no_way(verb)
    yield from hands.choose(session, found[0], [found[1]])
    if session.page.replaces(page):
        return hands.report(session, page)
    after = [part for part in session.page.parts[session.fresh(found[0]).place :][:4] if part.kind == "button"]
    return (yield from press(session, verb, after[:1])) if after else hands.report(session, page)


def _tick_only(session: Session, box: Part) -> Flow[None]:
    """One button serves the rows that are ticked, so no other row may stay ticked."""
    page = session.page
    with session.quietly():
        for other in page.fields:
            if other.kind == "checkbox" and (page.result_of(other) or other is box) and other.is_on != (other is box):
                yield from fields.toggle(session, session.fresh(other), other is box)


def in_row(verb: str, row: Result) -> list[Part]:
    """By what their names say besides the row's title: "Edit Trash day" deletes nothing."""
    title = "" if likeness(verb, row.head.name) >= SAME else re.sub(r" \(\w+\)$", "", row.head.name).strip("“”\"'")
    plain = {
        replace(part, name=" ".join(part.name.replace(title, " ", 1).split()) if title else part.name): part
        for part in row.parts
        if part.is_control
    }
    found = for_verb(verb, [*plain])
    crosses = [part for part in plain if part.name.lower() in ("×", "x") and "delete" in meanings_of(verb)]
    return [plain[part] for part in found or crosses]


def _under_pointer(session: Session, verb: str, row: Result) -> Flow[list[Part]]:
    """A row may show its buttons only while the pointer is on it."""
    yield from hands.focus(session, session.fresh(row.head), "hover")
    head = session.fresh(row.head)
    inside = next((parts for parts, tag in boxes_around(session.page, head) if tag in ("li", "tr", "article")), None)
    result = session.page.result_of(head)
    return in_row(verb, result or Result(inside or [head]))


def buttons_for(session: Session, verb: str, row: Result) -> Flow[list[Part]]:
    """In the row, in its menu, or on its own page. Those that serve ticked rows come once it is ticked."""
    page = session.page
    session.move_to(row.head, "result")
    if buttons := in_row(verb, row) or for_verb(verb, (yield from open_menu(session, row))):
        return buttons
    if row.head.id not in session.page.by_id:
        return []
    if buttons := (yield from _under_pointer(session, verb, row)):
        return buttons
    boxes = [part for part in row.parts if part.kind == "checkbox"]
    is_writing = meanings_of(verb) & {"reply", "forward", "apply", "edit"}
    if boxes and not is_writing and (shared := _for_ticked(page, verb)) and page.result_of(boxes[0]):
        yield from _tick_only(session, boxes[0])
        return [session.fresh(part) for part in shared]
    if not (opener := opener_of(row)) or (opener is not row.head and opener.kind != "link"):
        return []
    yield from hands.click(session, session.fresh(opener))
    if not new_parts(page, session.page):
        return []
    # The page of a group may have "Delete group", and a "Delete" for each of its members.
    for words in (f"{verb} {page.name}", verb):
        yield from uncover(session, words)
        if words != verb and (whole := leaders(words, session.page.controls, SAME)):
            return whole
    # What the list's page had too is the site's, and not this row's.
    known = {(part.name, part.address) for part in page.controls if part.leads_away}
    own = [part for part in new_parts(page, session.page) if (part.name, part.address) not in known]
    return for_verb(verb, [part for part in own if part.region not in MARGINS]) or for_verb(verb, own)


def on_row(session: Session, verb: str, row: Result) -> Flow[None]:
    before = session.page
    buttons = yield from buttons_for(session, verb, row)
    page, form = session.page, forms.main_form(session)
    is_editor = page.replaces(before) and form and not form.is_search and not form.is_marginal
    if "edit" in meanings_of(verb) and is_editor and not leaders(verb, buttons, SAME):
        return hands.report(session, before)
    if not buttons:
        session.say(f"Opened {row.title}" * page.replaces(before))
        raise no_way(verb)
    return (yield from press(session, verb, buttons))
