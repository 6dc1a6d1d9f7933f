"""The extension in a real Chromium window, with real keys and the real engine."""

import json
import re
from pathlib import Path

import pytest
from reportlab.pdfgen.canvas import Canvas

from evaluation.extension_desktop import ALLOWED_SITE, FASTER, OTHER_SITE, SLOWER, TOGGLE
from scripts.check import ROOT
from tests.extension.pages import (
    FERRY,
    LABEL,
    SAFETY,
    TICKETS,
    becomes_skim,
    choose,
    is_skim_of,
    page_of,
    sent,
    text_of,
    words,
)
from tests.reader.listener import eventually
from tests.server.sites import paragraphs

GUIDE = page_of(f"<h1>Harbour guide</h1><p id=a>{FERRY}</p><h2>Tickets</h2><p id=b>{TICKETS}</p><p id=c>{SAFETY}</p>")
ALL_NODES = """() => {
  const walker = document.createTreeWalker(document.body), nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}"""


def test_each_speed_is_announced_once_and_off_restores_the_page(window):
    strict = {"Content-Security-Policy": "default-src 'none'; require-trusted-types-for 'script'"}
    page = window.open(GUIDE, strict)
    before, nodes = page.content(), page.evaluate_handle(ALL_NODES)
    assert window.hears(TOGGLE) == "Speed 2."
    eventually(lambda: '"is_ranked": true' in sent(window))
    requests, previous = sent(window), text_of(page, "#a")
    assert is_skim_of(previous, FERRY)
    assert "must not board" in previous
    assert text_of(page, "h1") == "Harbour guide"
    at_speed_2 = " ".join(page.locator("p").all_text_contents())
    assert window.hears(SLOWER) == "Speed 1.5."
    assert is_skim_of(at_speed_2, " ".join(page.locator("p").all_text_contents()))
    for _ in range(4):
        window.hears(FASTER)
    eventually(lambda: LABEL.search(text_of(page, "body")))
    assert page.evaluate(f"old => ({ALL_NODES})().every((node, at) => node === old[at])", nodes)
    window.hears(FASTER)
    window.hears(TOGGLE)
    assert window.hears(TOGGLE) == "Speed 10."
    window.hears(TOGGLE)
    eventually(lambda: page.content() == before)
    assert sent(window) == requests
    speeds = ["Speed 2", "Speed 1.5", "Speed 2", "Speed 3", "Speed 5", "Speed 10", "Speed 10, the fastest"]
    assert window.said == [f"{name}." for name in (*speeds, "Full text", "Speed 10", "Full text")]


STAYING = {
    "link": f"<p>{TICKETS} See <a href=#end id=link>the very long and rather dull list of the fares</a> for more.</p>",
    "button": f"<p>{SAFETY} Press <button id=button onclick='this.value++'>the big round red one</button> now.</p>",
    "inline": f"<p>{TICKETS} Then you should type <code id=inline>git add the file to it</code> and wait.</p>",
    "note": f"<p>{FERRY}<sup id=note>[<a href=#end>citation needed</a>]</sup> {SAFETY}</p>",
    "pre": f"<pre id=pre>{FERRY}</pre>",
    "table": f"<table id=table><tr><th>Note<tr><td>{FERRY}</table>",
    "form": f"<form id=form><p>{FERRY}</p><input value=SECRET1><select><option>SECRET2</select></form>",
    "area": f"<textarea id=area>SECRET3 {FERRY}</textarea>",
    "editor": f"<div contenteditable id=editor><p>SECRET4 {FERRY}</p></div>",
    "box": f"<div role=textbox id=box>SECRET5 {FERRY}</div>",
    "help": f"<input aria-describedby=help data-value=SECRET6><p id=help>{FERRY}</p>",
    "live": f"<p aria-live=polite id=live>{FERRY}</p>",
    "menu": f"<nav id=menu><p>{FERRY}</p></nav>",
    "byline": "<p id=byline>Posted by the harbour office on the third of May</p>",
}
MIXED = page_of(f"<h1>Guide</h1><p id=a>{FERRY}</p>{''.join(STAYING.values())}<p id=end>{SAFETY}</p>")


