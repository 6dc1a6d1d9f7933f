"""Negation and near-negation: "no refunds", "failed to stop", "without asking", "hardly ever", "few survived"."""

from earskim.english.basics.lexicon import ARTICLES, PLAIN_AUXILIARIES, POSSESSIVES, nouns, verbs, words
from earskim.english.guards.scope import bind_whole, keep_claim_whole, keep_whole
from earskim.language.network import ROOT
from earskim.language.ties import Rule, Ties

NEGATIONS = words(
    "not n't no never nor neither none nobody nothing nowhere noone cannot nt"
    " dont doesnt didnt isnt arent wasnt werent cant couldnt wont wouldnt shouldnt mustnt hasnt havent hadnt aint"
    " hardly scarcely barely rarely seldom few little zero ❌ ❎ 🚫 ⛔ ✗ ✘ ✖ ≠"
)
_NEGATIVE_WORDS = (
    verbs(
        "fail refuse decline neglect omit deny avoid prevent prohibit forbid ban bar stop cease quit lack reject oppose"
        " refrain abstain discourage dissuade exclude exempt refute disprove dispute doubt forget cancel abolish"
        " outlaw discontinue acquit",
        "forbade forbidden forgot forgotten",
    )
    | nouns("failure refusal inability absence denial prohibition reluctance shortage")
    | words("unable unwilling unlikely impossible incapable reluctant illegal unlawful unsafe unsuitable ineligible")
    | words("devoid untrue unnecessary dangerous")
    # Leave to do a thing is as narrow as a ban on it.
    | words("permitted allowed suitable safe valid eligible")
)
_SHORT_OF = words(
    "almost nearly virtually practically partly partially half mostly largely mainly slightly somewhat marginally"
    " vanishingly narrowly less least too enough"
    " insufficiently poorly badly scantly minimally nominally superficially vainly"
    " unsuccessfully incorrectly improperly wrongly falsely mistakenly erroneously accidentally unintentionally"
    " inadvertently unknowingly illegally unlawfully indirectly negatively adversely inversely"
    " infrequently occasionally sometimes often usually generally typically normally frequently commonly"
    " formerly previously originally initially once temporarily briefly provisionally non anti ex"
)
_NOT_REALLY = words(
    "former ex late fake false bogus counterfeit forged mock imitation artificial synthetic virtual fictional"
    " fictitious imaginary mythical pseudo quasi failed unsuccessful abortive attempted aborted"
    " near partial negative negligible minimal insufficient inadequate scant poor low reduced limited wrong incorrect"
    " unfounded baseless erroneous mistaken prime deputy vice assistant acting interim honorary future"
    " slim slight remote faint losing anonymous"
    " following hoax spoof scam alternate toy pretend discredited retracted debunked disputed withdrawn outdated"
)


def _guard_by_position(ties: Ties, i: int) -> None:
    """Whatever the tree says, nothing near a negation is heard without it, nor it without what it denies."""
    following = ties.after(i)
    if len(following) < 2 and ties.word(following.stop) == ",":  # "did not, however, resign"
        following = ties.after(i, 12, commas=False)
    stop = next((j for j in following if ties.words[j] == "but"), following.stop)
    ties.guard(range(ties.before(i, 1 if following else 6).start, stop), i)
    denied = (j for j in following if ties.words[j] not in ARTICLES and ties.words[j] not in PLAIN_AUXILIARIES)
    first = next(denied, None)
    if first is not None:
        ties.bring(i, [first, *ties.object_after(first)[-1:]] if ties.tags[first] == "ADP" else [first])


def _negation(ties: Ties, i: int) -> None:
    word, previous = ties.words[i], ties.word(i - 1)
    if word in ("few", "little") and (previous in ARTICLES or previous in POSSESSIVES or ties.forms[i] == "Little"):
        ties.tie(i, i - 1 if previous == "a" else i)  # "a few" is the opposite of "few"
        ties.bind(i)
        return
    _guard_by_position(ties, i)
    ties.bind(i)
    if word == "not" and ties.word(i + 1) in ("only", "just", "merely"):
        ties.tie(i, i + 1)
        _tie_to_its_but(ties, i)
    elif ties.word(i + 1) == "-" or (word == "little" and ties.heads[i] > i and ties.fine_tags[ties.heads[i]] == "NNS"):
        return
    else:
        keep_claim_whole(ties, i)
        _correct_what_came_before(ties, i)


def _tie_to_its_but(ties: Ties, i: int) -> None:
    ties.bring(i, [j for j in ties.after(i, commas=False) if ties.words[j] == "but"][:1])


