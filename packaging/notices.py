"""Writes the third-party notices, by tracing every bundled file to whoever made it."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib.metadata import Distribution, distributions, version
from pathlib import Path
from typing import NamedTuple

QT_PACKAGES = ("pyside6_essentials", "shiboken6")
INTRODUCTION = """\
Timekeeper is under the MIT licence, in LICENSE.txt. This copy also holds the software below.
"""
QT_TERMS = """\
Copyright (C) The Qt Company Ltd. and other contributors.

Qt, PySide6 and Shiboken are used unchanged, under the GNU Lesser General Public License, version 3.
It follows, with the GNU General Public License that it builds on.

They are separate shared libraries, in this app's PySide6 and shiboken6 folders. You may replace them
with your own builds, and reverse engineer the app to debug those.

Their source: https://code.qt.io/ (qt/qtbase, qt/qtsvg, qt/qtwayland and pyside/pyside-setup).
Qt holds code by others, with notices of its own: https://doc.qt.io/qt-{series}/licenses-used-in-qt.html
"""
ICU_TERMS = """\
Copyright (C) Unicode, Inc. and others. It comes with Qt, under the Unicode licence.
License & terms of use: http://www.unicode.org/copyright.html
"""
MICROSOFT_TERMS = "Copyright (C) Microsoft Corporation. Distributable code, under Visual Studio's terms."


class Component(NamedTuple):
    name: str
    terms: str


def notices(sources: Iterable[Path]) -> str:
    """Stops the build at a file of unknown origin, which must not be handed on."""
    components = sorted({_origin(source) for source in sources}, key=lambda each: each.name.casefold())
    contents = "".join(f"  {component.name}\n" for component in components)
    rule = "=" * 79
    sections = [f"{rule}\n{name}\n{rule}\n\n{terms.strip()}\n\n" for name, terms in components]
    return "\n".join([INTRODUCTION, contents, *sections])


def _origin(file: Path) -> Component:
    name = file.name.lower()
    if name.startswith(("vcruntime", "msvcp", "concrt")):
        return Component("Microsoft Visual C++ runtime", MICROSOFT_TERMS)
    if package := _installed_files().get(file.resolve()):
        return Component("ICU", ICU_TERMS) if name.startswith("libicu") else _python_package(package)
    if name.startswith("libpython") or _is_in_python(file.resolve()):
        return _python()
    return _system_package(file)


@cache
def _installed_files() -> dict[Path, Distribution]:
    return {
        Path(file.locate()).resolve(): package for package in distributions() for file in package.files or ()
    }


@cache
def _python_package(package: Distribution) -> Component:
    if package.name.lower().replace("-", "_") in QT_PACKAGES:
        return _qt()
    texts = [
        _read(Path(file.locate()))
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info")
        and file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))
    ]
    if not texts:
        sys.exit(f"{package.name} is bundled, but comes with no licence file.")
    return Component(f"{package.name} {package.version}", "\n".join(texts))


@cache
def _qt() -> Component:
    """Qt's wheels lack the text of their licence."""
    folder = Path(os.environ.get("GNU_LICENCES", "/usr/share/common-licenses"))
    licences = [folder / "LGPL-3", folder / "GPL-3"]
    if not all(licence.is_file() for licence in licences):
        sys.exit("Qt's licence must go with it. Set GNU_LICENCES to a folder that holds LGPL-3 and GPL-3.")
    release = version("PySide6-Essentials")
    terms = QT_TERMS.format(series=".".join(release.split(".")[:2]))
    return Component(f"Qt, PySide6 and Shiboken {release}", "\n".join([terms, *map(_read, licences)]))


def _is_in_python(file: Path) -> bool:
    """A Python in /usr shares its prefix with the whole system."""
    home = sysconfig.get_path("stdlib") if sys.base_prefix == "/usr" else sys.base_prefix
    return file.is_relative_to(Path(home).resolve())


@cache
def _python() -> Component:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return Component(f"Python {platform.python_version()}", _read(Path(folder, "LICENSE.txt")))


def _system_package(file: Path) -> Component:
    if shutil.which("dpkg-query"):
        # By name, since the database may know /usr/lib as /lib.
        owners = _output("dpkg-query", "--search", f"*/{file.parent.name}/{file.name}")
        if package := owners.partition(":")[0]:
            return Component(package, _read(Path("/usr/share/doc", package, "copyright")))
    elif shutil.which("rpm") and (licences := _output("rpm", "--query", "--licensefiles", "--file", file)):
        return Component(file.name, "\n".join(_read(Path(line)) for line in licences.splitlines()))
    sys.exit(f"{file} would be bundled, but its licence was not found.")


def _output(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.stdout if done.returncode == 0 else ""


def _read(file: Path) -> str:
    return file.read_text("utf-8", errors="replace")
