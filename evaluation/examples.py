"""Write docs/examples.md: paragraphs of the samples, drawn by lot, in full and skimmed."""

import random
from pathlib import Path

import earskim
from earskim.document import BlockKind

ROOT = Path(__file__).parent.parent
SAMPLES = ("library-letter.txt", "night-trains.html", "sourdough.md")
COUNT = 10
LEAST_WORDS = 30
INTRODUCTION = f"""# Ten paragraphs, before and after

These were drawn by lot from the paragraphs of {LEAST_WORDS} words or more in `samples`. None was picked or edited.
`python -m evaluation.examples` writes this page.
"""


def main() -> None:
    paragraphs = []
    for name in SAMPLES:
        document = earskim.read(ROOT / "samples" / name)
        texts = (
            document.text[block.start : block.end] for block in document.blocks if block.kind is BlockKind.PARAGRAPH
        )
        paragraphs += [text for text in texts if len(text.split()) >= LEAST_WORDS]
    page = INTRODUCTION
    for number, text in enumerate(random.Random(1).sample(paragraphs, COUNT), 1):
        page += f"\n## Paragraph {number}\n\nIn full:\n\n> {text}\n\nAt speed 2:\n\n> {earskim.skim(text).text}\n"
    (ROOT / "docs" / "examples.md").write_text(page, "utf-8")


if __name__ == "__main__":
    main()
