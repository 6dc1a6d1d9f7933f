"""Writes a digest as a page. Only text and link targets come from the site; all the markup is ours."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape

from earskim.document import BlockKind, Group
from earskim.plurals import counted
from earskim.render.heard import blocks_and_tables
from earskim.render.markup import block_markup, group_markup
from earskim.result import Skim
from earskim.site.addresses import Address
from earskim.site.gateway.content import fingerprint
from earskim.site.gateway.digest import Digest, Unit
from earskim.site.gateway.frame import framed, link, search_box, settings, text
from earskim.site.gateway.origins import Links
from earskim.site.gateway.sound import lines_of, tracks
from earskim.speech.narration import Line

_EXHIBITS = {BlockKind.IMAGE: "image", BlockKind.CODE: "code block", BlockKind.FORMULA: "formula"}
_LEAST_TO_HEAR = 200
"""In characters, for a unit with no sentence. A byline or a date is heard with the page, and gets no player."""
_MAY_BE_UNFILLED = '<p class="note" lang="en">This page may need JavaScript to show all its text.</p>\n'


def _scrollable(markup: str) -> str:
    """A table that is wider than the phone scrolls by itself, by keyboard too."""
    return markup.replace("<table>", '<div class="wide" tabindex="0"><table>').replace("</table>", "</table></div>")


def _markup(skim: Skim) -> str:
    return _scrollable("".join(block_markup(blocks_and_tables(skim))))


def _contents(unit: Unit) -> str:
    """What opening the unit brings, so that a table or a picture is never left out unannounced."""
    blocks = unit.whole.document.blocks
    things = Counter(_EXHIBITS[block.kind] for block in blocks if block.kind in _EXHIBITS and not block.cell)
    things["table"] = len({block.cell.table for block in blocks if block.cell})
    return ", ".join([counted(unit.sentences, "sentence"), *(counted(n, name) for name, n in things.items() if n)])


def _group(group: Group) -> str:
    markup = _scrollable(group_markup(group))
    return markup.replace("<details>\n<summary>", '<details class="aside">\n<summary lang="en">', 1)


class Page:
    def __init__(self, digest: Digest, links: Links, address: Address, search: Address | None) -> None:
        self._digest, self._links, self._address = digest, links, address
        self._shown: list[Line] = []
        self.scripts: dict[str, bytes] = {}
        """What each track says, by the name in its address."""
        document = digest.document
        title = document.title or f"{address.host}{address.path}"
        main = "".join(self._parts())
        if not any(block.heading_rank == 1 and not block.cell for block in document.blocks):
            main = f'<h1 dir="auto">{text(title)}</h1>\n{main}'
        is_shortened = any(unit.summary for unit in digest.units)
        players = self._players("Summary" if is_shortened else "Full text", self._shown)
        listen = f"<details>\n<summary>Hear the page</summary>\n{players}</details>\n"
        self.markup = framed(
            links,
            title,
            _MAY_BE_UNFILLED * bool(document.notices) + main,
            of=document,
            tools=settings(links, address) + listen * bool(players) + (search_box(links, search) if search else ""),
            footer=f'<footer lang="en">{link(str(address), "Open the original page")}</footer>\n',
        )

    def _parts(self) -> Iterator[str]:
        document, units = self._digest.document, self._digest.units
        starts = [unit.whole.document.blocks[0].start for unit in units]
        # A link leads to the start of a unit, since older browsers do not open a fold to reach its target.
        anchors: list[list[str]] = [[] for _ in units]
        for name, offset in document.anchors.items():
            anchors[bisect_right(starts, offset) - 1].append(f'<span id="{text(name)}"></span>')
        groups = [*reversed(document.groups)]
        for unit, start, own in zip(units, starts, anchors, strict=True):
            while groups and groups[-1].offset <= start:
                yield _group(groups.pop())
            yield from own
            yield self._unit(unit)
        yield from map(_group, reversed(groups))

    def _unit(self, unit: Unit) -> str:
        lines = lines_of(unit.shown)
        self._shown += lines
        if not unit.sentences and (len(unit.whole.text) < _LEAST_TO_HEAR or len(lines) == 1):
            return _markup(unit.whole)
        phrases = full = ""
        if unit.key_phrases:
            named = f'<span lang="en">Key phrases:</span> <bdi>{text("; ".join(unit.key_phrases))}</bdi>'
            phrases = f'<p class="phrases">{named}</p>\n'
        players = self._players("Summary" if unit.summary else "Full text", lines)
        if unit.summary:
            players += self._players("Full text", lines_of(unit.whole))
            full = (
                f'<details class="full">\n<summary lang="en">Full text <small>{_contents(unit)}</small></summary>\n'
                f"<div>\n{_markup(unit.whole)}</div>\n</details>\n"
            )
        listen = f'<details class="listen" lang="en">\n<summary>Listen</summary>\n<div>\n{players}</div>\n</details>\n'
        return f'<div class="unit">\n{phrases}<div class="shown">\n{_markup(unit.shown)}</div>\n{listen}{full}</div>\n'

    def _players(self, name: str, lines: Iterable[Line]) -> str:
        """A browser with no player shows the link inside it."""
        scripts, players = tracks(lines), []
        for number, script in enumerate(scripts, 1):
            self.scripts[track := fingerprint(script)] = script
            label = name if len(scripts) == 1 else f"{name}, part {number} of {len(scripts)}"
            target = self._links.to(self._address, hear=track)
            attributes = f'controls preload="none" aria-label="{label}" src="{escape(target)}"'
            players.append(f'<p class="player">{label} <audio {attributes}>{link(target, "as MP3")}</audio></p>\n')
        return "".join(players)
