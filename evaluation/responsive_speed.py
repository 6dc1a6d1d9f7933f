"""The size and speed of the script for sites, and the middleware's cost: python -m evaluation.responsive_speed

The script is timed in real Chromium, from a post in the page and its style to the summary in the page: finding the
target, splitting, ranking, hiding and adding the button. Every run gets a new post. The browser's layout is left out.
"""

import gzip
import os
import platform
import random
import re
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

import earskim
from earskim.site.annotation import annotate
from earskim.site.middleware import AnnotateWSGI
from earskim.site.script import script_text
from earskim.summary import document_sheet
from scripts.check import CHROMIUM_FLAGS, ROOT, find_chromium

SAMPLE = ROOT / "samples" / "night-trains.html"
WORDS_PER_SENTENCE = 20
"""The paper's posts have 19.6."""
# These give the page a clock with steps of 5 microseconds.
ISOLATED = {"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp"}
TIMING = """([markup, runs]) => Array.from({ length: runs }, () => {
  post.className = "";
  post.innerHTML = markup;
  textSummary.refresh();
  post.offsetHeight;
  post.className = "short";
  const start = performance.now();
  textSummary.refresh();
  const time = performance.now() - start;
  if (!post.querySelector("text-cut[hidden]")) throw new Error("Nothing was cut.");
  return time;
})"""


def post_of(count: int) -> str:
    """The sample's sentences while they last. The rest are made of its words, and of a long tail of rare ones."""
    sentences = [*document_sheet(earskim.read(SAMPLE))[0].texts]
    sentences = [sentence for sentence in sentences if sentence.endswith(".") and "<" not in sentence][:count]
    chance, words = random.Random(1), re.findall("[a-z]{2,}", " ".join(sentences))
    while len(sentences) < count:
        length = max(3, round(chance.gauss(WORDS_PER_SENTENCE, 9)))
        drawn = (chance.choice(words) + "abcdefghij"[: int(chance.expovariate(1))] for _ in range(length))
        sentences.append(f"{' '.join(drawn).capitalize()} today.")
    marked = [
        re.sub(r" (\w+ \w+) ", r' <a href="#">\1</a> ', s, count=1) if n % 5 == 0 else s
        for n, s in enumerate(sentences)
    ]
    return "".join(f"<p>{' '.join(marked[start : start + 4])}</p>" for start in range(0, count, 4))


def script_times(browser: Browser, post: str, rule: str, runs: int, *, is_annotated: bool) -> str:
    style = f"<style>.short {{ {rule} }}</style><script>{script_text()}</script>"
    markup = f"<!doctype html><meta charset=utf-8><title>Post</title>{style}<div id=post>{post}</div>".encode()
    body = annotate(markup) if is_annotated else markup
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**", lambda route: route.fulfill(body=body, content_type="text/html", headers=ISOLATED))
        page.goto("http://127.0.0.1/")
        times = page.evaluate(TIMING, [post, runs])
    mean, median = statistics.mean(times), statistics.median(times)
    return f"first run {times[0]:.2f} ms; of {runs:,} runs, mean {mean:.2f} ms and median {median:.2f} ms"


def cpu_ms(act: Callable[[int], object], runs: int) -> str:
    start = time.process_time()
    for run in range(runs):
        act(run)
    return f"{(time.process_time() - start) * 1000 / runs:.2f} ms of CPU"


def middleware_times() -> None:
    sample = SAMPLE.read_bytes()

    def app(environ: dict[str, Any], start_response: Callable[..., object]) -> list[bytes]:
        start_response("200 OK", [("Content-Type", "text/html")])
        return [environ["page"]]

    def start_response(*_: object) -> Callable[[bytes], object]:
        return len

    def serve(page: bytes) -> None:
        assert b"text-summary" in b"".join(served({"page": page}, start_response))

    served = AnnotateWSGI(app)
    serve(sample)
    print("Middleware, a new text:", cpu_ms(lambda n: serve(sample.replace(b"640", b"%d" % n)), 10))
    print("Middleware, a known text in new markup:", cpu_ms(lambda n: serve(sample + b"<!--%d-->" % n), 100))
    print("Middleware, a known page:", cpu_ms(lambda _: serve(sample), 2000))


def main() -> None:
    details = Path("/proc/cpuinfo")
    named = re.search("model name\t: (.*)", details.read_text()) if details.exists() else None
    script = script_text().encode()
    print(f"Script: {len(script):,} bytes, {len(gzip.compress(script, 6)):,} gzipped")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        print(f"{named[1] if named else platform.processor()}, {os.cpu_count()} cores, Chromium {browser.version}")
        for count, runs in ((21, 1000), (2000, 10)):
            post = post_of(count)
            for name, rule, is_annotated in (
                ("TextRank", "--text-summary: 50%", False),
                ("annotated", "--text-summary: 50%", True),
                ("word skim", "--text-skim: 50%", True),
            ):
                print(
                    f"{count:,} sentences, {name}:", script_times(browser, post, rule, runs, is_annotated=is_annotated)
                )
    middleware_times()


if __name__ == "__main__":
    main()
