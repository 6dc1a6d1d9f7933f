"""Identifiers: a name, date, dose, price, citation or telephone number is heard whole or not at all."""

import re

from earskim.english.basics.lexicon import CURRENCIES, MONTHS, TIME_UNITS, WEEKDAYS, is_number, is_year, nouns, words
from earskim.language.features import calm_capitals
from earskim.language.ties import ANY_NUMBER, Rule, Ties

_NAME_LINKS = words("of the de del della di da du la le van von der den bin ibn al el & v v. vs vs. upon for to")
_UNITS = (
    TIME_UNITS
    | CURRENCIES
    | words("% ° percent per mg mcg g kg ml l lb lbs oz mm cm m km mph kph ft am pm a.m. p.m. a.m p.m o'clock")
    | words("square cubic sq feet foot degrees celsius fahrenheit c f times bn k old ago")
    | nouns("tonne ton mile metre meter kilometre kilometer inch litre liter gram pound dollar euro cent tablet point")
)
_ERAS = words("bc bce ad ce b.c. a.d. gmt utc est pst bst cet")
_LABELS = nouns("page section chapter figure table room line route step version age article rule level gate platform")
_LABELS |= words("no. p. pp. fig. vol. § # ext ext. extension flight grade size type aged")
_RANGE_WORDS = words("to or and through thru by x × - – — / of in + = *")
_RATES = words("daily weekly monthly yearly annually hourly nightly twice once thrice each apiece per every times")
_TIMES = TIME_UNITS | WEEKDAYS | MONTHS | words("morning evening season spring summer autumn winter weekend time")
_STREETS = words("street st st. road rd rd. avenue ave ave. lane drive way square boulevard blvd place court wharf")
_PERIODS = words("early late mid")
_LAW_REPORT = re.compile(
    r",? (\[\d{4}\] |\(\d{4}\) )?\d* ?[A-Z][\w.]*( [\w.]+){0,2}? \d+(, \d+(-\d+)?)?( \([^()]{0,30}\d{4}\))?"
)
LONGEST_TITLE_TOKENS = 6
CITATION_VALUE = 0.05


def _is_name_part(ties: Ties, i: int, forms: list[str]) -> bool:
    form = forms[i - ties.sentence.start]
    if not form[0].isupper() or form == "I":
        return False
    # A sentence's first word has a capital whatever it is.
    is_first = i == ties.sentence.start or not ties.in_word[i - 1]
    return not is_first or ties.tags[i] in ("PROPN", "NOUN", "ADJ", "X")


def tie_names(ties: Ties) -> None:
    """Capitals in a row are one name, whatever the tree says."""
    forms = calm_capitals(ties.forms[ties.sentence.start : ties.sentence.stop])
    last, is_institution = -9, False
    for i, form in enumerate(forms, ties.sentence.start):
        if form[0].isupper() and _is_name_part(ties, i, forms):
            between = ties.words[last + 1 : i] if i - last < 4 else ["far"]
            is_twin = between == ["and"] and (is_institution or ties.words[last] == ties.words[i])
            if is_twin or (all(word in _NAME_LINKS for word in between) and between != ["for", "the"]):
                if between != ["the"] or ties.tags[i] == "ADJ" or ties.relations[i] == "flat":
                    ties.tie_all(range(last, i + 1))
                is_institution = is_institution or "of" in between or "for" in between
            else:
                is_institution = False
            last = i


def _date(ties: Ties, i: int) -> None:
    previous, following = ties.word(i - 1), ties.word(i + 1)
    if previous in MONTHS or previous in _PERIODS or previous in _ERAS:
        ties.tie(i - 1, i)
    elif previous in (",", "of") and is_year(ties.words[i]) and not MONTHS.isdisjoint(map(ties.word, (i - 2, i - 3))):
        ties.tie_all(range(i - 2, i + 1))
    if following in MONTHS or following in _ERAS:
        ties.tie(i, i + 1)
    elif following == "of" and ties.word(i + 2) in MONTHS:
        ties.tie_all(range(i, i + 3))


def _numbered_thing(ties: Ties, i: int) -> None:
    """As in "Apollo 11", "batch L 2290" and "section 47 of the Harbours Act"."""
    if ties.word(i - 1) in _LABELS:
        ties.tie(i - 1, i)
        for of in [j for j in range(i + 1, i + 5) if ties.word(j) == "of"][:1]:
            ties.tie_all([i, of, *ties.object_after(of)[-1:]])
    elif ties.word(i - 1) and ties.forms[i - 1][0].isupper() and ties.tags[i - 1] in ("PROPN", "NOUN", "X"):
        ties.tie(i - 1, i)


def _run_of_numbers(ties: Ties, i: int) -> None:
    """A telephone number, a range, a score or a fraction."""
    following, second = ties.word(i + 1), ties.word(i + 2)
    is_range = following in _RANGE_WORDS and (is_number(second) or second in CURRENCIES)
    is_dated = following in ("in", "and", "by", "of") and is_year(second)
    has_area_code = following in ("(", ")") and is_number(second) and not is_year(ties.words[i])
    is_score = following == "," and ties.word(i - 1) == ties.word(i + 3) == "-"
    if is_number(following) or following in ("ext", "ext."):
        ties.tie(i, i + 1)
    elif (is_range and not is_dated) or has_area_code or is_score:
        ties.tie_all(range(i, i + 3))
    elif (following, second) in (("and", "a"), ("out", "of")) and is_number(ties.word(i + 3)):
        ties.tie_all(range(i, i + 4))


