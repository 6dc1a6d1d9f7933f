"""A visit on a small phone."""

import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.gateway.origin import NIGHT_TRAINS, Answer
from tests.server.sites import paragraphs

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True}
SEARCH = '<form action="/find"><input type=hidden name=in value=all><input type=search name=q></form>'
WIDE = f"<pre>{'wide ' * 60}</pre><table><tr>{'<th>Heading' * 12}<tr>{'<td>Something' * 12}</table><p>{'x' * 200}"


@pytest.fixture
def phone(browser):
    """A script error or a violation of the security policy fails the test."""
    contexts, problems = [], []

    def visit(address, **options):
        contexts.append(browser.new_context(**PHONE, **options))
        page = contexts[-1].new_page()
        page.asked = []
        page.on("request", lambda request: request.url.startswith("data:") or page.asked.append(request.url))
        page.on("pageerror", problems.append)
        page.on("console", lambda message: "Security Policy" in message.text and problems.append(message.text))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert problems == []


@contextmanager
def reverse_proxy(gateway, folder):
    """Serves the gateway under a folder, as nginx would."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.path.startswith(folder):
                self.send_error(404)
                return
            with closing(gateway.connect()) as connection:
                connection.request("GET", "/" + self.path.removeprefix(folder), headers=dict(self.headers))
                answer = connection.getresponse()
                self.send_response_only(answer.status)
                for header in answer.getheaders():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(answer.read())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_port}{folder}"
        proxy.shutdown()


def test_axe_finds_nothing_and_nothing_is_wider_than_the_phone(gateway, phone, publish, violations):
    rich = publish(NIGHT_TRAINS.replace("</article>", f"<h2>Wide things</h2>{WIDE}</article>{SEARCH}"))
    plain, failing = publish("<p>No title here."), publish(Answer(status=500))
    for path, scheme in [(rich, "light"), (rich, "dark"), (plain, "light"), (failing, "dark")]:
        page = phone(f"{gateway.address}?page={path}", color_scheme=scheme)
        assert page.get_by_text("Wide things").count() == (path == rich)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_whole_visit_with_no_javascript_behind_a_reverse_proxy(gateway, origin, phone):
    text = paragraphs(1)[0]
    menu = "".join(f"<li><a href={name}>{name}</a>" for name in ("boats", "tides", "ropes"))
    origin.pages["/port/home"] = f"<nav><ul>{menu}</ul></nav>{SEARCH}<main><h1>Port</h1><p>{text}</main>"
    origin.pages["/port/tides"] = f"<h1>Tides</h1><p>{text}{SEARCH}"
    origin.pages["/find?in=all&q=caf%C3%A9+%26+tea"] = "<h1>Found</h1>"
    with reverse_proxy(gateway, "/listen/") as address:
        page = phone(f"{address}port/home", java_script_enabled=False)
        assert page.locator(".shown").inner_text().count(".") == 1
        assert not page.get_by_text(text).is_visible()
        page.locator("summary", has_text="Full text").tap()
        assert page.get_by_text(text).is_visible()

        page.get_by_text("Settings").tap()
        page.get_by_label("Summary length").select_option("50")
        page.get_by_label("Method").select_option("lead")
        page.get_by_role("button", name="Apply").tap()
        page.get_by_text("Settings: 50%").wait_for()
        page.get_by_text("Navigation, 3 links").tap()
        page.get_by_role("link", name="tides").tap()
        page.get_by_role("heading", name="Tides").wait_for()
        assert page.locator(".shown").inner_text().strip() == ". ".join(text.split(". ")[:2]) + "."

        assert not any("hear=" in asked for asked in page.asked)
        page.locator("summary", has_text="Listen").press("Enter")
        with page.expect_response(lambda response: "hear=" in response.url) as sound:
            page.locator(".listen audio").first.press("Space")
        assert (sound.value.status, sound.value.headers["content-type"]) == (206, "audio/mpeg")

        page.locator("summary", has_text="Search").tap()
        page.get_by_role("searchbox").fill("café & tea")
        page.get_by_role("searchbox").press("Enter")
        page.get_by_role("heading", name="Found").wait_for()
        assert page.get_by_text("Settings: 50%").is_visible()
        assert all(asked.startswith(address) for asked in page.asked)


def test_the_sound_plays_and_seeks(gateway, phone):
    page = phone(gateway.address)
    page.locator("summary", has_text="Listen").first.tap()
    duration, seekable, reached = page.get_by_label("Full text").first.evaluate(
        """async audio => {
            const next = name => new Promise(done => audio.addEventListener(name, done, { once: true }));
            await audio.play();
            audio.currentTime = audio.duration - 1;
            await next("ended");
            return [audio.duration, audio.seekable.end(0), audio.played.start(audio.played.length - 1)];
        }"""
    )
    assert 20 < duration == seekable and reached == pytest.approx(duration - 1, abs=0.2)


def test_a_link_within_the_page_arrives(gateway, phone, publish):
    text = "".join(f"<h2>Part</h2><p>{each}" for each in paragraphs(12))
    page = phone(f"{gateway.address}?page={publish(f'<p><a href=#café>Jump</a>{text}<h2 id=café>Cafe</h2>{text}')}")
    page.get_by_role("link", name="Jump").tap()
    page.wait_for_url("**#*")
    assert 0 <= page.get_by_role("heading", name="Cafe").bounding_box()["y"] < 100


def test_none_of_the_sites_markup_runs_or_loads(gateway, phone, publish, stranger):
    run, far = "document.title='ran'", stranger.address
    breakout = f"&quot;&gt;&lt;/title&gt;&lt;script&gt;{run}&lt;/script&gt;$style"
    markup = f"""<html lang='en" onload="{run}'><title>Safe {breakout}</title><base href="{far}/">
        <link rel=stylesheet href=s.css><style>p {{ background: url(b.png) }}</style><script>{run}</script>
        <body onload="{run}"><h2 id="{breakout}">Safe {breakout}</h2><img src=i.png alt="A {breakout}" onerror="{run}">
        <iframe src=f></iframe><object data=o></object><audio autoplay src=a></audio><svg onload="{run}"></svg>
        <form action="{far}/find"><input type=search name=q></form>
        <p onclick="{run}" style="color: red">Read {breakout}. <a href=" java\tscript:{run}">One</a>
        <a href="data:text/html,x">Two</a> <a href='{far}/"onfocus="{run}'>Three</a>"""
    path = publish(markup)
    page = phone(address := f"{gateway.address}?page={path}&keep=100")
    assert page.title().startswith('Safe "></title><script>') and page.asked == [address] and stranger.visits == []
    tree = gateway.get(path).tree
    assert not tree.xpath("//script|//img|//iframe|//object|//svg|//base|//@style|//@*[starts-with(name(), 'on')]")
    assert tree.xpath("//main//a[not(ancestor::audio)]/text()") == ["Three"] and not tree.xpath("//form[@role]")
    assert "(leaves the summaries)" in page.get_by_role("link", name="Three").aria_snapshot()
