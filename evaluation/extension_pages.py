"""The extension on saved web pages: is each page as it was after skimming on and off, and how long does a key take?

python -m evaluation.extension_pages restore FOLDER [--pages 50]
python -m evaluation.extension_pages speed FOLDER [--pages 10]

The pages' own scripts are not run, so that any change is ours, and they can load nothing.
"""

import argparse
import os
import random
import re
import statistics
import sys
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import CDPSession, Page

import earskim
from evaluation.extension_desktop import FASTER, SLOWER, TOGGLE, Window, chromium, note_engine_id, screen, set_up
from evaluation.sound_server import wait_until

WORDS = 3000
_HEADERS = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}
_REMEMBER = """() => {
  const isOurs = (node) => node.ariaLive && node.lang === "en" && node.style.zIndex === "2147483647";
  window.allNodes = () => {
    const filter = (node) => (isOurs(node) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT);
    const [walker, nodes] = [document.createTreeWalker(document, NodeFilter.SHOW_ALL, filter), []];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    return nodes;
  };
  const valueOf = (node) => node.data ?? [...(node.attributes ?? [])].map(({ name, value }) => [name, value]).join();
  const before = allNodes().map((node) => [node, valueOf(node)]);
  const staying = "a[href], button, label, select, textarea, code, pre, h1, h2, h3, h4, h5, h6";
  window.compare = () => {
    const now = allNodes();
    const changed = before.filter(([node, value]) => valueOf(node) !== value);
    return {
      isSameTree: now.length === before.length && now.every((node, at) => node === before[at][0]),
      texts: changed.map(([node, value]) => [value, valueOf(node)]),
      harmed: changed.filter(([node]) => node.nodeType !== 3 || node.parentElement.closest(staying)).length,
    };
  };
}"""
_STOPWATCH = """() => {
  addEventListener("keydown", ({ key, timeStamp }) => key === "Control" && (window.lap = { key: timeStamp }), true);
  new MutationObserver((records) => {
    const own = lap;
    if (records.some(({ target }) => target.ariaLive) && said.length) own.said = performance.now() - own.key;
    if (records.every(({ type }) => type !== "characterData")) return;
    // A task after the next frame, so that layout and paint are counted.
    requestAnimationFrame(() => setTimeout(() => (own.drawn = performance.now() - own.key)));
  }).observe(document, { subtree: true, childList: true, characterData: true });
}"""
_LABEL = re.compile(r"\d+ sentences? skipped[^.]*\.")


def _open(window: Window, path: Path) -> Page:
    window.worker.evaluate("chrome.storage.local.clear()")
    return window.open(path.read_bytes(), _HEADERS)


def _is_thinned(original: str, shown: str) -> bool:
    """Whether it has no letter that the original has not, in order."""
    remaining = iter(original)
    return all(letter in remaining for letter in "".join(_LABEL.sub("", shown).split()))


def _restore(window: Window, paths: list[Path]) -> bool:
    skimmed = restored = 0
    for path in paths:
        page, faults = _open(window, path), set()
        page.evaluate(_REMEMBER)
        if (message := window.hears(TOGGLE)).startswith("Speed"):
            skimmed += 1
            for chord in (FASTER, FASTER, FASTER, TOGGLE):
                during = page.evaluate("compare()")
                faults |= {"elements changed"} if not during["isSameTree"] else set()
                faults |= {"a link, control, heading or code changed"} if during["harmed"] else set()
                faults |= {"text was added" for pair in during["texts"] if not _is_thinned(*pair)}
                window.hears(chord)
        else:
            print(f"{path.name}: {message}")
        after = page.evaluate("compare()")
        faults |= {"not restored"} if after["texts"] or not after["isSameTree"] else set()
        restored += not faults
        if faults:
            print(f"{path}: {', '.join(sorted(faults))}.")
    print(f"Of {len(paths)} pages, {skimmed} were skimmed, and {restored} were unharmed and restored exactly.")
    return restored == len(paths)


def _word_count(path: Path) -> int:
    with suppress(earskim.EarskimError):
        return len(earskim.read(path).text.split())
    return 0


def _page_cpu_ms(session: CDPSession) -> float:
    metrics = session.send("Performance.getMetrics")["metrics"]
    return float(next(1000 * each["value"] for each in metrics if each["name"] == "TaskDuration"))


def _engine_cpu_ms(id_file: Path) -> float:
    fields = Path("/proc", id_file.read_text().strip(), "stat").read_text().rpartition(")")[2].split()
    return 1000 * (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _timed(window: Window, session: CDPSession, chord: str) -> dict[str, float]:
    """Nothing is asked of the browser meanwhile, since that would take time from it."""
    before, used = len(window.said), _page_cpu_ms(session)
    window.press(chord)
    window.page.wait_for_timeout(700 if chord == TOGGLE else 250)
    window.wait_for_message(before)
    # Two neighbouring speeds may have the same words, and then nothing is drawn.
    with suppress(TimeoutError):
        wait_until(lambda: window.page.evaluate("lap.drawn"))
    lap: dict[str, float] = window.page.evaluate("lap")
    return lap | {"page CPU": _page_cpu_ms(session) - used}


def _speed(window: Window, paths: list[Path]) -> None:
    id_file = note_engine_id(window.environment)
    window.open("<p>This sentence only starts the engine, which is not counted.</p>")
    window.hears(TOGGLE)
    firsts, changes = [], []
    for path in paths:
        _open(window, path).evaluate(_STOPWATCH)
        window.page.wait_for_timeout(500)
        session = window.context.new_cdp_session(window.page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        used = _engine_cpu_ms(id_file)
        firsts.append(_timed(window, session, TOGGLE))
        changes += [_timed(window, session, chord) for chord in (FASTER, FASTER, SLOWER, SLOWER, SLOWER)]
        firsts[-1]["engine CPU, with the ranking that follows"] = _engine_cpu_ms(id_file) - used
        session.detach()
    for name, laps in (("First skim", firsts), ("Change of speed", changes)):
        for moment in [name for name in laps[0] if name != "key"]:
            times = [lap[moment] for lap in laps if moment in lap]
            print(f"{name}, {moment}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=("restore", "speed"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int)
    options = parser.parse_args()
    paths = sorted(path for path in options.folder.rglob("*.html") if path.name != "expected.html")
    with screen() as user, chromium(user, set_up("chrome", user), "--force-renderer-accessibility") as window:
        # A page that refreshes itself to another address stays where it is.
        window.context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.fulfill(status=204))
        if options.check == "restore":
            return not _restore(window, random.Random(0).sample(paths, min(len(paths), options.pages or 50)))
        counts = {path: _word_count(path) for path in paths}
        nearest = sorted(paths, key=lambda path: abs(counts[path] - WORDS))[: options.pages or 10]
        print(f"Words of main text: {', '.join(str(counts[path]) for path in nearest)}.")
        _speed(window, nearest)
    return 0


if __name__ == "__main__":
    sys.exit(main())
