"""Answers as people give them: spelled, corrected later, or changed when the form is read back."""

import pytest

from earskim.assistant.english.dates import find_dates
from earskim.assistant.english.details import first_and_last, tidy_postcode, with_house_number
from earskim.assistant.english.spelling import plain_value
from tests.assistant.sites import box, choice, form

GUESTS = "<label>Guests <select name=n><option>1<option selected>2<option>3</select></label>"
DECLARED = "<label><input type=checkbox required>I confirm that these answers are true</label>"
CONTACT = """<fieldset><legend>Contact me by</legend><label><input type=radio name=by value=mail checked>Email</label>
<label><input type=radio name=by value=sms>Text message</label></fieldset>
<label><input type=checkbox name=wrap checked>Gift wrap</label>"""


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Reed, R E I D", "Reid"),
        ("Jon Smith, spelled J O H N", "John Smith"),
        ("Marsch, with a C, M A R S C H", "Marsch"),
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
    visit(form("/page", "Search", box("Destination", "to"), GUESTS, method="get"))
    assert f"Guests: {count}" in user.say(f"I need a hotel in Lisbon{party}")


def test_a_declaration_is_read_back_with_what_it_declares(visit, user):
    visit(f"<h1>Check your answers</h1><p>Course: Physics</p>{form('/sent', 'Submit application', DECLARED)}")
    user.say("tick the box")
    assert "Course: Physics" in user.say("submit")


ANSWERS = f"""<main><h1>Check your answers</h1><dl><dt>Email<dd>ada@example.org<dd><a href="/one">Change</a>
<dt>Mode of study<dd>Full-time<dd><a href="/two">Change</a></dl>{form("/sent", "Submit application", DECLARED)}</main>
<footer>{form("/news", "Subscribe", box("Your email", "email", "email", ""))}</footer>"""
TRIP = form("/found", "Search", box("Destination", "to"), box("Check-in", "in", "date"), GUESTS, method="get")
ROOMS = """<h1>Rooms</h1><ul><li><h2><a href="/queen">Queen</a></h2><p>One bed. No balcony. $90</p>
<li><h2><a href="/twin">Twin</a></h2><p>2 single beds, balcony. $120</p></ul>"""


@pytest.mark.parametrize("objection", ["wait, I need to change it to part time", "hang on a minute there", "Leeds"])
def test_only_agreement_ticks_a_declaration(visit, user, objection):
    visit(ANSWERS)
    assert "Yes or no" in user.say("fill in the form")
    assert "checked" not in user.say(objection).replace("not checked", "")
    assert "not checked" in user.say("read my answers")


@pytest.mark.parametrize(("objection", "path"), [("my email is wrong", "/one"), ("change the mode of study", "/two")])
def test_an_answer_is_changed_by_the_link_beside_it(visit, user, sites, objection, path):
    visit(ANSWERS)
    assert "Mode of study" in user.say("read my answers")
    user.say(objection)
    assert path in sites.visited


def test_part_of_an_address_is_corrected(visit, user):
    visit(form("/sent", "Send", box("Email address", "email", "email")))
    user.say("fill in the form")
    user.say("ada at example dot com")
    assert "ada@example.org" in user.say("oh the email's wrong, it's dot org not dot com")
    assert "Email address?" in user.say("the email is wrong")


def test_neither_a_change_to_another_field_nor_a_yes_becomes_a_name(visit, user):
    visit(form("/sent", "Send", box("First name", "first"), box("Last name", "last")))
    for turn in ("fill in the form", "set the check-in to April 10th", "fill in the form", "yes"):
        user.say(turn)
    assert "First name: blank" in user.say("read it back")
    assert "First name: Ada." in user.say("a d a")


@pytest.mark.parametrize(
    ("said", "days"),
    [
        ("from the 10th to the 12th of April", ["04-10", "04-12"]),
        ("April 10th to 12th", ["04-10", "04-12"]),
        ("10-12 April", ["04-10", "04-12"]),
        ("the 30th to the 2nd of May", ["04-30", "05-02"]),
        ("April 10 and 2 adults", ["04-10"]),
        ("for 2 to 5 May 2030", ["05-02", "05-05"]),
    ],
)
def test_a_range_of_days_shares_its_month(said, days):
    assert [f"{found.day:%m-%d}" for found in find_dates(said)] == days


