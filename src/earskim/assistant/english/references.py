"""How a user points at something: "the second link", "that one", "the delete button for Ann"."""

import re
from dataclasses import dataclass

from earskim.assistant.english.superlatives import Superlative, take_superlative
from earskim.assistant.english.values import with_digits

UNITS = {
    "checkbox": r"check ?box(?:es)?|tick ?box(?:es)?",
    "radio": r"radio(?: buttons?)?",
    "select": r"drop ?-?down(?: list| menu)?s?|(?:scroll )?list(?: ?box)?|combo ?box",
    "result": r"(?:search )?results?|items?|products?|hits?|entr(?:y|ies)|listings?|rows?",
    "textarea": r"text ?areas?",
    "field": r"(?:input |text |form )*(?:text ?box(?:es)?|fields?|box(?:es)?|input)",
    "heading": r"head(?:ing|er|line)s?|hading|sections?",
    "link": r"(?:hyper)?links?",
    "button": r"buttons?|icons?",
    "tab": r"tabs?",
    "slider": r"sliders?|spinner",
    "media": r"tracks?|samples?|recordings?|audio|videos?|clips?",
    "line": r"lines?|paragraphs?|sentences?",
    "option": r"options?|choices?|suggestions?",
}
_UNIT = "|".join(f"(?P<{name}>{pattern})" for name, pattern in UNITS.items())
_LAST_UNIT = re.compile(rf"(?:^| )(?:{_UNIT})$", re.I)
_FIRST_UNIT = re.compile(
    rf"^(?:{_UNIT})(?: (?:called|named|labell?ed|marked|titled|that says|saying|with the \w+|for))? ", re.I
)
_ORDER = re.compile(r"^(?:(\d+)(?:st|nd|rd|th)|(?:number |no\.? |#)(\d+)|(top)|(last|final|bottom))\b ?", re.I)
_NUMBERED = re.compile(r"^(?:number |#)?(\d+)$", re.I)
_POINTING = re.compile(r"^(?:this|that|these|those|them|it|here|current|same)\b ?", re.I)
_OWNER = re.compile(r" (?:for|of|on|from|by|next to|beside|near|under|in|with) ", re.I)
_WHERE = re.compile(
    r" (?:from|in|on) (?:the|this) (?:(?:scroll |drop ?-?down )?(?:list|menu)|drop ?-?down|page|dialog(?: box)?)$"
    r"| (?:below|above)$",
    re.I,
)
_CALLED = re.compile(
    r"^(?:\w+ or )?(?:folder|file|page|thing|one|user|person|contact)(?: (?:named|called))? (?=[\"“@A-Z])"
)
_ROUNDABOUT = re.compile(
    r"^(?:(?:one|thing|word|option|item|entry) (?:that says|that reads|which says|saying|called|named|marked|labell?ed)"
    r"|(?:product )?(?:page|details) (?:for|of|about)(?: the)?|whichever(?: one)?(?: is)?(?: the)?"
    r"|link to(?: the)?|words? (?:similar to|like|that means?)|one (?:that's|that is|which is)(?: the)?|where it says"
    r"|(?:check ?|tick ?)?boxes (?:for|next to|marked)) ",
    re.I,
)
_PURPOSE = re.compile(
    r" (?:in order )?to (?:mark|make|see|get|close|open|show|delete|send|save|go|start|finish|continue)\b.*", re.I
)
_SEVERAL = re.compile(
    r"(?:all|every|each|both|(?P<count>\w+))(?: of)?(?: the| my)? "
    r"(?:\w+ (?:by|from|about|with|for|that mention) (?P<name>.+)|(?P<sort>\w+) \w+s)",
    re.I,
)
_QUOTED = re.compile(r'["“]([^"”]*)["”]')


@dataclass(frozen=True)
class Reference:
    whole: str
    """As said, since a button can be called "Next" or "First class"."""
    name: str = ""
    unit: str | None = None
    order: int | None = None
    """From 1, or -1 for the last."""
    is_pointing: bool = False
    superlative: Superlative | None = None

    @property
    def is_bare(self) -> bool:
        return not (self.name or self.order or self.superlative)


