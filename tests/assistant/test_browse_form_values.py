"""Codes, sums, times, dates and choices, as people say them to a form."""

from datetime import date

import pytest

from earskim.assistant.english import amounts, dates, times, values
from earskim.assistant.skills.options import matching_choices


@pytest.mark.parametrize(
    ("said", "code"),
    [
        ("oh seven seven double oh nine hundred one two three", "07700900123"),
        ("five five five twenty three hundred", "5552300"),
        ("twenty forty five oh six", "204506"),
        ("one hundred and five, sixty", "10560"),
        ("LS one, four alpha bravo", "LS14AB"),
        ("plus four four 7700 treble five", "+447700555"),
        ("x-ray nine", "X9"),
        ("(415) 555-0199", "(415) 555-0199"),
        ("ask my wife", None),
    ],
)
def test_codes(said, code):
    assert values.code_value(said) == code


@pytest.mark.parametrize(
    ("said", "address"),
    [
        ("p nair twenty one at example dot com", "pnair21@example.com"),
        ("mike dot hotel at example dot org", "mike.hotel@example.org"),
        ("kilo alpha india at sign example dot org", "kai@example.org"),
        ("b i double l at example dot org", "bill@example.org"),
    ],
)
def test_email_addresses(said, address):
    assert values.email_value(said) == address


@pytest.mark.parametrize(
    ("said", "number"),
    [
        ("twelve pounds five", "12.05"),
        ("ninety nine pence", "0.99"),
        ("fifty five k", "55000"),
        ("three point oh five", "3.05"),
        ("one and a half million", "1500000"),
        ("a hundred and fifty", "150"),
        ("half a million", "500000"),
        ("£1,250.50", "1250.50"),
        ("none", "0"),
        ("twelve fifty", None),
        ("three or four", None),
    ],
)
def test_amounts(said, number):
    assert amounts.only_number(said) == number


@pytest.mark.parametrize(
    ("said", "clocks"),
    [
        ("half past seven", "07:30 19:30"),
        ("twenty five to one in the afternoon", "12:35"),
        ("quarter to midnight", "23:45"),
        ("nineteen thirty", "19:30"),
        ("nine oh five am", "09:05"),
        ("fourteen hundred", "14:00"),
        ("12:15 am", "00:15"),
        ("twelve noon", "12:00"),
        ("soon", ""),
    ],
)
def test_times(said, clocks):
    assert " ".join(f"{clock:%H:%M}" for clock in times.readings(said)) == clocks


@pytest.mark.parametrize(
    ("said", "day"),
    [
        ("a week on Friday", "2032-01-02"),
        ("last Tuesday", "2031-12-16"),
        ("Friday the 16th", "2032-01-16"),
        ("27 3 1961", "1961-03-27"),
        ("second of November seventy eight", "1978-11-02"),
        ("March twenty nineteen ninety", "1990-03-20"),
    ],
)
def test_dates(said, day):
    assert str(dates.parse_date(said, since=date(2031, 12, 20))) == day


@pytest.mark.parametrize(
    ("said", "names", "meant"),
    [
        ("half past two", "09:30|14:00|14:30", ["14:30"]),
        ("9:00", "9:30 am|10:00 am", []),
        ("forty two", "Under 18|18-34|35-54|55 or over", ["35-54"]),
        ("eighteen", "Under 18|18 or over", ["18 or over"]),
        ("not satisfied", "Satisfied|Neutral", []),
        ("Texas", "TN|TX", ["TX"]),
        ("A positive", "A-|A+|AB+", ["A+"]),
        ("none", "Bus|No, I do not travel", ["No, I do not travel"]),
    ],
)
def test_choices(said, names, meant):
    names = names.split("|")
    assert [names[place] for place in matching_choices(said, names)] == meant
