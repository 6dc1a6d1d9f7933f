"""Requests as other people word them: rambling, roundabout, misheard, or with no verb at all."""

import pytest

from earskim.assistant.english.credentials import credentials
from earskim.assistant.english.details import address_parts
from earskim.assistant.english.keywords import search_attempts

ADDRESS = """<h1>Delivery</h1><form method="post" action="/sent">
<label>First name <input name="first" required></label><label>Last name <input name="last" required></label>
<label>Address <input name="street" required></label><label>Town <input name="town" required></label>
<label>Postcode <input name="code" required></label><fieldset><legend>Date of birth</legend>
<label>Day <input name="d" required></label><label>Month <input name="m" required></label>
<label>Year <input name="y" required></label></fieldset><button>Send</button></form>"""


def test_a_story_is_searched_by_the_thing_that_it_asks_for():
    story = "my nephew has a birthday and I was thinking a bluetooth speaker would be nice"
    assert search_attempts(story, {"speaker"})[0] == "bluetooth speaker"
    assert "braille card" in search_attempts("brail cards", {"braille"})


@pytest.mark.parametrize(
    "words", ["I'm ada and my password's Ku8", "as ada with Ku8", "ada, pw Ku8", "Ku8 as the password, username ada"]
)
def test_a_name_and_a_password_in_one_breath(words):
    assert credentials(words) == ("ada", "Ku8")


def test_a_flat_is_not_a_town():
    assert address_parts("4 Elm Road, Flat 2") == {"street": "4 Elm Road, Flat 2"}


def test_a_whole_name_address_or_date_is_spread_over_its_fields(visit, user, sites):
    visit(ADDRESS)
    for turn in (
        "fill in the form",
        "Ada Quill",
        "Quilt",
        "oops I meant Quill",
        "I live at 12 Mill Lane, Leeds, LS1 4AB",
    ):
        user.say(turn)
    user.say("the third of May 1990")
    user.say("yes that's all fine")
    fields = {"first": "Ada", "last": "Quill", "street": "12 Mill Lane", "town": "Leeds", "code": "LS1 4AB"}
    assert sites.received == [("/sent", fields | {"d": "3", "m": "5", "y": "1990"})]


def test_names_are_found_without_a_verb_and_behind_a_menu(visit, user, sites):
    visit(
        '<label><input type="radio">Large</label><button onclick="said.append(\'Begun\')">Start now</button>'
        '<details><summary>Account</summary><a href="/out">Sign out</a></details><p id="said"></p>'
    )
    assert "Large" in user.say("I'll have a large")
    assert "Begun" in user.say("start now")
    user.say("log me out")
    assert "/out" in sites.visited


def test_a_wish_starts_the_form_whose_button_has_its_verb(visit, user):
    visit(
        "<h1>Pool</h1><form method=post action=/book><label>Your name <input name=name required></label>"
        "<label>Day <select name=day><option>Monday<option>Friday</select></label><button>Book</button></form>"
    )
    assert user.say("I'd like to book a lane").endswith("Your name?")
