"""Rules that rewrite what a voice would say wrongly."""

from earskim.english.wording import abbreviations, amounts, dates, letters, numbers

# Each takes what it is sure of from those after it: a date is no range, and a price is no year.
RULES = [
    *dates.DATES,
    *numbers.DIGITS,
    *amounts.MONEY,
    *numbers.RANGES,
    *dates.TIMES,
    *amounts.UNITS,
    *numbers.NOTATION,
    *dates.YEARS,
    *abbreviations.ABBREVIATIONS,
    *letters.ROMAN_NUMERALS,
    *letters.CAPITALS,
]
