"""Answers as people give them: spelled, corrected later, or changed when the form is read back."""

import pytest

from earskim.assistant.english.details import first_and_last, tidy_postcode, with_house_number
from earskim.assistant.english.spelling import plain_value
from tests.assistant.sites import box, form

CONTACT = """<fieldset><legend>Contact me by</legend><label><input type=radio name=by value=mail checked>Email</label>
<label><input type=radio name=by value=sms>Text message</label></fieldset>
<label><input type=checkbox name=wrap checked>Gift wrap</label>"""


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Reed, R E I D", "Reid"),
        ("Jon Smith, spelled J O H N", "John Smith"),
        ("Finn, two Ns", "Finn"),
        ("Anne with an e", "Anne"),
        ("J R Hartley", "J R Hartley"),
    ],
)
def test_help_with_spelling_is_not_part_of_a_name(said, meant):
    assert plain_value(said) == meant


def test_a_particle_belongs_to_the_surname():
    assert first_and_last("Maria de la Cruz") == ("Maria", "de la Cruz")
    assert first_and_last("Mary Ann Lee") == ("Mary Ann", "Lee")


@pytest.mark.parametrize("said", ["12, Mill Lane", "number twelve, Mill Lane", "Mill Lane, number twelve"])
def test_a_house_number_comes_first(said):
    assert with_house_number(said) == "12 Mill Lane"


def test_a_pause_in_a_postcode_is_its_space():
    assert tidy_postcode("LS1, 4AB") == "LS1 4AB"


def _at_read_back(visit, user):
    visit(form("/sent", "Send", box("Full name", "name"), CONTACT))
    user.say("fill in the form")
    user.say("Ada Quill")
    while not user.last.wants_yes:
        user.say("skip")


@pytest.mark.parametrize(
    ("change", "sent"),
    [("text me instead of emailing", {"by": "sms", "wrap": "on"}), ("actually no gift wrap", {"by": "mail"})],
)
def test_a_choice_is_changed_at_the_read_back(visit, user, sites, change, sent):
    _at_read_back(visit, user)
    user.say(change)
    assert user.last.wants_yes and not sites.received
    user.say("yes")
    assert sites.received == [("/sent", {"name": "Ada Quill"} | sent)]


@pytest.mark.parametrize(
    ("answer", "is_yes"),
    [
        *((yes, True) for yes in ("yes, that's the one", "go right ahead", "yeah that works, thanks a lot")),
        *((other, False) for other in ("should I go ahead", "don't do it", "yes, give me a second", "okay")),
    ],
)
def test_only_a_whole_yes_sends(visit, user, sites, answer, is_yes):
    _at_read_back(visit, user)
    user.say(answer)
    assert bool(sites.received) == is_yes


def test_a_late_correction_goes_to_the_field_that_was_misheard(visit, user):
    visit(form("/sent", "Send", box("First name", "first"), box("Last name", "last"), box("Town", "town")))
    for turn in ("fill in the form", "Tomas", "Weller"):
        user.say(turn)
    assert "First name: Thomas" in user.say("no, I meant Thomas")


def test_a_newsletter_asks_for_the_address_before_it_is_sent(visit, user, sites):
    visit(f"<h1>Shop</h1><footer>{form('/news', 'Subscribe', box('Email', 'email', 'email', ''))}</footer>")
    assert "Email?" in user.say("subscribe to the newsletter")
    user.say("ada at example dot org")
    user.say("yes")
    assert sites.received == [("/news", {"email": "ada@example.org"})]


@pytest.mark.parametrize(("party", "count"), [(" on my own", "1"), (" for the three of us", "3"), ("", "2")])
def test_the_size_of_a_party_is_said_even_when_the_site_assumes_it(visit, user, party, count):
    guests = "<label>Guests <select name=n><option>1<option selected>2<option>3</select></label>"
    visit(form("/page", "Search", box("Destination", "to"), guests, method="get"))
    assert f"Guests: {count}" in user.say(f"I need a hotel in Lisbon{party}")


def test_a_declaration_is_read_back_with_what_it_declares(visit, user):
    declared = "<label><input type=checkbox required>I confirm that these answers are true</label>"
    visit(f"<h1>Check your answers</h1><p>Course: Physics</p>{form('/sent', 'Submit application', declared)}")
    user.say("tick the box")
    assert "Course: Physics" in user.say("submit")
