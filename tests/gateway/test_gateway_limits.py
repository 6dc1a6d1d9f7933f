"""What the gateway refuses, what it keeps, and what it says of an origin that fails."""

import gzip
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from earskim.cli import main
from earskim.site.addresses import typed_address
from earskim.site.gateway.freshness import Freshness
from earskim.site.gateway.origins import Origins
from tests.gateway.origin import Answer, redirect, running_gateway, serving_origin


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_other_origins_are_never_asked(gateway, origin, stranger):
    host, own = stranger.address.removeprefix("http://"), origin.address.removeprefix("http://")
    for name in [stranger.address, f"http://{own}@{host}/", f"@{host}/", "file:///x", "http://["]:
        page = gateway.get(name)
        assert (page.status, page.texts("//h1")) == (403, ["Not on this site"]), name
        assert host not in page.body.decode()
    for name in [f"//{host}/", f"/\\{host}/", f"{origin.address}\\@{host}/", f"/\r\nHost: {host}"]:
        assert gateway.get(name).status == 404, name
    assert gateway.get("/", {"Host": host, "X-Forwarded-Host": host}).body == gateway.get("/").body
    assert stranger.visits == []


def test_a_redirect_to_another_origin_is_offered_and_not_followed(gateway, stranger, publish):
    forwarding = f'<meta http-equiv="refresh" content="0; url={stranger.address}/"><p>Moved.'
    for answer in [redirect(stranger.address), redirect(publish(redirect(stranger.address))), forwarding]:
        page = gateway.get(publish(answer))
        assert (page.status, page.texts("//h1")) == (403, ["On another site"])
        assert f"{stranger.address}/" in page.tree.xpath("//main//a/@href")
    assert stranger.visits == []


def test_redirects_among_its_origins_keep_the_choices(gateway, second_origin, publish):
    second_origin.pages["/new"] = "<p>Here."
    forwarding = f"<meta http-equiv=Refresh content=\"0;URL='{second_origin.address}/new#part'\">"
    for answer in [redirect(f"{second_origin.address}/new#part"), forwarding]:
        location = gateway.get(publish(answer), keep=50).headers["location"]
        assert location == f"?page={second_origin.address}/new&keep=50#part"


def test_a_page_that_reloads_itself_is_shown(gateway, origin):
    origin.pages["/live"] = '<meta http-equiv=refresh content="3; url=/live"><p>The score is even.'
    assert gateway.get("/live").summaries == ["The score is even."]


def test_an_origin_is_its_scheme_host_and_port():
    origins = Origins([typed_address("https://Example.org:443")])
    for own in ["https://example.org/a", "HTTPS://EXAMPLE.ORG:443/b/../a#c", "http://example.org/a"]:
        assert str(origins.served(own)) == "https://example.org/a"
    assert not origins.may_fetch("http://example.org/a")
    for other in ["https://example.org:8443/", "https://www.example.org/", "https://example.org.example.com/"]:
        assert origins.served(other) is None


def test_no_cookie_or_other_header_passes_either_way(gateway, origin, publish):
    target = publish(Answer("<p>Welcome.", headers={"Set-Cookie": "id=2", "Refresh": "0", "Cache-Control": "no-store"}))
    path = publish(Answer(status=302, headers={"Location": target, "Set-Cookie": "id=1"}))
    sent = dict.fromkeys(["Cookie", "Authorization", "Referer", "User-Agent", "X-Forwarded-For"], "visitor")
    answers = [gateway.get(path, sent), gateway.get(target, sent)]
    assert [(each.headers["set-cookie"], each.headers["refresh"]) for each in answers] == [(None, None)] * 2
    received = [headers for visited, headers in origin.requests if visited in (path, target)]
    assert len(received) == 3 and not any("visitor" in str(each) or "Cookie" in each for each in received)


def test_nothing_is_posted(gateway):
    assert gateway.follow("/", method="POST").status == 405


