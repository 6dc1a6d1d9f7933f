from contextlib import ExitStack

import pytest

from tests.responsive.pages import Visitor, serving


@pytest.fixture
def visit(browser):
    """Serves a page and opens it. Any script error or policy violation fails the test."""
    visitors = []
    with ExitStack() as stack:

        def visit_(page, files=None, headers=(), at="", before="", **options):
            address = stack.enter_context(serving({"/": page, **(files or {})}, headers))
            visitors.append(visitor := Visitor(stack.enter_context(browser.new_context(**options))))
            if before:
                visitor.page.add_init_script(before)
            visitor.page.goto(f"{address}/{at}")
            return visitor.settle() if options.get("java_script_enabled", True) else visitor

        yield visit_
    assert [error for visitor in visitors for error in visitor.errors] == []
