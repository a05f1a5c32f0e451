"""Replaces PyInstaller's hook, which takes every Qt plugin and so every library that one of them needs."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

PLUGINS = {
    # Screens. A PDF is written offscreen.
    "qxcb", "qwindows", "qcocoa", "qoffscreen",
    "qwayland", "qwayland-generic", "xdg-shell", "adwaita", "bradient",
    # Accented letters, other scripts, and the desktop's own file dialog.
    "composeplatforminputcontextplugin", "ibusplatforminputcontextplugin", "qxdgdesktopportal",
    # The style sheet's icons.
    "qsvg", "qsvgicon",
}  # fmt: skip

hiddenimports, _plugins, _translations = add_qt6_dependencies(__file__)
binaries = [(file, folder) for file, folder in _plugins if Path(file).stem.removeprefix("lib") in PLUGINS]
