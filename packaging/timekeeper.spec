"""PyInstaller's recipe for Linux, Windows and macOS. Run it through freeze.py."""

import shutil
import sys
from pathlib import Path

from notices import notices
from trimming import UNUSED_MODULES, trimmed

from timekeeper import __version__

here, work = Path(SPECPATH), Path(workpath)
root = here.parent

analysis = Analysis(
    [str(here / "launch.py")],
    pathex=[str(root)],
    datas=[(str(root / "resources"), "timekeeper/resources")],
    hookspath=[str(here / "hooks")],
    excludes=UNUSED_MODULES,
)
files = trimmed(analysis.binaries + analysis.datas)

# base_library.zip is PyInstaller's own packing of Python's modules. A namespace package has no file.
ours = (root / "timekeeper", root / "resources", here, work)
sources = [
    Path(source)
    for _name, source, kind in [*files, *analysis.pure, *analysis.scripts]
    if kind != "SYMLINK" and source != "-" and not any(map(Path(source).is_relative_to, ours))
]
papers = [work / "THIRD-PARTY-NOTICES.txt", work / "LICENSE.txt"]
papers[0].write_text(notices(sources), "utf-8")
shutil.copy(root / "LICENSE", papers[1])

modules = PYZ(analysis.pure)
icon = None if sys.platform == "linux" else str(work.parent / "timekeeper.png")


def program(name, console):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


programs = [program("timekeeper", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # A Windows program either always opens a console or can never print.
    programs.append(program("timekeeper-app", console=False))

folder = COLLECT(*programs, files, name="Timekeeper")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        [(paper.name, str(paper), "DATA") for paper in papers],
        name="Timekeeper.app",
        icon=icon,
        version=__version__,
        bundle_identifier="local.timekeeper.timekeeper",
        info_plist={
            "LSApplicationCategoryType": "public.app-category.role-playing-games",
            "LSMinimumSystemVersion": "14.0",
        },
    )
else:
    for paper in papers:
        shutil.copy(paper, folder.name)