def test_links_controls_forms_and_code_stay_and_work_and_fields_are_never_sent(window):
    page = window.open(MIXED)
    before = {name: page.inner_html(f"#{name}") for name in STAYING}
    for chord in (TOGGLE, FASTER, FASTER, FASTER):
        window.hears(chord)
        assert {name: page.inner_html(f"#{name}") for name in STAYING} == before
    assert text_of(page, "#a") != FERRY
    page.click("#button")
    page.click("#link")
    assert page.get_attribute("#button", "value") == "1"
    assert page.url.endswith("#end")
    assert "northern pier" in sent(window)
    assert "SECRET" not in sent(window)


def test_a_sentence_is_skimmed_as_one_however_it_is_marked_up(window):
    split = FERRY.replace("must not board", "<em>must n</em><b>o&shy;t</b>\n   <span>board</span>")
    split = split.replace("The old", "<span style='float:left'>T</span>he old")
    split = split.replace("bicycle", f"bicycle<span style='position:absolute' id=side>{SAFETY}</span>")
    each = " ".join(f"<span style='display:inline-block'>{word}</span>" for word in FERRY.split())
    page = window.open(page_of(f"<p id=a>{FERRY}</p><p id=b>{split}</p><p id=c>{each}</p>"))
    window.hears(TOGGLE)
    side = text_of(page, "#side")
    assert is_skim_of(side, SAFETY)
    plain = text_of(page, "#a").split()
    assert is_skim_of(" ".join(plain), FERRY)
    assert text_of(page, "#b").replace(side, "").replace("\xad", "").split() == plain
    assert text_of(page, "#c").split() == plain


def test_what_stays_keeps_its_meaning_at_every_speed(window):
    filler = "".join(f"<p>{each}</p>" for each in paragraphs(6))
    claim = "The shop on the corner, which never sold <a href=#>alcohol</a> to anyone, closed its doors last spring."
    warning = (
        "<p id=w>You must never take this medicine together with any of the following:</p><ul><li>Milk<li>Tea</ul>"
    )
    page = window.open(page_of(f"<h1>News</h1>{filler}<p id=a>{claim} {TICKETS}</p>{warning}{filler}"))
    for chord in (TOGGLE, FASTER, FASTER, FASTER):
        window.hears(chord)
        assert re.search(r"never sold alcohol|skipped, links kept\.\s+alcohol", text_of(page, "#a"))
        assert "never take" in text_of(page, "#w").replace("\t", " ")


def test_the_caret_keeps_its_word_and_the_view_its_paragraph(window):
    filler = "".join(f"<p>{each}</p>" for each in paragraphs(30))
    page = window.open(page_of(f"<div style='width:20em'>{filler}<p id=a>{FERRY}</p>{filler}</div>"))
    page.evaluate("a.scrollIntoView(), getSelection().collapse(a.firstChild, a.textContent.indexOf('not board'))")
    after_caret = "(({anchorNode, anchorOffset}) => anchorNode.data.slice(anchorOffset))(getSelection())"
    window.hears(TOGGLE)
    assert words(page.evaluate(after_caret))[:2] == ["not", "board"]
    assert abs(page.evaluate("a.getBoundingClientRect().top")) < 25
    window.hears(TOGGLE)
    assert page.evaluate(after_caret).startswith("not board")
    for chord in (TOGGLE, FASTER, FASTER, FASTER):
        window.hears(chord)
    assert text_of(page, "#a").strip()


def test_react_goes_on_working_and_its_own_text_wins(window):
    react = "".join(
        f"<script>{(ROOT / 'node_modules' / name / 'umd' / f'{name}.production.min.js').read_text('utf-8')}</script>"
        for name in ("react", "react-dom")
    )
    app = """
      const h = React.createElement;
      function App() {
        const [step, setStep] = React.useState(0);
        return h("main", null,
          h("button", {onClick: () => setStep(step + 1)}, "Next"),
          h("p", {id: "a"}, TEXTS[step]),
          h("p", {id: "b"}, "On day ", step, " the boat is ",
            step ? h("b", null, "not ") : null, "at the pier. ", TEXTS[2]),
          step ? null : h("p", {id: "c"}, TEXTS[1]));
      }
      ReactDOM.createRoot(root).render(h(App));"""
    texts = json.dumps([FERRY, TICKETS, SAFETY])
    page = window.open(page_of(f"<div id=root></div>{react}<script>const TEXTS = {texts};{app}</script>"))
    errors = []
    page.on("pageerror", errors.append)
    page.wait_for_selector("#a")
    window.hears(TOGGLE)
    page.click("button")
    becomes_skim(page, "#a", TICKETS)
    becomes_skim(page, "#b", f"On day 1 the boat is not at the pier. {SAFETY}")
    assert "not" in words(text_of(page, "#b"))
    assert not page.locator("#c").count()
    window.hears(TOGGLE)
    assert (text_of(page, "#a"), text_of(page, "#b")) == (TICKETS, f"On day 1 the boat is not at the pier. {SAFETY}")
    assert window.said == ["Speed 2.", "Full text."]
    assert not errors


