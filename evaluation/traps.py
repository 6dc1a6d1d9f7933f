"""How often a skim misleads on sentences written as traps (model-labelled)."""

import argparse
from pathlib import Path

import earskim
from training.trap_sets import read_traps, unmark

TRAPS_FILE = Path(__file__).with_name("fresh_traps.txt")
STOPS = (1 / 3, 1 / 2, 2 / 3, 0.8)


def misleading_skims(trap: str) -> dict[float, str]:
    text, marks = unmark(trap)
    skim = earskim.skim(text)
    (block,) = skim.blocks()
    claim, guard = (max(token.level for token in block.tokens if marks[token.start] == mark) for mark in "^+")
    return {keep: skim.at(keep).text for keep in STOPS if claim <= skim.at(keep).level < guard}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=TRAPS_FILE)
    traps = read_traps(parser.parse_args().file)
    faults = [(trap, skims) for trap in traps if (skims := misleading_skims(trap))]
    for trap, skims in faults:
        print(f"{trap}\n  heard as: {skims[max(skims)]}")
    for keep in STOPS:
        print(f"Speed {1 / keep:.3g}: {sum(keep in skims for _, skims in faults)} of {len(traps)} lose a needed word.")


if __name__ == "__main__":
    main()
