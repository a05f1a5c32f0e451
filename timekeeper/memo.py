"""Spares a costly presenter from working out the same answer after every key."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


def keeps_last(present: Callable[_Arguments, _Answer]) -> Callable[_Arguments, _Answer]:
    """Unlike `lru_cache`, it compares the arguments: hashing them would read ten years of play."""
    last: tuple[object, _Answer] | None = None

    def remembering(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Answer:
        nonlocal last
        kept = last
        answer = kept[1] if kept and kept[0] == (args, kwargs) else present(*args, **kwargs)
        last = (args, kwargs), answer
        return answer

    return remembering
