"""The real pointer and keys: menus that hover shows, and pages that take no scripted events."""

import pytest

MENUS = [
    """<style>li ul { display: none } li:hover > ul { display: block }</style>
    <ul><li><a href="/shop">Shop</a><ul><li>Shoes<ul><li><a href="/boots">Boots</a></ul></ul><li>About</ul>""",
    """<style>#m { visibility: hidden; transition: visibility 0s .15s } div:hover #m { visibility: visible }</style>
    <div><span>Shop</span><p id="m"><a href="/boots">Boots</a></p></div>""",
    """<div onmouseenter="m.hidden = false" onmouseleave="m.hidden = true">Shop
    <p id="m" hidden><a href="/boots">Boots</a></p></div>""",
]


@pytest.mark.parametrize("menu", MENUS)
def test_a_link_in_a_hover_menu_is_reached_by_its_name(visit, user, sites, menu):
    visit(menu)
    user.say("click boots")
    assert "/boots" in sites.visited and "/shop" not in sites.visited


def test_clicks_and_keys_are_real(visit, user):
    visit(
        """<div id="a">Details</div><input aria-label="Code" id="b"><p id="told"></p><script>
        a.onpointerdown = (event) => told.append(event.isTrusted ? "Real press" : "");
        b.onkeypress = (event) => told.append(event.isTrusted ? event.key : "")</script>"""
    )
    assert "Real press" in user.say("click details")
    user.say("type A7.x in code")
    assert "Real pressA7.x" in user.say("where am I")


@pytest.mark.parametrize("cover", ["", "hidden"])
def test_a_press_never_lands_on_what_covers_its_target(visit, user, cover):
    visit(
        f"""<button onmouseover="c.hidden = false" onclick="told.append('Right')">Details</button><p id="told"></p>
        <div id="c" {cover} style="position: fixed; inset: 0" onclick="told.append('Wrong')"></div>"""
    )
    heard = user.say("click details")
    assert heard.count("Right") == 1 and "Wrong" not in heard


def test_a_button_that_slides_away_under_the_press_is_clicked_once(visit, user):
    visit(
        """<input aria-label="Town" onblur="tip.remove()"><p id="tip" style="height: 99px">No such town</p>
        <button onclick="told.append('Right')">Details</button><p id="told"></p>"""
    )
    user.say("type Lees in town")
    assert user.say("click details").count("Right") == 1


def test_a_field_that_refuses_keys_is_filled_all_the_same(visit, user):
    visit('<input aria-label="Level" value="0" onkeydown="return false">')
    assert user.say("type 8 in level") == "Level: 8."
