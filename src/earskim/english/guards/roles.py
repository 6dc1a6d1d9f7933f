"""Who did what to whom, and which way: subjects, passives, prepositions and comparisons."""

from earskim.english.basics.lexicon import ARTICLES, BE, FINITE, MONTHS, NUMBER_WORDS, SUBJECTS, WEEKDAYS, words
from earskim.language.network import ROOT
from earskim.language.ties import NOMINALS, Rule, Ties

_DIRECTIONS = words(
    "by from to into onto toward towards against versus vs vs. than before after since despite behind between"
    " under over above below outside inside near via per unlike like instead rather because"
)
_WAYS = words(
    "on up down off out back away left right clockwise anticlockwise counterclockwise forward forwards backward"
    " backwards upward upwards downward downwards inward inwards outward outwards north south east west together"
)
_COMPARATIVES = words("more less fewer rather other better worse")


def _preposition(ties: Ties, i: int) -> None:
    """Prepositions carry roles. Only the one in "opened in 1990" may go, as a listener supplies it without fail."""
    head = ties.heads[i]
    if head > i and ties.words[i] in ("in", "on") and i > 0 and ties.tags[i - 1] == "VERB":
        noun = ties.words[head]
        if noun in MONTHS or noun in WEEKDAYS or (len(noun) == 4 and noun.isdigit()):
            return
    ties.bind(i)


def _bring_object(ties: Ties, i: int) -> None:
    """What is "outside peak hours" is not outside hours, nor is "than the premium model" than any model."""
    ties.bring_phrase(i, ties.object_after(i))


def _direction(ties: Ties, i: int) -> None:
    ties.guard(ties.object_after(i), i)


def _bearing(ties: Ties, i: int) -> None:
    """As in "away from heat", "north of Leeds" and "ahead of time"."""
    if ties.word(i + 1) in ("from", "of") and (place := ties.object_after(i + 1)):
        ties.guard(place, i)
        ties.bring(i, [i + 1, place[-1]])
        if ties.words[i] in ("away", "out", "clear"):
            ties.guard(ties.before(i, 1), i)
        if ties.word(i - 2)[:1].isdigit() or ties.word(i - 2) in NUMBER_WORDS:
            ties.tie(i - 1, i)


def _which_way(ties: Ties, i: int) -> None:
    """Straight after a verb or its object, "down" or "anticlockwise" is half of what the verb says."""
    head = ties.heads[i]
    if ties.words[i] == "on" and ties.word(i + 1) not in ("with", "to", "about"):
        return
    if ties.relations[i] != "case" and i - 4 <= head < i and ties.tags[head] == "VERB":
        ties.bind(i)
    if ties.word(i - 1) and ties.tags[i - 1] == "VERB" and (ties.tags[i] != "ADP" or ties.words[i] == "on"):
        ties.guard(ties.before(i, 1), i)


def _against(ties: Ties, i: int) -> None:
    """A "complaint against the head" or a "vote against" has a side, and is not heard without it."""
    ties.guard(ties.before(i, 1), i)


def _from_to(ties: Ties, i: int) -> None:
    """A change "from 5 to 10" is not told by its start alone."""
    partners = ("to", "onto", "into") if ties.words[i] == "from" else ("and",)
    start = ties.object_after(i)
    for j in ties.after(i, 9):
        if ties.words[j] in partners and start:
            if (end := ties.object_after(j)) and (ties.words[j] == "and" or ties.tags[j] == "ADP"):
                ties.bring(i, [j, end[-1]])
                ties.bring(j, [i] if ties.words[i] == "from" and ties.word(i - 1) == "," else [])
            return


def _marker(ties: Ties, i: int) -> None:
    """Of the words that open a clause, only a "that" straight after a verb says nothing."""
    if ties.words[i] != "that" or i == 0 or ties.tags[i - 1] != "VERB":
        ties.bind(i)


def _joint_subject(ties: Ties, i: int) -> None:
    """In "a guard and a cook were killed", the verb counts them both."""
    if (verb := ties.heads[i]) != ROOT and ties.fine_tags[i] in ("NN", "NNP"):
        finite = ties.child(verb, "aux", "aux:pass", "cop")
        finite = verb if finite is None else finite
        if ties.fine_tags[finite] == "VBP" or ties.words[finite] == "were":
            ties.bring(i, [child for child in ties.children[i] if ties.relations[child] == "conj"])


def _passive_by_position(ties: Ties, i: int) -> None:
    """Without "were", "police were attacked" turns round."""
    verb = i + 1 + ties.word(i + 1).endswith("ly")
    if ties.word(verb).endswith("ed"):
        ties.guard(range(verb, verb + 1), i)


