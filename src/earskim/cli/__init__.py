"""The earskim command. Results go to standard output, and everything else to standard error."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from earskim.cli import (
    addon,
    browse,
    doctor,
    forget,
    highlight,
    outline,
    read,
    serve,
    site,
    skim,
    speak,
    study,
    summarize,
    voices,
)
from earskim.errors import EarskimError, OptionError
from earskim.render.heard import printable

INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One sentence, without the usage text that a screen reader would have to get through first."""
        raise OptionError(f"{message[0].upper()}{message[1:]}; see {self.prog} --help.")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("earskim", version("earskim"))
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="earskim", description="Skim by ear or braille: leave out the words that matter least.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    add_parser = parser.add_subparsers(title="commands", metavar="COMMAND", required=True).add_parser
    read.add_command(add_parser)
    skim.add_command(add_parser)
    summarize.add_command(add_parser)
    outline.add_command(add_parser)
    speak.add_command(add_parser)
    voices.add_command(add_parser)
    browse.add_command(add_parser)
    highlight.add_command(add_parser)
    site.add_command(add_parser)
    addon.add_command(add_parser)
    serve.add_command(add_parser)
    study.add_command(add_parser)
    forget.add_command(add_parser)
    doctor.add_command(add_parser)
    return parser


def _fail(message: object, status: int) -> int:
    print(" ".join(printable(str(message)).split()), file=sys.stderr)
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    # NumPy would start a thread for each core, and we give them no work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        options = _parser().parse_args(arguments)
        options.run(options)
    except EarskimError as error:
        return _fail(error, 2 if isinstance(error, OptionError) else 1)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python would try the failed write again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0 if isinstance(error, BrokenPipeError) else _fail(f"The skim had to stop: {error.strerror}.", 1)
    return 0
