"""Chooses between a turn's words as the commands read them, and what the network takes them to mean.

A plain command, or a name that the page has, is taken as it was said. The other reading is kept for a second try.
"""

import re
from dataclasses import replace

from earskim.assistant.english import answers
from earskim.assistant.english.meanings import words_of
from earskim.assistant.english.references import partial_name
from earskim.assistant.english.requests import LOOSE, Step, Verb, parse, parse_step, polite_core
from earskim.assistant.intents import Request, requests_in
from earskim.assistant.matching import SAME, leaders, mentioned
from earskim.assistant.page.model import Page
from earskim.assistant.session import Session
from earskim.assistant.skills import appending, wishes
from earskim.assistant.skills.correcting import misheard_field
from earskim.assistant.skills.forms import main_form
from earskim.assistant.skills.typing_in import date_for
from earskim.assistant.turns import MUDDLED, Ask, Turn
from earskim.assistant.understanding.amending import amendments
from earskim.assistant.understanding.answers import (
    AVOIDING,
    LIKELY,
    SPELLING,
    SURE,
    declines_dictation,
    is_muddled,
    plain_answers,
)
from earskim.assistant.understanding.commands import commands_for, unlikely_intents
from earskim.assistant.understanding.consent import READ_BACK, plain_consent
from earskim.assistant.understanding.marks import with_values_whole
from earskim.assistant.understanding.rephrasing import plain_steps
from earskim.assistant.understanding.weighing import is_detail, is_grounded, is_named, is_plain

_LIKELY_UNMARKED = 0.55
_NO_COMMANDS = ("Question-Task", "Help-Task", "Self-Talk")
_IDLE = frozenset({"muse", "hold", "other"})
_ACTS = {
    Verb.SEARCH: "Command-Intention",
    Verb.WISH: "Command-Intention",
    Verb.ASK: "Question-Task",
    Verb.HELP: "Help-Task",
    Verb.UNKNOWN: "Information-Task",
}
_ASKS_LEAVE = re.compile(r"(?i)\b(?:can|could|may) (?:i|we) ")


def _steps_for(session: Session, request: Request) -> list[Step]:
    if request.intent == "ask":
        is_within = request.of("value").count(" ") > 1
        question = polite_core(request.text[request.marks[0].start :] if is_within else request.text)
        return [Step(Verb.ASK, question, question)]
    steps = [*map(parse_step, commands_for(session, request))]
    is_statement = request.intent in ("fill", "correct", "answer")
    return steps if is_statement or all(step.verb is not Verb.UNKNOWN for step in steps) else []


def _text_of(steps: list[Step]) -> str:
    return ", then ".join(step.said for step in steps)


def _reworded(session: Session, requests: list[Request]) -> Turn | None:
    """None unless every request can be put in plain words, so that no part of a turn is lost."""
    each = [_steps_for(session, request) for request in requests]
    if not each or not all(each) or any(one.sureness < (LIKELY if one.marks else _LIKELY_UNMARKED) for one in requests):
        return None
    steps = [step for own in each for step in own]
    return Turn(_text_of(steps), _ACTS.get(steps[0].verb, "Command-Task"), steps, intent=requests[0].intent)


def _between(session: Session, literal: Turn, requests: list[Request]) -> Turn:
    # The network has no mark for "ends with".
    if any(partial_name(step.said) for step in literal.steps) or not (meant := _reworded(session, requests)):
        return literal
    is_loose = any(step.verb in LOOSE for step in literal.steps)
    sureness = min(request.sureness for request in requests)
    if len(literal.steps) == len(meant.steps) == len(requests):
        chosen = [
            said if is_plain(session, said, plain, request) else plain
            for said, plain, request in zip(literal.steps, meant.steps, requests, strict=True)
        ]
    elif len(literal.steps) == 1 and len(requests) == 1:
        chosen = literal.steps if is_plain(session, literal.steps[0], meant.steps[0], requests[0]) else meant.steps
    else:
        is_whole = all(
            is_grounded(session, step) or wishes.details_in(session.page, step.said) > 1
            for step in literal.steps
            if step.verb in LOOSE or len(literal.steps) == 1
        )
        is_whole = is_whole and (is_loose or len(literal.steps) == 1)
        is_shorter = len(meant.steps) < len(literal.steps) and not is_loose
        chosen = literal.steps if is_whole or is_shorter or sureness < (LIKELY if is_loose else SURE) else meant.steps
    if chosen == literal.steps or ('"' in literal.text and not is_loose):
        # A reading that names nothing would act on whatever the cursor is at.
        is_vaguer = not is_loose and not all(
            request.marks or not step.rest for request, step in zip(requests, meant.steps, strict=False)
        )
        # Where the two outputs differ, the one that knows more kinds of request is the better guide.
        is_doubted = literal.act in _NO_COMMANDS and ("?" not in literal.text or meant.act == "Question-Task")
        act = meant.act if is_doubted and sureness >= _LIKELY_UNMARKED else literal.act
        act = "Information-Task" if is_detail(session.page, literal.steps[0], requests[0]) else act
        return replace(literal, act=act, second=None if is_vaguer or sureness < SURE else meant)
    is_known = all(step.verb not in (Verb.UNKNOWN, Verb.WISH) for step in literal.steps)
    is_known = is_known and meant.steps[0].verb is not Verb.ASK
    is_open = (sureness < SURE or is_known) and not any(request.of("password") for request in requests)
    return replace(meant, text=_text_of(chosen), steps=chosen, second=literal if is_open else None)