def _auxiliary(ties: Ties, i: int) -> None:
    """An auxiliary may go only where the verb alone tells the same, as in "has closed"."""
    if (verb := ties.heads[i]) == ROOT:
        return
    subject = ties.child(verb, "expl", *SUBJECTS)
    asks = subject is not None and i < subject
    is_in_chain = sum(ties.relations[child] in ("aux", "aux:pass", "cop") for child in ties.children[verb]) > 1
    # Without "has", "the dog has bitten" sounds like a passive.
    is_like_past = ties.words[i] in ("has", "have", "had") and ties.words[verb].endswith("ed")
    if asks or is_in_chain or not is_like_past or ties.word(i + 1) in ("not", "n't"):
        ties.bind(i)


def _finite_verb(ties: Ties, i: int) -> None:
    """A verb with a tense has a subject. If the tree has missed it, the nearest noun before is the best guess."""
    predicate = ties.heads[i] if ties.relations[i] in ("aux", "aux:pass", "cop") else i
    if predicate == ROOT or ties.relations[predicate] == "conj" or ties.child(predicate, "expl", *SUBJECTS) is not None:
        return
    nouns = [j for j in ties.before(i, 12) if ties.tags[j] in NOMINALS and ties.child(j, "case") is None]
    ties.bring(i, nouns[-1:] or ties.before(i, 1))


def _hangs_on_neighbour(ties: Ties, i: int) -> None:
    """A clause or an "and" may belong to the noun just before it, and without that noun would seem to be another's."""
    before = ties.phrase_start(i) - 1
    if (
        i > ties.heads[i]
        and before in ties.sentence
        and ties.tags[before] in NOMINALS
        and ties.tags[ties.heads[i]] != "VERB"
    ):
        ties.bring(i, [before])


def _than(ties: Ties, i: int) -> None:
    """A comparison and its standard come together."""
    for j in reversed(ties.before(i, 12)):
        if ties.words[j] in _COMPARATIVES or ties.fine_tags[j] in ("JJR", "RBR") or ties.words[j].endswith("er"):
            ties.tie(j, i)
            break
    _bring_object(ties, i)


def _changed_manner(ties: Ties, i: int) -> None:
    """Rents that "rose more slowly" are not being said to rise."""
    if ties.word(i - 1) in ("more", "less") and ties.words[i].endswith("ly"):
        ties.bind(i)


def _unlike(ties: Ties, i: int) -> None:
    """The "unlike its cousin" before a claim warns that it does not hold for both."""
    if i == ties.sentence.start:
        ties.guard(ties.clause(i), i)


def _multiple(ties: Ties, i: int) -> None:
    """As in "twice the dose" and "ten times the legal limit"."""
    if ties.words[i] != "times" or ties.word(i - 1) in NUMBER_WORDS or ties.word(i - 1)[:1].isdigit():
        ties.bind(i)
        if ties.word(i + 1) in ARTICLES and (amount := ties.object_after(i)):
            ties.guard(amount, i)
            ties.bring(i, amount[1:])


def _as_as(ties: Ties, i: int) -> None:
    """As in "half as long as the old one"."""
    if ties.word(i - 1) in ("half", "twice", "times") and ties.word(i + 1):
        ties.tie_all(range(i - 1, i + 2))
    if ties.word(i + 2) == "as":
        ties.tie_all(range(i, i + 3))
        ties.bring(i, ties.object_after(i + 2)[-1:])


RULES = (
    Rule("relation", [*SUBJECTS, "expl", "iobj", "cop", "aux:pass", "obl:agent"], Ties.bind),
    Rule("relation", ["case"], _preposition),
    Rule("word", _DIRECTIONS, _direction),
    Rule("word", words("away north south east west ahead out upstream downstream apart clear"), _bearing),
    Rule("word", _WAYS, _which_way),
    Rule("word", words("outside unlike versus prefer prefers preferred"), _bring_object),
    Rule("word", ["against"], _against),
    Rule("word", ["from", "between"], _from_to),
    Rule("relation", ["mark"], _marker),
    Rule("relation", SUBJECTS, _joint_subject),
    Rule("word", BE, _passive_by_position),
    Rule("relation", ["aux"], _auxiliary),
    Rule("tag", FINITE, _finite_verb),
    Rule("relation", ["acl", "acl:relcl", "conj"], _hangs_on_neighbour),
    Rule("word", ["than"], _than),
    Rule("tag", ["RB"], _changed_manner),
    Rule("word", ["unlike"], _unlike),
    # A "lower risk" is the opposite of a risk.
    Rule("tag", ["JJR", "JJS", "RBR", "RBS"], Ties.bind),
    Rule("word", words("twice double triple times"), _multiple),
    Rule("word", ["as"], _as_as),
    Rule("tag", ["WDT", "WP", "WP$", "WRB"], Ties.bind),
)
