"""Other ways in which a labelled turn might have reached the classifier: in another context, or with other marks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from earskim.assistant.acts.scheme import Turn
from training.acts_corpus import Example
from training.acts_words import KINDS, asks_for_free_text, split_turn

OTHER_CONTEXTS = 4
DICTATED_SHARE = 0.3
OPENERS = ("um", "uh", "okay", "oh", "so", "well", "alright", "okay um", "hmm", "yeah", "right", "and", "actually")
COURTESIES = ("please {}", "{} please", "can you {}", "could you {} for me", "no wait {}", "just {}", "now {} thanks")
_COMMAND_WORDS = frozenset().union(*(KINDS[kind] for kind in ("move", "halt", "resume", "operate", "voice", "ask")))
_VERBS = KINDS["operate"] | KINDS["errand"] | {"go", "skip", "stop", "jump", "read", "repeat", "skim", "summarize"}


def keeps_its_act(example: Example, moved: Turn) -> bool:
    """Whether the example's words would have the same act in the context that they were moved to."""
    words = split_turn(moved.text)
    prompt = moved.previous_act == "Prompt"
    if example.act == "Information-Task":
        return prompt and asks_for_free_text(moved) == asks_for_free_text(example.turn)
    if example.act == "Command-Intention":
        return not prompt and (moved.first or len(words) > 3)
    if example.act in ("Help-Task", "Self-Talk"):
        return True
    if asks_for_free_text(moved):
        # Almost anything can be dictated, but people still stop, go back, correct and say "send it".
        if example.act == "Command-Multiple":
            return len(words) <= 4 and not KINDS["pointer"].isdisjoint(words)
        return example.act == "Command-Task" or (example.act == "Command-Navigation" and len(words) <= 3)
    if moved.first or prompt:
        # A bare noun there is a search or an answer.
        return len(words) > 3 or "?" in words or words[0] in _VERBS or not _COMMAND_WORDS.isdisjoint(words)
    return True


def _wording(example: Example, random: Random) -> str:
    # A typist marks a question, and a recogniser often does not.
    text = example.turn.text.replace("?", "")
    first_word = split_turn(text)[0]
    asked = example.act == "Question-Task" or first_word in KINDS["ask"] | KINDS["auxiliary"] - {"do", "have", "may"}
    if example.act.startswith("Command") and first_word in _VERBS and random.random() < 0.3:
        text = random.choice(COURTESIES).format(text)
        asked = text.startswith(("can", "could"))
    if random.random() < 0.15:
        text = f"{random.choice(OPENERS)} {text}"
    return text + "?" * (asked and random.random() < 0.5)


def _forms(example: Example, before: Example, others: Sequence[Turn], random: Random) -> Iterator[Turn]:
    turn = example.turn
    yield turn
    yield replace(turn, text=turn.text.replace("?", ""))
    yield replace(turn, text=_wording(example, random))
    # A caller may keep the question that was open before some self-talk, or give only a part of the context.
    if before.dialogue == example.dialogue and before.act == "Self-Talk":
        yield replace(before.turn, text=turn.text)
    if example.act != "Information-Task" or not asks_for_free_text(turn):
        yield Turn(turn.text)
    yield replace(turn, previous_text="")
    yield replace(turn, previous_act=None)
    # Without these, a prompt is such a good sign of an answer that even "help" is taken for one.
    for other in others:
        moved = replace(other, text=_wording(example, random))
        if keeps_its_act(example, moved):
            yield moved


def dictated_commands(examples: Sequence[Example]) -> list[Example]:
    """Some longer commands, wishes and questions again, as the text of a message."""
    random = Random(0)
    long = [example for example in examples if len(split_turn(example.turn.text)) >= 4]
    dictations = [example for example in long if example.act == "Information-Task" and asks_for_free_text(example.turn)]
    # "Read it back" and "send that now" are about the message, and stay commands.
    about_the_message = KINDS["pointer"] | KINDS["tell"] | KINDS["free text"] | {"attach", "upload", "draft"}
    texts = [
        example.turn.text
        for example in long
        if example.act in ("Command-Multiple", "Command-Intention", "Question-Task")
        and about_the_message.isdisjoint(split_turn(example.turn.text))
        and random.random() < DICTATED_SHARE
    ]
    hosts = random.choices(dictations, k=len(texts))
    return [replace(host, turn=replace(host.turn, text=text)) for host, text in zip(hosts, texts, strict=True)]


def varied_forms(examples: Sequence[Example]) -> Iterator[list[Turn]]:
    """For each example, the turn as written and some variations that have the same act."""
    random = Random(0)
    contexts = [example.turn for example in examples if example.turn.previous_text or example.turn.first]
    for place, example in enumerate(examples):
        yield list(_forms(example, examples[place - 1], random.sample(contexts, OTHER_CONTEXTS), random))
