"""Tells a list of bare lines from paragraphs, settings, logs and source code."""

import re
from collections.abc import Sequence
from itertools import pairwise

from timekeeper.importers.tables.words import dice_in

_SENTENCE_END = re.compile(r"[^\W\d]{2}[.!?][\"”’]?(?: |$)")
_FOR_A_MACHINE = re.compile(
    r"[{}]$|\);?$|^[\w.\"-]+ ?= ?\S|^[a-z_\"-]+:( \S+)?$|^[A-Z-]+[:;]\S|^</?\w"
    r"|^(import|def|class|from) [\w.]+"
    r"|^\[?\d{4}-\d\d-\d\d|^https?://\S+$|^[\W\d_]+$|^\S{40}|\w[,;]\w.*\w[,;][^\W\d]"
)


def is_no_list(lines: Sequence[str], is_spaced: bool) -> bool:
    """`is_spaced`: there is an empty line before each."""
    # A remark in brackets is no call of a function.
    for_a_machine = sum(
        bool(_FOR_A_MACHINE.search(re.sub(r" \([^()]*\)$", "", line))) for line in lines if not dice_in(line)
    )
    return 2 * for_a_machine >= len(lines) or _is_wrapped(lines) or _is_paragraphs(lines, is_spaced)


def _is_wrapped(lines: Sequence[str]) -> bool:
    cut = sum(
        len(line) > 45 and line[-1] not in ".!?" and below[0].islower() for line, below in pairwise(lines)
    )
    return 3 * (cut + sum(line.endswith(",") for line in lines)) >= len(lines) and any(
        map(_SENTENCE_END.search, lines)
    )


def _is_paragraphs(lines: Sequence[str], is_spaced: bool) -> bool:
    """A table's line may well have two sentences, so it takes more where the lines are set as a list."""
    length = 80 if is_spaced else 200
    paragraphs = [line for line in lines if len(line) > length and len(_SENTENCE_END.findall(line)) > 1]
    return 2 * sum(map(len, paragraphs)) > sum(map(len, lines)) and 4 * len(paragraphs) >= len(lines)
