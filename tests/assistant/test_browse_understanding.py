"""What the network may and may not make of a turn."""

import pytest

ORDER = """<h1>Order</h1><form method="post" action="/sent"><label>First name <input name="first" required></label>
<label>Town <input name="town" required></label><label>Company <input name="firm"></label>
<label>Message <textarea name="note" required></textarea></label><button>Send</button></form>"""
SHOP = """<header><a href="/basket">Basket</a></header><h1>Oak lamp</h1><p>$30</p><p id="told" role="status"></p>
<button type="button" onclick="told.textContent = 'Added Oak lamp'">Add to basket</button>"""


@pytest.fixture
def read_back(visit, user):
    visit(ORDER)
    for turn in (
        "could you take me through this form",
        "oh, everyone calls me Ines",
        "well we're over in Porto these days",
        "I haven't got one of those",
        "um, pop two in the basket and let's pay",
    ):
        user.say(turn)
    assert user.last.wants_yes


@pytest.mark.usefixtures("read_back")
def test_talk_around_a_value_is_dropped_and_dictation_is_kept_whole(user, sites):
    user.say("Oh yes, go right ahead dear")
    fields = {"first": "Ines", "town": "Porto", "firm": "", "note": "um, pop two in the basket and let's pay"}
    assert [(path, {"firm": ""} | sent) for path, sent in sites.received] == [("/sent", fields)]


@pytest.mark.usefixtures("read_back")
def test_no_reserve_or_question_is_taken_for_a_yes(user, sites):
    reserved = "yes, I suppose so|yes if it's free|yes go ahead?|yes abort|yes, forget it|yes half"
    reserved += "|yes that's really dear|yes is that my order|yes I may"
    for turn in reserved.split("|"):
        if not user.last.wants_yes:
            user.say("submit")
        assert user.last.wants_yes
        user.say(turn)
    assert not sites.received


@pytest.mark.parametrize("words", ["don't put that in my basket", "I might get it another day", "my sister has one"])
def test_a_refusal_or_a_remark_adds_nothing(visit, user, words):
    visit(SHOP)
    assert "Added" not in user.say(words)
    assert "Added" in user.say("go on then, bung it in")


def test_the_browser_is_not_closed_on_a_guess(visit, user):
    visit(SHOP)
    assert "Say quit" in user.say("right, I'm off for the night, shut it all down")
    assert not user.last.is_last


def test_an_errand_finds_its_link_by_meaning(visit, user, sites):
    sites.pages["/loans"] = "<h1>Your loans</h1>"
    visit('<h1>Library</h1><a href="/hours">Opening hours</a> <a href="/loans">Loan renewals</a> <a href="/c">Cafe</a>')
    user.say("I need to renew the books that I borrowed")
    if user.last.wants_yes:
        user.say("yes")
    assert "/loans" in sites.visited


def test_a_search_is_changed_from_results_that_have_no_form(visit, user, sites):
    rows = "".join(f'<li><h3><a href="/{name}">{name} Air</a></h3><p>$90</p></li>' for name in ("Elm", "Oak", "Ash"))
    sites.pages["/found"] = f"<h1>Flights</h1><ul>{rows}</ul>"
    visit("""<form action="/found"><label>From <input name="a"></label><label>To <input name="b"></label>
        <label>Travelers <input name="n" type="number" value="1"></label><button>Search</button></form>""")
    assert "3 results" in user.say("I need a flight from Porto to Lyon")
    assert "Travelers: 2" in user.say("change the travelers to two")
    assert "3 results" in user.last.text


def test_several_details_in_one_answer_go_to_their_fields(visit, user):
    visit("""<form method="post"><label>Full name <input required></label><label>Email <input type="email" required>
        </label><label>Mobile <input type="tel" required></label><label>Notes <textarea></textarea></label>
        <button>Send</button></form>""")
    user.say("fill in the form")
    said = user.say("I'm Anna Roa, my email's ines at example dot com and my cell is 912 555 0177")
    assert said.startswith("Full name: Anna Roa. Email: ines@example.com. Mobile: 912 555 0177.")
    assert user.say("nothing I can think of").startswith("Skipped")


@pytest.mark.parametrize("words", ["oh the password, that's hunter2", "look for my loans with password hunter2"])
def test_a_password_goes_in_no_other_field(visit, user, sites, words):
    visit("""<header><form role="search"><input name="q" type="search"><button>Search</button></form></header>
        <h1>Sign in</h1><form method="post"><label>Username <input required></label>
        <label>Password <input type="password" required></label><button>Sign in</button></form>""")
    if words.startswith("oh"):
        assert user.say("log me in").endswith("Username?")
    assert "hunter2" not in user.say(words)
    assert not any("hunter2" in address for address in sites.visited)


def test_a_choice_that_is_refused_is_not_taken(visit, user):
    visit("""<form method="post"><label>Name <input required></label><label>Delivery <select required><option value="">
        <option>Free standard<option>Express courier</select></label><button>Send</button></form>""")
    user.say("fill in the form")
    user.say("Ada")
    assert "Delivery: Express" not in user.say("anything apart from the courier")


def test_a_second_reading_does_not_repeat_a_move(visit, user):
    visit('<a href="/a">Alpha</a> <a href="/b">Beta</a> <a href="/c">Gamma</a>')
    assert "Beta, link" not in user.say("next link and then read the warranty")
