"""The base of everything that a campaign stores."""

from msgspec import Struct


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """Immutable. An unknown key is an error, since a mistyped one would silently lose its data."""
