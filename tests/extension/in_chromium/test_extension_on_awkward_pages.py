"""Pages that read, copy, hide and scatter their own text, and a listener in a hurry."""

import json

from evaluation.extension_desktop import FASTER, SLOWER, TOGGLE
from tests.extension.pages import FERRY, LABEL, SAFETY, TICKETS, becomes_skim, is_skim_of, page_of, sent, text_of, words
from tests.reader.listener import eventually
from tests.server.sites import paragraphs

FILLER = "".join(f"<p>{each}</p>" for each in paragraphs(6))


def skim_at_ten(window):
    window.worker.evaluate("chrome.storage.local.set({level: 100})")
    assert window.hears(TOGGLE) == "Speed 10."


def test_what_is_quoted_edited_sent_copied_or_printed_is_the_full_text(window):
    page = window.open(
        page_of(f"""<p id=a>{FERRY}</p><p id=b>{TICKETS}</p><p id=c>{SAFETY}</p>
        <button id=reply onclick="draft.innerText = 'SECRET ' + a.innerText">Reply</button>
        <a href=# id=edit onclick="area.value = b.textContent; return false">Edit</a>
        <div contenteditable id=draft></div><textarea id=area></textarea><textarea id=pasted></textarea>
        <form onsubmit="window.posted = c.textContent; return false"><input id=field></form>""")
    )
    window.hears(TOGGLE)
    for act in (lambda: page.click("#reply"), lambda: page.click("#edit"), lambda: page.press("#field", "Enter")):
        act()
        becomes_skim(page, "#a", FERRY)
    assert text_of(page, "#draft") == f"SECRET {FERRY}"
    assert (page.input_value("#area"), page.evaluate("posted")) == (TICKETS, SAFETY)

    page.evaluate("field.blur(), getSelection().setBaseAndExtent(b.firstChild, 0, b.firstChild, b.firstChild.length)")
    assert window.hears("ctrl+c") == "Copied with all its words."
    becomes_skim(page, "#b", TICKETS)
    page.press("#pasted", "Control+v")
    assert page.input_value("#pasted") == TICKETS

    assert page.evaluate("dispatchEvent(new Event('beforeprint')), a.textContent") == FERRY
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    becomes_skim(page, "#a", FERRY)

    assert page.evaluate("async () => { draft.append(c); await 0; return c.textContent }") == SAFETY
    page.evaluate("document.designMode = 'on', pasted.blur(), getSelection().collapse(a.firstChild, 0)")
    page.keyboard.type("X")
    assert text_of(page, "#a") == f"X{FERRY}"
    assert "SECRET" not in sent(window)


def test_an_app_that_saves_a_skimmed_view_and_brings_it_back_loses_no_word(window):
    tags = ("span", "b", "i")
    scattered = " ".join(f"<{tags[n % 3]}>{word}</{tags[n % 3]}>" for n, word in enumerate(FERRY.split()))
    page = window.open(page_of(f"<main id=view><p id=a>{scattered}</p><p id=b>{TICKETS}</p></main>"))
    window.hears(TOGGLE)
    page.evaluate("text => { saved = view.innerHTML; history.pushState(0, '', '/next'); view.innerHTML = text }",
                  f"<p id=c>{SAFETY}</p>")  # fmt: skip
    becomes_skim(page, "#c", SAFETY)
    window.hears(TOGGLE)
    page.evaluate("view.innerHTML = saved")
    assert (text_of(page, "#a"), text_of(page, "#b")) == (FERRY, TICKETS)


def test_a_copy_of_a_skipped_paragraph_never_takes_the_words_of_another(window):
    texts = paragraphs(8)
    posts = "".join(f"<div><p>{each}</p><p>By Ann</div>" for each in texts)
    page = window.open(page_of(f"<main id=view>{posts}</main>"))
    skim_at_ten(window)
    shown = page.locator("p:first-child").all_text_contents()
    assert [text.strip() for text in shown].count("4 sentences skipped.") > 1
    page.evaluate("saved = view.innerHTML, view.replaceChildren()")
    page.evaluate("view.innerHTML = saved")
    window.hears(TOGGLE)
    assert page.locator("p:first-child").all_text_contents() == texts


def test_a_feed_that_grows_and_reuses_its_rows(window):
    texts = paragraphs(24)
    rows = "".join(f"<article><p>{each}</p></article>" for each in texts[:4])
    page = window.open(page_of(f"<div role=feed id=feed>{rows}</div>"))
    window.hears(TOGGLE)
    scroll = """async (texts) => {
      for (const [number, text] of texts.entries()) {
        const row = number % 2 ? feed.firstChild : feed.lastChild.cloneNode(true);
        feed.append(row);
        row.firstChild.firstChild.data = text;
        await new Promise((resolve) => setTimeout(resolve, 25));
      }
    }"""
    page.evaluate(scroll, texts[4:])
    eventually(lambda: all(map(is_skim_of, page.locator("p").all_text_contents(), texts[10:])))
    window.hears(TOGGLE)
    assert page.locator("p").all_text_contents() == texts[10:]
    assert window.said == ["Speed 2.", "Full text."]