REWRITES = {
    "replaced": "p.firstChild.data = 'It is late. '",
    "emptied": "p.replaceChildren()",
    "added_to": "p.lastChild.data += ' It is late.'",
    "through_markup": "p.innerHTML += ' <i>It is late.</i>'",
    "flattened": "p.textContent = p.textContent",
    "highlighted": "p.firstChild.splitText(p.firstChild.data.indexOf('not board')).before(document.createElement('u'))",
    "moved": "p.parentNode.append(p)",
    "copied": "p.after(Object.assign(p.cloneNode(true), {id: 'copy'}))",
    "made_editable": "p.contentEditable = true",
    "put_back": "const parent = p.parentNode; p.remove(); setTimeout(() => parent.append(p))",
}


def test_a_page_that_rewrites_skimmed_text_ends_as_it_would_have_without_us(window):
    def text(number):
        return f"{FERRY.replace('forty', str(number + 20))} <b>Note.</b> {TICKETS}"

    markup = page_of("".join(f"<div><p id={name}>{text(n)}</p></div>" for n, name in enumerate(REWRITES)))

    def rewritten(page):
        for name, script in REWRITES.items():
            page.evaluate(f"p => {{ {script} }}", page.query_selector(f"#{name}"))
        page.wait_for_selector("#put_back")
        return page

    expected = rewritten(window.open(markup)).locator("p").all_text_contents()
    page = window.open(markup)
    window.hears(TOGGLE)
    rewritten(page)
    assert text_of(page, "#made_editable") in expected
    becomes_skim(page, "#added_to", expected[2])
    window.hears(TOGGLE)
    assert page.locator("p").all_text_contents() == expected


def test_a_paragraph_with_a_clock_in_it_settles_on_its_full_text(window):
    page = window.open(page_of(f"<p id=a>It is <span id=t>0</span> now. {FERRY}</p><p id=b>{TICKETS}</p>"))
    window.hears(TOGGLE)
    flips = page.evaluate("""async () => {
      let flips = 0;
      new MutationObserver((records) => { flips += records.length; }).observe(a.lastChild, {characterData: true});
      for (let tick = 1; tick <= 40; tick++) {
        t.textContent = tick;
        await new Promise((resolve) => setTimeout(resolve, 60));
      }
      return flips;
    }""")
    assert flips <= 9
    assert text_of(page, "#t") == "40"
    assert is_skim_of(text_of(page, "#b"), TICKETS)


def test_late_content_shadow_roots_and_frames(window):
    shadow = f"<div id=host><template shadowrootmode=open><p id=in>{TICKETS}</p><slot></slot></template>"
    inner = window.site.add(page_of(f"<p id=a>{SAFETY}</p>"))
    body = f"<p>{FERRY}</p>{shadow}<p id=slotted>{SAFETY}</p></div><p id=shut hidden>{TICKETS}</p>"
    page = window.open(page_of(f"{body}<iframe name=one src={inner}></iframe>"))
    window.hears(TOGGLE)
    becomes_skim(page, "#in", TICKETS)
    becomes_skim(page, "#slotted", SAFETY)
    becomes_skim(page.frame("one"), "#a", SAFETY)
    assert text_of(page, "#shut") == TICKETS
    page.evaluate("shut.hidden = false")
    becomes_skim(page, "#shut", TICKETS)
    page.evaluate(
        "text => host.shadowRoot.append(Object.assign(document.createElement('p'), text))",
        {"id": "late", "textContent": FERRY},
    )
    becomes_skim(page, "#late", FERRY)
    page.evaluate(
        "frame => document.body.append(Object.assign(document.createElement('iframe'), frame))",
        {"name": "two", "srcdoc": f"<p id=a>{FERRY}"},
    )
    becomes_skim(page.frame_locator("[name=two]"), "#a", FERRY)
    window.hears(TOGGLE)
    eventually(lambda: [text_of(page.frame(name), "#a") for name in ("one", "two")] == [SAFETY, FERRY])
    assert [text_of(page, f"#{name}") for name in ("in", "late", "slotted")] == [TICKETS, FERRY, SAFETY]
    assert window.said == ["Speed 2.", "Full text."]


