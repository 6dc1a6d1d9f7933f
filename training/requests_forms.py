"""Other ways in which a marked request might have been said: with other values, chatter, slips or no punctuation."""

import re
import string
from collections import defaultdict
from collections.abc import Sequence
from random import Random

from training.acts_forms import OPENERS
from training.requests_corpus import Clause, Example, Piece

_JOINTS = ("and", "then", "and then", "and after that", "now", "", "", "and then just")
_ENDINGS = ("please", "thanks", "for me", "now", "then", "thank you", "if you would")
_ANSWERS = frozenset("answer correct skip yes no unsure".split())
_IDLE = frozenset("muse hold other".split())
_LEADING = frozenset("find click select unselect fill add remove quantity go_to back sort filter clear".split())
_FOLLOWING = _LEADING | frozenset("submit check_out buy read skim summarize play cart key delete ask".split())
_ANY_WORD = frozenset({"value", "user", "password", "first", "last", "city", "from", "to", "who"})
"""Roles that a word never met before can have."""
_FREE_TEXT = re.compile(r"(?i)message|subject|comment|note|letter|descri|why|tell|say|reason|detail|feedback|review")
_MARK = re.compile(r"[,.?!;:]+(?=\s|$)")


def _edge(clause: Clause, before: str = "", after: str = "") -> Clause:
    return clause._replace(pieces=(Piece(f"{before} "), *clause.pieces, Piece(f" {after}")))


def _text(clause: Clause) -> str:
    return Example("", (clause,)).text


class Variations:
    def __init__(self, examples: Sequence[Example], words: Sequence[str]) -> None:
        self.examples, self.words = examples, words
        self.fillers: dict[tuple[str, str], list[str]] = defaultdict(list)
        for clause in (clause for example in examples for clause in example.clauses):
            for piece in clause.pieces:
                self.fillers[self._pool(clause, piece)].append(piece.text)
        alone = [example.clauses[0] for example in examples if len(example.clauses) == 1 and not example.question]
        self.following = [clause for clause in alone if clause.intent in _FOLLOWING and _text(clause).count(" ") < 9]
        self.chatter = [_text(clause) for clause in alone if clause.intent == "muse"]
        asked = [example.question for example in examples if example.question]
        self.questions = [question for question in asked if not _FREE_TEXT.search(question)]

    @staticmethod
    def _pool(clause: Clause, piece: Piece) -> tuple[str, str]:
        intent = "click" if clause.intent in ("buy", "add") and piece.role == "thing" else clause.intent
        return (intent if piece.role in ("thing", "value") else "", piece.role)

    def _odd_word(self, random: Random) -> str:
        if random.random() < 0.6:
            word = random.choice(self.words)
            return word.title() if random.random() < 0.4 else word
        return "".join(random.choices(string.ascii_letters + string.digits, k=random.randint(2, 7)))

    def _refilled(self, clause: Clause, random: Random) -> Clause:
        pieces = []
        is_bare = not any(piece.text.strip(" .,?!") for piece in clause.pieces if not piece.role)
        for piece in clause.pieces:
            is_open = piece.role in _ANY_WORD or (piece.role == "thing" and clause.intent == "click")
            # With nothing around it, or in a task, the marked words are what tells the intent.
            if not piece.role or clause.intent in ("task", "ask", "key") or (is_bare and clause.intent != "answer"):
                pass
            elif is_open and clause.intent not in ("sort", "filter") and random.random() < 0.12:
                piece = piece._replace(text=self._odd_word(random))
            elif random.random() < 0.35:
                piece = piece._replace(text=random.choice(self.fillers[self._pool(clause, piece)]))
            pieces.append(piece)
        return clause._replace(pieces=tuple(pieces))

    def _lengthened(self, example: Example, random: Random) -> list[Clause]:
        clauses = list(example.clauses)
        if any(piece.role in ("message", "subject") for clause in clauses for piece in clause.pieces):
            return clauses
        if not example.question and clauses[-1].intent in _LEADING and random.random() < 0.15:
            joint, added = random.choice(_JOINTS), random.choice(self.following)
            clauses[-1] = clauses[-1]._replace(pieces=(*clauses[-1].pieces, Piece("," if not joint else "")))
            clauses.append(_edge(added, joint))
        if clauses[0].intent not in _IDLE | _ANSWERS and _text(clauses[0]).count(" ") > 1 and random.random() < 0.08:
            clauses[0] = _edge(clauses[0], random.choice(self.chatter).rstrip(".") + random.choice(",."))
        if random.random() < 0.1:
            clauses[0] = _edge(clauses[0], random.choice(OPENERS if not example.question else ("um", "uh", "oh")))
        if clauses[-1].intent not in _IDLE | _ANSWERS and random.random() < 0.06:
            clauses[-1] = _edge(clauses[-1], after=random.choice(_ENDINGS))
        return clauses

    def _question(self, example: Example, random: Random) -> str:
        intent = example.clauses[0].intent
        if example.question:
            return "" if intent in _ANSWERS - {"answer"} and random.random() < 0.15 else example.question
        is_own = intent not in (
            "find",
            "select",
            "fill",
            "task",
            "next",
            "click",
            "filter",
            "hold",
            "dismiss",
            "log_in",
        )
        can_interrupt = (is_own and example.text.count(" ") > 1) or example.text.count(" ") > 4
        return random.choice(self.questions) if can_interrupt and random.random() < 0.1 else ""

    def draw(self, random: Random) -> Example:
        example = random.choice(self.examples)
        clauses = [self._refilled(clause, random) for clause in self._lengthened(example, random)]
        style, has_slips = random.random(), random.random() < 0.06

        def respelled(text: str) -> str:
            if has_slips and (letters := [*re.finditer(r"(?<=\w\w)[a-z](?=\w)", text)]) and random.random() < 0.5:
                slip = random.choice(letters)
                text = text[: slip.start()] + random.choice(("", slip[0] * 2)) + text[slip.end() :]
            if style < 0.1:
                text = text.replace("'", "")
            return _MARK.sub("", text).lower() if style < 0.3 else text.lower() if style < 0.4 else text

        clauses = [
            clause._replace(pieces=tuple(piece._replace(text=respelled(piece.text)) for piece in clause.pieces))
            for clause in clauses
        ]
        if style > 0.75:
            first, *rest = (piece for piece in clauses[0].pieces if piece.text)
            clauses[0] = clauses[0]._replace(
                pieces=(first._replace(text=first.text[0].upper() + first.text[1:]), *rest)
            )
            clauses[-1] = _edge(clauses[-1], after="." * _text(clauses[-1])[-1].isalnum())
        return Example(self._question(example, random), tuple(clauses))
