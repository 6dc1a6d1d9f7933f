"""Modality and condition: "could close", "reportedly resigned", "if it rains, we would cancel"."""

from earskim.english.basics.lexicon import (
    CONDITION_MARKS,
    FINITE,
    MODALS,
    SUBJECTS,
    TIME_MARKS,
    nouns,
    verbs,
    words,
)
from earskim.english.guards.scope import bind_whole, is_instruction, is_past
from earskim.language.network import ROOT
from earskim.language.ties import Rule, Ties

_HEDGES = words(
    "perhaps maybe possibly probably likely potentially conceivably presumably arguably apparently seemingly"
    " supposedly allegedly reportedly purportedly reputedly ostensibly theoretically hypothetically ideally hopefully"
    " tentatively optionally traditionally officially unofficially nominally otherwise"
)
_UNCERTAIN = words(
    "possible probable potential likely alleged suspected supposed purported reputed rumoured rumored presumed apparent"
    " reported claimed perceived accused proposed planned expected projected predicted estimated forecast intended"
    " prospective hypothetical theoretical tentative provisional preliminary optional recommended suggested"
    " maximum minimum average median"
)
_NOT_YET_SO = (
    verbs(
        "seem appear try attempt plan intend aim hope want wish expect propose promise threaten offer pretend tend"
        " consider need agree decide prepare seek suppose mean urge ask order",
        "sought meant",
    )
    | nouns("chance risk possibility proposal effort")
    | words("going about due set able willing ready likely close used have has had")
)
_ASKS_WHETHER = verbs("ask know see check wonder determine decide learn", "knew saw") | words("sure unclear out as")


def _modal(ties: Ties, i: int) -> None:
    is_name = ties.tags[i] == "PROPN" and ties.forms[i][0].isupper()
    if not is_name and ties.word(i - 1) not in ("a", "the", "his", "free"):
        ties.bind(i)
        ties.guard(ties.after(i, 5) or ties.after(i, 8, commas=False), i)


def _hedge(ties: Ties, i: int) -> None:
    ties.bind(i)
    following = ties.after(i, 5)
    if following and i > ties.sentence.start:
        ties.guard(following, i)
    else:  # at either end, or between commas, it hedges the whole clause
        ties.guard(ties.clause(i), i)


def _uncertain(ties: Ties, i: int) -> None:
    if ties.heads[i] > i and ties.relations[i] in ("amod", "compound", "advmod"):
        ties.bind(i)
        ties.guard(ties.after(i, 1), i)


def _not_yet_so(ties: Ties, i: int) -> None:
    """What someone "plans to" do is not done."""
    if ties.word(i + 1) == "to" or (ties.word(i + 1) == "of" and ties.tags[i] == "NOUN"):
        ties.guard(ties.after(i, 3), i)
        ties.bring(i, ties.object_after(i + 1)[-1:])


def _condition_word(ties: Ties, i: int) -> None:
    """Whatever the tree says, no part of the clause is heard without its "if", nor "if" without the condition."""
    means_whether = ties.words[i] == "if" and ties.word(i - 1) in _ASKS_WHETHER
    ties.guard(ties.after(i) if means_whether else ties.clause(i), i)
    condition = ties.after(i, 5 if means_whether else 16)
    ties.bring(i, [j for j in condition if ties.tags[j] in ("NOUN", "VERB", "ADJ", "PRON", "PROPN", "NUM")])
    _bring_consequence(ties, i)
    if ties.heads[i] > i:
        bind_whole(ties, ties.heads[i])


def _condition_phrase(ties: Ties, i: int) -> None:
    """As in "as long as", "in case", "on condition that" and "provided that"."""
    word, previous, following = ties.words[i], ties.word(i - 1), ties.word(i + 1)
    if word in ("provided", "providing", "assuming", "supposing"):
        leads_clause = any(ties.fine_tags[j] in FINITE or ties.tags[j] == "AUX" for j in ties.after(i, 5)[1:])
        leads_subject = following == "that" or (leads_clause and ties.tags[i + 1] in ("DET", "PRON", "NOUN", "PROPN"))
        is_condition = leads_subject or ties.relations[i] == "mark" or (previous in (",", "") and word != "providing")
    elif word == "long":
        is_condition = previous in ("as", "so") and following == "as"
    elif word == "event":
        is_condition = ties.word(i - 2) == "in" and following in ("of", "that")
    else:
        is_condition = word in ("depending", "pending") or (word, previous) in (("case", "in"), ("condition", "on"))
    if is_condition and following != "by":
        ties.tie_all(j for j in (i - 1, i, i + 1) if j == i or ties.word(j) in ("as", "so", "in", "on", "of", "that"))
        _condition_word(ties, i)


def _where_as_if(ties: Ties, i: int) -> None:
    """In "we accept a 2:2 where you have experience", no place is meant."""
    is_about_holder = ties.word(i + 1) in ("you", "they") and ties.word(i + 2) in ("have", "hold", "meet")
    if is_about_holder and ties.word(i - 1) not in ("", ","):
        _condition_word(ties, i)


def _weather_permitting(ties: Ties, i: int) -> None:
    if not ties.after(i):
        ties.tie_all([*ties.before(i, 2), i])
        ties.guard(ties.clause(i), i)


def _inverted_condition(ties: Ties, i: int) -> None:
    """Whatever the tree says, "Were the dam to burst, …" is a condition unless it is a question."""
    condition = ties.after(i)
    if i == ties.sentence.start and ties.word(condition.stop) == "," and ties.words[ties.sentence[-1]] != "?":
        ties.guard(ties.clause(i), i)
        ties.bring_phrase(i, condition)
        _bring_consequence(ties, i)


def _bring_consequence(ties: Ties, i: int) -> None:
    """A sentence that opens on a condition goes on to what follows from it."""
    rest = ties.after(ties.after(i).stop, commas=False) if i == ties.sentence.start else range(0)
    if ties.heads[i] != ROOT and ties.heads[ties.heads[i]] == ROOT:
        ties.bring(i, [j for j in rest if ties.tags[j] in ("VERB", "AUX")][:1] or rest[:1])


def _adverbial_clause(ties: Ties, i: int) -> None:
    """Outside a story, "when" and "once" mean "if"; so does a verb before its subject: "had we known"."""
    if (predicate := ties.heads[i]) == ROOT:
        return
    first = ties.words[ties.phrase_start(i)]
    is_inverted = first in ("had", "should", "were") and ties.child(i, *SUBJECTS) is not None
    mark = first if first in TIME_MARKS else ties.preposition(i)
    is_timed = mark in ("when", "once") or (mark in TIME_MARKS and is_instruction(ties, predicate))
    is_condition = is_inverted or first == "whenever" or ties.preposition(i) in CONDITION_MARKS
    if is_condition or (is_timed and not is_past(ties, predicate)):
        bind_whole(ties, i)


RULES = (
    Rule("word", MODALS, _modal),
    Rule("word", _HEDGES, _hedge),
    Rule("word", _UNCERTAIN, _uncertain),
    Rule("word", _NOT_YET_SO, _not_yet_so),
    Rule("word", ["if", "unless"], _condition_word),
    Rule(
        "word",
        words("provided providing assuming supposing long case condition event depending pending"),
        _condition_phrase,
    ),
    Rule("word", ["where"], _where_as_if),
    Rule("word", ["permitting", "willing"], _weather_permitting),
    Rule("word", ["had", "were", "should"], _inverted_condition),
    Rule("relation", ["advcl"], _adverbial_clause),
)
