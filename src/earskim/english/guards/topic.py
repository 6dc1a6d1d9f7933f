"""The least that can be heard of a claim without saying something else: what it is about."""

from earskim.language.ties import REACH, Ties

_NOUN_PHRASE_RELATIONS = ("det", "amod", "compound", "flat", "nmod", "nummod", "advmod", "conj", "appos")


def _noun_phrase(ties: Ties, noun: int, heard: set[int]) -> range | None:
    """What is heard of a noun's phrase, unless it makes a claim or a guard holds any of it to the rest."""
    phrase = [
        noun,
        *(c for c in ties.children[noun] if c in heard and ties.relations[c].startswith(_NOUN_PHRASE_RELATIONS)),
    ]
    for i in phrase:
        if i != noun:
            phrase += [child for child in ties.children[i] if child in heard]
    extent = range(min(phrase), max(phrase) + 1)
    makes_claim = any(ties.tags[i] in ("VERB", "AUX") for i in extent if i in heard)
    neighbours = [i for i in (extent.start - 1, extent.stop) if i in heard]
    is_cut = any(ties.tags[i] not in ("VERB", "AUX", "DET") for i in neighbours if ties.relations[i] != "case")
    guards = (guard for tokens, guard in ties.needs if extent.start < tokens.stop and tokens.start < extent.stop)
    return None if makes_claim or is_cut or any(guard not in extent for guard in guards) else extent


def topic(ties: Ties, core: list[range]) -> list[range]:
    """The written words of the core's first noun phrase that is safe to hear alone, if it has one."""
    heard = {i for word in core for i in word}
    for noun in sorted(heard)[:REACH]:
        is_argument = ties.relations[noun].startswith(("nsubj", "obj", "obl", "root"))
        if is_argument and ties.tags[noun] in ("NOUN", "PROPN") and (extent := _noun_phrase(ties, noun, heard)):
            return [word for word in core if word.stop > extent.start and word.start < extent.stop]
    return []
