"""Finds the files that ship with the app."""

from pathlib import Path


def resource(*parts: str) -> Path:
    """An installed package holds `resources`; a checkout keeps the folder beside the package."""
    package = Path(__file__).parent
    folder = package / "resources"
    return (folder if folder.is_dir() else package.parent / "resources").joinpath(*parts)
