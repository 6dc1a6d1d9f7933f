"""Fits the listening cost to eSpeak NG, and checks the shipped weights on sentences that the fit never sees."""

import argparse
import random
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np

from earskim.english.basics.pronunciation import PART_MS, spoken_parts
from earskim.language.cost import (
    CLAUSE_PAUSE_MS,
    COST_WORDS_PER_MINUTE,
    SENTENCE_PAUSE_MS,
    spoken_form,
    word_cost,
)
from earskim.language.sentences import split_sentences
from earskim.speech.engine import ESPEAK_RATES, EspeakEngine, Sound
from earskim.speech.espeak_library import espeak
from earskim.speech.narration import Line
from earskim.speech.phrases import SENTENCE_SILENCE_MS, phrases
from earskim.speech.voices import DEFAULT_VOICE
from earskim.speech.wording import spoken_script
from training.corpora import read_rows

SETS = ("squadshifts_wiki", "squadshifts_reddit", "fairytaleqa")
PARAGRAPHS_A_SET = 150
# The sets hold too few of these to fit their weights.
RARE_WORDS = "😀 🎉 👍🏽 ❤️ 🚗 🔥 😂 ✅ 🙏 🇬🇧 example.org https://example.com/a?b=1 λόγος Москва π 北京"
_CLAUSE_END = re.compile(r"""[,;:]["'”’)]*\s|\s[–—-]\s|—""")
_EDGE_PUNCTUATION = "\"'“”‘’()[],;:.!?"


def spoken_ms(sentence: str, words_per_minute: float = COST_WORDS_PER_MINUTE, voice: str = DEFAULT_VOICE) -> float:
    """Includes the pause after it."""
    return sum(part.duration_ms for part in Line(sentence, is_skim=True).spoken(voice, words_per_minute))


def true_rate(sentences: list[str], setting: int) -> float:
    """Written words a minute at one of eSpeak's settings, with our own pauses, which shrink with the rate."""
    speech_ms = silence_ms = 0.0
    for sentence in sentences:
        text = spoken_script(sentence, "en", is_skim=True).text
        for start, end, silence in phrases(text, EspeakEngine.longest_phrase, by_clause=True):
            samples = espeak().synthesize(text[start:end], espeak().voices["en-us"], setting).samples
            speech_ms += 1000 * len(range(*Sound(samples, [], 1).audible())) / espeak().sample_rate
            silence_ms += silence if end < len(text) else SENTENCE_SILENCE_MS
    words = sum(len(sentence.split()) for sentence in sentences)
    return (60_000 * words - silence_ms * COST_WORDS_PER_MINUTE) / speech_ms


def sample_sentences(data: Path) -> tuple[list[str], list[str]]:
    """Sentences to fit on and sentences to check on, from different paragraphs."""
    fitting, held_out = [f"We saw {word} again." for word in RARE_WORDS.split()], list[str]()
    for name in SETS:
        rows = read_rows(data / "words" / "train" / f"{name}.jsonl.gz")
        paragraphs = random.Random(1).sample(sorted({row["context"] for row in rows}), PARAGRAPHS_A_SET)
        for index, text in enumerate(paragraphs):
            (fitting if index % 3 else held_out).extend(text[start:end] for start, end in split_sentences(text))
    return fitting, held_out


def _words(sentence: str) -> list[str]:
    return [word for written in sentence.split() if (word := written.strip(_EDGE_PUNCTUATION))]


def _pauses(sentence: str) -> list[int]:
    return [1, len(_CLAUSE_END.findall(sentence))]


def _part_counts(sentence: str) -> list[int]:
    counts = Counter[str]()
    for word in _words(sentence):
        for part, count in spoken_parts(spoken_form(word)):
            counts[part] += count
    return [*(counts[part] for part in PART_MS), *_pauses(sentence)]


def _simple_cost(sentence: str) -> int:
    return len(_words(sentence)) + sum(map(str.isalpha, sentence)) + 4 * sum(map(str.isdigit, sentence))


def _shipped_ms(sentence: str) -> float:
    return sum(map(word_cost, _words(sentence))) + float(
        np.dot(_pauses(sentence), [SENTENCE_PAUSE_MS, CLAUSE_PAUSE_MS])
    )


def fit(describe: Callable[[str], list[int]], durations: dict[str, float]) -> list[float]:
    """Least squares, weighted so that long sentences, whose errors are larger, do not decide everything."""
    times = np.array(list(durations.values()))
    weights = 1 / np.sqrt(times + 1)
    counts = np.array([describe(sentence) for sentence in durations])
    return [float(ms) for ms in np.linalg.lstsq(counts * weights[:, None], times * weights)[0]]


def _report(name: str, predict: Callable[[str], float], durations: dict[str, float]) -> None:
    errors = np.array([abs(predict(sentence) - ms) / ms for sentence, ms in durations.items() if ms])
    total = sum(map(predict, durations)) / sum(durations.values()) - 1
    print(
        f"{name}: mean error {errors.mean():.1%}, nine in ten within {np.quantile(errors, 0.9):.1%}, total {total:+.1%}"
    )


def _report_refitted(
    name: str, describe: Callable[[str], list[int]], fitting: dict[str, float], held_out: dict[str, float]
) -> None:
    weights = fit(describe, fitting)
    _report(name, lambda sentence: float(np.dot(describe(sentence), weights)), held_out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--rates", action="store_true", help="measure ESPEAK_RATES, on which the costs depend")
    options = parser.parse_args()
    samples = sample_sentences(options.data)
    if options.rates:
        print({setting: round(true_rate(samples[0][::3], setting), 1) for setting in ESPEAK_RATES})
        return
    fitting, held_out = ({sentence: spoken_ms(sentence) for sentence in sentences} for sentences in samples)
    print(f"Milliseconds fitted on {len(fitting)} sentences:")
    for name, ms in zip([*PART_MS, "sentence pause", "clause pause"], fit(_part_counts, fitting), strict=True):
        print(f"  {name}: {ms:.0f}")
    print(f"On {len(held_out)} held-out sentences:")
    _report("shipped cost", _shipped_ms, held_out)
    _report_refitted("simple cost", lambda sentence: [_simple_cost(sentence)], fitting, held_out)
    _report_refitted("simple cost with pauses", lambda s: [_simple_cost(s), *_pauses(s)], fitting, held_out)


if __name__ == "__main__":
    main()
