"""What is said of lists, menus, dialogs, notices and slow pages, drawn as component libraries draw them."""

import pytest

PROSE = "The call gives back a response, which holds the status, the headers and the body that the server sent. " * 3


def three(markup):
    return "".join(markup.replace("NN", name) for name in ("Alpha", "Beta", "Gamma"))


@pytest.mark.parametrize(
    "markup",
    [
        three(f'<section><h2>NN <a href="#NN">¶</a></h2><p>{PROSE} See <a href="/NN">the guide</a>.</p></section>'),
        three('<div><h2><button aria-expanded="true">NN parking</button></h2><p>It is free on Sundays.</p></div>'),
        three("<div><span>NN</span>" + "".join(f'<p><a href="/NN{n}">NN page</a></p>' for n in range(5)) + "</div>"),
        f"<p>{PROSE}</p><table><tr><th>Option<th>Meaning{three('<tr><td>NN<td>How long a call may take')}</table>",
    ],
)
def test_sections_accordions_menus_and_tables_in_prose_are_no_listing(visit, markup):
    heard = visit(f"<h1>Manual</h1>{markup}")
    assert "Result" not in heard and "¶" not in heard


def test_a_link_around_a_card_goes_by_its_heading(visit):
    cards = three('<a href="/NN"><p>New</p><h2>NN lamp</h2><p>$20</p></a>')
    assert "3 results. Result 1: NN lamp. $20. New.".replace("NN", "Alpha") in visit(f"<h1>Lamps</h1>{cards}")


def test_closing_a_menu_that_hid_the_page_tells_only_what_is_new(visit, user):
    visit(
        """<main id="m"><h1>Project</h1><p>Old words.</p>
        <button onclick="m.ariaHidden = true; menu.hidden = false">Actions</button></main><div role="menuitem" hidden
        id="menu" onclick="m.ariaHidden = null; hidden = true; m.append('Copied.')">Duplicate</div>"""
    )
    user.say("click actions")
    heard = user.say("click duplicate")
    assert "Copied" in heard and "Old words" not in heard


def test_a_dialog_in_a_shadow_tree_is_modal(visit):
    heard = visit(
        """<h1>Studio</h1><div><template shadowrootmode="open"><div role="dialog" aria-modal="true"
        style="position: fixed"><slot></slot></div></template>Founded in 1990.</div>"""
    )
    assert heard == "A dialog is open. Founded in 1990."


def test_a_sign_of_loading_is_waited_out(visit, user):
    visit(
        """<button onclick="told.innerText = 'Loading…'; setTimeout(() => told.innerText = 'It is $41.', 700)">
        Balance</button><p id="told"></p>"""
    )
    assert "$41" in user.say("click balance")


def test_a_notice_about_cookies_is_named_and_needs_no_yes(visit, user, sites):
    assert "cookies offers Reject all" in visit(
        """<main><h1>News</h1></main><div><p>We use cookies.</p>
        <button onclick="fetch('/consent', {method: 'POST'}); parentNode.remove()">Reject all</button></div>"""
    )
    assert "closed" in user.say("click reject all") and len(sites.received) == 1


def test_a_button_that_shows_only_on_a_hovered_row_is_read_back_and_pressed(visit, user):
    rows = three('<li>NN chore <button aria-label="Delete NN" onclick="parentNode.remove()"></button>')
    visit(f"<style>li button {{ display: none }} li:hover button {{ display: inline }}</style><ul>{rows}</ul>")
    assert "Delete Gamma" in user.say("list the buttons")
    user.say("click delete beta")
    assert "Gone: Beta chore" in user.say("yes")


def test_the_read_back_of_a_checkout_says_what_is_bought(visit, user):
    visit(
        """<form method="post"><label>Email <input value="a@b.org"></label><button>Pay now</button></form>
        <h2>Order summary</h2><p>Brass lamp $20</p><p>Total: $20</p>"""
    )
    assert "It is for: Brass lamp $20" in user.say("click pay now")


def test_a_long_page_that_changes_between_turns_is_seen_afresh(visit, user, tab):
    visit("<h1 id='h'>Old</h1><body onkeydown=\"h.innerText = 'New'\">" + "<p>Words.</p>" * 600)
    assert user.say("where am I").startswith("Old")
    tab.press("Shift")
    assert user.say("where am I").startswith("New")


def test_the_head_of_a_column_sorts_without_a_yes(visit, user):
    visit(
        """<select aria-label="Status"><option>All</select><table><tr><th>Name<th onclick="this.append(' rising')">Order
        <tr><td>Ada<td>7</table>"""
    )
    assert "rising" in user.say("click order") and not user.last.wants_yes