def _correct_what_came_before(ties: Ties, i: int) -> None:
    """In "safe, but not for children" and "they said it would rain, but it did not", the end takes back the start."""
    phrase = ties.before(i, 4)
    turn = next((j for j in phrase if ties.words[j] in ("but", "though", "although", "yet", "albeit")), None)
    if turn is not None and any(ties.tags[j] in ("NOUN", "PROPN") for j in range(turn, i)):
        return  # a claim about something else
    if turn is None and ties.word(i - 1) in (",", "(", "—", "–") and ties.words[i] in ("not", "never"):
        turn = i
    if turn is not None:
        ties.guard(ties.before(turn, commas=False), i)


def _yet_to(ties: Ties, i: int) -> None:
    if ties.word(i + 1) == "to":
        _guard_by_position(ties, i)


def _next_to_nothing(ties: Ties, i: int) -> None:
    """As in "next to no" and "close to zero", or "all but" and "anything but" before a word."""
    if ties.word(i + 1) == "but" or (ties.word(i + 1) == "to" and ties.word(i + 2) in NEGATIONS):
        ties.tie_all(j for j in range(i, i + 3) if j in ties.sentence)


def _without(ties: Ties, i: int) -> None:
    _guard_by_position(ties, i)
    if ties.heads[i] != ROOT:
        ties.bind(i)
        bind_whole(ties, ties.heads[i])


def _negative_word(ties: Ties, i: int) -> None:
    has_preposition = ties.word(i + 1) in ("to", "of", "from", "for")
    if has_preposition or ties.word(i + 1) == "that" or ties.word(i + 1).endswith("ing"):
        ties.guard(ties.after(i, 6), i)
        ties.bring(i, ties.object_after(i + 1)[-1:] if has_preposition else [i + 1])
    if ties.relations[i] == "amod" or (ties.relations[i] == "conj" and ties.tags[i] == "VERB"):  # "asked, and declined"
        ties.bind(i)
    for child in ties.children[i]:
        relation = ties.relations[child]
        follows = child > i and relation != "conj" and not ties.is_set_off(child)
        if ties.tags[i] == "NOUN":
            follows = follows and ties.preposition(child) in ("to", "of", "on")
        if follows or relation in ("obj", "xcomp", "ccomp", "nsubj:pass", "csubj"):
            bind_whole(ties, child)


def _short_of(ties: Ties, i: int) -> None:
    if ties.words[i] == "once" and ties.word(i + 1) in ("again", "more"):
        ties.tie(i, i + 1)
        return
    ties.guard(ties.after(i, 2), i)
    ties.bind(i)
    if ties.words[i] == "too" and ties.heads[i] > i:
        keep_whole(ties, ties.heads[i], subject=False)


def _not_really(ties: Ties, i: int) -> None:
    if ties.relations[i] in ("amod", "compound", "nmod:desc") or ties.tags[i] == "ADJ":
        ties.guard(ties.object_after(i)[:3], i)
    if ties.heads[i] > i:
        ties.bind(i)


def _so_called(ties: Ties, i: int) -> None:
    """As in "so-called", "self-styled" and "would-be", which are three tokens each."""
    if ties.word(i - 1) == "-" and ties.word(i - 2) in ("so", "self", "would"):
        ties.guard(ties.object_after(i)[:3], i)


def _free_of(ties: Ties, i: int) -> None:
    """The modifiers "gluten free", "free of charge" and "far from safe" deny what they name."""
    if ties.word(i + 1) == "from" or (ties.word(i + 1) == "of" and ties.words[i] != "way"):
        ties.guard(ties.object_after(i + 1), i)
        ties.bring(i, ties.object_after(i + 1)[-1:])
    if ties.words[i] == "way" and ties.word(i - 1) in ("long", "some"):
        ties.tie(i - 1, i)
    if ties.words[i] == "free" and ties.word(i - 1) and ties.heads[i] != ROOT:
        ties.bind(i)


def _negative_prefix(ties: Ties, i: int) -> None:
    """An "unconfirmed" report or a "harmless" dose is not just a report or a dose."""
    word = ties.words[i]
    if word.endswith(("less", "lessly")) or (word.startswith(("un", "non")) and not word.startswith(("uni", "under"))):
        ties.bind(i)


RULES = (
    Rule("word", NEGATIONS, _negation),
    Rule("word", ["yet"], _yet_to),
    Rule("word", words("next close all anything nothing"), _next_to_nothing),
    Rule("word", ["without", "sans"], _without),
    Rule("word", _NEGATIVE_WORDS, _negative_word),
    Rule("word", _SHORT_OF, _short_of),
    Rule("word", _NOT_REALLY, _not_really),
    Rule("word", words("called styled proclaimed described appointed be"), _so_called),
    Rule("word", ["free", "far", "short", "way"], _free_of),
    Rule("relation", ["amod"], _negative_prefix),
)
