"""What the real Orca says of a summary."""

from tests.orca import desktop_with_orca
from tests.responsive.pages import serving, set_to


def test_orca_hears_the_button_then_the_summary_and_after_a_press_the_full_text():
    body = """<p>Gulls <a href="#gulls">fly</a> by. <span data-text-summary="always">The ferry leaves.</span>
    Seals swim. <span data-text-summary="always">It is late.</span></p><ul><li>Fog lifts.</li></ul>"""
    with serving({"/": set_to("2 sentences", body)}) as address, desktop_with_orca() as orca:
        opening = orca.waits_for(lambda: orca.open(address), "harbour office")
        assert "The ferry leaves. It is late." in opening
        assert not {"Gulls", "fly", "Seals", "Fog", "list", "link"} & set(opening.replace(".", " ").split())
        orca.press("Control_L")
        orca.hears("Control_L+Home", "Harbour guide")
        assert orca.hears("Down", "Show") == "Show full text collapsed push button."
        assert orca.hears("Down", "ferry") == "The ferry leaves. It is late."
        assert orca.hears("Down", "Printed") == "Printed by the harbour office."
        orca.hears("shift+b", "Show full text")
        assert "expanded" in orca.hears("space", "expanded")
        assert orca.hears("Down", "late") == "Gulls fly link. by. The ferry leaves. Seals swim. It is late."
