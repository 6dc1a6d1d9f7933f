"""The add-on's section of NVDA's configuration, and its panel in NVDA's settings."""

import json
from pathlib import Path
from typing import Any

import config
import wx
from gui import guiHelper
from gui.settingsDialogs import SettingsPanel

from .logic.speeds import SPEEDS, USUAL_SPEED
from .wording import NAME, _, speed_name

_SWITCHES = {
    "pitchCues": (True, _("&Pitch cues: a tone for each speed, and a raised voice for announcements")),
    "skipsAsTone": (False, _("Announce skips with a &tone instead of words")),
    "marksWords": (True, _("Keep the place by &word (turn off if the voice sounds choppy)")),
}
SPEC = {
    "speed": f'option({", ".join(map(repr, SPEEDS))}, default="{USUAL_SPEED}")',
    "program": 'string(default="")',
} | {key: f"boolean(default={default})" for key, (default, _label) in _SWITCHES.items()}


def current() -> Any:  # noqa: ANN401
    return config.conf[NAME]


def engine_command() -> list[str]:
    """The program in the settings, or else the one that wrote this add-on."""
    # Explorer's "Copy as path" adds quotes.
    if program := current()["program"].strip().strip('"'):
        return [program, "addon", "host"]
    return list(json.loads(Path(__file__).with_name("engine.json").read_bytes()))


class Panel(SettingsPanel):
    title = NAME

    def makeSettings(self, sizer: object) -> None:
        helper = guiHelper.BoxSizerHelper(self, sizer=sizer)
        self._speed = helper.addLabeledControl(_("&Speed:"), wx.Choice, choices=[*map(speed_name, SPEEDS)])
        self._speed.SetSelection([*SPEEDS].index(current()["speed"]))
        self._switches = {key: helper.addItem(wx.CheckBox(self, label=_SWITCHES[key][1])) for key in _SWITCHES}
        for key, switch in self._switches.items():
            switch.SetValue(current()[key])
        self._program = helper.addLabeledControl(
            _("Path of &earskim.exe, if this add-on was written on another computer:"), wx.TextCtrl
        )
        self._program.SetValue(current()["program"])

    def onSave(self) -> None:
        current()["speed"] = [*SPEEDS][self._speed.GetSelection()]
        current()["program"] = self._program.GetValue()
        for key, switch in self._switches.items():
            current()[key] = switch.GetValue()
