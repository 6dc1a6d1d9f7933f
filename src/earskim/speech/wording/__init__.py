"""Rewrites what eSpeak NG would say wrongly or leave out. What it says properly, such as a number, is left to it.

Where writing is ambiguous it is read as written: "3/4/2024" keeps its slashes, and "5m" its letter.
"""

from earskim.english import wording as english
from earskim.language.script import Script
from earskim.speech.espeak_library import espeak
from earskim.speech.tags import is_english, language_code
from earskim.speech.wording import characters


def spoken_script(text: str, language: str, *, is_skim: bool) -> Script:
    """`language` is the tag of the voice that will speak."""
    script = Script(text)
    script.apply(characters.CLEANING)
    if is_skim:
        script.apply(characters.HOSTS)
    if is_english(language):
        script.apply(english.RULES)
    script.apply(characters.EMOJI + characters.signs_for(espeak().voice_for(language) or b""))
    if language_code(language) == "si":
        script.apply(characters.SINHALA)
    script.apply(characters.LENGTHS)
    return script
