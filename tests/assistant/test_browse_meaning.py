"""Questions that share no word with their answers, and parts of a page that are not marked as sections."""

import pytest

JUG = """<nav><a href=/ingredients>Baking ingredients</a> <a href=/care>Care</a></nav>
    <main><h1>Harbour jug</h1><p>$48</p><p>Painted by Odile Marsh in her studio.</p>
    <p>It is fine in the dishwasher.</p><p>We post parcels to every country in Europe.</p>
    <p>Ingredients: stoneware clay and a tin glaze</p>
    <div>Care</div><p>Let it cool before you rinse it out.</p><p>Keep it away from frost.</p>
    <h2>Item details</h2><p>The spout is pulled by hand, so that it never drips.</p>
    <h2>Reviews</h2><p>5 stars 12 of 14 reviews 4 stars 2 of 14 reviews</p><p>Verified buyer</p>
    <p>The handle suits a large hand and the colour is lovely.</p><p>Verified buyer</p></main>
    <footer><p>Harbour Pottery Limited</p><p>Tel. 0117 496 0123</p></footer>"""


@pytest.mark.parametrize(
    ("question", "answer"),
    [("who is the artist", "Odile Marsh"), ("what's the phone number", "0117"), ("who founded it", "not seem to say")],
)
def test_an_answer_in_other_words(visit, user, question, answer):
    visit(JUG)
    assert answer in user.say(question)


def test_an_opening_is_quoted_with_its_list(visit, user):
    visit("<h1>Camp</h1><p>The site is by a lake.</p><p>Campers should pack these:</p><ul><li>Boots<li>A torch</ul>")
    assert "Boots. A torch" in user.say("what should campers pack")


def test_a_part_is_read_without_a_heading_of_that_name(visit, user):
    visit(JUG)
    assert (
        user.say("read the ingredients") == "Full text. Ingredients: stoneware clay and a tin glaze. That is the end."
    )
    assert user.say("read the care section").endswith("rinse it out. Keep it away from frost. That is the end.")
    assert user.say("read the description").startswith("Full text. Item details. The spout")
    assert "Limited" not in user.say("read the reviews")
    assert user.say("summarize the reviews") == "Summary: The handle suits a large hand and the colour is lovely."


def test_a_post_is_read_where_it_is(visit, user):
    post = "<div class=post><a href=/users/{0}>{0}</a><p>{1}</p><p>{1}</p></div>"
    words = (
        "We took the {} train to the coast, and it was well worth the fare, though the buffet car had closed by then."
    )
    visit("<h1>Trains</h1>" + "".join(post.format(name, words.format(name)) for name in ("early", "noon", "night")))
    said = user.say("read the second post")
    assert "noon train" in said and "night train" not in said
    assert "night train" in user.say("read the replies")
