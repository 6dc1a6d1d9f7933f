"""Read dialogues: a file a task, a blank line between dialogues, and on each line a speaker, an act and the text."""

from dataclasses import dataclass
from pathlib import Path

from earskim.assistant.acts.scheme import SYSTEM_ACTS, USER_ACTS, Turn

TRAINING_FOLDER = Path(__file__).parent / "dialogues"


@dataclass(frozen=True, slots=True)
class Example:
    turn: Turn
    act: str
    task: str
    dialogue: str
    """The same for all turns of one dialogue, which a split must keep together."""


def _read_dialogue(lines: list[str], task: str, name: str) -> list[Example]:
    examples: list[Example] = []
    previous_act, previous_text = None, ""
    for line in lines:
        speaker, act, text = [*line.split("\t", 2), "", ""][:3]
        if speaker == "S" and act in SYSTEM_ACTS:
            previous_act, previous_text = act, text
        elif speaker == "U" and act in USER_ACTS and text:
            examples.append(Example(Turn(text, previous_act, previous_text, first=not examples), act, task, name))
        else:
            raise ValueError(f"Dialogue {name} has a line that is not a turn: {line!r}.")
    return examples


def read_examples(folder: Path) -> list[Example]:
    """Every user turn in the folder and those under it."""
    return [
        example
        for path in sorted(folder.rglob("*.txt"))
        for number, dialogue in enumerate(path.read_text("utf-8").strip().split("\n\n"), 1)
        for example in _read_dialogue(dialogue.splitlines(), path.stem, f"{path.relative_to(folder)}:{number}")
    ]


def read_single_turns() -> list[Example]:
    """More wordings, outside any dialogue. A line is an act, the prompt before it if any, and the text."""
    rows = (line.split("\t") for line in (TRAINING_FOLDER / "single-turns.tsv").read_text("utf-8").splitlines())
    return [
        Example(Turn(text, "Prompt" if prompt else None, prompt), act, "single-turns", f"single-turns.tsv:{number}")
        for number, (act, prompt, text) in enumerate(rows, 1)
    ]


def is_tuning(example: Example) -> bool:
    """The second writer's turns are left out of the runs by which choices are made."""
    return example.dialogue.startswith("second-writer")


def training_examples() -> list[Example]:
    """All that the default classifier learns from."""
    return read_examples(TRAINING_FOLDER) + read_single_turns()