def _amount(ties: Ties, i: int) -> None:
    """A number with its currency or unit, and with what it is an amount of."""
    is_date, end = is_year(ties.words[i]), i
    if ties.word(i - 1) in CURRENCIES:
        ties.tie(i - 1, i)
        if ties.word(i + 1) == "for":
            ties.bring(i, ties.object_after(i + 1)[-1:])  # "£5 for children"
    while end < i + 4 and (ties.word(end + 1) in _UNITS or ties.word(end + 1) in _ERAS or ties.word(end) == "per"):
        end += 1
    if end == i and ties.word(i + 1) and not is_date and ties.tags[i + 1] in ("NOUN", "SYM"):
        end += 1
    ties.tie_all(range(i, min(end + 1, ties.sentence.stop)))
    if end > i and is_number(ties.word(end + 1)) and ties.word(end + 2) in _UNITS:
        ties.tie(end, end + 1)  # "2 hours 31 minutes"
    if ties.word(end + 1) in ("of", "between") and not is_date:
        ties.bring(i, ties.object_after(end + 1)[-1:])  # "200 g of butter", "three of the jurors"


def _street(ties: Ties, i: int) -> None:
    """An address runs from its number over all the names and numbers after it."""
    numbers = [j for j in ties.before(i, 4) if is_number(ties.words[j])]
    if numbers and ties.forms[i][0].isupper():
        end = i
        for j in ties.after(i, 14, commas=False):
            if ties.forms[j][0].isupper() or is_number(ties.words[j]):
                end = j
            elif ties.words[j] != ",":
                break
        ties.tie_all(range(numbers[0], end + 1))


def _weekday(ties: Ties, i: int) -> None:
    following = i + 1 + (ties.word(i + 1) == ",")
    if ties.word(following) in MONTHS or ties.word(following + 1) in MONTHS:
        ties.tie(i, following)


def _this_or_last(ties: Ties, i: int) -> None:
    """Without its "last" or "next", a day or a year is another one."""
    if ties.word(i + 1) in _TIMES or is_number(ties.word(i + 1)):
        ties.tie(i, i + 1)


def _letter_a(ties: Ties, i: int) -> None:
    """The "A" of "at A level" is no article."""
    if ties.forms[i] == "A" and ties.word(i - 1).isalpha() and ties.word(i + 1) and ties.forms[i + 1].islower():
        ties.tie(i, i + 1)


def _rate(ties: Ties, i: int) -> None:
    """A dose or a price comes with its "twice a day" or "per month"."""
    word, following = ties.words[i], ties.word(i + 1)
    follows_price = is_number(ties.word(i - 1)) and ties.word(i - 2) in CURRENCIES
    if word in ("a", "an") and following not in TIME_UNITS and not follows_price:
        return
    amounts = [j for j in ties.before(i, 8) if is_number(ties.words[j]) or ties.words[j] in ("once", "twice")]
    if amounts and not is_year(ties.words[amounts[-1]]):
        end = ties.object_after(i).stop if word in ("a", "an", "per", "every") else i + 1
        ties.tie_all([amounts[-1], *range(i, end)])


def _law_case(ties: Ties, i: int) -> None:
    """As in "Roe v. Wade, 410 U.S. 113 (1973)"."""
    if not ties.word(i - 1) or not ties.word(i + 1):
        return
    end = i + 1
    while end + 1 in ties.after(i, 8) and (ties.forms[end + 1][0].isupper() or ties.words[end + 1] == "of"):
        end += 1
    if report := _LAW_REPORT.match(ties.passage.text, ties.passage.ends[end]):
        while end + 1 in ties.sentence and ties.passage.starts[end + 1] < report.end():
            end += 1
    ties.tie_all(range(i - 1, end + 1))


def tie_enclosed(ties: Ties) -> None:
    """A short quotation is a title or a term. A citation in brackets is one unit, and among the first to go."""
    for opener, closer in ties.passage.pairs.items():
        inside = range(opener + 1, closer)
        if ties.words[opener] not in "([":
            if len(inside) <= LONGEST_TITLE_TOKENS:
                ties.tie_all(inside)
        elif 1 < len(inside) < 60 and _is_citation(ties, inside):
            ties.tie_all(inside)
            for i in inside:
                ties.values[i] *= CITATION_VALUE


def _is_citation(ties: Ties, inside: range) -> bool:
    for i in inside[1:]:
        author = i - 1 - (ties.words[i - 1] == ",")
        if is_year(ties.words[i]) and author in inside and not any(ties.words[j] in MONTHS for j in inside):
            return ties.forms[author][0].isupper() or ties.words[author] in ("al.", "al")
    return ties.words[inside.start] in ("see", "cf.", "ibid", "§")


RULES = (
    *(Rule("word", [ANY_NUMBER], tie) for tie in (_date, _numbered_thing, _run_of_numbers, _amount)),
    Rule("relation", ["flat", "nummod"], Ties.bind),
    Rule("word", _STREETS, _street),
    Rule("word", WEEKDAYS, _weekday),
    Rule("word", words("last next this previous following every each"), _this_or_last),
    Rule("word", _RATES | words("a an"), _rate),
    Rule("word", ["a"], _letter_a),
    Rule("word", ["v", "v.", "vs", "vs."], _law_case),
)
