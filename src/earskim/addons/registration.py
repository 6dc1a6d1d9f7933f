"""Tells browsers where the engine is, for this user alone, so that they start it when the extension asks."""

import base64
import hashlib
import json
import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from earskim.addons.host import engine_command
from earskim.folders import data_folder
from earskim.saving import refusal, replacing
from earskim.server.storage.folder import writing_in

Family = Literal["chrome", "firefox"]
HOST_NAME = "earskim.engine"
FIREFOX_ID = "extension@earskim"
CHROME_KEY = (
    "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEA2JAC+v4HdXW5DHe79WCL4tRAXXs/UPAv3tcxgFVMu6DY9mNGiKhGtcei"
    "0y7GlXUQdtYofl/dmgpvlmAPo23HdMXfjlUXamgAVnjSzsPHhJ4ySPbg87Trb/VsLNsgCTs6Q37cmdEI+0BX4ZoP4mhGki8RIpAi"
    "fCIA8R7xYFTdJfwBYhjtW4AiAhkdetoMP5XF1rEki5dHyKwdSGypylpyXNBCxNiWX0veOTWSJu54ZPgHzoTrtlVeV1bE67fP8Nv0"
    "kUZvDUUP2irsy5/yYXhenSxSOpejGmAD24v5f6bgjbKnx67e+tderNo8Mx1jhfVQpNeOEU6vhrVyt5fhaHMBEQIDAQAB"
)
"""A public key, with no private half anywhere. It only gives the extension the same id in whichever folder it is."""


class Browser(NamedTuple):
    name: str
    family: Family
    linux: str
    mac: str
    windows: str


BROWSERS = (
    Browser("Chrome", "chrome", "google-chrome", "Google/Chrome", r"Google\Chrome"),
    Browser("Chromium", "chrome", "chromium", "Chromium", "Chromium"),
    Browser("Edge", "chrome", "microsoft-edge", "Microsoft Edge", r"Microsoft\Edge"),
    Browser("Firefox", "firefox", ".mozilla", "Mozilla", "Mozilla"),
)


def chrome_id() -> str:
    digits = hashlib.sha256(base64.b64decode(CHROME_KEY)).hexdigest()[:32]
    return "".join(chr(ord("a") + int(digit, 16)) for digit in digits)


def manifest_path(browser: Browser, platform: str = sys.platform) -> Path:
    name = f"{HOST_NAME}.json"
    if platform == "win32":
        return data_folder() / f"{browser.name}.{name}"
    if platform == "darwin":
        return Path.home() / "Library" / "Application Support" / browser.mac / "NativeMessagingHosts" / name
    if browser.family == "firefox":
        return Path.home() / browser.linux / "native-messaging-hosts" / name
    settings = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return settings / browser.linux / "NativeMessagingHosts" / name


def _launcher_path(family: Family) -> Path:
    return data_folder() / f"engine-for-{family}{'.bat' if sys.platform == 'win32' else '.sh'}"


def _installation() -> str:
    return f"Installation {hashlib.sha256(os.fsencode(sys.prefix)).hexdigest()[:16]}"


def launcher(command: list[str], folder: Path, platform: str = sys.platform) -> str:
    """A browser can start only a program with no arguments, and it has neither the user's PATH nor their settings."""
    if platform != "win32":
        setting = f"EARSKIM_DATA_DIR={shlex.quote(str(folder))}"
        return f"#!/bin/sh\n# {_installation()}\n{setting} exec {shlex.join(command)}\n"
    # The code page makes the lines after it UTF-8. Unless it is kept from them, chcp swallows the first requests.
    lines = ["@echo off", f"rem {_installation()}", "chcp 65001 >nul <nul", f'set "EARSKIM_DATA_DIR={folder}"']
    return "\r\n".join([*lines, " ".join(f'"{word}"' for word in command), ""]).replace("%", "%%")


def _manifest(family: Family) -> dict[str, object]:
    allowed = (
        {"allowed_origins": [f"chrome-extension://{chrome_id()}/"]}
        if family == "chrome"
        else {"allowed_extensions": [FIREFOX_ID]}
    )
    path = str(_launcher_path(family))
    return {"name": HOST_NAME, "description": "The earskim engine", "type": "stdio", "path": path, **allowed}


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise refusal(path, "browser's setting", error) from error
    with replacing(path, "browser's setting") as file:
        file.write(text.encode(errors="surrogateescape"))


def _members(family: Family) -> list[Browser]:
    return [browser for browser in BROWSERS if browser.family == family]


if sys.platform == "win32":
    import winreg

    def _key(browser: Browser) -> str:
        return rf"Software\{browser.windows}\NativeMessagingHosts\{HOST_NAME}"

    def _point_at_manifest(browser: Browser) -> None:
        winreg.SetValue(winreg.HKEY_CURRENT_USER, _key(browser), winreg.REG_SZ, str(manifest_path(browser)))

    def _found_manifest(browser: Browser) -> Path:
        return Path(winreg.QueryValue(winreg.HKEY_CURRENT_USER, _key(browser)))

    def _stop_pointing(browser: Browser) -> None:
        with suppress(FileNotFoundError):
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, _key(browser))

else:
    _found_manifest = manifest_path

    def _point_at_manifest(browser: Browser) -> None:
        """Elsewhere a browser looks in a fixed folder."""

    _stop_pointing = _point_at_manifest


def register(family: Family) -> None:
    """The browsers need not be installed yet."""
    folder = data_folder()
    with writing_in(folder):
        _write(_launcher_path(family), launcher(engine_command(), folder))
        _launcher_path(family).chmod(0o700)
    for browser in _members(family):
        _write(manifest_path(browser), json.dumps(_manifest(family), indent=2))
        _point_at_manifest(browser)


def unregister(family: Family) -> None:
    for browser in _members(family):
        _stop_pointing(browser)
        manifest_path(browser).unlink(missing_ok=True)
    _launcher_path(family).unlink(missing_ok=True)


def _is_registered(browser: Browser) -> bool:
    with suppress(OSError, ValueError, KeyError, TypeError):
        started = Path(json.loads(_found_manifest(browser).read_bytes())["path"])
        return os.access(started, os.X_OK) and _installation().encode() in started.read_bytes()
    return False


def registered_browsers() -> dict[str, bool]:
    """For each browser by name, whether it would start the engine of this very installation of earskim."""
    return {browser.name: _is_registered(browser) for browser in BROWSERS}
