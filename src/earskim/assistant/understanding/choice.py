"""Chooses between a turn's words as the commands read them, and what the network takes them to mean.

A plain command, or a name that the page has, is taken as it was said. The other reading is kept for a second try.
"""

import re
from dataclasses import replace

from earskim.assistant.english import answers
from earskim.assistant.english.meanings import is_filler, words_of
from earskim.assistant.english.references import parse_reference
from earskim.assistant.english.requests import Step, Verb, parse, parse_step, polite_core
from earskim.assistant.english.slots import DICTATION, start_and_end
from earskim.assistant.english.values import with_digits
from earskim.assistant.intents import Request, requests_in
from earskim.assistant.matching import SAME, leaders, likeness, mentioned
from earskim.assistant.page.model import Page
from earskim.assistant.session import Session
from earskim.assistant.skills import verbless, wishes
from earskim.assistant.skills.assigning import named_values, sign_in_values
from earskim.assistant.turns import MUDDLED, Ask, Turn
from earskim.assistant.understanding.answers import (
    LIKELY,
    SURE,
    declines_dictation,
    is_muddled,
    loses_something,
    plain_answers,
)
from earskim.assistant.understanding.commands import commands_for, unlikely_intents
from earskim.assistant.understanding.consent import READ_BACK, plain_consent

_LEAST_CHATTER = 3
"""Words after a known verb that the network must leave out, for its reading to come first."""
_IDLE = frozenset({"muse", "hold", "other"})
_LOOSE = frozenset({Verb.UNKNOWN, Verb.WISH, Verb.ASK})
_NAMING = frozenset("click select fill log_in answer go_to muse other ask find task".split())
"""These give way to words that the page accounts for."""
_PICKS = {Verb.CLICK, Verb.SELECT, Verb.GO_TO}
_AKIN = (_PICKS, {Verb.SEARCH, Verb.BUY}, {Verb.READ, Verb.CLICK}, {Verb.FILL, Verb.SELECT}, {Verb.CLICK, Verb.SUBMIT})
_ACTS = {
    Verb.SEARCH: "Command-Intention",
    Verb.WISH: "Command-Intention",
    Verb.ASK: "Question-Task",
    Verb.HELP: "Help-Task",
    Verb.UNKNOWN: "Information-Task",
}
_ONE_MEANING = re.compile(
    r"(?i)(?:add|buy|delete|remove|mark|save|sort|click|press|tick|untick|select|renew|(?:set|change) .+ to) "
)
"""Unlike "take", "put" and "check", these verbs are not used in other senses."""
_ASKS_LEAVE = re.compile(r"(?i)\b(?:can|could|may) (?:i|we) ")
_VERBATIM = re.compile(r"(?i)(?:type|enter|dictate|search for)\b")


def _steps_for(session: Session, request: Request) -> list[Step]:
    if request.intent == "ask":
        core = request.of("value")
        question = core if core.count(" ") > 1 else polite_core(request.text)
        return [Step(Verb.ASK, question, question)]
    return [*map(parse_step, commands_for(session, request))]


def _text_of(steps: list[Step]) -> str:
    return ", then ".join(step.said for step in steps)


def _reworded(session: Session, requests: list[Request]) -> Turn | None:
    """None unless every request can be put in plain words, so that no part of a turn is lost."""
    each = [_steps_for(session, request) for request in requests]
    if not each or not all(each) or min(request.sureness for request in requests) < LIKELY:
        return None
    steps = [step for own in each for step in own]
    return Turn(_text_of(steps), _ACTS.get(steps[0].verb, "Command-Task"), steps, intent=requests[0].intent)


def _is_named(page: Page, text: str) -> bool:
    name = parse_reference(text).name or text
    options = (option for field in page.fields for option in field.options)
    return bool(leaders(text, page.controls, SAME) or leaders(name, page.controls, SAME)) or any(
        likeness(name, option) >= SAME for option in options
    )


