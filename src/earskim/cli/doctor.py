"""earskim doctor: say what is missing, and how to mend it."""

import argparse
from collections.abc import Callable

from earskim.errors import EarskimError
from earskim.plurals import counted
from earskim.render.heard import printable


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    summary = "check that earskim works, and say how to mend what does not"
    add_parser("doctor", help=summary, description="C" + summary[1:] + ".").set_defaults(run=run)


def run(_: argparse.Namespace) -> None:
    from earskim.cli.checks import findings

    problems = 0
    for finding in findings():
        problems += finding.is_problem
        print("Problem: " * finding.is_problem + " ".join(printable(finding.sentence).split()), flush=True)
    if problems:
        raise EarskimError(f"earskim has {counted(problems, 'problem')}, on the lines that start with Problem.")
    print("No problems were found.")
