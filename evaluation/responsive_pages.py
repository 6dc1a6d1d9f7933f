"""Annotation and the script on real pages: python -m evaluation.responsive_pages FOLDER...

Each page is annotated twice. Chromium then opens it, with its own scripts and every other host blocked, summarizes
and skims its whole body, and undoes that. The folders are not changed.
"""

import argparse
import gzip
import re
import statistics
import time
from collections import Counter
from pathlib import Path

from playwright.sync_api import Page, Route, sync_playwright
from w3lib.encoding import html_to_unicode

from earskim.errors import EarskimError
from earskim.render.assets import read_asset
from earskim.site.annotation import annotate
from earskim.site.script import script_text
from scripts.check import CHROMIUM_FLAGS, find_chromium

ORIGIN = "http://127.0.0.1"
ADDITION = re.compile(rb'<meta name="text-summary" content="[\d,\[\]]+"/>')
POLICY = f"default-src 'none'; base-uri 'none'; style-src 'unsafe-inline'; script-src {ORIGIN}/earskim-modules/"
TRIAL = """async () => {
  const { readBlocks } = await import("/earskim-modules/blocks.js");
  const { annotationOf, currentAnnotation } = await import("/earskim-modules/annotation.js");
  currentAnnotation();
  const body = document.body;
  const prose = readBlocks(body, new Map())
    .filter(([text, , isFixed]) => !isFixed && text.trim().replace(/\\s+/g, " ").length > 80);
  const known = prose.filter(([text]) => annotationOf(text));
  const [markup, text] = [body.innerHTML, body.textContent];
  const namelessLinks = () =>
    [...document.links].filter((a) => a.checkVisibility({ visibilityProperty: true }) && !a.innerText.trim()).length;
  const nameless = namelessLinks();
  textSummary.refresh();
  const start = performance.now();
  textSummary.refresh();
  const scan = performance.now() - start;
  body.style.cssText += ";--text-summary: 50%; --text-skim: 50%";
  textSummary.refresh();
  const copy = body.cloneNode(true);
  copy.querySelector(".text-summary-toggle")?.remove();
  const [keepsText, keepsLinks] = [copy.textContent === text, namelessLinks() <= nameless];
  body.style.cssText += ";--text-summary: none; --text-skim: none";
  textSummary.refresh();
  const isRestored = body.innerHTML === markup;
  return { prose: prose.length, known: known.length, scan, keepsText, keepsLinks, isRestored };
}"""


def tried_in_browser(page: Page, annotated: bytes) -> dict[str, float]:
    # Saved pages have lost the header that named their encoding.
    content_type = f"text/html; charset={html_to_unicode(None, annotated)[0]}"

    def answer(route: Route) -> None:
        path = route.request.url.removeprefix(ORIGIN)
        if path == "/page":
            route.fulfill(body=annotated, headers={"Content-Type": content_type, "Content-Security-Policy": POLICY})
        elif path.startswith("/earskim-modules/"):
            route.fulfill(
                body=read_asset(path.replace("/earskim-modules", "responsive")), content_type="text/javascript"
            )
        else:
            route.fulfill(status=204)

    page.unroute_all()
    page.route("**", answer)
    page.goto(f"{ORIGIN}/page", wait_until="domcontentloaded")
    found: dict[str, float] = page.evaluate(TRIAL)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth page")
    options = parser.parse_args()
    paths = sorted(path for folder in options.folders for path in folder.rglob("*.html"))[:: options.every]
    counts: Counter[str] = Counter()
    seconds, growths, scans = [], [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS).new_page()
        page.add_init_script(script_text())
        for path in paths:
            original, start = path.read_bytes(), time.process_time()
            try:
                annotated = annotate(original, str(path))
            except EarskimError as error:
                print(error)
                continue
            seconds.append(time.process_time() - start)
            growths.append(len(gzip.compress(annotated)) - len(gzip.compress(original)))
            found = tried_in_browser(page, annotated)
            scans.append(found["scan"])
            checks = {
                "got an annotation": annotated != original,
                "kept every other byte": ADDITION.sub(b"", annotated) == original,
                "were unchanged by a second run": annotate(annotated) == annotated,
                "kept all their text in the document": found["keepsText"],
                "got no link without a name": found["keepsLinks"],
                "had their markup restored exactly": found["isRestored"],
            }
            counts.update({name: int(is_met) for name, is_met in checks.items()})
            counts.update(prose=int(found["prose"]), known=int(found["known"]))
            if missed := [name for name, is_met in checks.items() if not is_met]:
                print(f"{path} is not among those that {', or '.join(missed)}.", flush=True)
            if found["known"] < 0.9 * found["prose"]:
                print(f"In {path} the script knew {found['known']} of {found['prose']} blocks.", flush=True)
    print(f"The script knew {counts.pop('known'):,} of {counts.pop('prose'):,} blocks of over 80 characters.")
    for name, count in counts.items():
        print(f"{count} of {len(paths)} pages {name}.")
    for what, values in (("CPU seconds", seconds), ("Added bytes, gzipped", growths), ("Style scan, ms", scans)):
        print(f"{what}: median {statistics.median(values):,.2f}, most {max(values):,.2f}.")


if __name__ == "__main__":
    main()
