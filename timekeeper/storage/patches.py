"""One campaign told as its differences from another, so that what they share is never written."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from timekeeper.campaign.state import Campaign


class _Whole(msgspec.Struct, tag="whole", array_like=True):
    value: Any


class _Run(msgspec.Struct, tag="run", array_like=True):
    """Items of the base, as in a slice."""

    start: int
    stop: int


class _Items(msgspec.Struct, tag="items", array_like=True):
    """Of a tuple, or the pairs of a dict."""

    pieces: list[_Whole | _Run]


class Patch(msgspec.Struct, tag="fields", array_like=True):
    fields: "dict[str, Patch | _Items | _Whole]"


def patch_between(base: msgspec.Struct, wanted: msgspec.Struct) -> Patch:
    pairs = ((name, getattr(base, name), getattr(wanted, name)) for name in base.__struct_fields__)
    return Patch({name: _difference(old, new) for name, old, new in pairs if old is not new and old != new})


def patched(base: Campaign, patch: Patch) -> Campaign:
    """Checked against the campaign's types. Unchanged fields are the very objects that `base` has."""
    converted = msgspec.convert(_applied(base, patch), Campaign, str_keys=True)
    return replace(base, **{name: getattr(converted, name) for name in patch.fields})


def _difference(base: Any, wanted: Any) -> Patch | _Items | _Whole:
    if type(base) is type(wanted):
        if type(base) is tuple:
            return _Items(_pieces(base, wanted))
        if type(base) is dict:
            return _Items(_pieces(list(base.items()), list(wanted.items())))
        if isinstance(base, msgspec.Struct) and _is_plain(base):
            return patch_between(base, wanted)
    return _Whole(wanted)


def _is_plain(struct: msgspec.Struct) -> bool:
    """Whether it is stored as just its fields by name."""
    config = struct.__struct_config__
    return not config.array_like and config.tag is None


def _pieces(base: Sequence[object], wanted: Sequence[object]) -> list[_Whole | _Run]:
    # Nearly all items are shared objects. Only the others need comparing by value.
    by_identity, shared = {id(item): index for index, item in enumerate(base)}, set(map(id, wanted))
    by_value = {
        msgspec.json.encode(base[by_identity[key]]): by_identity[key] for key in by_identity.keys() - shared
    }
    pieces: list[_Whole | _Run] = []
    run = _Run(0, -1)
    for item in wanted:
        index = by_identity.get(id(item))
        if index is None:
            index = by_value.get(msgspec.json.encode(item))
        if index is None:
            pieces.append(_Whole(item))
            run = _Run(0, -1)
        elif index == run.stop:
            run.stop += 1
        else:
            pieces.append(run := _Run(index, index + 1))
    return pieces


def _applied(base: Any, patch: Patch | _Items | _Whole) -> Any:
    """Plain data for what has changed, around the values that have not."""
    if isinstance(patch, _Whole):
        return patch.value
    if isinstance(patch, Patch):
        return {
            key: _applied(getattr(base, name), patch.fields[name])
            if name in patch.fields
            else getattr(base, name)
            for name, key in zip(base.__struct_fields__, base.__struct_encode_fields__, strict=True)
        }
    old, new = list(base.items()) if isinstance(base, dict) else base, list[Any]()
    for piece in patch.pieces:
        new += old[piece.start : piece.stop] if isinstance(piece, _Run) else [piece.value]
    return dict(new) if isinstance(base, dict) else new
