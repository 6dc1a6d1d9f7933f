"""earskim site idf, given an address."""

import base64
import os

import pytest

from earskim.cli import main
from earskim.sentences.xsmobile.idf import IdfTable
from earskim.site.crawl_robots import page_bans
from tests.gateway.origin import Answer, redirect, serving_origin


def page(word, *targets):
    return f"<p>Acme sells {word}.</p><nav>" + "".join(f'<a href="{target}">Menu</a> ' for target in targets)


def robots(*lines, status=200):
    return Answer("\r\n".join(lines), status, {"Content-Type": "text/plain"})


@pytest.fixture
def site(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with serving_origin() as running:
        yield running


@pytest.fixture
def crawl(site, tmp_path, capsys):
    """Gives the table, or None if none was written, and what was told."""

    def run(*options, start=site.address):
        status = main(["site", "idf", start, "-o", str(tmp_path / "idf.json"), *options])
        return None if status else IdfTable.load(tmp_path / "idf.json"), capsys.readouterr().err

    return run


def test_it_counts_each_page_of_its_own_site_once(site, stranger, crawl):
    others = stranger.address, "/away", "mailto:a@b", "http://[", "/logo.png", "/download", "/gone"
    site.pages = {
        "/": page("rope", "deep/a", "/deep/a#top", "/old", "/copy", "/alias", *others),
        "/deep/a": page("nails", "b", "/"),
        "/deep/b": page("glue"),
        "/old": redirect("/deep/a"),
        "/copy": page("glue"),
        "/alias": '<meta http-equiv=refresh content="0; url=/new"><p>Redirecting.',
        "/new": page("paint"),
        "/away": redirect(stranger.address),
        "/download": Answer("x" * 65536, headers={"Content-Type": "application/zip"}, is_endless=True),
    }
    table, told = crawl()
    assert (table.pages, table.pages_with["acme"], table.pages_with["glue"]) == (4, 4, 1)
    assert sorted(site.visits) == sorted([*site.pages, "/gone", "/robots.txt"]) and stranger.visits == []
    assert told.startswith(f"Skipped {site.address}/gone: ") and told.endswith("from 4 pages, and skipped 1.\n")
    assert all(headers["User-Agent"].startswith("earskim") for _, headers in site.requests)


def test_robots_txt_is_obeyed_also_after_a_redirect(site, crawl):
    rules = "User-agent: Earskim", "Disallow: /private", "Allow: /private/open", "Disallow: /*.php$"
    site.pages = {
        "/robots.txt": redirect("/rules"),
        "/rules": robots("\ufeffUser-agent: *", "Disallow: /", "", *rules),
        "/": page("rope", "/private/a", "/private/open", "/x.php", "/door"),
        "/private/open": page("glue"),
        "/door": redirect("/private/b"),
    }
    table, told = crawl()
    assert (table.pages, sorted(site.visits)) == (2, sorted(site.pages))
    assert "kept the crawl from 3 pages" in told


@pytest.mark.parametrize("rules", [robots("User-agent: *", "Disallow: /"), robots(status=503), robots(status=429)])
def test_nothing_is_fetched_when_robots_txt_bars_all_or_fails(site, crawl, rules):
    site.pages = {"/robots.txt": rules, "/": page("rope")}
    table, told = crawl()
    assert (table, site.visits) == (None, ["/robots.txt"]) and "robots" in told


def test_the_rules_of_a_page_are_obeyed(site, crawl):
    site.pages = {
        "/": page("rope", "/unlisted", "/end") + "<a rel=nofollow href=/never>No</a>",
        "/unlisted": "<meta name=ROBOTS content=NOINDEX>" + page("secrets", "/past"),
        "/past": page("glue"),
        "/end": Answer(page("nails", "/never"), headers={"X-Robots-Tag": "nofollow"}),
    }
    table, _ = crawl()
    assert table.pages == 3 and "secrets" not in table.pages_with and "/never" not in site.visits


@pytest.mark.parametrize(
    ("rule", "bans"),
    [("none", 2), ("otherbot: noindex, nofollow", 0), ("earskim: noindex", 1), ("max-image-preview:none", 0)],
)
def test_a_rule_for_another_robot_or_purpose_is_no_ban(rule, bans):
    assert len(page_bans([rule])) == bans


def test_it_stops_at_the_most_pages_and_takes_queries_last(site, crawl):
    site.pages = {f"/?day={n}": page(f"day{n}", f"/?day={n + 1}") for n in range(50)}
    site.pages |= {"/": page("rope", "/?day=0", "/a"), "/a": page("nails", "/b"), "/b": page("glue")}
    table, told = crawl("--max-pages", "4")
    assert (table.pages, site.visits[1:]) == (4, ["/", "/a", "/b", "/?day=0"]) and "--max-pages" in told


def test_endless_copies_use_up_its_requests(site, crawl):
    site.pages = {"/": page("rope", "/0")} | {f"/{n}": page("rope", f"/{n + 1}") for n in range(50)}
    assert "stopped after 12 requests" in crawl("--max-pages", "3")[1] and len(site.visits) == 13


@pytest.mark.parametrize(
    "asking",
    [{"/robots.txt": robots("User-agent: *", "Crawl-delay: 3600")}, {"/a": Answer("", 429, {"Retry-After": "3600"})}],
)
def test_it_would_rather_stop_than_ask_sooner_than_it_may(site, crawl, asking):
    site.pages = {"/": page("rope", "/a", "/b"), "/b": page("glue")} | asking
    table, told = crawl()
    assert table.pages == 1 and "/b" not in site.visits and "its time was up" in told


def test_it_leaves_a_failing_site_alone_and_keeps_what_it_has(site, crawl):
    site.pages = {f"/{n}": Answer(status=500) for n in range(20)}
    site.pages["/"] = page("rope", *site.pages)
    table, told = crawl()
    assert (table.pages, len(site.visits)) == (1, 7) and "failed 5 times in a row" in told


def test_a_start_that_leads_elsewhere_is_named(site, stranger, crawl):
    site.pages = {"/": redirect(stranger.address)}
    table, told = crawl()
    assert table is None and f"name {stranger.address}" in told and stranger.visits == []


def test_a_password_in_the_address_is_sent_and_never_told(site, crawl):
    site.pages = {"/": page("rope", f"{site.address}/gone")}
    _, told = crawl(start=site.address.replace("//", "//me:secret@"))
    assert {headers["Authorization"] for _, headers in site.requests} == {
        f"Basic {base64.b64encode(b'me:secret').decode()}"
    }
    assert "secret" not in told
