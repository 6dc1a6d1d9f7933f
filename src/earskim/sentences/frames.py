"""What frames a sentence on the page: a list's lead-in, a label such as "Myth", a quotation's ends, a footnote."""

from collections.abc import Iterator, Sequence

from earskim.english.basics.discourse import FACT, MYTH, POINTS_AHEAD, WARNING

LONGEST_FRAME = 12
"""In sentences. A longer quotation is a text of its own."""
_LABEL_WORDS = 3
Need = tuple[int, int]


def is_warning(heading: str) -> bool:
    """Whether a heading, such as "Things to avoid", turns round what stands under it."""
    return bool(WARNING.search(heading))


def _is_label(text: str) -> bool:
    return text.endswith(":") or (len(text.split()) <= _LABEL_WORDS and text[-1:].isalnum() and text[-1].isascii())


def _lead_ins(texts: Sequence[str], depths: Sequence[int]) -> Iterator[Need]:
    """An item under "Do not take it with:" means nothing, or the opposite, without those words."""
    lead_ins: dict[int, int] = {}
    for number, (text, depth) in enumerate(zip(texts, depths, strict=True)):
        lead_ins = {outer: lead_in for outer, lead_in in lead_ins.items() if outer < depth}
        if lead_ins:
            yield number, lead_ins[max(lead_ins)]
        elif number and not depths[number - 1] and _is_label(texts[number - 1]) and not _is_label(text):
            yield number, number - 1
        if depth or not text.endswith((".", "!")) or POINTS_AHEAD in text:
            lead_ins[depth] = number


def _quotations(texts: Sequence[str], paragraphs: Sequence[int]) -> Iterator[Need]:
    """The sentences that open and close a quotation have its marks, and its speaker."""
    opened = None
    for number, text in enumerate(texts):
        if opened is not None and (paragraphs[opened] != paragraphs[number] or number - opened > LONGEST_FRAME):
            opened = None
        if sum(map(text.count, '"“”')) % 2 == 0:
            continue
        if opened is None:
            opened = number
        else:
            yield from (
                (inside, end) for inside in range(opened, number + 1) for end in (opened, number) if inside != end
            )
            opened = None


def _answers(texts: Sequence[str]) -> Iterator[Need]:
    """A starred sentence needs its footnote, and a "Myth" its "Fact"."""
    for number, text in enumerate(texts):
        is_starred, is_myth = text.rstrip(".").endswith("*"), MYTH.match(text)
        if is_starred or is_myth:
            for later in range(number + 1, min(number + LONGEST_FRAME, len(texts))):
                if texts[later].startswith("*") if is_starred else FACT.match(texts[later]):
                    yield number, min(later + _is_label(texts[later]), len(texts) - 1)
                    break


def frame_needs(texts: Sequence[str], paragraphs: Sequence[int], list_depths: Sequence[int]) -> Iterator[Need]:
    """Pairs of a sentence and one that must be heard if it is."""
    yield from _lead_ins(texts, list_depths)
    yield from _quotations(texts, paragraphs)
    yield from _answers(texts)
