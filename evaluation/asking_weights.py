"""Fit the weights in `earskim/assistant/quoting.py`, on files of questions such as `evaluation.asking` reads.

The quotes for a question compete in a softmax with "no answer", whose score is 0. The fit raises the share of those
that have the expected words, or of "no answer" if none has.
"""

import argparse
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from earskim.assistant.browser.tab import Tab
from earskim.assistant.clues import Clues
from earskim.assistant.english.asking import Question
from earskim.assistant.quoting import Quote, Quoter
from earskim.assistant.session import Session
from earskim.assistant.skills.comparing import answer_about_all
from earskim.assistant.skills.navigation import open_address
from earskim.assistant.skills.questions import answer, quotes_for
from earskim.assistant.skills.subjects import subject_of
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow
from evaluation.asking import blocks, browsing, outcome

Example = list[tuple[Clues, bool]]
SHRINKAGE = 0.3


def _gather(session: Session, text: str, quotes: list[Quote]) -> Flow[None]:
    """It then answers, since that moves the cursor for the next question."""
    question, quoter = Question.of(text), Quoter(session.page)
    if not (yield from answer_about_all(session, quoter, question)):
        quotes += quotes_for(session, quoter, question, (yield from subject_of(session, quoter, question)))
        yield from answer(session, text)


def _is_right(quote: Quote, expected: str) -> bool:
    return expected != "-" and outcome(quote.text, expected) == "Right"


def examples(tab: Tab, path: Path, addresses: Mapping[str, str]) -> Iterator[Example]:
    """Not from pages where something else must be said first."""
    for address, lines in blocks(path, addresses):
        if not all(expected for _, expected in lines):
            continue
        session = Session(tab)
        next(open_address(session, address), None)
        for text, expected in lines:
            quotes: list[Quote] = []
            with suppress(Trouble):
                next(_gather(session, text, quotes), None)
            if quotes:
                yield [(quote.clues, _is_right(quote, expected)) for quote in quotes]


def fit(found: list[Example]) -> Clues:
    names = [*found[0][0][0]]
    rows = [
        (place, [clues.get(name, 0) for name in names], is_right)
        for place, example in enumerate(found)
        for clues, is_right in [*example, ({}, not any(right for _, right in example))]
    ]
    owners, values, rights = (np.array(column) for column in zip(*rows, strict=True))

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(np.clip(values @ weights, -40, 40))
        total, right = np.bincount(owners, odds), np.bincount(owners, odds * rights)
        slope = values.T @ (odds / total[owners] - odds * rights / right[owners])
        return np.log(total / right).sum() + SHRINKAGE * weights @ weights / 2, slope + SHRINKAGE * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 1) for name, weight in zip(names, best, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("saved", type=Path, help="the folder of WCXB's development pages")
    parser.add_argument("files", type=Path, nargs="+", help="questions that are not held out")
    options = parser.parse_args()
    with browsing(options.saved) as (tab, addresses):
        found = [example for path in options.files for example in examples(tab, path, addresses)]
    print(f"From {len(found)} questions: {fit(found)}")


if __name__ == "__main__":
    main()
