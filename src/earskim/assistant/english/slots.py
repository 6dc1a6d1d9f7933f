"""The ways in which one sentence gives values to fields."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from earskim.assistant.english.requests import CART, masked
from earskim.assistant.english.values import with_digits

PREPOSITIONS = {
    "from": ("origin",),
    "out of": ("origin",),
    "between": ("origin",),
    "to": ("destination", "recipient", "place"),
    "leaving": ("origin",),
    "departing": ("origin",),
    "into": ("destination",),
    "arriving in": ("destination",),
    "arriving at": ("destination",),
    "for": ("destination",),
    "in": ("place", "course"),
    "near": ("place",),
    "around": ("place",),
    "at": ("place",),
    "by": ("maker",),
    "about": ("subject",),
    "regarding": ("subject",),
    "as": ("username",),
}
"""Each with the facts that it can introduce, likeliest first."""
DICTATION = re.compile(
    r"\b(?:saying|that says|(?:and|to) (?:say|tell (?:him|her|them))|telling (?:him|her|them))(?: that)?[,:]? ", re.I
)
NOT_A_PLACE = re.compile(r"(?:fly|go|travel|stay|book|get|work|study|leave|return|check|be)\b", re.I)
"""After "to"."""
BEFORE_CHOICE = re.compile(r"\b(?:(?P<no>no|not|without|non)[ -]|(?:in|with|for|to|at|from) (?:the |an? )?)$", re.I)
AFTER_CHOICE = re.compile(r" (?:class|only|program(?:me)?|term|semester)\b", re.I)
TRIP_KIND = re.compile(r"\b(?:one[ -]way|round[ -]trip)\b", re.I)
COUNT = re.compile(r"\b(?:(?:for|with|and) )?(\d\d?) ([a-z]+)|\bfor (\d\d?)\b", re.I)
BEFORE_SHAPED = re.compile(r"(?:\b(?:to|from|in|the|year|released|made|e-?mail|address|is)\b:? *)*$", re.I)
YEAR = re.compile(r"\b(?:19|20)\d\d\b")
NAMED_PLACE = re.compile(r" (?:in ?to|in) the .+ (?:box|field)$", re.I)
TIME = re.compile(r"\b(?:at )?(\d\d?(?::\d\d)? ?(?:[ap]\.?m\b\.?|o'?clock)|\d\d?:\d\d|noon)", re.I)
ENDS_STAY = re.compile(r"\b(?:return\w*|back|check(?:ing)?[ -]?out|until|till|through|to)\b(?: on)?:? *$", re.I)
"""Before a date."""
BEFORE_DATE = re.compile(
    r"(?:\b(?:and|on|for|from|to|date|the|is|i'm|leaving|leave|depart\w*|arriving|starting|return\w*|coming|come|back|out"
    r"|check(?:ing)?[ -]?(?:in|out)|until|till|through|between)\b[:,]? *)*$",
    re.I,
)
_EDGE = (
    r"(?:and|with|from|for|on|in|of|the|a|an|some|any|my|me|is|as|to|by|that|which|was|were|are|made|it's|i"
    r"|i'm|am|set|be|"
    r"should|new(?= (?:e-?mail|message))|text|line|one[ -]way|round[ -]trip|fly|flying|travel|go|going"
    r"|leaving|stay|staying|work|study|get|find|buy|book|see)"
)
_LEADING = re.compile(rf"^(?:{_EDGE}(?![\w'@.-])|[\s,:;.])+")
_TRAILING = re.compile(rf"(?:(?<![\w'@.,-])(?<!, ){_EDGE}|[\s,:;.?])+$")
_VALUE_FIRST = re.compile(r" (?:in ?to|in|as|for|on|under|to) ", re.I)
_FIELD_FIRST = re.compile(
    r"(?: (?:to|with|as|is(?: just| actually)?|are|(?:should|must|will|would|needs to|has to)(?: only| just)?"
    r" (?:be|say|read|contain)|equals|=)|[:,]|'s) ",
    re.I,
)
_DESCRIBED = re.compile(r"^the (?:name|words?|text|number|value|phrase|string|code|term|letters):? (?!of |is |for )")
_NO_BARE_VALUE = re.compile(
    r"(?:of|to|for|me|it|that|this|the|my|is|and|or|please|again|time|date|field|box|number|address|name|line|reset"
    r"|options?|details|list|button|link|page|requirements|rules|dot|slash|dash|underscore)\b(?![@.-])",
    re.I,
)
_THERE = re.compile(r" (?:in ?to|in) (?:there|here|it)$", re.I)
_REPLACEMENT = re.compile(r"(?:(?:no|actually),? )*(?:(?:make|set|change) (?:it|that)(?: to)?|it should be) (.+)", re.I)
_PATTERN = re.compile(
    r"""(?:starts?|starting|begins?|beginning) with ["“]?(?P<start>.+?)["”]?"""
    r"""(?:,? and (?:that )?(?:ends?|ending) (?:with|in) ["“]?(?P<end>.+?)["”]?)?(?: (?:in|into) the .+)?$""",
    re.I,
)
_BOTH = re.compile(r" (?:in ?to|in) (?:both|all|each)(?: of)?(?: the)?(?: \w+){1,2}$| twice$", re.I)
_ANY_FIELDS = re.compile(r" (?:in ?to|in) the (?:text |input )?(?:fields|boxes)$", re.I)
_COMPANION = r"(?:my|a) (?:wife|husband|partner|friend|son|daughter|mum|mom|mother|father|dad|sister|brother|colleague)"
_PARTIES = [
    (re.compile(rf"(?i)\b(?:for )?(?:{pattern})\b"), plain)
    for pattern, plain in (
        (r"on my own|by myself|(?:just|only) (?:me|myself)|(?:travell?ing|flying|going) (?:alone|solo)", "for 1,"),
        (rf"{_COMPANION} and (?:I|me|myself)|(?:me|myself) and {_COMPANION}|both of us", "for 2,"),
        (r"(?:the )?(two|three|four|five|six|\d) of us", r"for \1,"),
    )
]
_AND = re.compile(r",? and |, ", re.I)


@dataclass(frozen=True)
class Split:
    field: str
    value: str


def trimmed(value: str, *, keeps_start: bool = False) -> str:
    """Without the little words that join it to the rest of the sentence. "IN" and "Me" may be places."""
    return _TRAILING.sub("", value.lstrip(" :").removeprefix("is ") if keeps_start else _LEADING.sub("", value))


def splits(text: str) -> list[Split]:
    """Every way to read "Ann in the name box", "the name to Ann" or "name Ann"."""
    hidden = masked(text)
    return [
        *(Split(text[match.end() :], text[: match.start()]) for match in _VALUE_FIRST.finditer(hidden)),
        *statements(text),
        *bare_pairs(text),
    ]


def bare_pairs(text: str) -> list[Split]:
    """Only the readings like "name Ann"."""
    return [Split(text[: match.start()], text[match.end() :]) for match in re.finditer(" ", masked(text))][:5]


def can_stand_bare(value: str) -> bool:
    """Not the "time" of "departure time", or the "of London" of "City of London"."""
    return not _NO_BARE_VALUE.match(value)


def is_on_or_off(value: str) -> bool:
    return bool(re.fullmatch(r"(?i)yes|no|on|off|true|false|(?:un|not )?(?:checked|ticked|selected)", value))


def with_details_named(text: str) -> str:
    """With "you can reach me at" as "my email is", or as "my phone is"."""
    text = re.sub(
        r"(?i)\b(?:(?:you can )?(?:reach|call|ring) me (?:at|on)|my number(?: is|'s)) (?=[\d+(])", "my phone is ", text
    )
    return re.sub(
        r"(?i)\b(?:you can )?(?:reach|e-?mail|contact) me (?:at|on) (?=\S+@|[\w ]+ at )", "my email is ", text
    )


def party_in(text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.search(text) for pattern, _ in _PARTIES)), None)


def with_party_counted(text: str) -> str:
    """With "on my own" as "for 1", and "the two of us" as "for 2"."""
    for pattern, plain in _PARTIES:
        text = pattern.sub(plain, text)
    return text


def with_maker_named(text: str) -> str:
    """With "films that Varda directed" as "films by Varda"."""
    text = re.sub(r"\b(?:(?:that|which) )?(?:came out|(?:was|were) (?:released|published))(?= in \d)", "", text)
    return re.sub(
        r"(?: that| which|(?<=s)) ((?:[A-Z][\w.'-]* )+)(?:directed|wrote|made|composed|recorded)\b", r" by \1", text
    )


def stated_value(text: str) -> str | None:
    """Of "the text should say hello", which names no field."""
    subject = r"(?:it|the (?:text|word|value|answer|entry|input))"
    match = re.fullmatch(rf"(?i){subject} (?:(?:should|must|needs to|has to) (?:be|say|read)|(?<!it )is) (.+)", text)
    return match[1] if match else replacement(text)


def swap(text: str) -> tuple[str, str] | None:
    """The old and the new words of "replace Ada with Eve"."""
    match = re.fullmatch(r'(?i)(?:replace|change|correct) "?(.+?)"? (?:with|to) "?(.+?)"?', text)
    return (match[1], match[2]) if match else None


def is_search_question(text: str) -> bool:
    """Such as "are there any jobs in Leeds"."""
    return bool(re.match(r"(?i)(?:(?:are|is) there )?any\b", text))


def without_description(value: str) -> str:
    """Without the start of "the word hello"."""
    return _DESCRIBED.sub("", value)


def replacement(text: str) -> str | None:
    """Of "make it three"."""
    return match[1] if (match := _REPLACEMENT.fullmatch(text)) else None


def statements(text: str) -> list[Split]:
    """Only the readings like "my name is Ann"."""
    return [Split(text[: match.start()], text[match.end() :]) for match in _FIELD_FIRST.finditer(masked(text))]


def plain_statements(text: str, words: Iterable[str]) -> list[Split]:
    """Of "city is Leeds, postcode is LS1 4AB", where each field is called by one of the words."""
    cue = rf"(?i)(?:^|,? and |, )(?:my |the )?({'|'.join(words)}) is (?:just |actually )?"
    cues = list(re.finditer(cue, masked(text)))
    ends = [*(one.start() for one in cues[1:]), len(text)]
    found = [Split(one[1].lower(), text[one.end() : end]) for one, end in zip(cues, ends, strict=False)]
    return found if cues and not cues[0].start() else []


def joints(text: str) -> list[tuple[str, str]]:
    """Every way to cut it in two at an "and" or a comma."""
    return [(text[: match.start()], text[match.end() :]) for match in _AND.finditer(masked(text))]


def without_place(text: str) -> tuple[str, bool]:
    """Without "into the text fields", and whether it said "into both fields"."""
    rest, count = _BOTH.subn("", _ANY_FIELDS.sub("", _THERE.sub("", text)))
    return rest, bool(count)


def start_and_end(text: str) -> tuple[str, str] | None:
    """Of "something that starts with Co and ends with ia"."""
    match = _PATTERN.search(text)
    return (match["start"], match["end"] or "") if match and masked(text)[match.start()] != "\0" else None


def split_quantity(text: str) -> tuple[str | None, str]:
    """Of "two copies of this", "two kettles" or "one"."""
    match = re.match(r"(\w+)(?: (?:cop(?:y|ies)|units?)(?: of|$)| of(?= (?:th|it))|$| (?=[a-z].*s$|more$)) ?", text)
    count = with_digits(match[1]) if match else ""
    return (count if count != "1" else None, text[match.end() :]) if match and count.isdigit() else (None, text)


def quantity_change(text: str) -> tuple[str, str] | None:
    """Of "the quantity of the kettle to two": the number and the product."""
    match = re.fullmatch(r"(?i)(?:the )?(?:quantity|qty)(?: (?:of|for) (.+?))?(?: to)? (\d+)", with_digits(text))
    return (match[2], match[1] or "") if match else None


def from_cart(text: str) -> str | None:
    """The product in "the kettle from my basket"."""
    return match[1] if (match := re.fullmatch(rf"(?i)(.+) (?:from|in|out of) {CART}", text)) else None


def without_whereabouts(text: str) -> str:
    """Without the end of "Ann in the contact book"."""
    return re.sub(r"(?i) (?:in|on) (?:the|this|my) .+", "", text)


def split_recipient(text: str) -> tuple[str, str]:
    """Of "the mail from Ann to Bob": which mail, and "to Bob"."""
    match = re.search(r"(?i)(?:^| )to (?!.* to )", text)
    return (text[: match.start()], text[match.start() :].strip()) if match else (text, "")


def copied_label(value: str) -> str | None:
    """Of "the value of Colour", which is to be copied from the page."""
    match = re.fullmatch(r"(?i)the value (?:of|for|next to|beside) (?:the )?(.+)", value)
    return match[1] if match else None
