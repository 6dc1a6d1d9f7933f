"""What people's questions needed from a paragraph: the answers, and the words that lead to them."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from earskim.language.passage import Passage, read_passage
from training.corpora import Row

NEEDS = ("answer", "cue")
Targets = NDArray[np.float32]
_SPREAD = 0.8
"""An answer of n words gives each of them 1 over n to this power: half an answer is worth more than half."""
_FUNCTION_WORDS = frozenset(
    "a an the of to in on at for and or by with as is was were are be been from that it its their his her did do does"
    " what which who whom when where why how has have had 's this there they he she".split()
)


def _stems(forms: list[str]) -> list[str]:
    words = (form.lower() for form in forms)
    return [word.removesuffix("s")[:5] if word[0].isalnum() and word not in _FUNCTION_WORDS else "" for word in words]


def question_needs(row: Row, passage: Passage) -> Targets:
    """For each token, how much of each of the NEEDS it is."""
    starts, stems = np.array(passage.starts), _stems(passage.forms)
    is_content, counts = np.array([bool(stem) for stem in stems]), Counter(stems)
    targets = np.zeros((len(stems), len(NEEDS)), np.float32)
    answers = row.get("answer_spans") or [answer for question in row["qas"] for answer in question["answers"][:1]]
    for answer in answers:
        inside = is_content & (starts >= answer["start"]) & (starts < answer["start"] + len(answer["text"]))
        if answer["start"] >= 0 and inside.any():
            targets[inside, 0] += inside.sum() ** -_SPREAD
    sentence_stems = [set(stems[sentence.start : sentence.stop]) - {""} for sentence in passage.sentences]
    for question in row["qas"]:
        asked = set(_stems(read_passage(question["question"]).forms))
        overlaps = [sum(1 / counts[stem] for stem in asked & said) for said in sentence_stems]
        # A word that the paragraph keeps saying leads nowhere in particular.
        cues = [i for i in passage.sentences[int(np.argmax(overlaps))] if stems[i] and stems[i] in asked]
        targets[cues, 1] += [(len(cues) * counts[stems[i]]) ** -0.5 for i in cues]
    return targets
