"""Install what the checks need, then run them all: python3 scripts/check.py

Python packages go into .venv-check and JavaScript tools into node_modules. Node.js, Chromium, Firefox and the Orca
screen reader come from apt when they are missing and apt can be used; otherwise the check fails, since it never skips
a test.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv-check"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
CHROMIUM_SETTING = "EARSKIM_CHROMIUM"
CHROMIUM_FLAGS = [
    *"--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update".split(),
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
"""With these it can reach no host but this one."""
SYSTEM_PARTS = {
    "npm": "npm",
    "firefox-esr": "firefox-esr",
    "orca": "orca",
    "speech-dispatcher": "speech-dispatcher",
    "speech-dispatcher-espeak-ng": "/usr/lib/speech-dispatcher-modules/sd_espeak-ng",
    "pulseaudio": "pulseaudio",
    "pulseaudio-utils": "parec",
    "xvfb": "Xvfb",
    "xauth": "xauth",
    "x11-xkb-utils": "xkbcomp",
    "xdotool": "xdotool",
    "dbus-x11": "dbus-launch",
    "at-spi2-core": "/usr/libexec/at-spi-bus-launcher",
    "openbox": "openbox",
}
"""Debian's packages, each with a program that shows it is there."""
STEPS = [
    # Dependency groups need pip 25.1.
    ["python", "-m", "pip", "install", "--quiet", "pip>=25.1"],
    ["python", "-m", "pip", "install", "--quiet", "--editable", ".[all]", "--group", "test"],
    ["npm", "ci", "--no-audit", "--no-fund"],
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports", "--no-logo"],
    ["npm", "run", "--silent", "lint"],
    ["npm", "run", "--silent", "types"],
    # Browser and speech tests mostly wait.
    ["pytest", "--quiet", "--numprocesses=2", "--dist=loadgroup"],
]


def run(program: str, *arguments: str) -> int:
    print("Running", program, *arguments, flush=True)
    found = shutil.which(program, path=PROGRAMS) or shutil.which(program) or program
    return subprocess.run([found, *arguments], cwd=ROOT, check=False).returncode


def find_chromium() -> str | None:
    """The browser that the tests drive."""
    names = (os.environ.get(CHROMIUM_SETTING), "chromium", "chromium-browser", "google-chrome")
    return next((path for name in names if name and (path := shutil.which(name))), None)


def missing_packages() -> list[str]:
    missing = [package for package, program in SYSTEM_PARTS.items() if not shutil.which(program)]
    return missing if find_chromium() else ["chromium", *missing]


def install_with_apt(packages: list[str]) -> None:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if shutil.which("apt-get") and (is_root or shutil.which("sudo")):
        # sudo asks for a password only where someone is there to type it.
        sudo = [] if is_root else ["sudo"] if sys.stdin.isatty() else ["sudo", "--non-interactive"]
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet=2"]
        run(*apt, "update")
        run(*apt, "install", "--yes", "--no-install-recommends", *packages, "fonts-dejavu-core")


def main() -> int:
    if missing := missing_packages():
        install_with_apt(missing)
    if missing := missing_packages():
        advice = f" To use Chrome or Edge, set {CHROMIUM_SETTING} to its path." if "chromium" in missing else ""
        print(f"Install {', '.join(missing)}, which the checks need, and run this again.{advice}", file=sys.stderr)
        return 1
    if not PROGRAMS.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    for step in STEPS:
        if status := run(*step):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main())
