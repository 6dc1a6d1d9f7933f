"""What a summary does to the markup, and what the page may do to a summary."""

import json

from tests.responsive.pages import POST, SENTENCES, page_with, set_to

PICTURE = (
    '<img alt="{}" width="30" height="30" src="data:image/svg+xml,%3Csvg xmlns=%22http://www.w3.org/2000/svg%22/%3E">'
)


def always(text):
    return f'<span data-text-summary="always">{text}</span>'


def test_links_emphasis_and_listeners_survive_markup_that_spans_sentences(visit):
    body = f"""<p>Gulls <a id="gone" href="#gulls">fly</a> by. Seals <em>swim past. The {always("ferry")}
    <a id="link" href="#times">leaves at seven. Rain</a> falls.</em> Fog lifts.</p>"""
    visitor = visit(page_with("#post.brief { --text-summary: 1 sentence }", body))
    visitor.run("window.clicks = 0; link.onclick = () => !++clicks; window.nodes = [...post.querySelectorAll('*')]")
    visitor.run("post.className = 'brief content'")
    assert visitor.seen() == "The ferry leaves at seven."
    assert (visitor.seen("em"), visitor.seen("#link")) == ("The ferry leaves at seven.", "leaves at seven.")
    assert [name.strip() for role, name in visitor.accessible if role == "link"] == ["leaves at seven."]
    visitor.page.keyboard.press("Tab")
    visitor.page.keyboard.press("Tab")
    visitor.page.keyboard.press("Enter")
    assert visitor.run("[clicks, document.activeElement.id]") == [1, "link"]
    visitor.run("post.className = 'content'")
    assert visitor.run("[...post.querySelectorAll('*')].every((node, number) => node === nodes[number])")
    assert visitor.seen() == "Gulls fly by. Seals swim past. The ferry leaves at seven. Rain falls. Fog lifts."


def test_a_screen_reader_gets_just_what_is_seen_and_no_empty_parts(visit):
    visitor = visit(set_to("2 sentences", head="<style>[hidden] { display: none !important }</style>"))
    assert visitor.heard == f"Harbour guide Show full text {visitor.seen()} Printed by the harbour office"
    paragraphs = visitor.run("[...post.querySelectorAll('p')].filter((p) => p.offsetHeight).length")
    assert [role for role, _ in visitor.accessible].count("paragraph") == paragraphs + 1 < 4
    assert [role for role, _ in visitor.accessible].count("generic") <= 1


def test_words_never_run_together_and_a_paragraph_of_line_breaks_keeps_its_shape(visit):
    body = f"""<p>{always("One stays.")}<b> Two goes.</b> {always("Three stays.")} Four goes.<br><br>
    Five goes.<br><br>{always("Six stays.")}</p>"""
    visitor = visit(set_to("3 sentences", body))
    assert [line.strip() for line in visitor.page.inner_text("#post p").split("\n")] == [
        "One stays. Three stays.",
        "",
        "Six stays.",
    ]


def test_a_screen_reader_gets_the_lone_space_between_two_elements(visit):
    never = 'data-text-summary="never"'
    body = f"<p><b>Ferries</b> <a href=#a {never}>often</a> <b>sail</b> <i {never}>far</i> <b>now.</b> Fog lifts. "
    visitor = visit(set_to("2 sentences", f"{body.replace('now.', always('now.'))}{always('Go.')}</p>"))
    assert "Ferries sail now. Go." in visitor.heard


def test_headings_tables_code_and_pictures_stay_until_the_value_is_zero(visit):
    fixed = f"""<h2>Fares. And times.</h2><table><tr><td>Adults pay. Dogs do not.</td></tr></table>
    <pre>go(). Stop.</pre>
    <figure>{PICTURE.format("A ferry")}<figcaption>The ferry. In fog.</figcaption></figure>
    <p>{PICTURE.format("A gull")} Gulls {PICTURE.format("love")} chips.</p><p>{always("Ferries sail.")}</p>"""
    visitor = visit(set_to("1 sentence", fixed))
    assert visitor.seen() == "Fares. And times. Adults pay. Dogs do not. go(). Stop. The ferry. In fog. Ferries sail."
    assert [name for role, name in visitor.accessible if role == "image"] == ["A ferry", "A gull"]
    visitor.run("post.style.setProperty('--text-summary', 0)")
    assert visitor.seen() == "Ferries sail."
    assert not {"image", "table", "figure"} & {role for role, _ in visitor.accessible}


