"""The everyday work of an application: its rows, its menus and the order of its lists."""

import pytest

ROW = """<tr><td><a href="/{0}">{1}</a></td><td>{2}</td><td><button aria-label="Edit {1}" onclick="say('Editing {0}')">
</button><button aria-expanded="false" onclick="this.nextSibling.hidden = false">⋮</button><span hidden>
<button onclick="this.closest('tr').remove()">Move to trash</button></span></td></tr>"""
SAY = '<p id="told" role="status"></p><script>const say = (words) => { told.textContent = words; };</script>'
ISSUES = ((7, "Trash day", "Tom"), (8, "Wifi drops", "Ann"), (9, "Door code", "Ann"))


@pytest.fixture
def issues(visit, sites):
    sites.pages["/8"] = "<h1>The eighth</h1>"
    rows = "".join(ROW.format(*issue) for issue in ISSUES)
    visit(
        f"""<nav><a href="/mine">Your issues</a> <a href="/erase">Erase personal data</a></nav><h1>Issues</h1>{SAY}
        <table><tr><th>Title</th><th>Owner</th><th>Actions</th></tr>{rows}</table>"""
    )


def test_a_row_is_opened_and_not_a_link_with_one_of_its_words(user, issues):
    assert "The eighth" in user.say("open the wifi issue")


def test_a_row_is_deleted_through_its_menu_whatever_its_title_says(user, issues, tab):
    assert "I will press Move to trash" in user.say("delete trash day")
    user.say("yes")
    assert "Trash day" not in tab.markup()
    assert "Door code" in tab.markup()


def test_nothing_is_deleted_for_a_name_that_no_row_has(user, issues):
    user.say("delete the printer issue")
    assert not user.last.wants_yes


def test_every_row_with_the_words_is_dealt_with(user, issues):
    said = user.say("edit all the issues from Ann")
    assert [number for number, *_ in ISSUES if f"Editing {number}" in said] == [8, 9]


def test_a_list_is_sorted_by_what_the_options_mean(user, visit):
    visit(
        f"""<select aria-label="Shop order" onchange="say(this.value)"><option>Featured</option>
        <option value="down">Price: high to low</option><option value="up">Price: low to high</option></select>{SAY}"""
    )
    assert "Sorted: Price: low to high" in user.say("sort by cheapest first")


def test_logging_out_opens_the_account_menu(user, visit, sites):
    sites.pages["/out"] = "<h1>Goodbye</h1>"
    visit(
        """<header><button onclick="this.outerHTML = '<a href=/out>Sign out</a>'">Ada</button></header><h1>Files</h1>"""
    )
    assert "Goodbye" in user.say("log out")


def test_an_entry_is_added_and_marked_as_done(user, visit):
    visit(
        """<input placeholder="What next?" onkeydown="if (event.key == 'Enter') {
        jobs.insertAdjacentHTML('beforeend', `<li><input type=checkbox><label>${value}</label></li>`); value = ''; }">
        <ul id="jobs"><li><input type="checkbox"><label>milk</label></li></ul>"""
    )
    user.say("add walk the dog to my list")
    user.say("yes")
    assert "walk the dog: checked" in user.say("mark walk the dog as done")


def test_pages_that_have_only_numbers_are_turned(user, visit, sites):
    sites.pages["/3"] = "<h1>The third</h1>"
    visit('<h1>News</h1><nav><a href="/1">1</a> <b>2</b> <a href="/3">3</a></nav>')
    assert "The third" in user.say("next page")


def test_a_link_is_followed_by_its_meaning_but_an_opposite_is_only_offered(user, visit, sites):
    sites.pages["/refunds"] = "<h1>Money back</h1>"
    visit('<a href="/men">Men</a> <a href="/jobs">Careers</a> <a href="/refunds">Refunds</a>')
    assert "Do you mean Men" in user.say("click women")
    assert "Money back" in user.say("click the link for getting my money back")


def test_a_card_is_known_by_its_own_button(user, visit):
    card = """<div><p>{0}</p><button onclick="say('Editing {0}')">Edit</button></div>"""
    columns = (("Today", "Van", "Books"), ("Later", "Bank", "Paint"))
    visit(
        "".join(f"<section><h2>{head}</h2>{''.join(map(card.format, cards))}</section>" for head, *cards in columns)
        + SAY
    )
    assert "Editing Paint" in user.say("edit the paint card")
