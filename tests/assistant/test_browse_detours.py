"""Errands whose page is one step away: behind a sign-in, a form that asks which one, or a filter."""

import pytest

from tests.assistant.sites import box, choice, form

JOBS = "<ul>{}</ul>".format(
    "".join(
        f'<li><h2><a href="/{pay}">{title}</a></h2><p>£{pay},000 a year</p>'
        for title, pay in (("Porter", 22), ("Surgeon", 90), ("Nurse", 34))
    )
)


def _goes_to(path):
    return f"<script>document.forms[0].onsubmit = () => (location = '{path}', false)</script>"


def test_applying_goes_on_after_a_sign_in(visit, user, sites):
    fields = box("Email", "email", "email"), box("Password", "secret", "password")
    menu = '<nav><a href="/mine">My applications</a></nav>'
    sites.pages["/gate"] = f"{menu}<h1>Sign in</h1>{form('/x', 'Sign in', *fields)}{_goes_to('/apply')}"
    sites.pages["/apply"] = f"<h1>Apply for Porter</h1>{form('/sent', 'Submit application', box('Full name', 'name'))}"
    visit(f'{menu}<h1>Porter</h1><a href="/gate">Apply now</a>')
    assert "sign in first" in user.say("I want to apply")
    user.say("ada at example dot org")
    user.say("tulip42")
    assert "Apply for Porter. Full name?" in user.say("yes")
    assert "/mine" not in sites.visited


def test_a_reservation_is_cancelled_by_way_of_the_page_that_manages_it(visit, user, sites):
    sites.pages["/manage"] = form("/booking", "Find booking", box("Reference", "ref"), method="get")
    sites.pages["/booking"] = f"<h1>Booking K7</h1>{form('/cancel', 'Cancel booking')}"
    visit('<nav><a href="/manage">Manage booking</a></nav><h1>Welcome</h1>')
    assert "Reference?" in user.say("I'd like to cancel my reservation")
    assert "I will press Cancel booking" in user.say("K7")
    assert not sites.received


@pytest.mark.parametrize(("limit", "count"), [("60 thousand", 1), ("thirty grand", 2), ("a hundred quid", 3)])
def test_a_limit_is_said_in_any_way(visit, user, limit, count):
    visit(f"<h1>Jobs</h1>{JOBS}")
    assert user.say(f"anything paying over {limit}").startswith(f"{count} result")


def test_a_filter_in_a_list_is_also_applied(visit, user, sites):
    kinds = choice("Job type", "kind", "", "Full-time", "Part-time")
    visit(f"<h1>Jobs</h1>{form('/filtered', 'Update results', kinds, method='get')}{JOBS}")
    user.say("just part time")
    assert "/filtered" in sites.visited


def test_a_place_with_no_suggestion_is_tried_without_its_last_word(visit, user):
    visit("""<form><label>From <input id="town" role="combobox" required oninput="lone.hidden = value != 'Washington'">
    </label><p id="lone" role="option" hidden onclick="town.value = textContent; hidden = true">Washington Union</p>
    <label>Depart <input type="date" required></label><button>Search</button></form>""")
    user.say("fill in the form")
    assert "Did you mean Washington Union?" in user.say("Washington DC")
    assert "From: Washington Union" in user.say("yes")


def test_a_search_that_finds_nothing_does_not_cost_the_product(visit, user, sites):
    sites.pages["/none"] = "<h1>Search</h1><p>No products found.</p>"
    visit(f"""<header>{form("/none", "Search", box("Search", "q", "search", ""), method="get")}</header><h1>Emma</h1>
    <p>$7</p><button onclick="told.textContent = 'Added'">Add to cart</button><p id="told" role="status"></p>""")
    user.say("search for hundred")
    assert "Added Emma" in user.say("add it to my cart")


def test_the_last_word_after_a_forms_values_may_be_its_button(visit, user, sites):
    visit(form("/found", "Search", box("Genre", "genre"), box("Year", "year"), method="get"))
    user.say("genre western year 2016 search")
    assert "/found" in sites.visited


@pytest.mark.parametrize("turns", [["add the hardback to my cart"], ["add it to my cart", "the dearer one"]])
def test_an_option_stands_for_the_product(visit, user, turns):
    visit(f"""<h1>Emma</h1><p>$7</p>{choice("Format", "f", "", "Paperback - $7", "Hardcover - $17")}
    <button onclick="told.textContent = 'Added'">Add to cart</button><p id="told" role="status"></p>""")
    assert "Added Emma, Hardcover" in [*map(user.say, turns)][-1]
