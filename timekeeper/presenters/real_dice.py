"""How the GM is asked what real dice showed."""

from typing import NamedTuple

from timekeeper.rules.dice import Sizes, dice_words


class FacesRequest(NamedTuple):
    message: str
    example: str
    # The dice that can be marked as 1s in place of typing.
    clickable: Sizes


def faces_request(sizes: Sizes, is_check: bool, is_first: bool) -> FacesRequest:
    """A long rest asks again at each roll."""
    example = "such as " + " ".join(str(2 + index % (size - 1)) for index, size in enumerate(sizes))
    if is_check:
        faces = "each face" if len(sizes) > 1 else "the face"
        return FacesRequest(f"Roll {len(sizes)}d{sizes[0]} and type {faces}.", example, ())
    lead = "" if is_first else "No trouble so far. "
    message = f"{lead}Roll {dice_words(sizes)}. Click those that show 1, or type the faces."
    return FacesRequest(message, example, sizes)


def confirm_words(is_check: bool, is_blank: bool) -> str:
    return "No 1s" if is_blank and not is_check else "Enter"
