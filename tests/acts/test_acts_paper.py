import pytest

from earskim.assistant.acts.scheme import Turn
from evaluation.acts_features import GROUPS, in_group, paper_features
from evaluation.acts_paper import CLASSIFIERS, PAPER_ACTS, held_out_acts, report, tree_rules
from training.acts_corpus import TRAINING_FOLDER, Example


def true_of(text, *context):
    return {name for name, value in paper_features(Turn(text, *context), "email", "Email inbox").items() if value}


def test_table_4_is_complete():
    names = set(paper_features(Turn("hello"), "job", "Jobs"))
    assert names == set(
        """u_hello p_iyou p_help p_helpq p_prev p_intent p_browser p_html p_basic p_nbasic p_nav p_question s_np s_noun
        s_basic s_nbasic c_first c_previous b_nav b_question b_i b_helpq t_name""".split()
    )


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        ("I'd like to send an email", "p_iyou b_i p_intent p_nbasic p_browser", "p_basic s_np b_nav"),
        ("Go to the search box", "p_nav b_nav p_html", "p_basic b_i"),
        ("go home", "u_go", "p_nav b_nav"),
        ("please go back", "p_nav", "b_nav"),
        ("Am I done? Help!", "p_helpq b_helpq p_help", "b_i p_question"),
        ("so what is it", "p_question", "b_question"),
        ("Click.", "p_basic s_basic", "s_noun s_nbasic p_nbasic"),
        ("send", "s_nbasic p_nbasic", "s_basic s_noun"),
        ("Boston", "s_noun", "s_np s_nbasic"),
        ("the cheapest flight", "s_np", "s_noun"),
        ("this is a flight", "u_flight", "s_np"),
    ],
)
def test_word_and_syntax_features(text, present, absent):
    found = true_of(text)
    assert set(present.split()) <= found
    assert found.isdisjoint(absent.split())


def test_an_echo_counts_only_after_a_prompt():
    assert "p_prev" in true_of("my name is Ada", "Prompt", "First name")
    assert "p_prev" not in true_of("my name is Ada", "Short-Response", "First name")
    assert "p_prev" not in true_of("Ada", "Prompt", "First name")


def test_groups_follow_table_6():
    row = paper_features(Turn("no no"), "job", "Jobs")
    groups = {group: in_group([row], group)[0] for group in GROUPS}
    assert groups["G1"] == {"u_no": 2}
    left_out = [{name[0] for name in groups["G6"].keys() - groups[group].keys()} for group in ("G2", "G3", "G4", "G5")]
    assert left_out == [{"c"}, {"p"}, {"b"}, {"s"}]
    assert groups["G7"] == groups["G6"] | {"t_name": "job"}
    assert groups["G8"] == groups["G6"] | groups["G1"]


def test_folds_keep_a_dialogue_together():
    # Each dialogue has an act of its own, so only a leak could get one right.
    examples = [Example(Turn(act), act, "job", act) for _ in range(10) for act in PAPER_ACTS]
    found = held_out_acts(examples, [{example.act: 1} for example in examples], "Tree")
    assert not any(act == example.act for act, example in zip(found, examples, strict=True))


def test_rules_are_the_confident_leaves_by_support():
    rows = [{"b_nav": 1}] * 4 + [{"c_first": 1}] * 6 + [{}] * 10
    rules = tree_rules(rows, ["move"] * 4 + ["wish"] * 6 + ["answer", "question"] * 5)
    assert rules == [("wish", ("c_first",), 6, 1), ("move", ("not c_first", "b_nav"), 4, 1)]


def test_the_command_prints_table_7_and_rules(tmp_path, capsys):
    dialogues = (TRAINING_FOLDER / "flight.txt").read_text("utf-8").split("\n\n")
    (tmp_path / "flight.txt").write_text("\n\n".join(dialogues[:8]), "utf-8")
    report(tmp_path)
    lines = capsys.readouterr().out.splitlines()
    cells = [line.strip("| ").split(" | ") for line in lines if line.startswith("| ")][1:]
    assert [row[:2] for row in cells] == [[act, name] for act in [*PAPER_ACTS, "Overall"] for name in CLASSIFIERS]
    assert {len(row) for row in cells} == {2 + len(GROUPS)}
    assert any(line.startswith("- Information-Task") and "c_previous=Prompt" in line for line in lines)
