"""A sync tool between two folders. Files and deletions cross one at a time, with their times kept."""

import os

CONFLICT_NAMES = {
    "Dropbox": "{stem} (Robin's conflicted copy 2026-01-{number:02}){suffix}",
    "OneDrive": "{stem}-LAPTOP-{number}{suffix}",
    "Syncthing": "{stem}.sync-conflict-20260101-{number:06}-ABCDEFG{suffix}",
    "the later file wins": None,
}


def files_in(root):
    return {path.relative_to(root): path.read_bytes() for path in sorted(root.rglob("*")) if path.is_file()}


class SyncTool:
    def __init__(self, left, right, tool="Dropbox"):
        self.roots = (left, right)
        self._conflict_name = CONFLICT_NAMES[tool]
        self._agreed = {}
        self.conflicts = 0

    def pending(self):
        left, right = map(files_in, self.roots)
        names = {*left, *right, *self._agreed}
        return sorted(
            name for name in names if not left.get(name) == right.get(name) == self._agreed.get(name)
        )

    def cross(self, name):
        paths = [root / name for root in self.roots]
        data = {path: path.read_bytes() if path.exists() else None for path in paths}
        changed = [path for path in paths if data[path] != self._agreed.get(name)]
        if not changed:
            return
        # An edit beats a deletion, and a later edit an earlier one.
        winner = max(changed, key=lambda path: path.stat().st_mtime if path.exists() else -1)
        (loser,) = set(paths) - {winner}
        if data[winner] is None:
            loser.unlink(missing_ok=True)
        elif data[loser] != data[winner]:
            if loser in changed and loser.exists():
                self._lose(loser)
            loser.parent.mkdir(parents=True, exist_ok=True)
            loser.unlink(missing_ok=True)
            loser.write_bytes(data[winner])
            os.utime(loser, (winner.stat().st_mtime,) * 2)
        self._agreed[name] = data[winner]

    def finish(self, only=lambda name: True):
        while names := list(filter(only, self.pending())):
            for name in names:
                self.cross(name)

    def _lose(self, path):
        self.conflicts += 1
        if self._conflict_name:
            name = self._conflict_name.format(stem=path.stem, suffix=path.suffix, number=self.conflicts)
            path.rename(path.with_name(name))
