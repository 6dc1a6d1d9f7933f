"""The parts of a question."""

import re
from dataclasses import dataclass, replace
from typing import Self

from earskim.assistant.english import measures
from earskim.assistant.english.kindred import in_one_word
from earskim.assistant.english.meanings import GENERAL_NOUNS, words_of
from earskim.assistant.english.measures import Measure, number
from earskim.assistant.english.values import EMAIL
from earskim.english.basics.common_words import STOP_WORDS

_OPENING = re.compile(
    r"^(?:(?:tell me|what about|how about|and|(?:do you|i(?:'d like| want| need) to) know|i wonder|i was wondering"
    r"|(?:does|do) (?:it|they|the \w+) (?:say|mention)(?: anything)?|find out)(?: if| whether| about)?\b ?)+|'s\b",
    re.I,
)
_IDLE = frozenset("tell page know please s t field box listed exactly actually anywhere mention doesn don isn".split())
_LIGHT = frozenset(
    """sent come comes include included includes including offer offers offered give gives take takes bring use uses
    make makes run runs cover covers go goes allowed possible able need needs provide provides sell called
    kind sort type like name number amount limit policy option options information details time times total
    long far good happen happens work works mean means ticket tickets today currently put find see want
    support supports accept""".split()
)
"""They help to choose between passages, but an answer need not have them."""
_YES_OR_NO = re.compile(
    r"(?:is|are|was|were|do|does|did|has|have|can|could|may|will|would|should|must|am|any\w*)\b", re.I
)
_POINTING = re.compile(r"\b(?:it|its|this|that)\b(?! (?:page|site|is|are|has|have|costs?)\b.)", re.I)
_COUNTED = re.compile(
    r"\b(?:how many|number of)(?: of (?:them|these|those|the))?(?: (?!(?:are|is|have|cost|do)\b)(\w+))?", re.I
)
_ORDERED = re.compile(
    r"\b(?:the (?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|last|top|\d+(?:st|nd|rd"
    r"|th))\b( \w+)?"
    r"|(?:result|item|number|option) (?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)\b)",
    re.I,
)
_WHOLE_QUESTION = re.compile(
    r"(?:^|[,.] |\b(?:h+m+|u+[mh]+|oh|so|well|ok|okay|and|but) )(?:anything \w|(?:(?:wh\w+|how)(?: \w+)? )?"
    r"(?:is|are|does|do|was|were|has|can|will) (?:it|this|that|they|there|the|people)\b \w)",
    re.I,
)
_DIRECT_QUESTION = re.compile(
    r"(?:wh(?:at|o|en|ere|y|ich)|how|is|are|does|did|can|will)\b\S* \w+ \w|what's \w+ \w", re.I
)
_OF_TALK = frozenset("going wrong next left happened happening right help commands link button heading".split())
"""Alone, these ask about the dialogue and not about the page."""
_AFTER_STORY = re.compile(
    r"(?P<story>(?:i|we|my)\b.+?)[,.;] (?:so |and )?(?P<asked>(?:wh\w+|is|are|do|any\w*)\b.+)", re.I
)
_CONTENTS = re.compile(
    r"what (?:does|did|do) .+ (?:say|write|want)|what (?:is )?(?:all )?(?:it|this|that)(?: one)?(?: all)? about\b.*",
    re.I,
)
_KIND_NOUN = re.compile(r"^(?:which|what)(?: of the)? (\w+)(?= \w| ?$)", re.I)
_FIGURES = (
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|half|hundred|thousand|unlimited)\b"
)
_FIGURE = number(_FIGURES)
_DAY = number(
    r"\b(?:1\d|20)\d\d\b|century|\b(?:daily|weekly|monthly|annually|spring|summer|autumn|winter)\b"
    r"|(?-i:\b(?:January|February|March|April|June|July|August|September|October|November|December)\b)"
)
_MONTH = r"(?-i:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b"
_MOMENT = number(
    rf"\d(?::\d\d| ?[ap]\.?m\b|[/.-]\d\d?[/.-]\d|\w{{0,2}} {_MONTH}| \w+ ago\b)|\b{_MONTH}\.? \d"
    r"|\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)days?|tomorrow|noon|midnight)\b"
)
"""Far quicker than reading the date."""
_NAME = number(r"(?-i:(?:[a-z:,] |^(?=\w+ [A-Z]|\w+$))[A-Z]\w+)")
_BYLINE = number(
    r"(?:^|[.,|] |written |posted |edited )by:? \w|\bauthor: "
    r"|(?-i:^[A-Z][a-z]+(?: [A-Z][\w.'’-]+){1,3}(?:$|,| [\d·•|&]))"
)