def test_a_frame_from_another_site_is_left_alone_and_the_listener_is_told(window):
    inner = window.site.add(page_of(f"<p id=a>{SAFETY}</p>"), host=OTHER_SITE)
    page = window.open(page_of(f"<iframe name=one src={inner} style='width:90vw;height:90vh'></iframe>"))
    assert window.hears(TOGGLE).startswith("A frame from another site is not skimmed.")
    assert text_of(page.frame("one"), "#a") == SAFETY


def test_another_language_loses_whole_sentences_only(window):
    german = [
        "Die alte Fähre verlässt den Hafen an jedem Morgen um sieben Uhr.",
        "Fahrgäste mit einem Fahrrad dürfen nicht vor dem Signal an Bord gehen.",
        "Die Überfahrt dauert bei ruhigem Wetter ungefähr vierzig Minuten.",
        "Ein kleiner Kiosk auf dem Oberdeck verkauft Kaffee und frische Brötchen.",
        "Die Schwimmwesten liegen auf beiden Decks unter jedem Sitz.",
    ]
    page = window.open(page_of(f"<p id=a>{' '.join(german)}</p>", "de"))
    assert window.hears(TOGGLE) == "Speed 2. This page is not in English, so whole sentences are skipped."
    text = text_of(page, "#a").replace("\t", " ")
    kept = [sentence for sentence in german if sentence in text]
    assert 0 < len(kept) == len(german) - sum(map(int, re.findall(r"(\d+) sentences? skipped", text))) < len(german)
    assert LABEL.sub("", text).split() == " ".join(kept).split()
    assert window.hears(FASTER) == "Speed 3."


def test_a_long_plain_text_goes_in_parts_from_the_listeners_place(window):
    texts = paragraphs(260)
    page = window.open("\n\n".join(texts), {"Content-Type": "text/plain; charset=utf-8"})
    page.evaluate("(node => getSelection().collapse(node, node.length - 10))(document.querySelector('pre').lastChild)")
    window.hears(TOGGLE)

    def is_all_skimmed():
        shown = text_of(page, "pre").split("\n\n")
        return len(shown) == len(texts) and all(map(is_skim_of, shown, texts))

    eventually(is_all_skimmed)
    first, *others = window.worker.evaluate("sent")
    assert texts[-1] in json.dumps(first)
    assert len(others) >= 3
    window.hears(TOGGLE)
    assert text_of(page, "pre") == "\n\n".join(texts)


def test_a_page_inside_one_form_is_skimmed_and_a_message_reaches_a_modal_dialog(window):
    body = f"<form><input type=hidden><p id=a>{FERRY}</p><p>{TICKETS}</p><p>{SAFETY}</p><input></form>"
    page = window.open(page_of(f"{body}<dialog id=d><button>Agree</button></dialog><script>d.showModal()</script>"))
    window.hears(TOGGLE)
    assert is_skim_of(text_of(page, "#a"), FERRY)
    assert page.locator("dialog [aria-live]").count() == 1


def test_emphasis_changes_no_text(window):
    page = window.open(GUIDE)
    before = page.inner_html("body")
    window.hears(TOGGLE)
    skim = text_of(page, "#a")
    choose(window, "Emphasise")
    assert window.wait_for_message(1) == "Speed 2, words emphasised."
    assert page.inner_html("body") == before
    marked = page.evaluate("""[...CSS.highlights.get("earskim")].filter((range) => a.contains(range.startContainer))
      .map((range) => range.startContainer.data.slice(range.startOffset, range.endOffset)).join(" ")""")
    assert words(marked) == words(skim)
    eventually(lambda: page.evaluate("getComputedStyle(a, '::highlight(earskim)').color") == "rgb(0, 0, 0)")
    window.hears(TOGGLE)
    assert page.evaluate("CSS.highlights.size") == 0


def spoken(window):
    return [
        " ".join(line["text"] for line in each["lines"]) for each in window.worker.evaluate("sent") if "lines" in each
    ]


