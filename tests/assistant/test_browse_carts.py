"""Carts in shops of unlike markup. Each page keeps its cart in a line of its own, which the tests read."""

import re

import pytest

KEEP = """<p id="kept"></p><script>const cart = {};
function bump(name, by) {
  cart[name] = Math.max(0, (cart[name] ?? 0) + by);
  for (const cell of document.querySelectorAll("[data-of]")) cell.textContent = cart[cell.dataset.of] ?? 0;
  kept.dataset.cart = Object.entries(cart).filter(([, count]) => count).map((line) => line.join("=")).join(";");
}</script>"""
DISH = """<div class="dish"><b>{0}</b><div>$4.00</div><div><button onclick="bump('{0}', -1)">-</button>
<span data-of="{0}">0</span><button onclick="bump('{0}', 1)">+</button></div></div>"""
DISHES = ("Hot and sour soup", "Boiled rice", "Chicken noodles", "Beef noodles")
TILE = """<li><h3>{0}</h3><p>$2.00</p>
<button aria-label="Add {0} to trolley" onclick="bump('{0}', 1); told.append('.')">Add</button></li>"""
SHIRT = """<h1>Linen shirt</h1><p>$40</p><fieldset><legend>Size</legend>
<label><input type="radio" name="size" value="S" checked>S</label>
<label><input type="radio" name="size" value="M">M</label>
<label><input type="radio" name="size" value="L" disabled>L</label></fieldset>
<button onclick="bump(document.querySelector(':checked').value, 1)">Add to bag</button>"""


@pytest.fixture
def cart(tab):
    def read():
        kept = re.search(r'data-cart="([^"]*)"', tab.markup())
        return kept[1] if kept else ""

    return read


def shelf(*names):
    return f'<h1>Shop</h1><p id="told"></p><ul>{"".join(map(TILE.format, names))}</ul>{KEEP}'


def test_a_menu_of_plus_and_minus_signs_is_ordered_from(user, visit, cart):
    visit(f"<h1>Menu</h1>{''.join(map(DISH.format, DISHES))}{KEEP}")
    user.say("order hot and sour soup and three boiled rice")
    assert "Which one?" in user.say("add noodles")
    user.say("beef")
    assert "already" in user.say("add the beef noodles")
    user.say("add three boiled rice")
    user.say("remove one boiled rice")
    assert cart() == "Hot and sour soup=1;Boiled rice=2;Beef noodles=1"
    user.say("remove the soup")
    assert "soup" in cart()
    user.say("yes")
    assert cart() == "Boiled rice=2;Beef noodles=1"


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        ("add both", "Orange juice=1;Apple juice=1"),
        ("add the other one", "Apple juice=1"),
        ("add the apple juice and the orange juice to my trolley", "Apple juice=1;Orange juice=1"),
    ],
)
def test_two_results_are_told_apart(user, visit, cart, words, kept):
    visit(shelf("Orange juice", "Apple juice"))
    user.say(words)
    assert cart() == kept


@pytest.mark.parametrize("words", ["add the staples", "add a green stapler", "add vitamin D"])
def test_a_product_that_is_only_like_the_one_asked_for_needs_a_yes(user, visit, cart, words):
    visit(shelf("Stapler", "Vitamin C"))
    assert "does not say" in user.say(words)
    user.say("no")
    assert cart() == ""


def test_a_size_that_the_page_chose_is_asked_for(user, visit, cart):
    visit(SHIRT + KEEP)
    assert user.say("add it to my bag") == "Size? S or M."
    assert "not available" in user.say("large")
    assert cart() == ""
    assert "Added Linen shirt, M" in user.say("add it in medium")
    assert cart() == "M=1"


def test_the_checkout_asks_which_delivery(user, visit, sites):
    way = '<li><h3>{0}</h3><p>$3</p><a href="/{0}">Select option</a></li>'
    sites.pages["/ways"] = f"<h1>Delivery</h1><ul>{way.format('Post')}{way.format('Courier')}</ul>"
    sites.pages["/Courier"] = "<h1>Review</h1><p>By courier</p><button>Place order</button>"
    visit('<h1>Basket</h1><a href="/ways">Checkout</a>')
    assert "Which one?" in user.say("check out")
    assert "By courier" in user.say("courier")
    assert user.last.wants_yes


def test_a_row_is_not_opened_by_the_button_that_removes_it(user, visit):
    line = '<li><b>{0}</b><p>$3</p><button onclick="this.parentNode.remove()">Remove</button></li>'
    visit(f"<h1>Basket</h1><ul>{line.format('Kettle')}{line.format('Toaster')}</ul>")
    user.say("open the second one")
    assert not user.last.wants_yes
