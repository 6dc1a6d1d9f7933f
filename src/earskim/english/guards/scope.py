"""Keep a phrase whole.

Dropping a modifier usually says less: "bought a red car", "bought car". Under a negation, a condition or "all" it
says more: "never use metal spoons", "never use spoons". There, only grammatical glue and asides may go.
"""

from earskim.english.basics.lexicon import (
    ARTICLES,
    CONDITION_MARKS,
    MODALS,
    OBLIQUES,
    PLAIN_AUXILIARIES,
    SUBJECTS,
    TIME_MARKS,
    words,
)
from earskim.language.network import ROOT
from earskim.language.ties import Ties

_GLUE = ARTICLES | PLAIN_AUXILIARIES | words("that please also then however therefore thus indeed")
_GLUE_RELATIONS = words("det aux aux:pass cop mark advmod discourse")
_ASIDES = words("appos parataxis acl acl:relcl advcl advcl:relcl advmod discourse vocative list nmod:unmarked")


def _may_go(ties: Ties, i: int) -> bool:
    relation = ties.relations[i]
    if relation in _GLUE_RELATIONS and ties.words[i] in _GLUE:
        return True
    if relation in _ASIDES:
        if ties.preposition(i) in CONDITION_MARKS or (ties.preposition(i) in TIME_MARKS and not ties.is_set_off(i)):
            return False
        return ties.is_set_off(i) or (i < ties.heads[i] and (relation != "advmod" or ties.word(i + 1) == ","))
    if relation == "conj" and ties.tags[i] in ("VERB", "AUX", "ADJ", "NOUN"):
        # "Do not drink and drive" is one claim; "did not pay and was fined" is two.
        return ties.child(i, "aux", "aux:pass", "cop", *SUBJECTS) is not None or ties.has_child_word(i, ("but",))
    return relation in ("nmod", "obl") and ties.preposition(i) in ("including", "such") and ties.is_set_off(i)


def keep_whole(ties: Ties, i: int, *, subject: bool = True) -> None:
    """Whenever token `i` is heard, so is all that narrows it."""
    waiting = [i]
    while waiting:
        node = waiting.pop()
        if node in ties.whole:
            continue
        if subject or node != i:
            ties.whole.add(node)
        for child in ties.children[node]:
            if not _may_go(ties, child) and (subject or node != i or ties.relations[child] not in SUBJECTS):
                ties.tie(node, child)
                waiting.append(child)


def bind_whole(ties: Ties, i: int) -> None:
    """The whole phrase is heard whenever its head is."""
    ties.bind(i)
    keep_whole(ties, i)


def keep_claim_whole(ties: Ties, i: int) -> None:
    """Keep whole the claim that a negative phrase turns round, be it the verb, the subject or the object."""
    while ties.heads[i] != ROOT:
        relation = ties.relations[i]
        leads = relation in OBLIQUES and i < ties.heads[i]
        if not leads and relation not in (*SUBJECTS, "obj", "iobj", "advmod", "aux", "cop", "amod", "det", "nummod"):
            break
        bind_whole(ties, i)
        i = ties.heads[i]
    keep_whole(ties, i, subject=False)


def is_past(ties: Ties, predicate: int) -> bool:
    """Whether the clause tells of an event, and not of a rule that holds in general."""
    first = ties.child(predicate, "aux", "aux:pass", "cop")
    return ties.fine_tags[predicate if first is None else first] == "VBD"


def is_instruction(ties: Ties, predicate: int) -> bool:
    is_imperative = ties.fine_tags[predicate] == "VB" and ties.child(predicate, "mark", *SUBJECTS) is None
    return is_imperative or ties.has_child_word(predicate, MODALS)
