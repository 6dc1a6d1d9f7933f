"""Which words must be heard whenever their heads are, read off traps with the parser's own trees."""

from collections.abc import Iterator, Sequence

UNKNOWN = -1.0


def _upwards(token: int, heads: Sequence[int]) -> Iterator[int]:
    """The token and its ancestors. The best heads need not form a tree, so the walk is bounded."""
    for _ in heads:
        yield token
        if token == (token := heads[token]):
            return


def trap_bindings(marks: Sequence[str], heads: Sequence[int]) -> list[float]:
    """Every arc from a needed word up to the claim binds. Others that hang on what is heard do not."""
    claim = {above for token, mark in enumerate(marks) if mark == "^" for above in _upwards(token, heads)}
    needed = {above for token, mark in enumerate(marks) if mark == "+" for above in _upwards(token, heads)} - claim
    heard = claim | needed
    return [
        1.0 if token in needed else 0.0 if token not in heard and head in heard else UNKNOWN
        for token, head in enumerate(heads)
    ]
