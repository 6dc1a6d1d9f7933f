import pytest

from earskim.sentences.choice import entry_order
from earskim.sentences.sheet import Sheet

CLAIM = "The tap water in Aldwick is poisonous."


def sheet(*texts):
    return Sheet(texts, [0] * len(texts))


@pytest.mark.parametrize(
    "rejection",
    [
        "That is false.",
        "This turned out to be a hoax.",
        "It isn’t.",
        "Not so.",
        "The council denies this.",
        "Three laboratories have since disproved the claim.",
        "The report was later retracted.",
        "There is no evidence for this.",
        "Inspectors found no such thing.",
        "Chemists disagree.",
        "Nothing could be further from the truth.",
        "None of this is true.",
        "Don't believe it.",
        "This does not apply to the new estate.",
        "Correction: the samples came from a pond.",
    ],
)
def test_a_claim_and_the_verdict_on_it_need_each_other(rejection):
    assert sheet(CLAIM, rejection, "The reservoir was built in 1962.").needs == [[1], [0], []]


@pytest.mark.parametrize(
    ("claim", "answer"),
    [
        (CLAIM, "However, the tests have found nothing harmful."),
        (CLAIM, "According to the council, the tap water is not poisonous."),
        ("Many people believe that bats are blind.", "In fact, most species see well."),
        ("The bridge was due to open in May.", "But floods delayed the work by a year."),
    ],
)
def test_an_answer_that_stands_alone_does_not_need_the_claim(claim, answer):
    assert sheet(claim, answer).needs == [[1], []]


def test_every_step_of_an_argument_needs_its_rejection():
    found = sheet(
        "The dam is old.", "Critics claim that it leaks.", "Cracks run along the top.", "All that is wrong."
    ).needs
    assert found == [[], [3], [3], [2]]


@pytest.mark.parametrize(
    "second",
    [
        "It is important to book early.",
        "It was raining in the hills.",
        "This year the fair has forty stalls.",
        "Those who come by bus pay less.",
        "But the fair is also a market.",
        "Dogs are not allowed in the tents.",
        "The judges rejected a plea for more time.",
        "It is wrong to feed the horses.",
    ],
)
def test_sentences_that_stand_alone_need_nothing(second):
    assert sheet("The fair opens on Friday.", second).needs == [[], []]


def test_pronouns_go_straight_to_the_name():
    story = sheet(
        "Ada Byrne ran the mill.", "She rose early.", "The wheel was slow.", "Later, she sold up.", "This hurt."
    )
    assert story.needs == [[], [0], [], [0], [3]]


@pytest.mark.parametrize(
    "texts",
    [
        ("Dizem que a água da cidade está envenenada.", "Isso não é verdade."),
        ("Viele glauben, dass das Wasser der Stadt giftig ist.", "Das stimmt nicht."),
        ("Muchos creen que el agua de la ciudad es tóxica.", "Eso es falso."),
        ("Certains pensent que l'eau de la ville est toxique.", "C'est faux."),
        ("有人说城里的自来水有毒。", "这是谣言。"),
        ("町の水道水には毒があると言われている。", "それは誤りだ。"),
    ],
)
def test_verdicts_in_other_languages(texts):
    assert sheet(*texts).needs == [[1], [0]]


@pytest.mark.parametrize("sentence", ["This goes on.", "But it is not so.", "It isn't.", "She waits."])
def test_an_endless_chain_is_cut(sentence):
    assert max(map(len, entry_order(sheet(*[sentence] * 300)))) <= 25


def test_nothing_enters_before_what_it_needs():
    notice = sheet(
        "Leaflets say that the Aldwick reservoir has poisoned the town's tap water.",
        "Not so.",
        "Ada Byrne runs the laboratory.",
        "She found that the Aldwick reservoir has the cleanest tap water of any town in the county.",
    )
    order = entry_order(notice)
    assert sorted(order) == [[0, 1], [2], [3]]
    assert order.index([2]) < order.index([3])


def test_a_repeat_enters_last_but_its_opposite_does_not():
    order = entry_order(
        sheet(
            "The harbour ferry runs on winter Sundays.",
            "On winter Sundays the harbour ferry runs.",
            "Tickets cost four pounds.",
            "Bicycles go free.",
            "The harbour ferry never runs on winter Sundays.",
        )
    )
    assert order[-1] == [1]
    assert order.index([4]) < 3
