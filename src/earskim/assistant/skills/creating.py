"""Makes a new entry in an application: a group, a page, a line on a list."""

import re
from urllib.parse import urlsplit

from earskim.assistant import hands
from earskim.assistant.english.references import owner_splits
from earskim.assistant.english.values import unquoted
from earskim.assistant.matching import SAME, leaders
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import MARGINS, Part
from earskim.assistant.session import Session
from earskim.assistant.skills import commands, forms
from earskim.assistant.skills.rows import missing_words, rows_named
from earskim.assistant.skills.targets import settle
from earskim.assistant.turns import Flow

_NEW = re.compile(
    r"(?:(?:an?|another) )?(?:new )?(?P<kind>.*?)(?:(?:^| )(?:called|named|titled|saying|that says):? (?P<name>.+))?",
    re.I,
)
_TO_LIST = re.compile(r" (?:to|on) (?:the|my) (?:[\w-]+ ){0,2}(?:list|to-?dos|tasks)$", re.I)


def _entry_box(page: Page) -> Part | None:
    """The one box of a page that keeps a list."""
    found = [form for form in page.forms if len(form.typed) == 1 and not form.is_search and not form.is_marginal]
    found = [
        form
        for form in found
        if not page.result_of(form.typed[0]) and not form.typed[0].meanings - {"message", "subject"}
    ]
    return found[0].typed[0] if len(found) == 1 else None


def create(session: Session, said: str, text: str) -> Flow[None]:
    """Such as "add a group", "create a page called Rota" or "add milk"."""
    page, match = session.page, _NEW.fullmatch(_TO_LIST.sub("", text))
    kind, name = (match["kind"], match["name"] or "") if match else (text, "")
    makers = [
        part
        for part in page.controls
        if not part.is_field
        and not ((row := page.result_of(part)) and part is row.head)
        and (re.match(r"(?i)\W*(?:add|create|new)\b|\+", part.name) or "create" in part.meanings)
    ]
    box = _entry_box(page)
    openers = [part for part in makers if not (box and (form := page.form_of(box)) and part is form.button)]
    for own, owner in owner_splits(kind.replace(" to ", " in ", 1)):
        if inside := [part for row in rows_named(page, owner) for part in openers if part in row]:
            kind, openers = own, inside
            break
    named = [part for part in openers if not missing_words(kind, part.name)]
    named = leaders(said, page.controls, SAME) or leaders(f"add {kind}", named, SAME) or named
    if not named and not box:
        rows = rows_named(page, kind)
        named = [part for part in openers if any(part in row for row in rows)]
        if not missing_words(kind, page.name):
            named = [part for part in openers if part.region not in MARGINS and not page.result_of(part)] or named
        for words in (lambda part: urlsplit(part.address).path, lambda _: f"{page.name} {page.title}"):
            named = named or [part for part in openers if not missing_words(kind, words(part))]
    if named:
        # Where the cursor happens to rest says nothing of where a new thing belongs.
        session.visit.cursor = 0
        yield from commands.activate(session, (yield from settle(session, named)))
        if name and (form := forms.main_form(session)) and form.typed and not form.is_search:
            yield from forms.fill_in(session, [(form.typed[0], name)], form)
    elif box and (entry := name or _TO_LIST.sub("", text)):
        yield from hands.fill(session, box, unquoted(entry) or entry)
        if (now := session.page.by_id.get(box.id)) and now.value and (form := session.page.form_of(now)):
            is_adder = form.button and (form.button.submits or form.button.name in [part.name for part in makers])
            yield from (
                hands.click(session, form.button) if form.button and is_adder else hands.press(session, now, "Enter")
            )
        hands.report(session, page)
    else:
        yield from commands.press_named(session, said)
