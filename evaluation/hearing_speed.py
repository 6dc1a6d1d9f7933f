"""The waits of earskim browse, on a terminal, with a real sound server and real Chromium. Linux only."""

import argparse
import math
import os
import re
import statistics
import sys
import tempfile
from http.server import BaseHTTPRequestHandler
from pathlib import Path

from earskim.assistant.hearing.fetching import usual_folder
from evaluation.browse_user import serving
from evaluation.hearing import VOICES
from evaluation.hearing_room import Room, room, speech
from evaluation.sound_server import Terminal, wait_until
from evaluation.speech_speed import SAMPLE_PAGE

TURNS = (
    *("Next heading.", "Where am I?", "List the links.", "Go to the top.", "Previous link.", "Help."),
    *("How much does a bed cost?", "Skim this page.", "Faster.", "Could you tell me when the first train leaves?"),
)
_BLOCKS_A_SECOND = 100
_LONGEST_TONE = 10
_PATIENCE = 3
"""In seconds. An interruption that has not worked by then was missed, and counts as infinite."""


class _Page(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(SAMPLE_PAGE.read_bytes())

    def log_message(self, *_: object) -> None:
        pass


def _since_sound(loudness: list[bool]) -> float:
    return loudness[::-1].index(True) / _BLOCKS_A_SECOND


def _cpu_seconds(terminal: Terminal) -> float:
    ticks = Path(f"/proc/{terminal.process.pid}/stat").read_text().split()[13:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def _quieten(place: Room, terminal: Terminal) -> None:
    terminal.press(" ")
    place.speakers.wait_for_silence(1.1)


def spoken_turn(place: Room, terminal: Terminal, text: str, voice: str) -> float:
    """From the end of the user's last word to the start of the reply's first."""
    sound = speech(text, voice, 175)
    place.talk(terminal.press, sound)
    place.speakers.wait_for_sound(_LONGEST_TONE / _BLOCKS_A_SECOND)
    return _since_sound(place.microphone.loudness) - 0.04  # what was counted beyond the closing tone


def interruption(place: Room, terminal: Terminal, voice: str | None) -> float:
    """From the key, or from when the sound server has taken all of "stop" in that voice, to silence."""
    stop = speech("Stop.", voice or "espeak")
    terminal.press("go to the top and read the page\r")
    place.speakers.wait_for_sound(1.5)
    if voice:
        place.play(stop)
    else:
        terminal.press(" ")
    since = len(place.speakers.loudness)
    wait_until(lambda: len(place.speakers.loudness) > since + _PATIENCE * _BLOCKS_A_SECOND)
    quiet = _since_sound(place.speakers.loudness)
    _quieten(place, terminal)
    return max(0, _PATIENCE - quiet) if quiet > 0.7 else math.inf


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recogniser", type=Path, default=usual_folder())
    folder = parser.parse_args().recogniser
    waits: dict[str, list[float]] = {
        "A spoken turn": [],
        "A key": [],
        "The word stop": [],
        "Stop, over loudspeakers": [],
    }
    cpu = []
    with (
        tempfile.TemporaryDirectory() as scratch,
        room(Path(scratch)) as place,
        serving(_Page) as address,
        place.speakers.speaking(address, "--headless", "--recogniser", folder, command="browse") as terminal,
    ):
        place.speakers.wait_for_sound(3)
        place.speakers.wait_for_silence(6)
        for voice in VOICES:
            for text in TURNS:
                spent = _cpu_seconds(terminal)
                waits["A spoken turn"].append(spoken_turn(place, terminal, text, voice))
                cpu.append(_cpu_seconds(terminal) - spent)
                print(f"{text} {waits['A spoken turn'][-1]:.2f} s, CPU {cpu[-1]:.2f} s", file=sys.stderr, flush=True)
                _quieten(place, terminal)
        for voice in VOICES * 3:
            waits["A key"].append(interruption(place, terminal, None))
            waits["The word stop"].append(interruption(place, terminal, voice))
        with place.with_loudspeakers(100):
            waits["Stop, over loudspeakers"] += [interruption(place, terminal, voice) for voice in VOICES * 3]
        peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{terminal.process.pid}/status").read_text())[0]
        terminal.press("\x04")
        terminal.screen_at_exit()
    print("| Wait | Runs | Median seconds | Longest | Within a second |\n" + "|---" * 5 + "|")
    for name, runs in waits.items():
        within = sum(seconds <= 1 for seconds in runs)
        print(f"| {name} | {len(runs)} | {statistics.median(runs):.2f} | {max(runs):.2f} | {within} |")
    print(
        f"\n{int(peak) / 1024:.0f} megabytes and {statistics.median(cpu):.2f} CPU seconds a turn, without the browser."
    )


if __name__ == "__main__":
    main()
