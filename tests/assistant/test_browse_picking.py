"""Which row, result or link some words pick, and what is offered when they pick none."""

import pytest

from earskim.assistant.english.superlatives import take_budget, take_limit

FLIGHTS = "<h1>Flights</h1>" + "".join(
    f"<article><h3>{name}</h3><p>{hours}</p><p>{stops}</p><p>${fare}</p><a href=/{name}>Select</a></article>"
    for name, hours, stops, fare in (
        ("Heron", "6:10 AM – 11:55 AM", "1 stop", 120),
        ("Swift", "9:30 AM – 1:50 PM", "Nonstop", 260),
        ("Plover", "7:15 PM – 10:40 PM", "Nonstop", 230),
    )
)
INBOX = "<h1>Inbox</h1><table><tr><th>From<th>Subject<th>" + "".join(
    f"<tr><td>{sender}<td><a href=/{sender}>{subject}</a><td><button>Delete</button>"
    for sender, subject in (("Ann", "Lunch on Friday"), ("Bargainly", "Half price week"), ("Tom", "The new rota"))
)
SEARCH = "<form role=search action=/found><input type=search name=q aria-label=Search><button>Go</button></form>"


def test_that_with_a_name_is_not_the_row_at_the_cursor(visit, user):
    visit(INBOX)
    said = user.say("delete that Bargainly junk")
    assert "Half price week" in said and "Lunch" not in said
    assert "confirm" not in user.say("delete that mail from Zed")


def test_asking_what_a_mail_says_opens_it(visit, user, sites):
    sites.pages["/Tom"] = "<h1>The new rota</h1><p>You have Sundays off.</p>"
    visit(INBOX)
    assert "Sundays off" in user.say("what does Tom want")


def test_results_are_picked_by_a_synonym_or_a_part_of_the_day(visit, user):
    visit(FLIGHTS)
    assert "Plover" in user.say("what's the cheapest direct one")
    assert "Plover" in user.say("I don't want to change planes, what's the cheapest direct one?")
    assert "Swift" in user.say("anything arriving in the afternoon?")
    assert "Plover" in user.say("go to the cheapest direct one")
    assert "Heron" in user.say("go to the cheapest morning flight")


def test_a_question_with_no_answer_points_to_a_link(visit, user):
    visit("<nav><a href=/a>Baggage</a> <a href=/b>Careers</a></nav><h1>Welcome</h1><p>We fly to nine towns.</p>")
    assert user.say("how much do they charge for a suitcase").endswith("say open Baggage.")


def test_a_verb_does_not_follow_the_link_to_what_was_done(visit, user, sites):
    sites.pages["/saved"] = "<h1>Saved jobs</h1><p>None yet.</p>"
    visit("<nav><a href=/saved>Saved jobs</a></nav><h1>Baker</h1><p>Early hours.</p>")
    assert "None yet" not in user.say("save this job")


def test_pressing_a_button_asks_for_what_its_form_requires(visit, user):
    visit("<h1>Dune</h1><form method=post><label>Ticket code <input required></label><button>Hold it</button></form>")
    assert user.say("press hold it") == "Ticket code?"


def test_a_budget_is_applied_to_what_a_search_finds(visit, user, sites):
    goods = (("Steel kettle", 35), ("Glass kettle", 42), ("Travel kettle", 19))
    sites.pages["/found"] = SEARCH + "".join(
        f"<div><a href=/{cost}>{name}</a><p>${cost}</p></div>" for name, cost in goods
    )
    visit(f"<h1>Shop</h1>{SEARCH}")
    said = user.say("I need a kettle under 25 dollars")
    assert said.startswith("Searched for kettle.") and "Travel kettle" in said


def test_a_search_that_finds_nothing_is_known_whatever_it_counts(visit, user, sites):
    sites.pages["/found"] = f"<h1>Catalog</h1>{SEARCH}<p>0 titles found</p>"
    visit(f"<h1>Catalog</h1>{SEARCH}")
    assert user.say("search for walnut tables").startswith("Nothing for walnut tables")


@pytest.mark.parametrize("words", ["without going over 150 a night", "nothing over $150", "not more than 150 dollars"])
def test_a_denied_limit_is_turned_round(words):
    is_within, rest = take_limit(words)
    assert is_within("$150") and not is_within("$151") and not rest


def test_a_title_is_no_budget():
    assert take_budget("Under Two Flags") == (None, "Under Two Flags")
    assert take_budget("a kettle, nothing over forty dollars")[1] == "a kettle"


def test_words_are_added_to_a_message_and_do_not_replace_it(visit, user):
    visit("<h1>Contact</h1><form method=post><label>Message <textarea>No paper came</textarea></label></form>")
    assert "came. Please ring the bell" in user.say('add "please ring the bell" to the message')