def test_a_search_is_changed_from_further_on_and_keeps_its_other_values(visit, user, sites):
    sites.pages |= {"/found": ROOMS, "/twin": "<h1>Twin</h1>"}
    visit(TRIP)
    user.say("I need a hotel in Lisbon on May 3rd 2040")
    assert "Guests: 3" in user.say("change the search to three guests")
    user.say("open the one with a balcony")
    assert "Check-in: May 9, 2040" in user.say("the check-in should be May 9th 2040")
    assert "/twin" in sites.visited and sites.visited.count("/found") == 3


def test_a_choice_is_picked_by_its_price(visit, user):
    visit(form("/sent", "Send", choice("Delivery", "by", "", "Next day £6.95", "Standard £3.95")))
    user.say("fill in the form")
    assert "Delivery: Standard" in user.say("whichever's cheapest")


def test_a_size_is_exchanged_in_the_cart_and_the_colour_kept(visit, user, sites):
    sites.pages["/basket"] = """<h1>Basket</h1><table><tr><th>Item<th>Price<th><tr><td>Trail boots<td>£90
    <td><button onclick="this.closest('tr').remove()">Remove</button></table>"""
    visit(f"""<header><a href="/basket">Basket</a></header><h1>Trail boots</h1><p>£90</p>
    {choice("Colour", "c", "", "Brown", "Black")}{choice("Size", "s", "", "9", "10")}<p id="told" role="status"></p>
    <button onclick="told.textContent = 'Added'">Add to basket</button>""")
    assert "Added Trail boots, Brown, 9" in user.say("I'll have these in brown, size nine")
    user.say("oh no, I meant a ten")
    assert "Added Trail boots, Brown, 10" in user.say("yes")


def test_only_the_words_that_are_taken_back_are_replaced_and_that_can_be_undone(visit, user, sites):
    visit(
        form(
            "/sent", "Send", box("To", "to", "email"), '<textarea name="body" aria-label="Message" required></textarea>'
        )
    )
    for turn in ("fill in the form", "maria at example dot com", "Can we meet at one o'clock"):
        user.say(turn)
    assert "To: maria@example.org" in user.say("oh wait it's dot org not dot com")
    assert "meet at noon" in user.say("hang on, make that noon instead of one o'clock")
    user.say("no, undo that")
    user.say("yes")
    assert sites.received == [("/sent", {"to": "maria@example.org", "body": "Can we meet at one o'clock"})]


def test_a_correction_that_names_a_choice_leaves_the_last_box_alone(visit, user):
    visit(form("/sent", "Send", choice("Programme", "p", "", "Physics BSc", "History BA"), box("School", "school")))
    for turn in ("fill in the form", "physics", "Park Lane Academy"):
        user.say(turn)
    assert "Programme: History BA. School: Park Lane Academy" in user.say("no, I said history")


def test_a_change_of_heart_is_not_a_name(visit, user):
    visit(form("/sent", "Send", box("Full name", "name"), box("Town", "town")))
    user.say("fill in the form")
    user.say("hmm, that's too much, never mind, empty my cart")
    assert "Full name: blank" in user.say("read it back")


def test_a_value_that_is_said_again_keeps_the_read_back(visit, user):
    _at_read_back(visit, user)
    user.say("my full name is Ada Quill")
    assert user.last.wants_yes


def test_an_extra_that_is_not_ticked_is_named(visit, user):
    visit(form("/sent", "Book", box("Full name", "name"), "<label><input type=checkbox>Add breakfast</label>"))
    user.say("fill in the form")
    assert "Not ticked: Add breakfast" in user.say("Ada Quill")
    assert "Add breakfast: checked" in user.say("yes but add breakfast")


def test_both_days_of_a_trip_are_taken_at_the_first_question(visit, user):
    visit(form("/found", "Search", box("Depart", "out", "date"), box("Return", "back", "date", ""), method="get"))
    user.say("fill in the form")
    heard = user.say("the twentieth of May, coming back on the twenty third")
    assert "Depart: May 20" in heard and "Return: May 23" in heard
