"""Picks a personal detail out of the sentence that gives it: "oh, the postcode would be LS1 4AB, I think"."""

import re

from earskim.assistant.english.meanings import PERSONAL, meanings_of
from earskim.assistant.english.short_names import country_name
from earskim.assistant.english.values import EMAIL, code_value, with_digits

_POSTCODE = re.compile(r"\b(?:[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|\d{5}(?:-\d{4})?|[a-z]\d[a-z] ?\d[a-z]\d)\b", re.I)
_PHONE = re.compile(r"\+?\(?\d[\d ().-]{5,}\d")
_STREET = re.compile(r"\b\d+[a-z]?,? [^\W\d].*", re.I)
_BEFORE_STREET = re.compile(r"(?:.*\b(?:to|at|is|it's|be|on|number) )?", re.I)
_STREET_END = re.compile(
    r"(\d.*\b(?:street|st|road|rd|lane|ln|avenue|ave|drive|way|close|court|place|square|terrace|boulevard|blvd))\b"
    r"\.?(?:,| in)? (?!(?:north|south|east|west|[ns][ew]?|[ew]|flat|apt|apartment|unit|suite|floor)\b)(\D+)",
    re.I,
)
_DENIAL = re.compile(r"\b(?:not?|never|neither|none|without)\b|n['’]t\b", re.I)


def detail_in(text: str, meanings: frozenset[str]) -> str | None:
    """The part that has the shape of an email address, a postcode, a telephone number or a street."""
    if "email" in meanings:
        return max((match[0] for match in EMAIL.finditer(text)), key=len, default=None) if "@" in text else None
    if "street" in meanings:
        match = _STREET.search(text)
        return match[0] if match and _BEFORE_STREET.fullmatch(text[: match.start()]) else None
    pattern = _POSTCODE if "postcode" in meanings else _PHONE if "phone" in meanings else None
    return match[0] if pattern and (match := pattern.search(text)) else None


def is_personal_detail(text: str) -> bool:
    """Such words are never sent to a site's search on a guess."""
    stated = re.search(r"(?i)\bmy ([\w -]+?)(?: is|'s) ", text)
    return bool(EMAIL.search(text) or _PHONE.fullmatch(text) or (stated and meanings_of(stated[1]) & PERSONAL))


def first_and_last(name: str) -> tuple[str, str]:
    """The "de la" of "Maria de la Cruz" belongs to the surname."""
    particle = re.search(r"(?i) (?=(?:de|del|della|di|da|dos|du|la|le|van|von|ter|al|el|bin|ibn|st) )", name)
    place = particle.start() if particle else name.rindex(" ")
    return name[:place], name[place + 1 :]


def _without_comma(start: re.Match[str]) -> str:
    return start[1] if with_digits(start[1]).isdecimal() else start[0]


def with_house_number(street: str) -> str:
    """With "twelve Mill Lane" as "12 Mill Lane"."""
    street = re.sub(r"(?i)^(\D+?),? number (\w+(?:[ -]\w+)?)$", r"\2 \1", street)
    street = re.sub(r"(?i)^(?:number )?(\d+|[a-z]+(?:[ -][a-z]+)?),(?= \w+ \w+$)", _without_comma, street)
    words = street.split()
    for size in (4, 3, 2, 1):
        number = with_digits(" ".join(words[:size]))
        if len(words) > size + 1 and number.replace(" ", "").isdecimal() and not words[0].isdecimal():
            return re.sub(r"^(\d+) ([A-D]) (?=\w+ \w)", r"\1\2 ", " ".join([number.replace(" ", ""), *words[size:]]))
    return street


def address_parts(address: str) -> dict[str, str]:
    """By their meanings. Whatever cannot be placed for sure stays in the street."""
    parts, rest = {}, address.strip(" .")
    head, _, last = rest.rpartition(", ")
    if head and (code := code_value(last)) and _POSTCODE.fullmatch(code := tidy_postcode(code)):
        rest = f"{head}, {code}"
    if (codes := list(_POSTCODE.finditer(rest))) and codes[-1].start():
        parts["postcode"], rest = codes[-1][0], rest[: codes[-1].start()].strip(" ,")
    if match := _STREET_END.fullmatch(with_house_number(rest)):
        town, _, state = match[2].partition(", ")
        rest, parts["city"] = rest[: match.end(1) - len(match[0])], town
        parts |= {"state": state} if state and country_name(state) == state else {}
    return {"street": rest, **parts}


def like_example(code: str, hints: str) -> str:
    """With the dashes or spaces of an example that has letters and digits in the same places: "AB-123456"."""
    shape = "[-/. ()]*".join(r"[\d#X]" if sign.isdigit() else "[A-Z]" for sign in code if sign.isalnum())
    example = re.search(rf"(?<![\w+])\(?{shape}(?!\w)", hints) if code.isalnum() else None
    signs = iter(code)
    return re.sub(r"[\w#]", lambda _: next(signs), example[0]) if example else code


def tidy_postcode(code: str) -> str:
    """A British one that was spelled gets its space."""
    return re.sub(r"^([A-Z]{1,2}\d[A-Z\d]?)[, ]*(\d[A-Z]{2})$", r"\1 \2", code)


def is_birth(label: str) -> bool:
    return "birth" in meanings_of(label)


def asks_for_code(label: str) -> bool:
    return bool(
        re.search(r"(?i)\b(?:number|no|code|id|ref|reference|registration|plate|licen[cs]e|ssn)\b(?! of)", label)
    )


def asks_for_digits(label: str) -> bool:
    return bool(re.search(r"(?i)\b(?:pin|cv[vc]2?|csc|code)\b", label))


def asks_for_amount(label: str) -> bool:
    pattern = r"\b(?:amount|age|how (?:many|much|old)|number of|income|budget|donation|weight|height|years)\b|[$£€%]"
    return bool(re.search(pattern, label, re.I))


def is_opposite(said: str, name: str) -> bool:
    """Whether a "not" in what was said is missing from a choice's name."""
    return bool(_DENIAL.search(said)) and not _DENIAL.search(name) and not re.search(r"(?i)\b(?:un|dis|non)", name)


def copied_from(said: str) -> str | None:
    """What "same as my home address" names. It is empty for "same as above"."""
    match = re.fullmatch(
        r"(?i)(?:(?:the )?same(?: again| one| day| date| time)?|ditto|(?:(?:the )?same )?as (?:above|before)"
        r"|(?:the )?same as (?:the |my )?(.+?))\.?",
        said,
    )
    return match and (match[1] or "")


def asks_for_consent(label: str) -> bool:
    return bool(re.search(r"(?i)\b(?:i (?:agree|accept|confirm|consent|declare|certify|have read)|terms)\b", label))


def is_trap(label: str) -> bool:
    """A field that is hidden from the eye, to catch programs that fill in everything."""
    words = r"leave (?:this|it)(?: field)? (?:blank|empty)\W*$|if you(?: are|'re) (?:a )?human|do(?: not|n't) fill"
    return bool(re.search(words, label, re.I))


def is_complaint(message: str) -> bool:
    words = r"taken|invalid|already|must|required|wrong|incorrect|missing|too (?:short|long)|not (?:an? )?valid|a valid"
    return bool(re.search(rf"(?i)\b(?:{words})\b", message))
