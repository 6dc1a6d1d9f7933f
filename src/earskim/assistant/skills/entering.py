"""Types in fields, clears them, and spells them back."""

import re

from earskim.assistant import hands
from earskim.assistant.english import answers, slots
from earskim.assistant.english.references import listed, parse_reference
from earskim.assistant.english.requests import Step, masked
from earskim.assistant.english.values import spell, unquoted, without_lead_in
from earskim.assistant.matching import GOOD, SAME, leaders, ranked
from earskim.assistant.page import groups
from earskim.assistant.page.forms import Form
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import MARGINS, TOGGLES, Part
from earskim.assistant.page.wording import in_a_row, label
from earskim.assistant.session import Session
from earskim.assistant.skills import fields, forms, reviewing
from earskim.assistant.skills.assigning import named_values, sentence_values
from earskim.assistant.skills.commands import activate, lists_with
from earskim.assistant.skills.correcting import as_words, holders_of
from earskim.assistant.skills.prompts import prompt
from earskim.assistant.skills.roles import ROLES, fields_for
from earskim.assistant.skills.targets import find, settle
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow


def _unnamed_field(session: Session, value: str) -> Flow[Part]:
    """The field for "type hello": the one at the cursor, or the only one that fits."""
    page = session.page
    typed = [field for field in page.fields if field.kind in ("textbox", "slider")]
    if any(field.region not in MARGINS for field in page.fields):
        typed = [field for field in typed if field.region not in MARGINS or "email" not in field.meanings]
    at = session.cursor or page.by_id.get(page.focus)
    if at and at in page.fields and at.kind not in TOGGLES:
        return at
    if not typed:
        raise Trouble("There is nowhere to type on this page.")
    typed = [field for field in typed if field.is_date and fields.date_for(page, field, value)] or typed
    return (yield from settle(session, [field for field in typed if not field.value] or typed))


def _change_by_button(session: Session, step: Step) -> Flow[bool]:
    """A setting may be a button with a menu, or a link to the page where it is changed."""
    page = session.page
    pressable = [part for part in page.controls if not part.is_field]
    if links := leaders(step.said, pressable, SAME) or leaders(f"edit {step.rest}", pressable, SAME):
        yield from activate(session, (yield from settle(session, links)))
        return True
    for split in slots.statements(step.rest):
        if lists := lists_with(page, split.value, SAME):
            yield from fields.set_value(session, (yield from settle(session, lists)), split.value)
        elif links := reviewing.change_links(page, split.field):
            yield from reviewing.change(session, (yield from settle(session, links)), split.field, split.value)
        elif openers := leaders(parse_reference(split.field).name, pressable, SAME):
            yield from fields.pick_from_menu(session, (yield from settle(session, openers)), split.value)
            hands.report(session, page)
        else:
            continue
        return True
    return False


def _change_on_review(session: Session, text: str) -> Flow[bool]:
    """The "email" of a page for checking answers is not the footer's box for a newsletter."""
    page = session.page
    own = [field for field in page.fields if field.region not in MARGINS]
    for split in [*slots.statements(text), slots.Split(text, "")]:
        if (links := reviewing.change_links(page, split.field)) and not ranked(split.field, own, GOOD):
            yield from reviewing.change(session, (yield from settle(session, links)), split.field, split.value)
            return True
    return False


