"""Makes sure that the system has what a make target needs.

On Debian and Ubuntu it installs what is missing; elsewhere it names it. It runs before there is any
environment, so it uses the standard library alone.
"""

import ctypes
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

# Each library that Qt loads and does not bring, with its Debian package.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libbrotlidec.so.1": "libbrotli1",
    "libzstd.so.1": "libzstd1",
    "libz.so.1": "zlib1g",
    "libX11.so.6": "libx11-6",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libICE.so.6": "libice6",
    "libSM.so.6": "libsm6",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb.so.1": "libxcb1",
} | {
    f"libxcb-{name}.so.{version}": f"libxcb-{name}{version}"
    for name, version in (
        ("cursor", 0), ("icccm", 4), ("image", 0), ("keysyms", 1), ("randr", 0), ("render", 0),
        ("render-util", 0), ("shape", 0), ("shm", 0), ("sync", 1), ("xfixes", 0), ("xkb", 1),
    )
}  # fmt: skip
PROGRAMS = {
    "window": {},
    "tests": {"Xvfb": "xvfb", "xdotool": "xdotool", "git": "git"},
    "package": {"objdump": "binutils"},
}


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def has_font(pattern: str) -> bool:
    return any(Path("/usr/share/fonts").rglob(pattern))


def missing(purpose: str) -> dict[str, str]:
    """Each thing that is missing, with its Debian package."""
    if purpose == "venv":
        return {} if importlib.util.find_spec("ensurepip") else {"Python's venv module": "python3-venv"}
    if sys.platform != "linux":
        return {}
    lacking = {library: package for library, package in LIBRARIES.items() if not loads(library)}
    lacking |= {name: package for name, package in PROGRAMS[purpose].items() if not shutil.which(name)}
    if not has_font("DejaVuSans.ttf" if purpose == "tests" else "*.[ot]tf"):
        lacking["the DejaVu Sans font"] = "fonts-dejavu-core"
    return lacking


def install(packages: list[str]) -> None:
    print("Installing system packages:", *packages, flush=True)
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    apt = apt if os.geteuid() == 0 else ["sudo", *apt]
    subprocess.run([*apt, "update"], check=False)
    subprocess.run([*apt, "install", "--yes", "--no-install-recommends", *packages], check=False)


def main(purpose: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is what runs on an older one)
        sys.exit("Timekeeper needs Python 3.11 or later. Name one with: make PYTHON=python3.11")
    if missing(purpose) and shutil.which("apt-get") and (os.geteuid() == 0 or shutil.which("sudo")):
        install(sorted(set(missing(purpose).values())))
        importlib.invalidate_caches()
    if lacking := missing(purpose):
        lines = [f"  {thing} (on Debian: {package})" for thing, package in lacking.items()]
        sys.exit("\n".join(["Please install these, and run make again:", *lines]))


if __name__ == "__main__":
    main(sys.argv[1])