def test_hidden_text_is_not_read_and_takes_no_label_from_what_is_heard(window):
    unseen = "<span style='visibility:hidden'>UNSEEN words</span>"
    body = f"""{FILLER}<details id=more><summary>More</summary><p id=a>UNSEEN {FERRY}</p></details>
      <div hidden=until-found><p>UNSEEN {TICKETS}</p></div><p id=b>{unseen} {SAFETY}</p>
      <p>{TICKETS}</p><dialog open><p id=c>{paragraphs(7)[6]}</p></dialog>"""
    page = window.open(page_of(body))
    skim_at_ten(window)
    assert "UNSEEN" not in sent(window)
    assert words(page.inner_text("#b")) and words(page.inner_text("#c"))
    page.evaluate("more.open = true")
    eventually(lambda: text_of(page, "#a") != f"UNSEEN {FERRY}")


def test_ruby_goes_with_its_word_and_a_formula_is_never_left_unexplained(window):
    noted = " ".join(f"<ruby>{word}<rp>(</rp><rt>{word}</rt><rp>)</rp></ruby>" for word in FERRY.split())
    formulas = ("<math><mi>x</mi><mo>=</mo><mn>2</mn></math>", "<svg role=img aria-label='x = 2' width=9></svg>")
    claims = "".join(
        f"<li class=f>The little pump, which never runs at {each} in winter, is very old." for each in formulas
    )
    page = window.open(page_of(f"<p id=a>{noted}</p>{FILLER}<ul>{claims}</ul>"))
    before = page.inner_html("body")
    pairs = "[...a.children].map((ruby) => [ruby.firstChild.data, ruby.querySelector('rt').textContent])"
    for chord in (TOGGLE, FASTER, FASTER, FASTER):
        window.hears(chord)
        bases, notes = zip(*page.evaluate(pairs), strict=True)
        assert "" in notes
        assert [bool(words(LABEL.sub("", base))) for base in bases] == [*map(bool, notes)]
        assert all(
            "never runs" in " ".join(words(text)) or "kept." in text for text in page.locator(".f").all_text_contents()
        )
    window.hears(TOGGLE)
    assert page.inner_html("body") == before


def test_what_names_a_control_and_lines_that_are_half_a_sentence_stay(window):
    halves = [
        "Passengers who bring a large bicycle or a very small dog on the ferry must not",
        "board before the crew has given them all a clear signal.",
    ]
    lines = "".join(
        f"<span class=k style='position:absolute;top:{n + 20}em'>{each}</span>" for n, each in enumerate(halves)
    )
    body = f"""<p id=a>{FERRY}</p><input id=field><a href=# aria-labelledby=b></a><p id=b class=k>{TICKETS}</p>
      <div contenteditable aria-describedby=c></div><p id=c class=k>{SAFETY}</p>
      <input aria-invalid=true aria-errormessage=d><p id=d class=k>{TICKETS}</p><div>{lines}</div>"""
    page = window.open(page_of(body))
    window.hears(TOGGLE)
    assert page.locator(".k").all_text_contents() == [TICKETS, SAFETY, TICKETS, *halves]
    page.evaluate("field.setAttribute('aria-describedby', 'a')")
    eventually(lambda: text_of(page, "#a") == FERRY)


def test_a_foreign_sentence_in_an_english_paragraph_stays_whole_or_leaves_whole(window):
    french = "Les passagers ne doivent jamais monter à bord avant le signal du capitaine."
    page = window.open(page_of(f"<p>{TICKETS} <span lang=fr id=a>{french}</span> {SAFETY}</p>"))
    assert window.hears(TOGGLE) == "Speed 2."
    assert words(LABEL.sub("", text_of(page, "#a"))) in (words(french), [])


def test_prose_that_has_to_stay_gets_the_true_reason(window):
    window.open(page_of(f"<div aria-live=polite>{FILLER}</div>"))
    assert window.hears(TOGGLE) == "The text of this page is in a form, table or live region, so it stays in full."


def test_every_one_of_a_burst_of_keys_counts_in_its_turn(window):
    page = window.open(page_of(f"<p id=a>{FERRY}</p>"))
    window.press(TOGGLE, TOGGLE, TOGGLE, FASTER, FASTER, SLOWER, FASTER, TOGGLE, TOGGLE, FASTER)
    eventually(lambda: window.said[-1:] == ["Speed 10."], lambda: json.dumps(window.said))
    window.press(*[TOGGLE] * 4, SLOWER)
    eventually(lambda: window.said[-1] == "Speed 5.", lambda: json.dumps(window.said))
    assert window.hears(TOGGLE) == "Full text."
    assert text_of(page, "#a") == FERRY


def test_a_page_that_the_browser_keeps_for_going_back_is_kept_in_full(window):
    page = window.open(page_of(f"<p id=a>{FERRY}</p>"))
    window.hears(TOGGLE)
    # The driver turns that cache off.
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    assert text_of(page, "#a") == FERRY
    assert window.hears(TOGGLE) == "Speed 2."
