"""Dates, numbers, spelling and amounts, as people say them and as pages write them."""

from datetime import date

import pytest

from earskim.assistant.english import measures, spelling
from earskim.assistant.english.dates import parse_date
from earskim.assistant.english.requests import Verb, parse

SINCE = date(2031, 12, 20)


@pytest.mark.parametrize(
    ("said", "day"),
    [
        ("October30th", "2032-10-30"),
        ("the twenty first of March nineteen ninety nine", "1999-03-21"),
        ("May twentieth twenty thirty two", "2032-05-20"),
        ("3/4/2016", "2016-03-04"),
        ("23/7/2016", "2016-07-23"),
        ("next Monday", "2031-12-22"),
        ("the fifth", "2032-01-05"),
        ("February thirtieth", "None"),
        ("I may go", "None"),
    ],
)
def test_dates(said, day):
    assert str(parse_date(said, since=SINCE)) == day


@pytest.mark.parametrize(
    ("said", "value"),
    [
        ("capital M, c, capital G, double e", "McGee"),
        ("Ann Smith, spelled s m y t h", "Ann Smyth"),
        ("kilo alpha india", "kai"),
        ("B as in boy, O, B", "BOB"),
        ("Victor Hugo", "Victor Hugo"),
    ],
)
def test_spelling(said, value):
    assert spelling.plain_value(said) == value


@pytest.mark.parametrize(
    ("text", "amount"),
    [("Lamp 1. $8.50", 8.5), ("1.299,00 €", 1299), ("Was $90, now $1,050", 1050), ("$129 $97", 97), ("Ask us", None)],
)
def test_prices(text, amount):
    assert measures.price(text) == amount


@pytest.mark.parametrize(
    ("utterance", "verbs"),
    [
        ("Um, could you go back please?", [Verb.BACK]),
        ("I want to go back", [Verb.BACK]),
        ("no, click the second link", [Verb.CLICK]),
        ('type "wait and click stop" and press enter', [Verb.FILL, Verb.KEY]),
        ("reply saying open the door and click the lock", [Verb.DO]),
        ("search for salt and pepper", [Verb.SEARCH]),
    ],
)
def test_steps(utterance, verbs):
    assert [step.verb for step in parse(utterance)] == verbs