def _is_grounded(session: Session, step: Step) -> bool:
    page = session.page
    return bool(
        verbless.names_something(session, step.said)
        or named_values(step.said, page.fields, only_statements=True)
        or len(sign_in_values(page.fields, step.said)) > 1
    )


def _says_more(page: Page, said: Step, meant: Step) -> bool:
    """Whether words that the network left out could tell one thing on the page from another."""
    left = {
        word for word in words_of(said.rest) if word not in words_of(meant.said) and not is_filler(word, but_for="")
    }
    reference, plain = parse_reference(said.rest), parse_reference(meant.rest)
    return (
        (reference.order, reference.superlative) not in ((None, None), (plain.order, plain.superlative))
        or any(with_digits(word)[0].isdigit() for word in left)
        or (said.verb is not Verb.SEARCH and any(not left.isdisjoint(words_of(part.name)) for part in page.controls))
    )


def _is_plain(session: Session, said: Step, meant: Step, request: Request) -> bool:
    """Whether a step is better taken as it was said."""
    page = session.page
    if said.verb not in _LOOSE and not said.rest:
        return not (said.said.lower().startswith(("i", "that", "all", "done")) and request.intent == "check_out")
    if (said.verb is not Verb.UNKNOWN and DICTATION.search(said.said)) or start_and_end(said.said):
        return True
    if said.verb is Verb.ASK and meant.verb is Verb.SEARCH and not page.with_meaning("cart", "add to cart"):
        return not wishes.gives_details(page, meant.rest)
    if meant.verb is Verb.ASK and (said.verb is Verb.ASK or (said.verb is Verb.UNKNOWN and " " in said.said)):
        return said.verb is Verb.ASK or request.sureness < SURE
    if (
        said.verb in (*_LOOSE, Verb.SEARCH)
        and meant.verb is Verb.SEARCH
        and (counts := wishes.details_in(page, said.said))
    ):
        return counts > wishes.details_in(page, meant.rest)
    if said.verb in _LOOSE:
        is_bare = [mark.text for mark in request.marks] == [said.said] and request.intent != "add"
        is_lossy = request.intent in ("fill", "correct") and loses_something(request)
        return is_bare or is_lossy or (request.intent in _NAMING and _is_grounded(session, said))
    if _ONE_MEANING.match(said.said) and not said.is_reworded and said.verb is not meant.verb:
        return True
    if _VERBATIM.match(said.said) and meant.verb in (said.verb, Verb.UNKNOWN, Verb.SELECT):
        return True
    if said.verb is meant.verb or any({said.verb, meant.verb} <= akin for akin in _AKIN):
        left = [word for word in words_of(said.rest) if word not in (*words_of(meant.said), "the", "a", "an", "my")]
        is_same = len(left) < (1 if said.verb in (Verb.SEARCH, Verb.FILL) else _LEAST_CHATTER)
        return is_same or not request.marks or _is_named(page, said.rest) or _says_more(page, said, meant)
    return request.sureness < SURE or (said.verb in _PICKS and _is_named(page, said.rest) and request.intent in _NAMING)


def _between(session: Session, literal: Turn, requests: list[Request]) -> Turn:
    if not (meant := _reworded(session, requests)):
        return literal
    is_loose = any(step.verb in _LOOSE for step in literal.steps)
    sureness = min(request.sureness for request in requests)
    if len(literal.steps) == len(meant.steps) == len(requests):
        chosen = [
            said if _is_plain(session, said, plain, request) else plain
            for said, plain, request in zip(literal.steps, meant.steps, requests, strict=True)
        ]
    elif len(literal.steps) == 1 and len(requests) == 1:
        is_plain = _is_plain(session, literal.steps[0], meant.steps[0], requests[0])
        chosen = literal.steps if is_plain else meant.steps
    else:
        is_whole = len(literal.steps) == 1 and _is_grounded(session, literal.steps[0])
        is_shorter = len(meant.steps) < len(literal.steps) and not is_loose
        chosen = literal.steps if is_whole or is_shorter or sureness < (LIKELY if is_loose else SURE) else meant.steps
    if chosen == literal.steps or ('"' in literal.text and not is_loose):
        # A reading that names nothing would act on whatever the cursor is at.
        is_vaguer = not is_loose and not all(
            request.marks or not step.rest for request, step in zip(requests, meant.steps, strict=False)
        )
        return replace(literal, second=None if is_vaguer or sureness < SURE else meant)
    is_known = all(step.verb not in (Verb.UNKNOWN, Verb.WISH) for step in literal.steps)
    is_open = (sureness < SURE or is_known) and not any(request.of("password") for request in requests)
    return replace(meant, text=_text_of(chosen), steps=chosen, second=literal if is_open else None)