@pytest.mark.parametrize(
    ("answer", "status", "heading"),
    [
        (Answer("Gone.", 404), 404, "Page not found"),
        (Answer("No.", 401), 403, "Page not open to all"),
        (Answer("<p>Oh.", 500), 502, "The site has a problem"),
        (Answer("x" * 65536, headers={"Content-Type": "video/mp4"}, is_endless=True), 415, "Not a web page"),
        (Answer("{}", headers={"Content-Type": "application/json"}), 415, "Not a web page"),
        (Answer(b"%PDF-1.7"), 415, "Not a web page"),
        (Answer(b"\x89PNG\0\0", headers={"Content-Type": None}), 415, "Not a web page"),
        (Answer("<p>More. " * 8000, is_endless=True), 502, "Page too large"),
        (Answer(gzip.compress(b" " * 6_000_000), headers={"Content-Encoding": "gzip"}), 502, "Page too large"),
        (Answer("<p>" + "Many words. " * 26_000), 502, "Page too large"),
        (Answer(f"<nav>{'<a href=/p>Page</a>' * 100_000}</nav><main><p>The ferry sails."), 502, "Page too large"),
        (Answer("<p>The start", headers={"Content-Length": "500"}), 502, "The site cannot be reached"),
        (Answer("<div>" * 5000 + "Deep."), 502, "Page cannot be read"),
        (Answer(""), 422, "No text to summarize"),
        (Answer("<body><div id=root></div><script src=app.js></script>"), 422, "No text to summarize"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_answer_gives_a_short_page_with_a_way_on(gateway, publish, answer, status, heading):
    page = gateway.get(publish(answer))
    assert (page.status, page.texts("//h1"), page.headers["cache-control"]) == (status, [heading], "no-store")
    assert len(page.texts("//main")[0]) < 200 and "Go to the front page" in page.texts("//main//a")


def test_a_loop_of_redirects(gateway, origin):
    origin.pages["/loop"] = redirect("/loop")
    assert gateway.get("/loop").texts("//h1") == ["Page cannot be read"]


def test_an_origin_that_is_slow_and_then_down(stranger):
    with serving_origin() as site:
        site.pages = {"/": redirect(stranger.address), "/slow": Answer("<p>Late.", held_until=threading.Event())}
        with running_gateway(site.address, "--timeout", "1") as gateway:
            wait_for(lambda: f"It redirects to {stranger.address}, so start the gateway with" in gateway.told())
            slow = gateway.get("/slow")
            site.pages["/slow"].held_until.set()
            site.shutdown()
            site.server_close()
            down = gateway.get("/other")
            workers = gateway.workers()
            gateway.process.send_signal(signal.SIGINT)
            gateway.process.wait(30)
    assert (slow.status, slow.texts("//h1")) == (504, ["The site is too slow"])
    assert (down.status, down.texts("//h1")) == (502, ["The site cannot be reached"])
    assert "Try again" in down.texts("//main//a")
    assert len(workers) == 3 and not any(Path(f"/proc/{pid}").exists() for pid in workers)


def test_a_crowd_makes_one_request_and_a_slow_page_holds_up_no_other(gateway, origin, publish):
    path = publish(Answer("<p>At last.", held_until=(release := threading.Event())))
    with ThreadPoolExecutor(20) as crowd:
        waiting = [crowd.submit(gateway.get, path) for _ in range(20)]
        wait_for(lambda: path in origin.visits)
        assert gateway.get(publish("<p>At once.")).summaries == ["At once."]
        release.set()
        assert [each.result().summaries for each in waiting] == [["At last."]] * 20
    assert origin.visits.count(path) == 1


@pytest.mark.parametrize(
    ("control", "second", "passed_on"),
    [("max-age=900", "Old.", "max-age=8"), ("no-cache", "New.", "max-age=0"), ("private", "New.", "no-store")],
)
def test_the_origin_says_how_long_a_page_is_kept(gateway, origin, publish, control, second, passed_on):
    path = publish(Answer("<p>Old.", headers={"Cache-Control": control}))
    assert gateway.get(path).headers["cache-control"].startswith(passed_on)
    origin.pages[path].body = "<p>New."
    assert gateway.get(path, keep=50).summaries == gateway.get(path).summaries == [second]


def test_a_stale_page_is_checked_with_the_origin(gateway, origin, publish):
    path = publish(Answer("<p>Same.", headers={"Cache-Control": "max-age=0", "ETag": '"1"'}))
    assert gateway.get(path).summaries == gateway.get(path).summaries == ["Same."]
    assert origin.requests[-1][1]["If-None-Match"] == '"1"'
    del origin.pages[path]
    assert gateway.get(path).status == 404


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({}, 60),
        ({"cache-control": 'Public, Max-Age="300"', "age": "100"}, 200),
        ({"cache-control": "max-age=300, s-maxage=20"}, 20),
        ({"cache-control": "max-age=" + "9" * 5000}, 86_400),
        ({"cache-control": "max-age=soon"}, 0),
        ({"cache-control": "max-age=300, no-store"}, 0),
        ({"date": "Mon, 01 Jan 2024 10:00:00 GMT", "expires": "Mon, 01 Jan 2024 10:05:00 GMT"}, 300),
        ({"expires": "0"}, 0),
        ({"pragma": "no-cache"}, 0),
        ({"vary": "*"}, 0),
    ],
)
def test_freshness(headers, seconds):
    assert Freshness(headers).seconds_left == pytest.approx(seconds, abs=5)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["example.org"], "starts with http"),
        (["http://me:secret@127.0.0.1/"], "cannot hold a password"),
        (["http://127.0.0.1/", "--method", "best"], "no method called"),
        (["http://127.0.0.1/", "--timeout", "0"], "above 0"),
        (["http://127.0.0.1/", "--idf", "missing.json"], "does not exist"),
    ],
)
def test_a_bad_command_gives_one_sentence(capsys, arguments, words):
    assert main(["site", "gateway", *arguments]) != 0
    [sentence] = capsys.readouterr().err.splitlines()
    assert words in sentence
