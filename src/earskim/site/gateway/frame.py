"""What every page of the gateway has around its text, and the pages that tell of a problem."""

import re
import unicodedata
from collections import Counter
from html import escape
from string import Template

from earskim.document import Document
from earskim.readers.source import SAMPLE_LENGTH
from earskim.render.assets import policy_hash, read_asset
from earskim.render.heard import printable
from earskim.site.addresses import Address, web_address
from earskim.site.gateway.origins import Links
from earskim.site.gateway.problems import Problem

_STYLE = re.sub(r"/\*.*?\*/|(?<=[{};,])\s+", "", read_asset("gateway/page.css"), flags=re.DOTALL)
_PAGE, _SETTINGS, _SEARCH = (Template(read_asset(f"gateway/{name}.html")) for name in ("page", "settings", "search"))
POLICY = (
    f"default-src 'none'; style-src {policy_hash(_STYLE)}; media-src 'self'; img-src data:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def text(plain: str) -> str:
    return escape(printable(plain))


def link(target: str, name: str) -> str:
    return f'<a href="{escape(target)}">{text(name)}</a>'


def settings(links: Links, address: Address) -> str:
    choices = links.choices._asdict()
    options = {
        name: "".join(
            f'<option value="{value}"{" selected" * (value == str(choices[name]))}>{label}</option>'
            for value, label in values.items()
        )
        for name, values in links.choices.offered().items()
    }
    state = "full text" if links.choices.keep == 100 else f"{links.choices.keep}%"
    return _SETTINGS.substitute(options, page=escape(links.origins.name(address)), state=state)


def search_box(links: Links, search: Address) -> str:
    fields = {"page": links.origins.name(search), **links.choices._asdict()}
    hidden = (f'<input type="hidden" name="{name}" value="{escape(str(value))}">\n' for name, value in fields.items())
    return _SEARCH.substitute(hidden="".join(hidden))


def _direction(sample: str) -> str:
    kinds = Counter(map(unicodedata.bidirectional, sample))
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"


def framed(
    links: Links, title: str, main: str, *, of: Document | None = None, tools: str = "", footer: str = ""
) -> str:
    front_page = links.origins.front_page
    return _PAGE.substitute(
        language=text((of and of.language) or "en"),
        direction=_direction(of.text[:SAMPLE_LENGTH] if of else ""),
        title=text(title),
        style=_STYLE,
        home=link(links.to(front_page), front_page.host.removeprefix("www.")),
        tools=tools,
        main=main,
        footer=footer,
    )


def problem_page(problem: Problem, links: Links, address: Address | None) -> str:
    ways = []
    if address and problem.may_pass:
        ways.append(link(links.to(address), "Try again"))
    if address and problem.offers_original:
        ways.append(link(str(address), "Open the original"))
    if elsewhere := web_address(problem.elsewhere or ""):
        ways.append(link(str(elsewhere), f"Go on to {elsewhere.host}"))
    ways.append(link(links.to(links.origins.front_page), "Go to the front page"))
    items = "".join(f"<li>{way}</li>\n" for way in ways)
    main = f'<h1>{problem.heading}</h1>\n<p>{problem.sentence}</p>\n<ul class="ways">\n{items}</ul>\n'
    return framed(links, problem.heading, main)