def _as_answer(session: Session, literal: Turn, ask: Ask, requests: list[Request]) -> Turn | None:
    """None if the turn is a request of its own."""
    request, text = requests[0], None
    if ask.is_confirmation:
        text = plain_consent(literal.text, requests)
    elif ask.field and request.sureness >= LIKELY:
        text = plain_answers(session.page, ask.field, literal.text, requests)
        if not text and is_muddled(session.page, ask.field, literal.text, requests):
            return replace(literal, intent=MUDDLED)
        if not text and (request.intent in ("answer", "correct", "fill") or request.sureness < SURE):
            return literal
    return Turn(text, "Information-Task", parse(text), intent=request.intent) if text else None


def _choice_in(page: Page, text: str) -> str | None:
    """In a form, "can I sit on the aisle" is a request."""
    options = [option for field in page.fields for option in field.options]
    places = mentioned(text, options)
    return (
        options[places[0]]
        if len(places) == 1 and not re.search(r"(?i)\b(?:not|no|or|avoid|from|later)\b", text)
        else None
    )


def _is_verbatim(session: Session, ask: Ask | None, text: str) -> bool:
    """Passwords and dictation are never reworded."""
    field = ask.field if ask else session.cursor
    is_free = field and (field.is_secret or field.type == "multiline" or "subject" in field.meanings)
    return bool((ask and ask.is_secret) or (field and is_free and (ask or (field.is_secret and not field.value))))


def understood(session: Session, literal: Turn, ask: Ask | None) -> Turn:
    """`literal` has the steps that the commands' own rules find, and `ask` is the question that is waiting."""
    page, text = session.page, literal.text
    if ask and ask.field and declines_dictation(ask.field, text, ask.text):
        return Turn("skip", "Information-Task", parse("skip"), intent="skip")
    is_closed = ask and not ask.field and ask.takes(literal)
    if is_closed or _is_verbatim(session, ask, text) or leaders(polite_core(text), page.controls, SAME):
        return literal
    question = READ_BACK if ask and ask.is_confirmation else ask.text if ask else ""
    requests = [] if answers.is_musing(text) else requests_in(text, question, unlikely=unlikely_intents(session))
    if not requests:
        return literal
    if session.visit.unfinished and _ASKS_LEAVE.search(text) and (choice := _choice_in(page, text)):
        return Turn(f"select {choice}", "Command-Task", [parse_step(f"select {choice}")], intent="select")
    if ask and ask.field:
        requests = [one._replace(intent="answer") if one.intent == "muse" and one.marks else one for one in requests]
    wanted = [request for request in requests if request.intent not in _IDLE]
    if ask and wanted and (answer := _as_answer(session, literal, ask, wanted)):
        return answer
    if answers.SECRET.search(text) and not any(
        request.of("password") or request.intent == "task" for request in wanted
    ):
        return literal
    if wanted:
        return _between(session, literal, wanted)
    request, step = max(requests, key=lambda one: one.intent == "hold"), literal.steps[0]
    is_command = step.verb not in _LOOSE and (request.intent != "hold" or not step.rest or _is_named(page, step.rest))
    is_unsure = request.sureness < (LIKELY if request.intent == "hold" and step.verb in _LOOSE else SURE)
    return literal if is_command or is_unsure else replace(literal, intent=request.intent)
