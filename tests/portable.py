"""Leaves out the tests that need Linux, and says which: python -m pytest -p tests.portable

scripts/check.py loads it on Windows and macOS. An entry is a pattern for a file, or a file and the start of a name.
"""

from fnmatch import fnmatch
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
LEFT_OUT = {
    "They need Orca, X, PulseAudio or Debian's Firefox": [
        "*_with_orca.py",
        "extension/in_chromium",
        "extension/test_extension_in_firefox.py",
        "hearing/test_talking.py",
        "speech/test_terminal_player.py",
    ],
    "They send Unix signals, set limits on a process, or start a script as a program": [
        "assistant/test_browse_trouble.py",
        "batch/test_batch_cluster.py::test_a_cluster_that_loses",
        "batch/test_batch_processes.py",
        "gateway/test_gateway_limits.py::test_an_origin_that_is_slow",
        "gateway/test_gateway_speech.py::test_control_c",
        "gateway/test_gateway_speech.py::test_speech_waits_in_line",
        "nvda/test_nvda_engine.py",
        "reader/test_reader_faults.py",
        "responsive/test_responsive_annotate.py::test_a_cancelled_build",
        "server/test_failing_storage.py",
        "server/test_server_commands.py",
        "server/test_server_size.py::test_six_threads",
        "speech/test_sound_files.py",
        "test_benchmark.py",
        "test_faults.py",
    ],
    "They rest on Unix's links, pipes, owners or modes": [
        "batch/test_batch_inputs.py::test_clutter_is_ignored",
        "batch/test_batch_inputs.py::test_every_file_gets",
        "batch/test_batch_inputs.py::test_links_",
        "responsive/test_responsive_annotate.py::test_a_page_keeps_its_owner",
        "responsive/test_responsive_annotate.py::test_the_command_annotates_a_folder",
        "server/test_server_memory.py::test_a_kill_loses_nothing",
        "speech/test_saying.py::test_it_speaks_from_a_deep_folder",
    ],
    "They move settings by Linux's variables, and elsewhere would change the real ones": [
        "extension/test_extension_set_up.py",
        "speech/test_piper_voices.py",
        "test_doctor.py",
    ],
    "They expect Linux's words for a refusal, or its second loopback address": [
        "highlight/test_highlight_command.py::test_a_bad_output_path",
        "readers/test_opening_files.py::test_bad_files",
        "server/test_server_privacy.py::test_a_page_from_the_internet",
        "test_command.py::test_bad_input",
    ],
}
ENTRIES = [entry for entries in LEFT_OUT.values() for entry in entries]
_LONGEST_NAME = 200


def pytest_ignore_collect(collection_path):
    name = collection_path.as_posix().removeprefix(f"{FOLDER.as_posix()}/")
    return any(fnmatch(name, entry) for entry in ENTRIES) or None


def pytest_collection_modifyitems(config, items):
    starts = tuple(f"{FOLDER.name}/{entry}" for entry in ENTRIES if "::" in entry)
    config.hook.pytest_deselected(items=[item for item in items if item.nodeid.startswith(starts)])
    items[:] = [item for item in items if not item.nodeid.startswith(starts)]


@pytest.hookimpl(trylast=True)
def pytest_make_parametrize_id(val):
    """pytest keeps a test's name in an environment variable, whose length Windows limits."""
    return ascii(val[:_LONGEST_NAME]) if isinstance(val, str | bytes) and len(val) > _LONGEST_NAME else None


def pytest_terminal_summary(terminalreporter):
    for reason, entries in LEFT_OUT.items():
        terminalreporter.line(f"Left out: {', '.join(entries)}. {reason}.")
