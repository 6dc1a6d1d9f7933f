"""The parts of a question."""

import re

from earskim.assistant.english.meanings import GENERAL_NOUNS, words_of
from earskim.english.basics.common_words import STOP_WORDS

_OPENING = re.compile(r"^(?:tell me|what about|and)\b ?|'s\b", re.I)
_IDLE = frozenset("tell page take takes long far kind sort like know please s t field box anything listed".split())
_COUNTED = re.compile(r"\b(?:how many|number of) (?:\w+ )??(\w+)(?: (?:are|is|did|do|were|have|on)\b.*)?$", re.I)
_ORDERED = re.compile(r"\bthe (?:first|second|third|fourth|fifth|last|\d+(?:st|nd|rd|th)) \w+", re.I)


def without_opening(question: str) -> str:
    return _OPENING.sub("", question).strip(" ?")


def topic_of(question: str) -> str:
    """Its content words."""
    return " ".join(
        word for word in words_of(GENERAL_NOUNS.sub("", question)) if word not in STOP_WORDS and word not in _IDLE
    )


def counted_noun(question: str) -> str | None:
    match = _COUNTED.search(question.strip(" ?"))
    return match[1] if match else None


def is_general(noun: str) -> bool:
    return bool(GENERAL_NOUNS.fullmatch(noun))


def around_order(question: str) -> list[tuple[str, str]]:
    """The rest of the question, and its "the second one"."""
    return [(question[: match.start()] + question[match.end() :], match[0]) for match in _ORDERED.finditer(question)]


def wants_list(question: str) -> bool:
    return bool(
        re.search(
            r"(?i)^what(?: \w+)? (?:did you find|are there|(?:do|have) (?:you|they|i|we) (?:have|got))$", question
        )
    )


def wants_any(question: str) -> bool:
    return bool(re.search(r"(?i)^(?:which|are there|is there (?:a|an|one|any\w*) (?!layover|stop)|any)", question))


def wants_name(question: str) -> bool:
    """A result's title or sender has no label to find it by."""
    return bool(re.match(r"(?i)who\b", question))


def is_about_own(question: str) -> bool:
    """Whether it asks what a field holds."""
    return bool(
        re.search(
            r"(?i)\b(?:field|box|(?:did|have) i (?:put|enter|type|say|pick|cho)\w*|my|selected|checked)\b", question
        )
    )
