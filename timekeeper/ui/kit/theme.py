"""Colours and text size. Like Qt's own palette, they hold for the whole application."""

import re
import sys
from functools import cache
from weakref import WeakSet

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from timekeeper.bundled import resource
from timekeeper.storage.settings import Settings


class Colours(Struct, frozen=True):
    window: str
    card: str
    well: str
    raised: str
    hover: str
    # `line` only divides; `edge` outlines a control, and has the contrast for it.
    line: str
    edge: str
    text: str
    muted: str
    faint: str
    chosen: str
    on_chosen: str
    # `accent` is a fill; `accent_text` is for text and thin lines.
    accent: str
    accent_hover: str
    on_accent: str
    accent_text: str
    accent_wash: str
    bad: str
    on_bad: str
    bad_wash: str
    good: str
    secret: str


THEMES = {
    "dark": Colours(
        window="#14171c", card="#1e222a", well="#0f1216", raised="#2a303b", hover="#353c49",
        line="#363d4a", edge="#68717f", text="#ebe7dd", muted="#a3abb9", faint="#727a88",
        chosen="#616f8a", on_chosen="#ffffff",
        accent="#f0b44c", accent_hover="#f7c56e", on_accent="#1a1405",
        accent_text="#f0b44c", accent_wash="#332b1b",
        bad="#f4786e", on_bad="#1f0705", bad_wash="#3a2020", good="#6fcf97", secret="#b79cf5",
    ),
    "light": Colours(
        window="#e9e5dc", card="#fbf9f4", well="#f0ece3", raised="#eae5d9", hover="#ded8c9",
        line="#d2cbbb", edge="#837d6f", text="#23262d", muted="#565c68", faint="#8a8d93",
        chosen="#454d5e", on_chosen="#ffffff",
        accent="#f0b44c", accent_hover="#e6a635", on_accent="#1a1405",
        accent_text="#7f5200", accent_wash="#faebc8",
        bad="#ad281d", on_bad="#ffffff", bad_wash="#fbe1dc", good="#17693c", secret="#6238b8",
    ),
}  # fmt: skip

_BASE_FONT_PIXELS = 13
# The usual default there, DejaVu Sans, is a fifth wider than other systems' faces.
_LINUX_FAMILIES = ["Inter", "Noto Sans", "Liberation Sans", "Sans Serif"]
_colours = THEMES["dark"]
_scale = 1.0
_sheet = ""
_styled_windows: WeakSet[QWidget] = WeakSet()


def colours() -> Colours:
    """Ask at paint time: the theme can change."""
    return _colours


def px(pixels: float) -> int:
    """A length that grows with the text size."""
    return round(pixels * _scale)


def font(pixels: float = _BASE_FONT_PIXELS, bold: bool = False) -> QFont:
    return font_of(max(1, px(pixels)), bold)


@cache
def font_of(pixels: int, bold: bool = False) -> QFont:
    """Whatever the text size. Fonts are shared: copy one to change it."""
    chosen = QApplication.font()
    chosen.setPixelSize(pixels)
    chosen.setBold(bold)
    return chosen


def theme_name(settings: Settings) -> str:
    """Dark, where the system is to be followed and does not say."""
    if settings.theme != "system":
        return settings.theme
    return "light" if QApplication.styleHints().colorScheme() == Qt.ColorScheme.Light else "dark"


def apply_theme(app: QApplication, settings: Settings) -> None:
    global _colours, _scale
    _colours, _scale = THEMES[theme_name(settings)], settings.text_percent / 100
    base = QApplication.font()
    base.setPixelSize(px(_BASE_FONT_PIXELS))
    if sys.platform == "linux":
        base.setFamilies(_LINUX_FAMILIES)
    app.setFont(base)
    font_of.cache_clear()
    app.setPalette(_palette(_colours))
    _apply_style_sheet()


def _apply_style_sheet() -> None:
    global _sheet
    names = asdict(_colours) | {"icons": resource("icons").as_posix()}
    sheet = re.sub(
        r"(\d+)em\b", lambda length: f"{px(int(length[1]))}px", resource("style.qss").read_text("utf-8")
    )
    _sheet = re.sub(r"\$\{(\w+)\}", lambda name: names.get(name[1], ""), sheet)
    for window in filter(isValid, list(_styled_windows)):
        window.setStyleSheet(_sheet)


def keep_styled(window: QWidget) -> None:
    """For each window that has no parent.

    Under a sheet of the application's, Qt would restyle every widget at each new parent as a dialog is built.
    """
    _styled_windows.add(window)
    window.setStyleSheet(_sheet)


def _palette(colours: Colours) -> QPalette:
    palette = QPalette(QColor(colours.raised), QColor(colours.window))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), colours.text),
        ((role.Base,), colours.well),
        ((role.AlternateBase, role.ToolTipBase), colours.card),
        ((role.PlaceholderText,), colours.muted),
        ((role.Highlight,), colours.chosen),
        ((role.HighlightedText,), colours.on_chosen),
        ((role.Link,), colours.accent_text),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.faint))
    return palette
