"""Whether one step is better taken as it was said, or as the network reads it."""

import re

from earskim.assistant.english.meanings import is_filler, words_of
from earskim.assistant.english.references import parse_reference
from earskim.assistant.english.requests import LOOSE, Step, Verb
from earskim.assistant.english.slots import DICTATION
from earskim.assistant.english.values import with_digits
from earskim.assistant.intents import Request
from earskim.assistant.matching import SAME, leaders, likeness
from earskim.assistant.page.changes import has_listing
from earskim.assistant.page.model import Page
from earskim.assistant.session import Session
from earskim.assistant.skills import verbless, wishes
from earskim.assistant.skills.assigning import named_values, sign_in_values
from earskim.assistant.understanding.answers import (
    SURE,
    loses_something,
)

_LEAST_CHATTER = 3
"""Words after a known verb that the network must leave out, for its reading to come first."""
_NO_CHATTER = ("the", "a", "an", "my", "link", "button")
_NAMING = frozenset("click select fill log_in answer go_to muse other ask find task".split())
"""These give way to words that the page accounts for."""
_PICKS = {Verb.CLICK, Verb.SELECT, Verb.GO_TO}
_AKIN = (_PICKS, {Verb.SEARCH, Verb.BUY}, {Verb.READ, Verb.CLICK}, {Verb.FILL, Verb.SELECT}, {Verb.CLICK, Verb.SUBMIT})
_ONE_MEANING = re.compile(
    r"(?i)(?:add|buy|delete|remove|mark|save|sort|click|press|tick|untick|select|renew|(?:set|change) .+ to) "
)
"""Unlike "take", "put" and "check", these verbs are not used in other senses."""
_CHANGING = frozenset({Verb.FILL, Verb.CLEAR, Verb.SELECT, Verb.DO, Verb.SUBMIT, Verb.ADD, Verb.BUY, Verb.CHECK_OUT})
_OPEN_QUESTION = re.compile(r"(?i)(?:what|which|who|when|where|how|why(?= does| did| is))\b(?! about| say)")
_VERBATIM = re.compile(r"(?i)(?:type|enter|dictate|search for|(?:set|change) .+ to)\b")


def is_named(page: Page, text: str) -> bool:
    name = parse_reference(text).name or text
    options = (option for field in page.fields for option in field.options)
    return bool(leaders(text, page.controls, SAME) or leaders(name, page.controls, SAME)) or any(
        likeness(name, option) >= SAME for option in options
    )


def is_grounded(session: Session, step: Step) -> bool:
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


def is_detail(page: Page, said: Step, request: Request) -> bool:
    """Such as "from Leeds", which is a question over results and a value beside a search form."""
    is_open = said.verb is Verb.UNKNOWN and request.intent == "ask" and "?" not in request.text
    return is_open and not has_listing(page) and wishes.gives_details(page, said.said)


def is_plain(session: Session, said: Step, meant: Step, request: Request) -> bool:
    """Whether a step is better taken as it was said."""
    page = session.page
    if said.verb not in LOOSE and not said.rest:
        return not (said.said.lower().startswith(("i", "that", "all", "done")) and request.intent == "check_out")
    if said.verb is not Verb.UNKNOWN and DICTATION.search(said.said):
        return True
    is_rash = meant.verb in _CHANGING or (meant.verb in _PICKS and request.sureness < SURE)
    if said.verb is Verb.ASK and is_rash and _OPEN_QUESTION.match(said.said):
        return True
    if said.verb is Verb.ASK and meant.verb is Verb.SEARCH and not page.with_meaning("cart", "add to cart"):
        return not wishes.gives_details(page, meant.rest)
    if is_detail(page, said, request):
        return True
    if said.verb is Verb.WISH and meant.verb is Verb.CLICK and (unit := parse_reference(said.rest).unit):
        return unit == "result"
    if meant.verb is Verb.ASK and (said.verb is Verb.ASK or (said.verb is Verb.UNKNOWN and " " in said.said)):
        return said.verb is Verb.ASK or (request.sureness < SURE and request.intent != "list")
    if (
        said.verb in (*LOOSE, Verb.SEARCH)
        and meant.verb is Verb.SEARCH
        and (counts := wishes.details_in(page, said.said))
    ):
        is_misread = re.search(r"\d{4}|[A-Z]", request.of("value")) or loses_something(request)
        return bool(is_misread) or counts > wishes.details_in(page, meant.rest)
    if said.verb in LOOSE:
        is_bare = [mark.text for mark in request.marks] == [said.said] and request.intent != "add"
        at = session.cursor
        is_sought = request.intent == "find" and request.sureness >= SURE and not (at and at.is_field)
        is_bare = is_bare and not (is_sought and wishes.can_search(page) and not is_named(page, said.said))
        is_lossy = request.intent in ("fill", "correct") and loses_something(request)
        return is_bare or is_lossy or (request.intent in _NAMING and is_grounded(session, said))
    if _ONE_MEANING.match(said.said) and not said.is_reworded and said.verb is not meant.verb:
        return True
    if _VERBATIM.match(said.said) and meant.verb in (said.verb, Verb.UNKNOWN, Verb.SELECT):
        return True
    if said.verb is meant.verb or any({said.verb, meant.verb} <= akin for akin in _AKIN):
        left = [word for word in words_of(said.rest) if word not in (*words_of(meant.said), *_NO_CHATTER)]
        is_same = len(left) < (1 if said.verb in (Verb.SEARCH, Verb.FILL) else _LEAST_CHATTER)
        return is_same or not request.marks or is_named(page, said.rest) or _says_more(page, said, meant)
    return request.sureness < SURE or (said.verb in _PICKS and is_named(page, said.rest) and request.intent in _NAMING)