def test_a_link_that_loses_its_words_goes_with_its_picture(visit, violations):
    card = f'<a href="#seals"><div>{PICTURE.format("")}</div><p>Seals swim.</p></a>'
    body = f'{card}<p><a href="#gull"> {PICTURE.format("A gull")} </a> Gulls fly.</p><p>{always("Ferries sail.")}</p>'
    visitor = visit(set_to("1 sentence", body))
    assert [name for role, name in visitor.accessible if role == "link"] == ["A gull"]
    assert violations(visitor.page) == []


def test_the_steps_of_a_list_keep_their_numbers(visit):
    visitor = visit(set_to("1 sentence", f"<ol><li>Buy a ticket.<li>Wait here.<li>{always('Go aboard.')}</ol>"))
    assert [name for role, name in visitor.accessible if role == "ListMarker"] == ["3. "]


def test_hidden_text_makes_nothing_scroll(visit):
    style = "#post { --text-summary: 50%; height: 99px; overflow: auto }"
    style += "#post p { width: 100%; padding: 0 2em; height: 99em }"
    visitor = visit(page_with(style, POST * 3), viewport={"width": 400, "height": 400})
    assert visitor.run("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [400, 400]


def test_marked_text_is_always_or_never_kept(visit):
    body = POST.replace("hot coffee", always("hot coffee")).replace(
        "<p>Tickets for the ferry", '<p data-text-summary="never">Tickets for the ferry'
    )
    visitor = visit(set_to("1 sentence", body.replace("small ", '<i data-text-summary="never">small </i>')))
    assert visitor.seen() == "A kiosk sells hot coffee."
    visitor.run("post.style.setProperty('--text-summary', '99%')")
    assert visitor.kept == [*SENTENCES[:3], *SENTENCES[4:7]]
    visitor.run("post.style.setProperty('--text-summary', 1)")
    assert visitor.kept == SENTENCES


def test_controls_editors_and_undisplayed_text_are_left_alone(visit):
    body = f"""<div hidden><p>The ferry, the pier and the crossing.</p></div>
    <p>Your name is <input id="field"> here.</p>
    <div contenteditable id="editor">Type here. Or here. Or there.</div><p>Bye <input type="hidden"> now.</p>{POST}"""
    visitor = visit(set_to("3 sentences", body))
    assert visitor.page.is_visible("#field")
    assert visitor.page.inner_html("#editor") == "Type here. Or here. Or there."
    assert len(visitor.kept) == 2


def test_late_content_is_summarized_before_it_is_painted_and_taken_back_when_it_goes(visit):
    visitor = visit(set_to("2 sentences", ""))
    painted = f"""new Promise((done) => setTimeout(async () => {{
        post.innerHTML = {json.dumps(POST)};
        await 0;
        requestAnimationFrame(() => done(post.innerText));
    }}))"""
    first_frame = visitor.run(painted)
    assert sum(sentence in first_frame for sentence in SENTENCES) == 2
    visitor.run("window.moved = post.querySelector('p'); after.after(moved); moved.id = 'moved'")
    assert (visitor.seen("#moved"), len(visitor.kept)) == (" ".join(SENTENCES[:4]), 2)
    visitor.run("post.querySelectorAll('p').forEach((p) => { p.textContent = p.textContent.split('. ')[0] })")
    assert visitor.button.count() == 0


def test_no_text_is_lost_or_doubled_whatever_the_page_does_to_it(visit):
    visitor = visit(page_with("#post.brief { --text-summary: 3 sentences }"))
    for change in (
        "post.innerHTML += ''",
        "post.normalize()",
        "document.adoptedStyleSheets = []; post.title = 'restyled'",
        "post.replaceWith(post.cloneNode(true))",
        "for (const p of post.querySelectorAll('p')) p.firstChild.splitText(0)",
        "for (const p of post.querySelectorAll('p')) p.appendChild(document.createElement('i')).append(...[...p.childNodes].slice(0, -1))",  # noqa: E501
        "for (const box of post.querySelectorAll('text-cut')) box.innerHTML = `<mark>${box.innerHTML}</mark>`",
    ):
        visitor.run(f"post.innerHTML = {json.dumps(POST)}; post.className = 'brief'")
        visitor.run(change)
        assert (len(visitor.kept), visitor.button.count()) == (3, 1), change
        visitor.run("post.className = ''")
        assert visitor.seen() == " ".join(SENTENCES), change
        assert visitor.run("post.querySelectorAll('text-cut, [data-text-cut], button').length") == 0, change


def test_a_framework_can_rewrite_the_text_node_that_it_holds(visit):
    visitor = visit(page_with("#post.brief { --text-summary: 1 sentence }", f"<p>{' '.join(SENTENCES)}</p>"))
    visitor.run("window.held = post.firstChild.firstChild; post.className = 'brief'")
    visitor.run("held.data = 'Fog closed the port. Fog lifts.'")
    assert visitor.seen() == "Fog closed the port."
    assert visitor.page.text_content("#post p") == "Fog closed the port. Fog lifts."


def test_a_change_in_one_paragraph_leaves_the_nodes_of_the_others_in_place(visit):
    visitor = visit(set_to("50%", f"{POST}<h2 id=clock>7:00</h2>"))
    visitor.run("window.boxes = [...post.querySelectorAll('text-cut')]; clock.textContent = '7:01'")
    assert visitor.run("boxes.length > 1 && boxes.every((box) => box.isConnected)")


def test_a_snippet_is_plain_text_and_leaves_the_page_alone(visit):
    visitor = visit(set_to("1 sentence", f"<h2>Times</h2><p hidden>The ferry, the pier, the crossing.</p>{POST}"))
    markup = visitor.page.inner_html("#post")
    snippet = visitor.run("textSummary.snippet(post, '3 sentences')")
    assert snippet == " ".join(sentence for sentence in SENTENCES if sentence in snippet)
    assert snippet.count(".") == 3
    assert visitor.page.evaluate("text => textSummary.snippet(text, 0.3)", " ".join(SENTENCES)) == snippet
    assert visitor.run("textSummary.snippet('<b>One</b> only\\n\\nTwo.')") == "<b>One</b> only Two."
    assert visitor.run("textSummary.snippet('')") == ""
    assert visitor.page.inner_html("#post") == markup


def test_a_card_with_a_button_in_its_link_leaves_whole(visit):
    card = f'<a href="#seals"><div>{PICTURE.format("A seal")}<button>Save</button></div><p>Seals swim.</p></a>'
    visitor = visit(set_to("1 sentence", f"{card}<p>{always('Ferries sail.')}</p>"))
    assert "link" not in [role for role, _ in visitor.accessible]


def test_without_annotation_a_claim_is_never_kept_without_its_rejection(visit):
    claim, visitor = "Some say that the ferry at the pier is unsafe for the crossing.", visit(page_with())
    counts = "text => Array.from({ length: 12 }, (_, n) => textSummary.snippet(text, `${n + 1} sentences`))"
    for rejection in ("That is false.", "This isn’t true.", "It is not.", "Owners denied it.", "But we do not agree."):
        snippets = visitor.page.evaluate(counts, f"{claim}\n\n{rejection} {' '.join(SENTENCES)}")
        assert claim in snippets[5]
        assert [claim in each for each in snippets] == [rejection in each for each in snippets], rejection


def test_a_claim_that_is_always_kept_brings_its_rejection(visit):
    visitor = visit(set_to("1 sentence", f"<p>{always('Some say that it sank.')} That is false.</p>{POST}"))
    assert visitor.seen() == "Some say that it sank. That is false."
