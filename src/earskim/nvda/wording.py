"""What the add-on says. NVDA looks for translations in the add-on's locale folder."""

import addonHandler

from .logic.engine import Problem
from .logic.reading import Notice, Remark
from .logic.speeds import FULL, SPEEDS
from .logic.structure import Kind

NAME = "earskim"
_translations = addonHandler.getCodeAddon().getTranslationsInstance()
_ = _translations.gettext
ngettext = _translations.ngettext

_REMARKS = {
    Notice.STARTING: _("Full text until earskim is ready."),
    Notice.SKIMMING: _("Skimming."),
    Notice.NOT_ENGLISH: _("Text that is not English is skimmed by whole sentences."),
    Notice.END: _("End of text."),
    Notice.NO_NEXT: _("No next sentence."),
    Notice.NO_PREVIOUS: _("No previous sentence."),
    Notice.LOST_PLACE: _("The document changed, so skimming stopped."),
    Notice.CUT_SHORT: _("The document goes on. For more, move the caret here and show the skim again."),
    Problem.MISSING: _("The earskim program was not found, so this is the full text. Install it and its add-on again."),
    Problem.FAILED: _("The earskim program failed, so this is the full text. To learn why, run earskim doctor."),
    Problem.OTHER_VERSION: _("The earskim program has changed, so this is the full text. Install its add-on again."),
}


def speed_name(speed: str) -> str:
    return str(_("Full text") if SPEEDS[speed] == FULL else _("Speed {speed}").format(speed=speed))


def _counted(kind: Kind, count: int) -> str:
    names = {
        Kind.PROSE: ngettext("{count} sentence", "{count} sentences", count),
        Kind.TABLE: ngettext("{count} table", "{count} tables", count),
        Kind.CODE: ngettext("{count} code block", "{count} code blocks", count),
        # Translators: a line that is little but links, images or form controls.
        Kind.CONTROLS: ngettext("{count} other item", "{count} other items", count),
    }
    return str(names[kind].format(count=count))


def in_words(remark: Remark) -> str:
    if isinstance(remark, Notice | Problem):
        return str(_REMARKS[remark])
    # Translators: as in "3 sentences, 1 table skipped."
    return str(_("{things} skipped.").format(things=", ".join(_counted(*pair) for pair in remark.items())))
