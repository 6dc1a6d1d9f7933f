"""earskim addon: write the browser extension or the NVDA add-on, ready to install."""

import argparse
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from earskim.cli.options import tell


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    summary = "write the browser extension or the NVDA add-on, ready to install"
    parser = add_parser("addon", help=summary, description="W" + summary[1:] + ".")
    add_kind = parser.add_subparsers(title="kinds", metavar="KIND", required=True).add_parser
    nvda = add_kind("nvda", help="the add-on for the NVDA screen reader")
    nvda.add_argument("-o", "--output", metavar="FILE", required=True, help="such as earskim.nvda-addon")
    nvda.set_defaults(run=_write_nvda)
    add_kind("host", help="the engine, which the add-ons start by themselves").set_defaults(run=_host)


def _write_nvda(options: argparse.Namespace) -> None:
    import_module("earskim.addons.nvda").write_addon(Path(options.output))
    tell("The add-on is written. Open that file to install it in NVDA.")


def _host(_: argparse.Namespace) -> None:
    from earskim.addons.host import run

    run()
