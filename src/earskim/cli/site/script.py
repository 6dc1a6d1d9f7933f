"""earskim site script: the script for --text-summary."""

import argparse
import sys
from collections.abc import Callable


def add_tool(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    summary = "print the script that lets CSS summarize a page"
    parser = add_parser("script", help=summary, description="Print the script that lets CSS summarize a page.")
    parser.add_argument("-o", "--output", metavar="FILE", help="write it to this file, such as text-summary.js")
    parser.set_defaults(run=run_script)


def run_script(options: argparse.Namespace) -> None:
    from earskim.saving import check_output, replacing
    from earskim.site.script import script_text

    if options.output is None:
        sys.stdout.write(script_text())
        return
    check_output(options.output, "script", "text-summary.js", [])
    with replacing(options.output, "script") as file:
        file.write(script_text().encode())
