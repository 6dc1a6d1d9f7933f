"""The text that an engine is given, which remembers where each of its characters was written."""

import re
from collections.abc import Callable

Rule = tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]


def rule(pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> Rule:
    return re.compile(pattern), replacement


class Script:
    def __init__(self, written: str) -> None:
        self.text = written
        self.origins = [*range(len(written))]
        """For each character, its offset in the written text. They never decrease."""

    def apply(self, rules: list[Rule]) -> None:
        for pattern, replacement in rules:
            pieces: list[str] = []
            origins: list[int] = []
            done = 0
            for match in pattern.finditer(self.text):
                new = match.expand(replacement) if isinstance(replacement, str) else replacement(match)
                pieces += [self.text[done : match.start()], new]
                origins += self.origins[done : match.start()] + self._spread(match, new)
                done = match.end()
            if pieces:
                self.text = "".join(pieces) + self.text[done:]
                self.origins = origins + self.origins[done:]

    def _spread(self, match: re.Match[str], new: str) -> list[int]:
        """What did not change keeps its place, and the rest is spread evenly over what it replaces."""
        old = self.origins[match.start() : match.end()]
        most = min(len(old) - 1, len(new))
        kept = next((i for i in range(most) if match[0][i] != new[i]), most)
        return old[:kept] + [old[kept + i * (len(old) - kept) // (len(new) - kept)] for i in range(len(new) - kept)]
