"""Words that hint at a sentence's role."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_OPENINGS = {
    "opens on a person": "he she they his her their",
    "opens on a pointer": "it its this that these those such there",
    "opens on an addition": "and also moreover furthermore additionally besides plus another or then next similarly",
    "opens on a result": "so thus therefore hence consequently overall ultimately eventually finally basically",
    "opens on a condition": "if when imagine suppose say let's think consider",
}
_PHRASES = {
    "example": "for example|for instance|e g|such as|imagine|analogy|etc",
    "summing up": "in short|in summary|in conclusion|to sum up|in other words|tl dr|main|mainly|key|most important"
    "|the point|the answer|essentially|basically|conclude|concluded|in general",
    "cause": "because|due to|reason|reasons|caused|causes|result|results|leads to|led to|means|why",
    "finding": "show|shows|found|finds|discover|discovers|discovered|reveals|revealed|realizes|learns|propose"
    "|present|announced|decided|decides|agreed|agrees",
    "report": "said|says|told|added|according to|asked|replied",
    "hedge": "maybe|perhaps|probably|might|i think|i guess|i believe",
    "courtesy": "thanks|thank you|regards|cheers|sorry|hope this|hi|hello|dear|edit",
    "writer": "i|i'm|i've|i'd|my|me",
    "reader": "you|your|you're",
}
_OPENING_WORDS = {name: frozenset(words.split()) for name, words in _OPENINGS.items()}
_PHRASE_PATTERNS = {name: re.compile(f" (?:{phrases}) ") for name, phrases in _PHRASES.items()}


def english_cues(sentences: Sequence[Sequence[str]]) -> dict[str, NDArray[np.float64]]:
    """Whether each sentence, given as lower-case words, has each kind of cue."""
    lines = [f" {' '.join(words)} " for words in sentences]
    return {
        name: np.array([bool(words) and words[0] in openers for words in sentences], float)
        for name, openers in _OPENING_WORDS.items()
    } | {name: np.array([bool(cue.search(line)) for line in lines], float) for name, cue in _PHRASE_PATTERNS.items()}
