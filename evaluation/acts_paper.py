"""Print the dialogue act paper's Table 7 on our model-labelled corpus, and the decision tree's rules."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from earskim.assistant.acts.scheme import USER_ACTS
from evaluation.acts_features import GROUPS, Features, in_group, paper_features
from training.acts_corpus import TRAINING_FOLDER, Example, read_examples

FOLDS = 5
LEAST_CONFIDENCE = 0.75
PAPER_ACTS = [act for act in USER_ACTS if act != "Self-Talk"]
"""The paper had two turns of self-talk, and left them out."""
TAB_TITLES = {
    "shopping": "Online shop: products, cart",
    "email": "Email inbox: mail, messages",
    "flight": "Flights: airline tickets",
    "hotel": "Hotels: hotel rooms",
    "job": "Jobs: job search",
    "admission": "University admissions: application",
    "reading": "News: articles",
}
"""The dialogues have no browser, so each task has one title."""
CLASSIFIERS: dict[str, Callable[[], Any]] = {
    "SVM": lambda: LinearSVC(random_state=1),
    # Like J48, it splits by information gain, keeps two turns a leaf, and is pruned.
    "Tree": lambda: DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, ccp_alpha=0.002, random_state=1),
    "Forest": lambda: RandomForestClassifier(random_state=1),
}


class Rule(NamedTuple):
    act: str
    conditions: tuple[str, ...]
    support: int
    confidence: float


def features_of(examples: Sequence[Example]) -> list[Features]:
    return [paper_features(example.turn, example.task, TAB_TITLES.get(example.task, "")) for example in examples]


def new_model(classifier: str) -> Any:  # noqa: ANN401
    # DictVectorizer's own sparse rows have 64-bit indices, which these classifiers refuse.
    return make_pipeline(
        DictVectorizer(dtype=np.float32, sparse=False), FunctionTransformer(csr_matrix), CLASSIFIERS[classifier]()
    )


def held_out_acts(examples: Sequence[Example], rows: list[Features], classifier: str) -> list[str]:
    """Each turn's act, by a classifier that saw nothing of its dialogue."""
    acts, dialogues = [example.act for example in examples], [example.dialogue for example in examples]
    return list(cross_val_predict(new_model(classifier), rows, acts, groups=dialogues, cv=GroupKFold(FOLDS)))


def tree_rules(rows: list[Features], acts: list[str]) -> list[Rule]:
    """A rule for each leaf that is confident enough, best supported first. The features must be yes or no."""
    model = new_model("Tree").fit(rows, acts)
    names, tree = model[0].feature_names_, model[-1].tree_

    def leaves(node: int, conditions: tuple[str, ...]) -> Iterator[Rule]:
        if tree.children_left[node] < 0:
            shares = tree.value[node, 0]
            yield Rule(str(model.classes_[shares.argmax()]), conditions, int(tree.n_node_samples[node]), shares.max())
        else:
            name = names[tree.feature[node]]
            yield from leaves(tree.children_left[node], (*conditions, f"not {name}"))
            # Once the previous act is known, the acts that it is not go without saying.
            needed = [test for test in conditions if not test.startswith(f"not {name.partition('=')[0]}=")]
            yield from leaves(tree.children_right[node], (*needed, name))

    confident = [rule for rule in leaves(0, ()) if rule.confidence >= LEAST_CONFIDENCE]
    return sorted(confident, key=lambda rule: -rule.support)


def print_table(examples: Sequence[Example], rows: list[Features]) -> None:
    acts = [example.act for example in examples]
    cells: dict[tuple[str, str], list[str]] = {
        (act, name): [] for act in [*PAPER_ACTS, "Overall"] for name in CLASSIFIERS
    }
    for name in CLASSIFIERS:
        for group in GROUPS:
            found = held_out_acts(examples, in_group(rows, group), name)
            each = precision_recall_fscore_support(acts, found, labels=PAPER_ACTS, zero_division=0)
            overall = precision_recall_fscore_support(acts, found, average="weighted", zero_division=0)
            for act, precision, recall in [*zip(PAPER_ACTS, *each[:2], strict=True), ("Overall", *overall[:2])]:
                cells[act, name].append(f"{precision:.2f}, {recall:.2f}")
    print(f"| Act | Classifier | {' | '.join(GROUPS)} |\n|---|---|{'---|' * len(GROUPS)}")
    for (act, name), own in cells.items():
        print(f"| {act} | {name} | {' | '.join(own)} |")


def report(folder: Path) -> None:
    examples = [example for example in read_examples(folder) if example.act in PAPER_ACTS]
    rows = features_of(examples)
    dialogues = len({example.dialogue for example in examples})
    print(f"{len(examples)} turns of {dialogues} dialogues, in {FOLDS} folds. A cell is precision, then recall.\n")
    print_table(examples, rows)
    print(f"\nThe tree's rules for G6, with a confidence of at least {LEAST_CONFIDENCE}:\n")
    for rule in tree_rules(in_group(rows, "G6"), [example.act for example in examples]):
        print(f"- {rule.act}, {rule.support} turns, {rule.confidence:.2f}: {' and '.join(rule.conditions)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dialogues", type=Path, default=TRAINING_FOLDER, help="a folder of labelled dialogues")
    report(parser.parse_args().dialogues)