@dataclass(frozen=True)
class Wanted:
    """The kind of thing that would answer: an amount for "how much", a time for "when"."""

    pattern: str
    """The words that ask for it. Those in a group also stay in the topic."""
    measures: tuple[Measure, ...]
    is_needed: bool = True
    """Whether a passage without one is seldom an answer."""
    is_name: bool = False
    is_contact: bool = False
    """It may well be in a header or a footer."""

    def is_in(self, text: str) -> bool:
        return any(measure(text) is not None for measure in self.measures)


_LENGTHS = (measures.minutes, measures.metres, number(r"\d pages|\b[a-z]+ (?:hour|day|week|month|year|minute)s?\b"))
PRICE = Wanted(
    r"how much(?= (?:is|are|was|does|do|did|would|will|for|per|to|can|an?|the|it|this|that|they|money)\b"
    r"|$)(?!.*\b(?:weigh|hold))|how expensive"
    r"|prices?|priced|costs?|(fares?|fees?|salary|tuition|rent|charge|wage|pay(?! (?:by|with|in|for|on)\b))",
    (measures.price,),
)
AUTHOR = Wanted(r"^who (wrote|posted)|^(?:who|what)\b[a-z ]{0,8} (author|writer)|^(author)", (_BYLINE,))
_WANTED = (
    Wanted(r"(?:how much|how heavy).*?(weigh)|how (heavy)|(weight)(?! \w)", (measures.grams,)),
    Wanted(
        r"how much.*?(hold)|(capacity)", (measures.litres, measures.grams, number(r"\b(?:lit(?:re|er)|pint|cup)s?\b"))
    ),
    Wanted(r"how many|how (?:old|often)", (_FIGURE,)),
    Wanted(r"how (?:long|soon|quickly)|(duration)", _LENGTHS),
    Wanted(
        r"^when|what (?:time|day|date|year)|which (?:day|year)|(hours|^date$)|(?=deadline)",
        (_DAY, _MOMENT, measures.minutes),
    ),
    AUTHOR,
    Wanted(r"^who(?:m|se)?(?!.* (?:for|at)$)", (_NAME,), False, is_name=True),
    PRICE,
    Wanted(r"how far", (measures.metres, measures.minutes)),
    Wanted(r"how (big|large)|(size)", (measures.square_metres, measures.litres, measures.metres), False),
    Wanted(r"how much|how (tall|high|wide|deep|thick|fast)", (_FIGURE,)),
    Wanted(r"(rating|rated|stars)", (measures.rating,)),
    Wanted(
        r"(phone|telephone) number|number\b.* (call|ring)|what number(?= did)",
        (number(r"\d{3}\)?[ .-]\d{3,4}|[+0]\d(?:[ .-]?\d){8}"),),
        is_contact=True,
    ),
    Wanted(r"(e-?mail)(?: address|$)", (number(EMAIL.pattern),), is_contact=True),
    Wanted(
        r"(address)|where (?:is it|are (?:you|they))(?: located| based)?$",
        (number(r"\d+ (?-i:[A-Z])[\w ]+ (?:street|st|road|rd|avenue|ave|lane|way|drive)\b"),),
        False,
        is_contact=True,
    ),
    Wanted(
        r"^where|^(?:what|which) (country|city|town|state)",
        (number(r"(?:\b(?:in|at|on|near|from|to)|:) (?:the )?(?:\w+ )?(?-i:[A-Z/])|^(?-i:[A-Z]\w+(?:,? [A-Z]\w+)*)$"),),
        False,
    ),
    Wanted(r"^why", (number(r"\b(?:because|due to|since|so that|reason|in order to)\b"),), False),
)


