from pathlib import Path

import pytest

import earskim
from tests.chromium import axe_violations, launched_chromium


@pytest.fixture
def samples():
    return Path(__file__).parent.parent / "samples"


@pytest.fixture
def read_markup(tmp_path):
    def read(markup, suffix=".html"):
        path = tmp_path / f"page{suffix}"
        path.write_text(markup, "utf-8")
        return earskim.read(path)

    return read


@pytest.fixture(scope="module")
def browser():
    with launched_chromium() as launched:
        yield launched


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens markup as a file. Any script error, policy violation or request for something else fails the test."""
    contexts, problems = [], []

    def open_(markup, before="", **options):
        path = tmp_path / "page.html"
        path.write_text(markup, "utf-8")
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("request", lambda request: request.url.startswith(("file:", "blob:")) or problems.append(request.url))
        if before:
            page.add_init_script(before)
        page.goto(path.as_uri())
        return page

    yield open_
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def violations():
    return axe_violations


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """What goes to one worker: tests that share a browser, and all that start Orca, which will not run twice."""
    for item in items:
        shares_browser = item.path.parent.name in ("assistant", "in_chromium")
        group = "orca" if "orca" in item.path.stem else item.path.parent.name if shares_browser else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))