def fill(session: Session, step: Step) -> Flow[None]:
    page = session.page
    is_change = step.said.lower().startswith(("set ", "change ", "correct "))
    if is_change and (yield from _change_on_review(session, step.rest)):
        return
    # "Change my email" names a field and gives no value.
    name = parse_reference(step.rest.removesuffix(" to")).name
    if (is_change or step.rest.lower().startswith(("my ", "the "))) and (
        asked := leaders(name, page.fields, SAME)
        or (fields_for(name, page.fields) if is_change and name in ROLES else [])
    ):
        field = yield from settle(session, asked)
        return (yield from prompt(session, page.form_of(field) or Form([field], None), field))
    words = slots.swap(step.said)
    if words and not ranked(parse_reference(words[0]).name, page.fields) and (holders := holders_of(page, words[0])):
        field = yield from settle(session, holders)
        return (yield from fields.overwrite(session, field, as_words(words[0]).sub(lambda _: words[1], field.value)))
    text, is_for_all = slots.without_place(step.rest)
    text = f"{text} in {step.word}" if step.word else text
    named = [] if unquoted(text) is not None else named_values(text, page.fields)
    if slots.start_and_end(text) and (suggesting := [field for field in page.fields if field.suggests]):
        field = yield from settle(session, [one for one in suggesting if named and one in named[0][0]] or suggesting)
        yield from fields.set_value(session, field, text)
        form = session.page.form_of(session.cursor)
        # Choosing for a form's only field finishes the form, so sending it is the next thing to offer.
        if form and len(form.fields) == 1 and not session.visit.listed:
            session.visit.unfinished = lambda: forms.fill_in(session)
        return
    if is_for_all:
        value = named[0][1] if named else text
        alike = [
            field
            for field in page.fields
            if field.kind == "textbox" and (not named or field.is_secret == named[0][0][0].is_secret)
        ]
        named = [([field], value) for field in alike]
    elif len(named) == 1 and not is_change and unquoted(named[0][1]) is None and named[0][0][0].type != "multiline":
        several = sentence_values(page, page.fields, text, with_rest=False)
        named = [([field], value) for field, value in several] if len(several) > 1 else named
    if not named:
        if is_change and (yield from _change_by_button(session, step)):
            return
        if is_change and (replacement := slots.replacement(step.said)):
            text = replacement
        elif slots.NAMED_PLACE.search(masked(text)) or is_change:
            if len(page.fields) != 1 or page.fields[0].name or answers.SECRET.search(text):
                raise Trouble(
                    f"I cannot tell which field you mean. There is {in_a_row([*map(label, page.fields)]) or 'none'}."
                )
            stated = slots.statements(text) if is_change else []
            text = stated[0].value if stated else slots.NAMED_PLACE.sub("", text)
        named = [([(yield from _unnamed_field(session, text))], text)]
    for candidates, value in named:
        at = [field for field in candidates if field.id == session.visit.cursor and not field.value]
        field = yield from settle(session, at or candidates)
        value = value if field.type == "multiline" or field.is_secret else slots.without_description(value)
        if (
            is_change
            and field.is_multiple
            and field.kind == "select"
            and fields.matching_choices(listed(value)[0], field.options)
        ):
            yield from hands.choose(session, field, [])
        try:
            yield from fields.set_value(session, field, value)
        except Trouble as trouble:
            # A correction that fails does not end the form.
            if not is_change or not session.visit.unfinished or not (form := session.page.form_of(field)):
                raise
            session.say(str(trouble))
            yield from prompt(session, form, field)


def into_lone_box(session: Session, said: str) -> Flow[bool]:
    """Bare words on a page whose only field is an empty text box are its value. Whether they were taken so."""
    found = [field for field in session.page.fields if field.region not in MARGINS]
    form = session.page.form_of(found[0]) if len(groups.questions(session.page, found)) == 1 else None
    if not form or form.is_search or found[0].kind != "textbox" or found[0].value or found[0].is_secret:
        return False
    yield from fields.set_value(session, found[0], without_lead_in(said))
    return True


def clear(session: Session, step: Step) -> Flow[None]:
    page, text = session.page, step.rest or step.word
    if answers.is_everything(text) and (form := forms.main_form(session)):
        for field in form.fields:
            if field.is_filled and field.kind in ("textbox", "checkbox") and not field.is_read_only:
                yield from fields.clear(session, session.fresh(field))
        return session.say("The form is clear")
    if named := leaders(step.said, [part for part in page.controls if not part.is_field], GOOD) if text else []:
        return (yield from activate(session, (yield from settle(session, named))))
    last = page.by_id.get(session.visit.last_field)
    is_vague = not ranked(text, page.fields) and (
        not text or parse_reference(text).is_bare or step.word.lower().startswith(("what", "the text"))
    )
    at = session.cursor if session.cursor and session.cursor.is_field and session.cursor.is_filled else last
    return (
        yield from fields.clear(
            session, at if is_vague and at else (yield from find(session, text or "the field", page.fields))
        )
    )


def spell_back(session: Session, step: Step) -> Flow[None]:
    page = session.page
    if (
        step.rest
        and not answers.SECRET.search(step.rest)
        and not ranked(step.rest, page.fields)
        and (stated := _stated_on(page, step.rest))
    ):
        return _spell(session, stated)
    part = (
        (yield from find(session, step.rest, page.fields))
        if step.rest
        else page.by_id.get(session.visit.last_field) or session.cursor
    )
    if part is None:
        raise Trouble("There is nothing here to spell. Move to something first.")
    return _spell(session, part.value if part.is_field else part.name, is_secret=part.is_secret)


def _stated_on(page: Page, name: str) -> str | None:
    """The "QX7" of "Your booking code is QX7"."""
    pattern = re.compile(rf"(?i)\b{re.escape(name)}(?: is|:) (\S*\w)")
    return next((match[1] for line in page.lines if (match := pattern.search(line.text))), None)


def _spell(session: Session, words: str, *, is_secret: bool = False) -> None:
    # Once spelled, a password that the page repeats could not be found and hidden.
    if is_secret or any(secret.lower() in words.lower() for secret in session.secrets):
        raise Trouble("I never say a password.")
    session.say(spell(words[:100]) or "It is blank")
