"""A private PulseAudio server that plays to nothing and records it, and a command on a terminal. Linux only."""

import os
import pty
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

_BLOCK_SECONDS = 0.01
_PATIENCE_SECONDS = 60


def wait_until(is_done: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not is_done():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.002)


class SoundServer:
    def __init__(self, process: subprocess.Popen[bytes], environment: dict[str, str]) -> None:
        self.process, self.environment = process, environment
        self.loudness: list[bool] = []
        """For each hundredth of a second that was played, whether it had sound."""

    def record(self, recorder: subprocess.Popen[bytes]) -> None:
        assert recorder.stdout
        while block := recorder.stdout.read(int(2 * 16_000 * _BLOCK_SECONDS)):
            self.loudness.append(bool(np.frombuffer(block, np.int16).max() > 300))

    def wait_for_sound(self, seconds: float = _BLOCK_SECONDS) -> None:
        since = len(self.loudness)
        wait_until(lambda: sum(self.loudness[since:]) * _BLOCK_SECONDS >= seconds)

    def wait_for_silence(self, seconds: float) -> None:
        since, blocks = len(self.loudness), round(seconds / _BLOCK_SECONDS)
        wait_until(lambda: len(self.loudness) >= since + blocks and not any(self.loudness[-blocks:]))

    @contextmanager
    def speaking(
        self, *arguments: str | Path, text: bytes | None = None, command: str = "speak"
    ) -> Iterator["Terminal"]:
        terminal = Terminal([command, *map(str, arguments)], self.environment, text)
        with terminal.process:
            try:
                yield terminal
            finally:
                terminal.process.kill()
                os.close(terminal.keyboard)
                os.close(terminal.device)


class Terminal:
    def __init__(self, arguments: list[str], environment: dict[str, str], text: bytes | None) -> None:
        self.keyboard, self.device = pty.openpty()
        command = [sys.executable, "-m", "earskim", *arguments]
        source = self.device if text is None else subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=source, stdout=self.device, stderr=self.device, env=environment)
        if self.process.stdin:
            self.process.stdin.write(text or b"")
            self.process.stdin.close()

    def press(self, keys: str) -> None:
        os.write(self.keyboard, keys.encode())

    def screen_at_exit(self) -> str:
        self.process.wait(_PATIENCE_SECONDS)
        os.set_blocking(self.keyboard, False)
        with suppress(BlockingIOError):
            return os.read(self.keyboard, 4096).decode()
        return ""


@contextmanager
def _running(command: list[str], environment: dict[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def recording(process: subprocess.Popen[bytes], environment: dict[str, str], sink: str) -> Iterator[SoundServer]:
    server = SoundServer(process, environment)
    record = ["parec", f"--device={sink}.monitor", "--rate=16000", "--channels=1", "--latency-msec=10"]
    with _running(record, environment) as recorder:
        thread = threading.Thread(target=server.record, args=(recorder,))
        thread.start()
        try:
            wait_until(lambda: server.loudness)
            yield server
        finally:
            recorder.kill()
            thread.join()


@contextmanager
def sound_server() -> Iterator[SoundServer]:
    with tempfile.TemporaryDirectory() as folder:
        socket, nothing = Path(folder, "sound"), f"unix:path={folder}/no-bus"
        # With no configuration ALSA has no device, so nothing can reach real speakers.
        environment = os.environ | {"PULSE_SERVER": f"unix:{socket}", "ALSA_CONFIG_PATH": os.devnull}
        environment |= dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), folder)
        environment |= dict.fromkeys(("DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"), nothing)
        environment.pop("DISPLAY", None)
        modules = ["-L", "module-null-sink norewinds=1", "-L", f"module-native-protocol-unix socket={socket}"]
        with _running(["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", *modules], environment) as process:
            wait_until(socket.exists)
            with recording(process, environment, "null") as server:
                yield server
