"""Values that are named and not said: "same as above", "the value of Colour"."""

from earskim.assistant.english.details import copied_from
from earskim.assistant.english.meanings import REPEATED_FIELD
from earskim.assistant.english.slots import copied_label
from earskim.assistant.matching import SAME, leaders, share_found
from earskim.assistant.page.parts import TOGGLES, Part
from earskim.assistant.session import Session
from earskim.assistant.trouble import Trouble

_ADDRESS = frozenset({"street", "city", "state", "postcode", "country"})


def _twin(field: Part, earlier: list[Part], named: str) -> Part | None:
    """The latest field that asked for the same thing."""
    alike = [one for one in earlier if one.name == field.name] or [
        one
        for one in earlier
        if one.type == field.type and (one.meanings & field.meanings or (one.is_date and field.is_date))
    ]
    called = [one for one in alike if share_found(named, f"{one.group} {one.name}") >= 0.5]
    found = called or leaders(named, earlier) or alike or earlier * bool(REPEATED_FIELD.search(field.name))
    return found[-1] if found else None


def copied(session: Session, field: Part, said: str) -> list[tuple[Part, str]]:
    """Empty if the words are the value itself."""
    page = session.page
    if wanted := copied_label(said):
        if not (labels := [part for part in leaders(wanted, page.parts[:-1], SAME) if not part.is_field]):
            raise Trouble("I cannot find that value on this page. Say the value itself.")
        return [(field, f'"{page.parts[labels[0].place + 1].name}"')]
    if (
        (named := copied_from(said)) is None
        or field.kind in TOGGLES
        or any(share_found(said, one) == 1 for one in field.options)
    ):
        return []
    earlier = [one for one in page.fields if one.place < field.place and one.value and one.kind not in TOGGLES]
    twin = _twin(field, [one for one in earlier if one.is_secret == field.is_secret], named)
    if not twin and field.type == "multiline":
        return []
    if not twin or (twin.is_secret and len(session.secrets) != 1):
        raise Trouble("I cannot tell what that is the same as. Say the value itself.")
    if twin.is_secret:
        return [(field, f'"{next(iter(session.secrets))}"')]
    is_address = "street" in field.meanings and "email" not in field.meanings
    rest = [one for one in page.fields if is_address and one.place > field.place and one.meanings & _ADDRESS]
    twins = [
        (field, twin),
        *((one, _twin(one, earlier, "")) for one in rest if one.group == field.group and not one.value),
    ]
    return [(one, f'"{source.value}"') for one, source in twins if source and (one is field or source is not twin)]