def _as_answer(session: Session, literal: Turn, ask: Ask, requests: list[Request]) -> Turn | None:
    """None if the turn is a request of its own."""
    request, text = requests[0], None
    if ask.is_confirmation and request.intent in ("yes", "no", "unsure") and _choice_in(session.page, literal.text):
        return literal
    if ask.is_confirmation:
        text = plain_consent(literal.text, requests)
    elif ask.field and request.sureness >= LIKELY:
        text = plain_answers(session.page, ask.field, literal.text, requests)
        if not text and is_muddled(session.page, ask.field, literal.text, requests):
            return replace(literal, intent=MUDDLED)
        if not text and request.intent == "answer" and request.sureness >= SURE and "?" not in literal.text:
            return replace(literal, act="Information-Task")
        if not text and (request.intent in ("answer", "correct", "fill") or request.sureness < SURE):
            return literal
    return Turn(text, "Information-Task", parse(text), intent=request.intent) if text else None


def _choice_in(page: Page, text: str) -> str | None:
    """In a form, "can I sit on the aisle" is a request."""
    options = [option for field in page.fields for option in field.options]
    places = mentioned(text, options)
    return options[places[0]] if len(places) == 1 and not AVOIDING.search(text) else None


def _changes_of_mind(session: Session, ask: Ask | None, text: str, requests: list[Request]) -> list[str]:
    """At a form's read-back, or at a question that no choice could answer."""
    if not (ask and session.visit.unfinished and (form := main_form(session))):
        return []
    if ask.field and ask.field.is_date and not date_for(session.page, ask.field, text):
        return amendments(form, " ".join(mark.text for mark in requests[-1].marks) or text, requests)
    return amendments(form, text, requests) if ask.is_confirmation else []


def _is_verbatim(session: Session, ask: Ask | None, text: str) -> bool:
    """Passwords and dictation are never reworded."""
    field = ask.field if ask else session.cursor
    is_free = field and (field.is_secret or field.type == "multiline" or "subject" in field.meanings)
    return bool((ask and ask.is_secret) or (field and is_free and (ask or (field.is_secret and not field.value))))


def _names_control(page: Page, turn: Turn) -> bool:
    """The "and" of "open delivery and returns" joins no two requests."""
    step = turn.steps[0]
    is_one = len(turn.steps) == 1 and step.verb in (Verb.CLICK, Verb.GO_TO) and " and " in step.rest
    return bool(leaders(step.rest if is_one else polite_core(turn.text), page.controls, SAME))


def understood(session: Session, literal: Turn, ask: Ask | None) -> Turn:
    """`literal` has the steps that the commands' own rules find, and `ask` is the question that is waiting."""
    page, text = session.page, literal.text
    if ask and ask.field and declines_dictation(ask.field, text, ask.text):
        return Turn("skip", "Information-Task", parse("skip"), intent="skip")
    is_dictated = _is_verbatim(session, ask, text)
    if not is_dictated and (steps := plain_steps(session, text)):
        return Turn(_text_of(steps), "Command-Task", steps, intent="amend")
    is_closed = ask and not ask.field and ask.takes(literal)
    is_respelled = ask and ask.field and (corrected := answers.correction(text)) and misheard_field(session, corrected)
    is_exact = is_respelled or answers.is_plain_correction(text) or appending.addition(page, literal.steps[0].said)
    if is_closed or is_exact or is_dictated or _names_control(page, literal):
        return literal
    question = READ_BACK if ask and ask.is_confirmation else ask.text if ask else ""
    requests = [] if answers.is_musing(text) else requests_in(text, question, unlikely=unlikely_intents(session))
    if not requests:
        return literal
    if (
        session.visit.unfinished
        and _ASKS_LEAVE.search(text)
        and not re.search(r"(?i)\b(?:how|what|why|when)\b", text)
        and (choice := _choice_in(page, text))
    ):
        return Turn(f"select {choice}", "Command-Task", [parse_step(f"select {choice}")], intent="select")
    if changes := _changes_of_mind(session, ask, text, requests):
        return Turn(", then ".join(changes), "Command-Task", [*map(parse_step, changes)], intent="amend")
    requests = [*map(with_values_whole, requests)]
    if ask and ask.field:
        requests = [one._replace(intent="answer") if one.intent == "muse" and one.marks else one for one in requests]
    if literal.steps[0].verb is Verb.UNKNOWN and "already" in words_of(text):
        requests = [one._replace(intent="muse") if one.intent in ("add", "buy") else one for one in requests]
    if not ask:
        requests = [one._replace(intent="muse") if one.intent in ("skip", "unsure") else one for one in requests]
    wanted = [request for request in requests if request.intent not in _IDLE]
    if ask and wanted and (answer := _as_answer(session, literal, ask, wanted)):
        # Without that word, a password would go in the field that was asked for.
        return literal if answers.SECRET.search(text) and not answers.SECRET.search(answer.text) else answer
    if answers.SECRET.search(text) and not any(
        request.of("password") or request.intent == "task" for request in wanted
    ):
        return literal
    if wanted:
        return _between(session, literal, wanted)
    request, step = max(requests, key=lambda one: one.intent == "hold"), literal.steps[0]
    is_command = step.verb not in LOOSE and (request.intent != "hold" or not step.rest or is_named(page, step.rest))
    is_unsure = request.sureness < (LIKELY if request.intent == "hold" and step.verb in LOOSE else SURE)
    # An answer can look like anything, and silence is the worst reply to one.
    may_answer = (
        ask and ask.field and (literal.act == "Information-Task" or SPELLING.search(text)) and ask.takes(literal)
    )
    return literal if is_command or is_unsure or may_answer else replace(literal, intent=request.intent)
