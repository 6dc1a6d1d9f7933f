"""What stands in for noun phrases in a language that cannot be tagged.

A run of words between stop words may be a whole claim ("vacuna causa fiebre"), and a part of it may have lost its
"fake". So only names, words that stand alone and multiword units are offered.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from earskim.language.mentions import NOT_REAL, Mention
from earskim.language.terms import split_words
from earskim.sentences.sheet import Sheet
from earskim.sentences.xsmobile.senta import Ngram

_LONGEST_NAME = 6
_LONGEST_UNSPACED = 8
_WORD = re.compile(r"[^\s.,;:!?¿¡()\[\]{}\"“”„‚«»‹›—–…|/，。、；：！？（）「」『』《》،؛؟।]+")
_STRETCH = re.compile(rf"{_WORD.pattern}(?: {_WORD.pattern})*")
_NEGATIONS = frozenset(
    """nicht nichts nie niemals kein keine keinen keiner keinem keines ohne ne pas jamais aucun aucune sans nunca sin
    ni ningún ninguna tampoco non mai senza nessun nessuna não nem sem nenhum nenhuma niet geen nooit zonder inte ej
    ikke ikkje ingen inga aldrig utan uden uten ei eivät ilman nu fără nincs bez není nije değil yok tidak bukan
    tanpa không chưa не нет ни без ні немає δεν μην χωρίς لا لم لن ليس بدون غير לא אין ללא नहीं बिना
    not never without""".split()
)
_LANGUAGES_WITH_NO = ("es", "ca", "und")
_NEGATION_SIGNS = re.compile(r"\b[nN]['’]\w|[不没沒无無非未勿]|ない|ません|なかっ|ไม่|않|없|아니|못")
_GERMAN_ARTICLE = re.compile(r"d(?:e[mnrs]|ie|as)|ein(?:e[mnrs]?)?|[aiv]o?m|zu[mr]", re.IGNORECASE)
_GERMAN_ADJECTIVE = re.compile(r"\w+e[mnrs]?")
_NAME_LINKS = frozenset("de del della da das do dos di du des la las los van von der den am für y e et af av".split())
_UNSPACED_LANGUAGES = ("zh", "yue", "wuu", "ja", "th", "lo", "km", "my")
_PARTICLES = re.compile("[的了是在和与及或把被对从将也都就而并]")
_KANA = re.compile("[\u3041-\u309f]")

Words = list[re.Match[str]]


def _is_negated(text: str, words: list[str], code: str) -> bool:
    has_no = code in _LANGUAGES_WITH_NO and "no" in words
    return has_no or not _NEGATIONS.isdisjoint(words) or bool(_NEGATION_SIGNS.search(text))


def _kinds(words: Words, opens_sentence: bool, sheet: Sheet) -> str:
    """A letter for each word: N in a name or German noun, s for a stop word, and w for any other."""
    kinds = ""
    for i, word in enumerate(match[0] for match in words):
        is_stop_word = all(part in sheet.stop_words or part.isdigit() for part in split_words(word, sheet.code))
        has_capital = word.rpartition("'")[2].rpartition("’")[2][:1].isupper() and not words[0].string.isupper()
        kinds += "N" if has_capital and not (opens_sentence and i == 0 and is_stop_word) else "ws"[is_stop_word]
    for link in re.finditer("(?<=N)[sw]{1,2}(?=N)", kinds):  # "Rio de Janeiro"
        if all(word[0] in _NAME_LINKS for word in words[link.start() : link.end()]):
            kinds = kinds[: link.start()] + "N" * len(link[0]) + kinds[link.end() :]
    is_lone_opener = opens_sentence and sheet.code != "de" and not kinds.startswith("NN")
    return kinds[0].replace("N", "w") + kinds[1:] if is_lone_opener else kinds


def _german_start(words: Words, kinds: str, noun: int) -> int | None:
    """After an article, the word before a noun is its adjective; elsewhere it may as well be a verb."""
    if not noun or kinds[noun - 1] == "s" or not _GERMAN_ADJECTIVE.fullmatch(words[noun - 1][0]):
        return noun
    return noun - 1 if noun > 1 and _GERMAN_ARTICLE.fullmatch(words[noun - 2][0]) else None


def _phrases(words: Words, kinds: str, code: str, units: Collection[Ngram]) -> Iterator[range]:
    for name in re.finditer("N+", kinds):
        start = _german_start(words, kinds, name.start()) if code == "de" else name.start()
        if start is not None and len(name[0]) <= _LONGEST_NAME:
            yield range(start, name.end())
    if code == "de":
        return
    for run in re.finditer("(?<![wN])w+(?!N|w)", kinds):
        forms = tuple(word[0].lower() for word in words[run.start() : run.end()])
        is_one_word = len(forms) == 1 or (code == "vi" and len(forms) == 2)  # Vietnamese spaces its syllables
        if is_one_word or forms in units or (len(forms) == 2 and any(map(NOT_REAL.fullmatch, forms))):
            yield range(*run.span())
    for bridge in re.finditer("(?<![wN])(?=wsw(?![wN]))", kinds):
        if tuple(word[0].lower() for word in words[bridge.start() : bridge.start() + 3]) in units:
            yield range(bridge.start(), bridge.start() + 3)


def _spaced_runs(text: str, sheet: Sheet, units: Collection[Ngram]) -> Iterator[Mention]:
    for number, stretch in enumerate(_STRETCH.finditer(text)):
        words = [*_WORD.finditer(text, *stretch.span())]
        for phrase in _phrases(words, _kinds(words, number == 0, sheet), sheet.code, units):
            yield Mention(words[phrase.start].start(), words[phrase[-1]].end(), 1)


def _unspaced_runs(sheet: Sheet) -> list[list[Mention]]:
    """Runs between particles. Japanese kana set off its nouns; elsewhere a run has to recur to be trusted."""
    particles = _KANA if sheet.code == "ja" else _PARTICLES
    sentences = [[*_WORD.finditer(particles.sub(" ", text))] for text in sheet.texts]
    counts = Counter(run[0] for runs in sentences for run in runs)
    trusted = {run for run, n in counts.items() if 1 < len(run) <= _LONGEST_UNSPACED and (n > 1 or sheet.code == "ja")}
    return [[Mention(*run.span(), 1) for run in runs if run[0] in trusted] for runs in sentences]


def word_runs(sheet: Sheet, units: Collection[Ngram]) -> Iterator[list[Mention]]:
    """Each sentence's candidates. One with a negation has none, because there is no telling how far that reaches."""
    if sheet.code in _UNSPACED_LANGUAGES:
        sentences = iter(_unspaced_runs(sheet))
    else:
        sentences = ([*_spaced_runs(text, sheet, units)] for text in sheet.texts)
    for text, words, mentions in zip(sheet.texts, sheet.words, sentences, strict=True):
        yield [] if _is_negated(text, words, sheet.code) else mentions
