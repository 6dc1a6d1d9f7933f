"""earskim site: tools for a site's owner. Each tool is one module with an `add_tool`."""

import argparse
from collections.abc import Callable

from earskim.cli.site import annotate, gateway, idf, script

_TOOLS = (script, annotate, idf, gateway)


def add_command(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    summary = "tools for a site's owner"
    site = add_parser("site", help=summary, description=summary.capitalize() + ".")
    tools = site.add_subparsers(title="tools", metavar="TOOL", required=True)
    for tool in _TOOLS:
        tool.add_tool(tools.add_parser)
