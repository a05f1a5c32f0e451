"""Progress through a long export, which is also where it can be cancelled."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
_ITEMS_BETWEEN_REPORTS = 50


class Progress:
    """Tells `report` the stage and the fraction of it that is done. To cancel, `report` raises."""

    def __init__(self, report: Callable[[str, float], None] = lambda stage, fraction: None) -> None:
        self._report = report
        self._stage, self._done, self._total = "", 0, 1

    def begin(self, stage: str, total: int) -> None:
        self._stage, self._done, self._total = stage, 0, max(total, 1)
        self._report(stage, 0)

    def over(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            self._done += 1
            if not self._done % _ITEMS_BETWEEN_REPORTS:
                self._report(self._stage, min(1, self._done / self._total))
            yield item
