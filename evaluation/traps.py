"""How often a skim misleads on sentences written as traps (model-labelled), alone and in a paragraph."""

import argparse
from pathlib import Path

import earskim
from training.trap_sets import read_traps, unmark

TRAPS_FILE = Path(__file__).with_name("fresh_traps.txt")
STOPS = (0.1, 0.2, 1 / 3, 1 / 2, 2 / 3, 0.8)


def misleading_skims(trap: str, before: str = "", after: str = "") -> dict[float, str]:
    """The skims that have the claim without a word that it needs. `before` and `after` are other traps, as filler."""
    text, marks = unmark(" ".join([unmark(before)[0], trap, unmark(after)[0]]))
    skim = earskim.skim(text, keep=0)
    (block,) = skim.blocks()
    claim, guard = (max(token.level for token in block.tokens if marks[token.start] == mark) for mark in "^+")
    return {keep: skim.at(keep).text for keep in STOPS if claim <= skim.at(keep).level < guard}


def in_paragraphs(traps: list[str]) -> list[dict[float, str]]:
    return [misleading_skims(trap, traps[number - 7], traps[number - 19]) for number, trap in enumerate(traps)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=TRAPS_FILE)
    traps = read_traps(parser.parse_args().file)
    alone, among = [*map(misleading_skims, traps)], in_paragraphs(traps)
    for trap, *both in zip(traps, alone, among, strict=True):
        for skims in filter(None, both):
            print(f"{trap}\n  heard as: {skims[max(skims)]}")
    for keep in STOPS:
        lone, inner = (sum(keep in skims for skims in results) for results in (alone, among))
        print(f"Speed {1 / keep:.3g}: of {len(traps)}, {lone} lose a needed word alone and {inner} in a paragraph.")


if __name__ == "__main__":
    main()
