"""Builds the self-contained app for this system, and packs it as one file in `dist`."""

import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from PyInstaller.__main__ import run as run_pyinstaller
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from timekeeper import __version__

HERE = Path(__file__).resolve().parent
ICONS = HERE.parent / "resources" / "icons"
BUILD, DIST = HERE.parent / "build" / "package", HERE.parent / "dist"
SIZE_LIMIT = 60_000_000


def main() -> None:
    shutil.rmtree(BUILD, ignore_errors=True)
    BUILD.mkdir(parents=True)
    DIST.mkdir(exist_ok=True)
    draw_icon(BUILD / "timekeeper.png")
    folders = ["--workpath", str(BUILD), "--distpath", str(BUILD / "app")]
    run_pyinstaller([str(HERE / "timekeeper.spec"), *folders, "--noconfirm", "--log-level", "WARN"])
    pack = {"win32": pack_for_windows, "darwin": pack_for_macos}.get(sys.platform, pack_for_linux)
    archive = pack(BUILD / "app" / "Timekeeper")
    size = archive.stat().st_size
    print(f"{archive}: {size / 1e6:.1f} MB")
    if size > SIZE_LIMIT:
        sys.exit(f"That is over {SIZE_LIMIT / 1e6:.0f} MB. See what has crept into {BUILD / 'app'}.")


def draw_icon(path: Path) -> None:
    """Large, for PyInstaller to turn into the icon formats of Windows and macOS."""
    reader = QImageReader(str(ICONS / "timekeeper.svg"))
    reader.setScaledSize(QSize(1024, 1024))
    if not reader.read().save(str(path)):
        sys.exit(f"The icon could not be drawn: {reader.errorString()}")


def pack_for_linux(app: Path) -> Path:
    shutil.copytree(HERE / "linux", app, dirs_exist_ok=True)
    icons = app / "share" / "icons" / "hicolor" / "scalable" / "apps"
    icons.mkdir(parents=True)
    shutil.copy(ICONS / "timekeeper.svg", icons)
    archive = archive_path("linux", "tar.xz")
    with tarfile.open(archive, "w:xz") as tar:
        tar.add(app, app.name, filter=without_owner)
    return archive


def pack_for_windows(app: Path) -> Path:
    stem = archive_path("windows", "zip").with_suffix("")
    return Path(shutil.make_archive(str(stem), "zip", app.parent, app.name))


def pack_for_macos(app: Path) -> Path:
    """Python's zipfile would lose the bundle's links, and so break its signature."""
    archive = archive_path("macos", "zip")
    subprocess.run(["ditto", "-c", "-k", "--keepParent", app.with_suffix(".app"), archive], check=True)
    return archive


def archive_path(system: str, ending: str) -> Path:
    return DIST / f"Timekeeper-{__version__}-{system}-{platform.machine().lower()}.{ending}"


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


if __name__ == "__main__":
    main()