@dataclass(frozen=True)
class Question:
    text: str
    words: tuple[str, ...]
    """Those of its topic."""
    light: frozenset[str]
    wanted: Wanted | None
    naming: frozenset[str]
    """The words that name what is wanted. An amount will do for "fare"."""

    @classmethod
    def of(cls, said: str) -> Self:
        text = _OPENING.sub("", said.replace("’", "'")).strip(" ?.")
        wanted, naming, rest = None, "", text
        for kind in _WANTED:
            if matches := list(re.finditer(rf"\b(?:{kind.pattern})\b", text, re.I)):
                wanted, naming = kind, " ".join(word for match in matches for word in match.groups() if word)
                if kind is PRICE or not naming:
                    rest = re.sub(
                        rf"(?i)\b(?:{kind.pattern})\b", lambda match: " ".join(filter(None, match.groups())), text
                    )
                break
        words = topic_of(rest)
        if wanted and _YES_OR_NO.match(text):
            wanted = replace(wanted, is_needed=False)
        elif (match := _COUNTED.search(text)) and match[1]:
            noun = re.escape(match[1].removesuffix("s"))
            wanted = Wanted("", (number(rf"(?:{_FIGURES})\S*[ -](?:\S+ ){{0,3}}{noun}|{noun}(?:s\b|:)\D{{0,12}}\d"),))
        kind_noun = {_kind_noun(text)}
        return cls(
            text,
            words,
            _LIGHT | kind_noun if {*words} - _LIGHT - kind_noun else _LIGHT,
            wanted,
            frozenset(words_of(naming)),
        )

    def without(self, words: set[str]) -> Self:
        """When these have named what it is about. The noun after them, as in "the bread book", may be its kind."""
        said = words_of(self.text)
        kinds = {
            word
            for before, word, after in zip(said, said[1:], [*said[2:], ""], strict=False)
            if before in words and (after in STOP_WORDS or after in _LIGHT or not self.is_yes_or_no)
        }
        rest = tuple(word for word in self.words if word not in words)
        return replace(self, words=rest, light=self.light | kinds)

    @property
    def is_yes_or_no(self) -> bool:
        return bool(_YES_OR_NO.match(self.text))

    @property
    def points(self) -> bool:
        return bool(_POINTING.search(self.text))

    @property
    def is_about_any(self) -> bool:
        """Whether it asks which results have something."""
        if re.match(
            r"(?i)(?:is|are) there (?!any|one)|any |do (?:you|they) have|which \w+(?: \w+)? (?:do|does|did) (?!not)",
            self.text,
        ):
            return bool(GENERAL_NOUNS.search(self.text))
        return bool(
            re.match(r"(?i)which|(?:is|are) there|anything|(?:is|are|do|does) any|what \w+s (?:are|have)", self.text)
        )

    @property
    def counted(self) -> str | None:
        """The noun after "how many", which may be none at all."""
        match = _COUNTED.search(self.text)
        return (match[1] or "") if match else None

    @property
    def kind(self) -> str:
        """The "books" of "which books" or "how many books", a word that the results themselves may lack."""
        return (self.counted or _kind_noun(self.text)).lower()

    @property
    def order(self) -> str | None:
        """Its "the second one"."""
        match = _ORDERED.search(self.text)
        return match[0] if match else None

    @property
    def wants_list(self) -> bool:
        return bool(
            re.fullmatch(
                r"(?i)what(?: \w+)? (?:did you find|are there|(?:do|have) (?:you|they|i|we) (?:have|got))", self.text
            )
        )

    @property
    def wants_contents(self) -> bool:
        """Whether it asks for the text behind a title, as "what does she say" does."""
        return bool(_CONTENTS.fullmatch(self.text))

    @property
    def is_about_own(self) -> bool:
        """Whether it asks what a field holds."""
        return bool(
            re.search(
                r"(?i)\b(?:field|box|(?:did|have) i (?:put|enter|type|say|pick|cho)\w*|my|selected|checked)\b",
                self.text,
            )
        )


def _kind_noun(text: str) -> str:
    match = _KIND_NOUN.match(text)
    return match[1].lower() if match else ""


def topic_of(text: str) -> tuple[str, ...]:
    """Its content words."""
    words = words_of(GENERAL_NOUNS.sub("", in_one_word(text)))
    return tuple(dict.fromkeys(word for word in words if word not in STOP_WORDS and word not in _IDLE))


def story_and_question(text: str) -> tuple[str, str]:
    """Of "I need a pool, which is cheapest". The first is empty unless it states a need."""
    if not (match := _AFTER_STORY.fullmatch(text)):
        return "", text
    return match["story"] * bool(re.search(r"(?i)\b(?:want|need|must|prefer|like)", match["story"])), match["asked"]


def compared(text: str) -> list[str]:
    """The things on each side of "than", "or" and the like."""
    return re.split(r"(?i) ?\b(?:than|or|and|versus|vs|compared? (?:to|with)|with)\b ?", text)


def wants_comparison(text: str) -> bool:
    return bool(re.search(r"(?i)\b(?:compare|difference|differ|better|versus|vs)\b", text))


def is_about_page(text: str) -> bool:
    """A whole question in which the speaker has no part is neither thinking aloud nor a call for help."""
    is_whole = _WHOLE_QUESTION.search(text) or (_DIRECT_QUESTION.match(text) and {*topic_of(text)} - _LIGHT - _OF_TALK)
    return bool(is_whole) and not re.search(r"(?i)\b(?:i|me|my|we|you|(?:it|this|that) mean|work|working)\b", text)


def asks_leave(text: str) -> bool:
    """Such words are a command in "can I go back", and a question in "can I take a bicycle"."""
    return bool(re.match(r"(?i)\W*(?:(?:and|so|ok|okay|um),? )*(?:can|could|may) (?:i|we) ", text))