def test_it_speaks_from_the_selection_changes_speed_and_stops_on_the_word(window, sound):
    page = window.open(GUIDE)
    page.evaluate("getSelection().setBaseAndExtent(b.firstChild, 0, b.firstChild, 7)")
    choose(window, "Speak from here")
    sound.wait_for_sound(1.8)
    (first,) = spoken(window)
    assert words(first) == words(f"Speed 2. {text_of(page, '#b')} {text_of(page, '#c')} End of page.")
    window.press(TOGGLE)
    eventually(lambda: len(spoken(window)) == 2)
    rest = " ".join(words(spoken(window)[1])[2:-3])
    assert spoken(window)[1].startswith("Full text.")
    assert " ".join(words(f"{TICKETS} {SAFETY}")).endswith(f" {rest}")
    sound.wait_for_sound(1.5)
    window.press("Escape")
    sound.wait_for_silence(0.5)
    eventually(lambda: page.evaluate("document.activeElement.id") in ("b", "c"))
    caret = page.evaluate("(({anchorNode, anchorOffset}) => anchorNode.data.slice(anchorOffset))(getSelection())")
    assert f" {' '.join(words(caret))} " in f"{rest} "
    assert window.said == []


def test_it_speaks_from_the_focus_and_control_stops_it(window, sound):
    page = window.open(page_of(f"<p>{FERRY}</p><p>Do see <a href=# id=l>the timetable</a> first. {TICKETS}</p>"))
    page.focus("#l")
    choose(window, "Speak from here")
    sound.wait_for_sound(0.3)
    assert words(spoken(window)[0])[:4] == ["Speed", "2", "the", "timetable"]
    window.press("Control_L")
    eventually(lambda: '"hush"' in sent(window))
    sound.wait_for_silence(0.5)


def test_the_page_goes_to_the_reader_in_full_and_without_its_fields(window):
    window.open(MIXED)
    window.hears(TOGGLE)
    with window.context.expect_page(lambda opened: "menu.html" not in opened.url) as opening:
        choose(window, "in the reader")
    reader = opening.value
    reader.wait_for_selector("main .sentence", state="attached")
    assert reader.url.startswith("http://127.0.0.1:")
    assert "Harbour guide" in reader.title()
    (markup,) = [each["markup"] for each in window.worker.evaluate("sent") if "markup" in each]
    assert f'<p id="a">{FERRY}</p>' in markup
    assert "SECRET" not in markup


def test_a_page_with_no_prose_gets_a_reason_and_is_left_alone(window):
    page = window.open(page_of("<h1>Sign in</h1><a href=#>Help</a><form><label>Name <input></label></form>"))
    before = page.inner_html("body")
    assert window.hears(TOGGLE) == "This page has no running text to skim."
    assert page.inner_html("body") == before
    assert sent(window) == "[]"


@pytest.mark.parametrize("kind", ["restricted", "pdf"])
def test_a_page_that_cannot_hold_a_message_gets_a_window(window, violations, kind):
    if kind == "restricted":
        window.page.goto("chrome://version")
    else:
        canvas = Canvas(None)
        canvas.drawString(72, 720, FERRY)
        window.open(canvas.getpdfdata(), {"Content-Type": "application/pdf"})
    window.page.bring_to_front()
    with window.context.expect_page() as opening:
        window.press(TOGGLE)
    notice = opening.value
    reason = "does not let extensions read this page" if kind == "restricted" else "cannot skim in the browser"
    eventually(lambda: reason in text_of(notice, "h1"))
    assert violations(notice) == []
    with notice.expect_event("close"):
        window.press("Escape")


def test_the_menu_is_accessible_and_remembers_the_rate(window, violations):
    menu = window.context.new_page()
    menu.goto(window.worker.url.replace("background.js", "menu.html"))
    menu.get_by_role("button", name="Faster Ctrl+Shift+3").wait_for()
    assert violations(menu) == []
    for typed in ("320", "5"):
        menu.get_by_label("Words a minute").fill(typed)
    eventually(lambda: window.worker.evaluate("chrome.storage.local.get()") == {"rate": 320})


def test_the_browser_can_open_no_site_to_it_unasked(window):
    assert window.worker.evaluate("chrome.permissions.getAll()")["origins"] == [f"http://{ALLOWED_SITE}/*"]
    folder = Path(window.environment["HOME"], "extension")
    assert not re.search(
        r"\b(fetch|XMLHttpRequest|WebSocket|sendBeacon)\b", "".join(map(Path.read_text, folder.iterdir()))
    )
