"""Score the default dialogue act classifier on dialogues that it never saw, beside simpler ones."""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score, precision_recall_fscore_support
from sklearn.pipeline import make_pipeline

from earskim.assistant import classify
from earskim.assistant.acts.model import act_of
from earskim.assistant.acts.scheme import USER_ACTS, Turn
from earskim.assistant.network import Network
from evaluation.acts_features import in_group
from evaluation.acts_paper import features_of, new_model
from training.acts_corpus import Example, is_tuning, read_examples, training_examples
from training.acts_words import split_turn

TEST_FOLDER = Path(__file__).parent / "dialogues" / "third-writer"
_RESULT = ("Short-Response", "Skylark, 9:45 am, $198, one stop")
HARD_CASES = {
    Turn("Continue to booking it", "Short-Response", "King room, $120 a night"): "Command-Multiple",
    Turn("I am looking to check in on July 23rd", "Prompt", "Check-in date, text box"): "Information-Task",
    Turn("What does that mean?", "Prompt", "Loyalty tier, combo box"): "Help-Task",
    **{
        Turn(text, *_RESULT): "Question-Task"
        for text in ("Best available price?", "Ok, return time?", "Price?", "Layover?")
    },
}
"""The utterances of the paper's Table 9, which its classifiers got wrong. The contexts are ours."""
LESS_CONTEXT: dict[str, Callable[[Turn], Turn]] = {
    "without the previous text": lambda turn: replace(turn, previous_text=""),
    "without the previous act": lambda turn: replace(turn, previous_act=None),
    "with no context": lambda turn: Turn(turn.text),
}


def default_acts(turns: Sequence[Turn]) -> list[str]:
    return [classify(**asdict(turn)) for turn in turns]


def _words(turn: Turn) -> str:
    return " ".join(split_turn(turn.text.replace("?", "")))


def simpler_acts(training: Sequence[Example], test: Sequence[Example]) -> dict[str, list[str]]:
    def texts(examples: Sequence[Example]) -> list[str]:
        return [f"{example.turn.previous_act} {example.turn.first} {example.turn.text}" for example in examples]

    acts = [example.act for example in training]
    words = make_pipeline(
        TfidfVectorizer(token_pattern=r"[\w'-]+|\?", ngram_range=(1, 2)), LogisticRegression(C=30, max_iter=500)
    )
    found = {"Tf-idf with context, logistic regression": list(words.fit(texts(training), acts).predict(texts(test)))}
    seen, unseen = features_of(training), features_of(test)
    for name, group in (("SVM", "G8"), ("Forest", "G6")):
        model = new_model(name).fit(in_group(seen, group), acts)
        found[f"The paper's {group}, {name}"] = list(model.predict(in_group(unseen, group)))
    return found | {"Always the commonest act": [Counter(acts).most_common(1)[0][0]] * len(test)}


def print_scores(name: str, test: Sequence[Example], found: Sequence[str]) -> None:
    acts = [example.act for example in test]
    print(
        f"| {name} | {len(acts)} | {accuracy_score(acts, found):.3f} | {f1_score(acts, found, average='macro'):.3f} |"
    )


def accuracy_interval(test: Sequence[Example], found: Sequence[str]) -> tuple[float, float]:
    """The middle 95% of accuracies when whole dialogues are drawn again."""
    sizes = Counter(example.dialogue for example in test)
    right = Counter(example.dialogue for example, act in zip(test, found, strict=True) if act == example.act)
    draws = np.random.default_rng(0).choice([(right[name], size) for name, size in sizes.items()], (2000, len(sizes)))
    low, high = np.percentile(draws[..., 0].sum(1) / draws[..., 1].sum(1), [2.5, 97.5])
    return low, high


def print_hard_cases() -> None:
    print("\n| Table 9 | Its act | The default |\n|---|---|---|")
    for (turn, act), found in zip(HARD_CASES.items(), default_acts(list(HARD_CASES)), strict=True):
        print(f"| {turn.text} | {act} | {found} |")


def print_across_writers(training: Sequence[Example], network: Network) -> None:
    """Choices are made by this, so that the test parts stay unseen."""
    second = [*filter(is_tuning, training)]
    for name, change in {"whole": lambda turn: turn, **LESS_CONTEXT}.items():
        print_scores(f"Across writers, {name}", second, [act_of(change(example.turn), network) for example in second])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dialogues", type=Path, default=TEST_FOLDER, help="a folder of labelled dialogues")
    parser.add_argument(
        "--tuning", type=Path, help="the folder of a tuning run's network, to score on what it left out"
    )
    options, training = parser.parse_args(), training_examples()
    print("| Classifier | Turns | Accuracy | Macro F1 |\n|---|---|---|---|")
    if options.tuning:
        print_across_writers(training, Network(options.tuning))
        return
    test = read_examples(options.dialogues)
    turns = [example.turn for example in test]
    found = default_acts(turns)
    print_scores("The default", test, found)
    bare = [replace(turn, text=re.sub(r"[.,?!]", " ", turn.text)) for turn in turns]
    print_scores("The default, with punctuation removed", test, default_acts(bare))
    for name, change in LESS_CONTEXT.items():
        print_scores(f"The default, {name}", test, default_acts([*map(change, turns)]))
    known = {_words(example.turn) for example in training}
    fresh = [example for example in test if _words(example.turn) not in known]
    print_scores("The default, on wordings not in training", fresh, default_acts([example.turn for example in fresh]))
    for name, acts in simpler_acts(training, test).items():
        print_scores(name, test, acts)

    print("\n| Act | Turns | Precision | Recall | F1 |\n|---|---|---|---|---|")
    each = precision_recall_fscore_support([example.act for example in test], found, labels=USER_ACTS, zero_division=0)
    for act, precision, recall, f1, count in zip(USER_ACTS, *each, strict=True):
        print(f"| {act} | {count:.0f} | {precision:.2f} | {recall:.2f} | {f1:.2f} |")
    print_hard_cases()
    low, high = accuracy_interval(test, found)
    print(f"\nThe default's accuracy has a 95% interval of {low:.3f} to {high:.3f}.")


if __name__ == "__main__":
    main()
