"""Numbers as books spell them: digits, Roman numerals and English words."""

_ROMAN = (
    *(("m", 1000), ("cm", 900), ("d", 500), ("cd", 400), ("c", 100), ("xc", 90), ("l", 50), ("xl", 40)),
    *(("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1)),
)
_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()


def roman(number: int) -> str:
    letters = ""
    for sign, value in _ROMAN:
        count, number = divmod(number, value)
        letters += sign * count
    return letters


def in_words(number: int) -> str:
    """From 1 to 99. Other numbers stay digits."""
    if not 0 < number < 100:
        return str(number)
    tens, ones = divmod(number, 10)
    return _SMALL[number - 1] if number < 20 else _TENS[tens - 2] + (f"-{_SMALL[ones - 1]}" if ones else "")


_VALUES = {spell(number): number for spell in (roman, in_words) for number in range(1, 400)}


def value_of(spelled: str) -> int | None:
    return int(spelled) if spelled.isdecimal() and len(spelled) < 4 else _VALUES.get(spelled.lower().replace(" ", "-"))
