"""Have the teacher parse text that has no trees."""

import json
import random
from pathlib import Path

from earskim.language.passage import read_passage
from training.student import SILVER_FILE
from training.teacher import train_teacher
from training.texts import unlabelled_paragraphs

LONGEST_SENTENCE = 70
SENTENCES = 60_000


def parse_silver(data: Path, work: Path) -> None:
    teacher = train_teacher(data, work)
    teacher.encoder.freeze()
    passages = map(read_passage, unlabelled_paragraphs(data))
    sentences = [p.forms[s.start : s.stop] for p in passages for s in p.sentences if len(s) <= LONGEST_SENTENCE]
    sentences = random.Random(1).sample(sentences, min(SENTENCES, len(sentences)))
    # Where the teacher finds no single root, it is confused, and its tree would teach the confusion.
    trees = [tree for tree in teacher.parse(sentences) if sum(i == head for i, head in enumerate(tree.heads)) == 1]
    (work / SILVER_FILE).write_text("".join(json.dumps(tree) + "\n" for tree in trees), "utf-8")
    print(f"Kept {len(trees)} of {len(sentences)} sentences, {sum(len(tree.words) for tree in trees)} tokens.")
