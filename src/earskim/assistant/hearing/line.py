"""The line being typed. It is written a character at a time and never redrawn, so a screen reader says each once."""

import sys

from prompt_toolkit.output import create_output
from prompt_toolkit.utils import get_cwidth

from earskim.assistant.english.answers import SECRET


class Line:
    def __init__(self) -> None:
        self.text = ""
        self._shown = ""
        """The start of the text. A password shows nothing, not even its length."""
        self._screen = create_output(sys.stderr, always_prefer_tty=True)

    def add(self, character: str, *, is_secret: bool) -> None:
        if not (self.text or character.strip()):
            return  # The space bar is a handy key for silence.
        is_shown = not is_secret and self._shown == self.text
        self.text += character
        if SECRET.search(self.text[-30:]):
            # The password may have come first, as in "type ... as the password".
            self._show("")
        elif is_shown:
            self._show(self.text)

    def rub_out(self) -> None:
        self.text = self.text[:-1]
        self._show(self._shown[: len(self.text)])

    def clear(self) -> None:
        self.text = ""
        self._show("")

    def take(self) -> str:
        if self._shown:
            self._screen.write("\r\n")
            self._screen.flush()
        text, self.text, self._shown = self.text, "", ""
        return text

    def _show(self, text: str) -> None:
        if text.startswith(self._shown):
            self._screen.write(text[len(self._shown) :])
        else:
            columns = self._screen.get_size().columns
            row, column = divmod(get_cwidth(text), columns)
            self._screen.cursor_up(max(0, (get_cwidth(self._shown) - 1) // columns - row))
            self._screen.write("\r")
            self._screen.cursor_forward(column)
            self._screen.erase_down()
        self._screen.flush()
        self._shown = text
