"""Which words of an English sentence belong to names. In doubt a name is taken too long, never too short."""

from collections.abc import Sequence

from earskim.english.basics.lexicon import MONTHS, WEEKDAYS, words
from earskim.language.tagging import NOUNS, VERBS, Word

LOOSE_LINKS = words("and in on at to with from the a")
"""Inside "Gone with the Wind", but as often between two names."""
_LINKS = LOOSE_LINKS | words("of for & de la le van von der den da di du del dos bin ibn al el upon v v. vs vs. y")
_DATES = MONTHS | WEEKDAYS


def _has_capital(word: Word) -> bool:
    return word.form[0].isupper() and word.form.partition("'")[0] != "I"


def _looks_like_name(sentence: Sequence[Word], i: int) -> bool:
    word = sentence[i]
    if word.lower in _DATES:  # a name only in "Theresa May" or "May Day"
        is_before_name = any(after.follows and _has_capital(after) for after in sentence[i + 1 : i + 2])
        return is_before_name or (word.follows and sentence[i - 1].tag == "PROPN")
    if not word.follows and word.gap.strip() != ",":  # a capital says little where a sentence may start
        return word.tag == "PROPN" or (i > 0 and _has_capital(word) and word.tag in (*NOUNS, "POSS", "ADJ"))
    return _has_capital(word) or (word.tag == "PROPN" and not word.form.islower())


def _next_name(sentence: Sequence[Word], is_name: list[bool], start: int) -> int | None:
    """Where a name begins, if at most two small words lie between `start` and it."""
    for i in range(start, min(start + 3, len(sentence))):
        if not sentence[i].follows or not (is_name[i] or sentence[i].lower in _LINKS):
            break
        if is_name[i]:
            return i
    return None


def _opens_with_name(sentence: Sequence[Word], is_name: list[bool]) -> bool:
    """For "Marks and Spencer", "Windows 11", "Will Smith" and "Gone with the Wind", whatever their first tag."""
    first, second = sentence[:2]
    if not (_has_capital(first) and second.follows):
        return False
    if (rest := _next_name(sentence, is_name, 1)) is None:
        return first.tag in NOUNS and second.form[0].isdigit()
    is_title = rest == 1 and first.tag in ("VERB", "ADJ") and all(map(_has_capital, sentence))
    if first.tag in NOUNS or is_title or (rest == 1 and first.lower.endswith("ing") and first.tag == "VERB"):
        return True
    after = next((word for word, named in zip(sentence[rest:], is_name[rest:], strict=True) if not named), None)
    is_subject = after is not None and after.follows and after.tag in VERBS
    return is_subject and (first.lower in ("will", "may") or (first.tag in ("VERB", "ADJ") and rest > 1))


def name_words(sentence: Sequence[Word]) -> list[bool]:
    """True also for the small words of "Bank of England" and the number of "Apollo 13"."""
    is_name = [_looks_like_name(sentence, i) for i in range(len(sentence))]
    if len(sentence) > 1 and not is_name[0]:
        is_name[0] = _opens_with_name(sentence, is_name)
    for i in range(1, len(sentence)):
        if is_name[i - 1] and not is_name[i] and sentence[i].follows:
            if (stop := _next_name(sentence, is_name, i)) is not None:
                is_name[i:stop] = [True] * (stop - i)
            elif sentence[i].form[0].isdigit() and _has_capital(sentence[i - 1]):
                is_name[i] = True
    return is_name
