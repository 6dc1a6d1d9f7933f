"""Compares texts by meaning."""

from collections.abc import Sequence

from cachetools import LRUCache

from earskim.assistant.network import Floats, assistant_network
from earskim.assistant.pieces import for_meaning

_TEXTS_PER_RUN = 16
_KNOWN: LRUCache[str, Floats] = LRUCache(5000)


def nearness(said: str, names: Sequence[str]) -> list[float]:
    """For each name a cosine, close to what all-MiniLM-L6-v2 gives. Only the first 64 word pieces of a text count."""
    vectors = {text: vector for text in (said, *names) if (vector := _KNOWN.get(text)) is not None}
    # Texts of like length need little padding.
    new = sorted(dict.fromkeys(text for text in (said, *names) if text not in vectors), key=len)
    for start in range(0, len(new), _TEXTS_PER_RUN):
        texts = new[start : start + _TEXTS_PER_RUN]
        for text, vector in zip(texts, assistant_network().run([*map(for_meaning, texts)]).meanings, strict=True):
            vectors[text] = _KNOWN[text] = vector
    return [float(vectors[said] @ vectors[name]) for name in names]
