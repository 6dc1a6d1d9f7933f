"""Word lists that several guards share, and the means to write such lists."""

import re


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _inflections(base: str) -> set[str]:
    """More forms than exist: one that is never written does no harm."""
    if re.search("[^aeiou]y$", base):
        return {base, base[:-1] + "ies", base[:-1] + "ied", base + "ing"}
    stems = [base.removesuffix("e")]
    if re.search("[^aeiou][aeiou][bdglmnprt]$", base):
        stems.append(base + base[-1])
    plural = base + ("es" if re.search("(s|sh|ch|x|z|o)$", base) else "s")
    return {base, plural, *(stem + ending for stem in stems for ending in ("ed", "ing"))}


def verbs(regular: str, irregular_forms: str = "") -> frozenset[str]:
    return frozenset(form for base in regular.split() for form in _inflections(base)) | words(irregular_forms)


def nouns(singular: str) -> frozenset[str]:
    return frozenset(
        form for base in singular.split() for form in _inflections(base) if form == base or form[-1] == "s"
    )


ARTICLES = words("a an the")
POSSESSIVES = words("my your his her its our their")
BE = words("be am is are was were been being 's 're 'm")
PLAIN_AUXILIARIES = BE | words("do does did have has had having 've")
MODALS = words("may might could would should must can ca will wo shall sha ought 'd 'll")
SUBJECTS = ("nsubj", "nsubj:pass", "nsubj:outer", "csubj", "csubj:pass", "csubj:outer")
FINITE = ("VBD", "VBP", "VBZ", "MD")
OBLIQUES = ("obl", "obl:agent", "obl:unmarked")
NUMBER_WORDS = words(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
    " eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion trillion"
    " dozen half quarter"
)
WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = words(
    "january february march april may june july august september october november december"
    " jan feb mar apr jun jul aug sep sept oct nov dec jan. feb. mar. apr. jun. jul. aug. sep. sept. oct. nov. dec."
)
TIME_UNITS = nouns("second minute hour day night week fortnight month quarter year decade century")
CONDITION_MARKS = words("if unless until till provided providing assuming supposing whenever wherever lest whether")
TIME_MARKS = words("when while once before after during where")
CURRENCIES = words("$ £ € ¥ ₹")
_YEAR = re.compile(r"(1[5-9]|20)\d\d[a-z]?$")


def is_number(word: str) -> bool:
    return word.lstrip(".")[:1].isnumeric() or word in NUMBER_WORDS


def is_year(word: str) -> bool:
    return bool(_YEAR.match(word))
