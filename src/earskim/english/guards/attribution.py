"""Attribution: "critics falsely claim the water is toxic" is not "water toxic"."""

from earskim.english.basics.lexicon import ARTICLES, POSSESSIVES, nouns, verbs, words
from earskim.english.guards.scope import bind_whole
from earskim.language.network import ROOT
from earskim.language.ties import Rule, Ties

_REPORTING = verbs(
    "say claim allege argue assert insist maintain contend believe think suspect fear worry suggest report state warn"
    " predict estimate speculate assume suppose imagine reckon deny accuse complain testify tell write dream pretend"
    " feel hope joke lie boast swear guess theorize theorise hypothesize hypothesise",
    "said thought told wrote felt swore dreamt",
)
_SAYING = _REPORTING | verbs("add note explain reply ask answer continue recall admit announce declare conclude quote")
_REPORTS = nouns("rumour rumor myth belief allegation accusation theory idea notion misconception assumption story")
_VIEWS = words("opinion view eyes words theory principle legend")
_IMPRESSIONS = words("glance sight blush face")


def _speaker(ties: Ties, i: int) -> list[int]:
    """The noun just before the verb, in case the tree has missed its subject."""
    nearest = [j for j in ties.before(i, 3) if ties.tags[j] not in ("ADV", "AUX", "PART")][-1:]
    is_subject = nearest and ties.tags[nearest[0]] in ("NOUN", "PROPN", "PRON")
    return nearest if is_subject and ties.preposition(nearest[0]) != "of" and not ties.words[i].endswith("ing") else []


def _report(ties: Ties, i: int) -> None:
    """Whatever the tree says, what follows a reporting word is not heard without it."""
    previous, following = ties.word(i - 1), ties.word(i + 1)
    if following != "that":
        if ties.words[i] in _REPORTS or previous in ARTICLES or previous in POSSESSIVES:
            return
        if ties.tags[i] != "VERB" and ties.words[i].removesuffix("s") in ("state", "report", "lie", "estimate", "hope"):
            return
    opens_quotation = following in (",", ":") and ties.word(i + 2) in ('"', "'")
    ties.guard(ties.after(i + 1 if opens_quotation else i), i)
    ties.bring(i, _speaker(ties, i))
    if following == "that" and (content := ties.child(i, "acl")) is not None:
        ties.bind(content)


def _reporting_tag(ties: Ties, i: int) -> None:
    """A tag such as "…, officials said" or "…, says the mayor, …" covers its whole sentence."""
    before, after = ties.before(i, 9), ties.after(i)
    opener = ties.word(before.start)
    is_set_off = before.start > ties.sentence.start and ties.word(before.start - 1) in (",", "—", "–", "(", "?", "!")
    is_finite = not ties.words[i].endswith("ing") and opener not in ("who", "which", "and", "but", "or", "to")
    has_speaker = any(ties.in_word[j] for j in before)
    has_object = ties.child(i, "obj", "xcomp") is not None and ties.words[i] not in ("told", "tells")
    if has_speaker:
        is_tag = not after or not (has_object or ties.word(i + 1) == "that")
    else:
        is_tag = ties.words[i] in ("said", "says", "claims", "argues", "writes", "wrote", "warned", "warns")
    if is_set_off and is_finite and is_tag and ties.tags[i] != "NOUN":
        ties.guard(ties.clause(i), i)
        ties.bring(i, _speaker(ties, i) if has_speaker else ties.object_after(i)[-1:])
    elif ties.relations[i] == "parataxis" and not has_object and ties.child(i, "ccomp") is None:
        ties.bind(i)


def _according_to(ties: Ties, i: int) -> None:
    ties.guard(ties.clause(i), i)
    if ties.word(i + 1) == "to":
        ties.tie(i, i + 1)
        ties.bring(i, ties.object_after(i + 1)[-1:])


def _in_the_view_of(ties: Ties, i: int) -> None:
    if ties.heads[i] != ROOT and ties.relations[i] == "obl" and ties.preposition(i) == "in":
        bind_whole(ties, i)
    if ties.word(i - 2) == "in" and ties.word(i + 1) == "of":
        ties.guard(ties.clause(i), i)
        ties.bring_phrase(i, ties.object_after(i + 1))


def _at_first_sight(ties: Ties, i: int) -> None:
    """What holds "at first glance" or "on the face of it" is about to be taken back."""
    if (ties.word(i - 2), ties.word(i - 1)) == ("at", "first") or (ties.word(i + 1), ties.word(i + 2)) == ("of", "it"):
        ties.guard(ties.clause(i), i)
        ties.bring_phrase(i, [*ties.before(i, 2), *(ties.after(i, 2) if ties.word(i + 1) == "of" else ())])


RULES = (
    Rule("word", _IMPRESSIONS, _at_first_sight),
    Rule("word", _REPORTING | _REPORTS, _report),
    Rule("word", _SAYING, _reporting_tag),
    Rule("word", ["according"], _according_to),
    Rule("word", _VIEWS, _in_the_view_of),
)
