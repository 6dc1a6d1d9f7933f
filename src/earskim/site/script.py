"""The script that gives a site `--text-summary` and `--text-skim`."""

from earskim.render.assets import read_asset


def script_text() -> str:
    """Minified, and all ASCII, so that it runs on a page in any encoding."""
    return read_asset("responsive/text-summary.min.js")
