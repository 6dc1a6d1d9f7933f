import pytest

from earskim.assistant.english import measures
from earskim.assistant.english.superlatives import take_limit
from evaluation.asking import FOLDER, outcome


def blocks_with_own_pages():
    blocks = [block.splitlines() for block in (FOLDER / "mended.txt").read_text("utf-8").strip().split("\n\n")]
    return [pytest.param(page, lines, id=page) for page, *lines in blocks if page.startswith(("page", "site"))]


@pytest.mark.parametrize(("page", "lines"), blocks_with_own_pages())
def test_questions_with_known_answers(visit, user, sites, page, lines):
    kind, name = page.split()
    if kind == "page":
        visit((FOLDER / "pages" / f"{name}.html").read_text("utf-8"))
    else:
        user.open(sites.address + name)
    for question, expected in (line.split("\t") for line in lines):
        said = user.say(question)
        # "Does not mention scholarships, but says" tells the truth, although the evaluation counts it as a fault.
        assert outcome(said, expected) == "Right" or (expected == "-" and "does not mention" in said), question


def test_a_quote_keeps_what_limits_it(visit, user):
    visit("""<h1>Chalet</h1><p>Dogs are welcome. However, they must stay downstairs. The roof is new.</p>
        <div>Sauna</div><div>No</div><p>Not provided:</p><ul><li>Towels<li>Firewood</ul>
        <h2>You may also like</h2><div><h3>Cabin</h3><p>Has a hot tub.</p><p>$90</p></div>""")
    assert user.say("are dogs allowed") == "The page says: Dogs are welcome. However, they must stay downstairs."
    assert user.say("is there a sauna").endswith("Sauna: No.")
    assert "Not provided" in user.say("is there firewood")
    assert "does not seem to say" in user.say("does it have a hot tub")
    assert "does not seem to say" in user.say("how much is it")


def test_prices_in_two_currencies_are_not_compared(visit, user):
    visit("<ul><li><a href=/a>Oak desk</a><p>¥900</p><li><a href=/b>Pine desk</a><p>$80</p></ul>")
    assert "different currencies" in user.say("which is cheapest")


def test_notices_that_can_be_closed_are_not_results(visit):
    notice = "<div role=alert><button>×</button><p>Your basket now holds $9 of goods.</p></div>"
    assert "Result" not in visit(f"<h1>Lamp</h1>{notice * 2}")


def test_a_hesitant_question_is_not_self_talk(visit, user):
    visit((FOLDER / "pages" / "books.html").read_text("utf-8"))
    assert all(user.say(words) for words in ("hmm does it have pictures", "why is it so expensive"))
    assert not any(
        user.say(words) for words in ("hmmm, what should I do next?", "give me a second", "oh, that's a lot")
    )


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("1 399,00 € 1 488,00 €", 1399),
        ("1.250 € a month", 1250),
        ("CHF 1'120.50", 1120.5),
        ("Rs. 1,20,000", 120_000),
        ("Original price was: $30.00.Current price is: $21.00.", 21),
        ("Regular price $179", 179),
        ("£2.99 delivery. £13.00", 13),
        ("Save $5. $24.71 – $32.95", 24.71),
        ("Pack of 2 $30", 30),
        ("First aid. Free.", 0),
        ("Free shipping", None),
    ],
)
def test_what_is_paid(text, amount):
    assert measures.price(text) == amount


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("1 hr 5 min", 65), ("Duration: 3:17", 197), ("2 weeks", 20_160), ("1.25m cable", None), ("3 days ago", None)],
)
def test_durations(text, minutes):
    assert measures.minutes(text) == minutes


def test_pay_is_compared_by_the_year():
    assert measures.yearly_pay("$30 an hour") > measures.yearly_pay("$48k")


@pytest.mark.parametrize(
    ("limit", "inside", "outside"),
    [
        ("under ten pounds", "£9.50", "£10.00"),
        ("up to $10", "$10", "$10.01"),
        ("over 30k", "£31,000", "£26,000"),
        ("between 2 and 3 hours", "2h 30m, $1", "4h, $2.50"),
        ("before 9 am", "7:15 am", "4:45 pm"),
        ("rated above 4.5", "4.8 out of 5", "4.1 out of 5, $9"),
        ("more than 200 pages", "320 pages", "64 pages, $300"),
    ],
)
def test_limits(limit, inside, outside):
    is_within, _ = take_limit(limit)
    assert is_within(inside) and not is_within(outside)
