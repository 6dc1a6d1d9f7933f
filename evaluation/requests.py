"""Score the assistant's network on marked requests that it never saw: python -m evaluation.requests [FILE]"""

import argparse
from pathlib import Path

from earskim.assistant.intents import requests_in
from earskim.assistant.network import FOLDER, Network
from training.requests_corpus import Example, is_tuning, read_examples, training_examples

TEST_FILE = Path(__file__).with_suffix(".txt")


def is_right(example: Example, network: Network) -> tuple[bool, bool]:
    """In its intents, and in those and all its marked words as well."""
    found = requests_in(example.text, example.question, network)
    has_intents = [request.intent for request in found] == [clause.intent for clause in example.clauses]
    marked = [piece.text for clause in example.clauses for piece in clause.pieces if piece.role]
    return has_intents, has_intents and [mark.text for request in found for mark in request.marks] == marked


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=TEST_FILE)
    parser.add_argument("--network", type=Path, default=FOLDER, help="the folder of another network")
    parser.add_argument("--tuning", action="store_true", help="score the lines that a tuning run leaves out")
    options, training = parser.parse_args(), training_examples()
    network, known = Network(options.network), {example.text.lower() for example in training}
    examples = [*filter(is_tuning, training)] if options.tuning else read_examples(options.file)
    parts = {"All": examples, "Not in training": [one for one in examples if one.text.lower() not in known]}
    print("| Lines | Count | Intents right | Intents and words right |\n|---|---|---|---|")
    for name, part in parts.items():
        if part:
            shares = (sum(column) / len(part) for column in zip(*(is_right(one, network) for one in part), strict=True))
            print(f"| {name} | {len(part)} |", *(f"{share:.3f} |" for share in shares))


if __name__ == "__main__":
    main()