def unit_of(text: str) -> str | None:
    match = _LAST_UNIT.fullmatch(text)
    return match.lastgroup if match else None


def parse_reference(text: str) -> Reference:
    whole = re.sub(r"(?i)^(?:on |the |a |an |my |their |his |her |its )+", "", _WHERE.sub("", text.strip(" .,!?")))
    whole = re.sub(r"(?i) in the dialog(?: box)?(?= (?:called|named|labell?ed) )", "", whole)
    whole = _CALLED.sub("", re.sub(r'(?i)^["“]?([\w ]+?)["”]? (?:widget|control|element)$', r"\1", whole))
    whole = re.sub(r"(?i)\blink (?:in|of|from) the (?:search )?results$", "result", _ROUNDABOUT.sub("", whole))
    whole = re.sub(r"(?i)^number (\w+) (?:in|of|from) the (?:search )?results$", r"result \1", whole)
    quoted = _QUOTED.findall(whole)
    rest = _QUOTED.sub("\0", whole) if len(quoted) == 1 else whole
    superlative, rest = take_superlative(rest)
    rest, is_pointing = _POINTING.subn("", rest)
    order = None
    if match := _ORDER.match(with_digits(first := " ".join(rest.split(" ")[:2]))):
        order = -1 if match[4] else int(match[1] or match[2] or 1)
        after = with_digits(first)[match.end() :]
        rest = f"{first.split(' ')[-1] if after else ''}{rest[len(first) :]}".strip()
    rest = re.sub(r"(?i)(?:^| )ones?$", "", rest) if order or is_pointing or superlative or " " in rest else rest
    unit = None
    if match := _LAST_UNIT.search(rest) or _FIRST_UNIT.match(rest):
        unit, rest = match.lastgroup, rest[: match.start()] + rest[match.end() :]
        if match.re is _FIRST_UNIT and order is None and (numbered := _NUMBERED.match(with_digits(rest))):
            order, rest = int(numbered[1]), ""
    if superlative and unit == "option":
        unit = None
    if len(quoted) == 1:
        return Reference(quoted[0] if rest == "\0" else whole, rest.replace("\0", quoted[0]), unit, order)
    return Reference(whole, rest.strip(), unit, order, bool(is_pointing), superlative)


def end_of(text: str) -> str | None:
    """The thing in "the bottom of the agreement"."""
    return match[1] if (match := re.fullmatch(r"(?i)the (?:bottom|end) of (.+)", text)) else None


def owner_splits(text: str) -> list[tuple[str, str]]:
    """Each way to read it as a control and what it belongs to: "delete" and "the mail from Ann"."""
    return [(text[: match.start()], text[match.end() :]) for match in _OWNER.finditer(text)]


def several_of(text: str) -> tuple[int | None, str] | None:
    """Of "all the old posts" or "three messages from Tom": how many, unless all, and what they have in common."""
    match = _SEVERAL.fullmatch(text)
    if not match or not (count := with_digits(match["count"] or "0")).isdecimal():
        return None
    return int(count) or None, match["name"] or match["sort"]


def without_purpose(text: str) -> str:
    """Without the end of "the star to mark it"."""
    return _PURPOSE.sub("", text)


def menu_path(text: str) -> list[str]:
    """Of "File > Export" or "File then Export"."""
    return re.split(r"(?<=\w)(?: ?> ?|,? then )(?=\w)", text)


def listed(text: str) -> list[str]:
    """The members of "a, b and c"."""
    return [part for part in re.split(r",? and |, ?|; ?", text) if part.strip()]


def partial_name(text: str) -> re.Pattern[str] | None:
    """What fits "the one that ends with land"."""
    match = re.search(r"(?i)\b(?:(start|begin)\w* with|(end)\w* (?:with|in)|contain\w*) [\"“]?([^\"”]+)[\"”]?$", text)
    return re.compile(f"{'^' * bool(match[1])}{re.escape(match[3])}{'$' * bool(match[2])}", re.I) if match else None
