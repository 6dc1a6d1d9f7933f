"""The features of Ashok and others' Table 4, with the word lists of Table 10 and the groups of Table 6."""

from collections import Counter
from collections.abc import Sequence

from earskim.assistant.acts.scheme import Turn
from earskim.language.network import ROOT, english_network
from earskim.language.passage import read_passage

Features = dict[str, int | str]
"""A name starts with the letter of its set: u, p, s, c, b or t."""

GROUPS = {"G1": "u", "G2": "pbs", "G3": "cbs", "G4": "cps", "G5": "cpb", "G6": "cpbs", "G7": "cpbst", "G8": "cpbsu"}
PHRASES = {
    "iyou": "i, you",
    "help": "help",
    "helpq": "how, can, do, am i",
    "intent": "want, like, would, need, prefer",
    "html": "body, page, form, box, field, search, link, button, list, dropdown",
    "basic": "clear, select, fill, delete, click, edit, erase, submit, repeat, choose, enter, check",
    "nav": "skip, go to, next, first, last, back, continue, previous, stop, go back, finish, home page",
    "question": "what, where, why, when, how",
}
BASIC_VERBS = PHRASES["basic"].split(", ")
_NOUNS = ("NOUN", "PROPN")
_CLAUSE_RELATIONS = ("nsubj", "cop", "aux", "case", "mark")
"""With one of these, a noun heads a clause or a prepositional phrase."""


def _words(text: str) -> list[str]:
    return [form.lower() for form in read_passage(text).forms if any(map(str.isalnum, form))]


def _syntax(text: str) -> Features:
    forms = read_passage(text).forms
    parse = english_network().parse(forms, [range(len(forms))] if forms else [])
    words = [i for i, form in enumerate(forms) if any(map(str.isalnum, form))]
    other_verb = any(parse.tags[i] == "VERB" and forms[i].lower() not in BASIC_VERBS for i in words)
    single = len(words) == 1
    # Alone, "click" or "check" could be a noun, but in this domain it is not.
    basic = single and forms[words[0]].lower() in BASIC_VERBS
    root = next((i for i in words if parse.heads[i] == ROOT and parse.tags[i] in _NOUNS), None)
    clause = any(parse.heads[i] == root and parse.relations[i].startswith(_CLAUSE_RELATIONS) for i in words)
    return {
        "p_nbasic": other_verb,
        "s_np": root is not None and not single and not clause,
        "s_noun": root is not None and single and not basic,
        "s_basic": basic,
        "s_nbasic": single and other_verb,
    }


def paper_features(turn: Turn, task: str, tab_title: str) -> Features:
    words = _words(turn.text)
    spaced = f" {' '.join(words)} "
    phrases = {name: [f" {phrase} " for phrase in listed.split(", ")] for name, listed in PHRASES.items()}
    return {
        **{f"u_{word}": count for word, count in Counter(words).items()},
        **{f"p_{name}": any(phrase in spaced for phrase in own) for name, own in phrases.items()},
        "p_prev": turn.previous_act == "Prompt" and not set(words).isdisjoint(_words(turn.previous_text)),
        "p_browser": not set(words).isdisjoint(_words(tab_title)),
        **_syntax(turn.text),
        "c_first": turn.first,
        "c_previous": turn.previous_act or "none",
        **{f"b_{name}": spaced.startswith(tuple(phrases[name])) for name in ("nav", "question", "helpq")},
        "b_i": spaced.startswith(" i "),
        "t_name": task,
    }


def in_group(rows: Sequence[Features], group: str) -> list[Features]:
    return [{name: value for name, value in row.items() if name[0] in GROUPS[group]} for row in rows]
