"""Give punctuation and spaces their levels, so that every threshold reads as clean text.

Between two neighbouring parts (words, or bracketed groups) lies a gap of marks and spaces. Gaps have a strength: a
space, a comma, a colon or dash, a sentence's end. Between two heard parts exactly one gap is heard: the first of the
strongest. So words never run together, and no mark or space is doubled or left leading.
"""

from collections.abc import Sequence

from earskim.language.passage import Passage
from earskim.language.tokens import Kind
from earskim.levels import FULL, Run
from earskim.words.pauses import Pause

SPACE, COMMA, BREAK, SENTENCE_END = range(4)
_STRENGTHS = {Kind.COMMA: COMMA, Kind.COLON: BREAK, Kind.DASH: BREAK, Kind.STOP: BREAK, Kind.BRACKET: SPACE}


class _Painter:
    def __init__(self, passage: Passage, word_levels: list[int]) -> None:
        self.passage = passage
        count = len(passage.kinds)
        self.token_levels = [FULL] * count
        self.space_levels = [FULL] * count  # of the white space before each token
        self.word_stops = [0] * count  # at a word's first token, where the word stops
        for word, level in zip(passage.words, word_levels, strict=True):
            self.word_stops[word.start] = word.stop
            self.token_levels[word.start] = level
        self.sentence_starts = {sentence.start for sentence in passage.sentences}
        self.has_lines = "\n" in passage.text

    def paint(self, start: int, stop: int) -> int:
        """Paint the tokens within one pair of brackets, or the whole passage; give their lowest level."""
        token_levels, space_levels, pairs = self.token_levels, self.space_levels, self.passage.pairs
        parts: list[tuple[int, int, int]] = []
        i = start
        while i < stop:
            if after := self.word_stops[i]:
                parts.append((i, after, token_levels[i]))
            elif i in pairs:
                after = pairs[i] + 1
                token_levels[i] = token_levels[after - 1] = self.paint(i + 1, after - 1)
                parts.append((i, after, token_levels[i]))
            i = after or i + 1

        # For each gap: its strength, and the lowest level since the last gap that is as strong.
        gaps: list[tuple[int, int]] = []
        in_phrase = in_clause = in_sentence = FULL
        for (_, after, level), following in zip(parts, [*parts[1:], None], strict=True):
            if level < in_phrase:
                in_phrase, in_clause, in_sentence = level, min(in_clause, level), min(in_sentence, level)
            if following is None:
                strength = SENTENCE_END
            elif following[0] == after and after not in self.sentence_starts and not self.has_lines:
                strength = SPACE
            else:
                strength = self._strength(after, following[0])
            if strength == SPACE:
                gaps.append((SPACE, level))
                continue
            gaps.append((strength, (in_phrase, in_clause, in_sentence)[strength - 1]))
            in_phrase = FULL
            in_clause = FULL if strength >= BREAK else in_clause
            in_sentence = FULL if strength == SENTENCE_END else in_sentence

        # Going back, the lowest level up to the next gap that is stronger.
        in_phrase = in_clause = in_sentence = lowest = FULL
        following_start = stop
        for (first, after, level), (strength, left) in zip(reversed(parts), reversed(gaps), strict=True):
            if strength == SPACE and after == following_start:
                space_levels[after] = left if left > in_phrase else in_phrase
            else:
                heard = max(left, (in_phrase, in_clause, in_sentence, lowest)[strength])
                self._paint_gap(range(after, following_start), heard, left if strength == SENTENCE_END else None)
                if following_start < stop:
                    space_levels[following_start] = heard
                in_phrase = FULL if strength >= COMMA else in_phrase
                in_clause = FULL if strength >= BREAK else in_clause
                in_sentence = FULL if strength == SENTENCE_END else in_sentence
            if level < in_phrase:
                in_phrase, in_clause = level, min(in_clause, level)
                in_sentence, lowest = min(in_sentence, level), min(lowest, level)
            following_start = first
        return lowest

    def _strength(self, start: int, stop: int) -> int:
        passage = self.passage
        if not self.sentence_starts.isdisjoint(range(start, stop + 1)):
            return SENTENCE_END
        if self.has_lines and "\n" in passage.text[passage.ends[start - 1] : passage.starts[stop]]:
            return BREAK
        return max((_STRENGTHS[kind] for kind in passage.kinds[start:stop]), default=SPACE)

    def _paint_gap(self, marks: range, level: int, closing_level: int | None) -> None:
        """Marks that close a sentence or a bracket need nothing after them, and no space before them."""
        for i in marks:
            if i in self.sentence_starts:
                closing_level = None
            if closing_level is None:
                self.token_levels[i] = self.space_levels[i] = level
            else:
                self.token_levels[i] = closing_level

    def free_marks_in_brackets(self) -> None:
        """English puts a sentence's own stop or comma inside a closing quote, but it belongs to the sentence."""
        passage, levels = self.passage, self.token_levels
        closers = set(passage.pairs.values())
        for sentence in passage.sentences:
            later = FULL
            end_marks: list[int] = []
            for i in reversed(sentence):
                if self.word_stops[i]:
                    later = min(later, levels[i])
                elif passage.kinds[i] is Kind.COMMA and i + 1 in closers:
                    levels[i] = max(levels[i], later)
            for i in reversed(sentence):
                if i not in closers and passage.kinds[i] is not Kind.STOP:
                    break
                if i not in closers:
                    end_marks.append(i)
                elif end_marks:
                    break
            if sentence[-1] in closers:
                for i in end_marks:
                    levels[i] = later

    def hold_back(self, pause: Pause) -> None:
        """Only a lone mark with a space after it can go, as that space still parts the words."""
        passage, mark, levels = self.passage, pause.mark, self.token_levels
        if mark + 1 < len(levels) and passage.text[passage.ends[mark] : passage.starts[mark + 1]] == " ":
            first_word = min((levels[i] for i in pause.tokens if self.word_stops[i]), default=0)
            levels[mark] = max(levels[mark], first_word)
            self.space_levels[mark] = max(self.space_levels[mark], first_word)

    def runs(self) -> list[Run]:
        passage = self.passage
        starts, ends = passage.starts, passage.ends
        runs: list[Run] = []
        opened, current, position, i = 0, FULL, 0, 0
        while i < len(starts):
            after = self.word_stops[i] or i + 1
            start = starts[i]
            if start > position and self.space_levels[i] != current:
                runs.append(Run(opened, position, current))
                opened, current = position, self.space_levels[i]
            if self.token_levels[i] != current:
                runs.append(Run(opened, start, current))
                opened, current = start, self.token_levels[i]
            position, i = ends[after - 1], after
        runs += [Run(opened, position, current), Run(position, len(passage.text), FULL)]
        return [run for run in runs if run.start < run.end]


def level_runs(passage: Passage, word_levels: list[int], pauses: Sequence[Pause] = ()) -> list[Run]:
    """Runs that cover the passage's text, given a level for each written word."""
    painter = _Painter(passage, word_levels)
    painter.paint(0, len(passage.kinds))
    if passage.pairs:
        painter.free_marks_in_brackets()
    for pause in pauses:
        painter.hold_back(pause)
    return painter.runs()
