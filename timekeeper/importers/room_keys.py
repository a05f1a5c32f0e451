"""Tells the lines that start a room from those that only start with a number."""

import re
from typing import NamedTuple

KEY = r"(?P<area>(?!DC|AC|HP)[A-Z]{1,2}-?|\d{1,2}[-–.])?(?P<number>\d{1,4})(?P<letter>[a-zA-Z])?"
WORD = r"(?P<word>(?i:rooms?|areas?|location|chamber|cave|hex|no\.) ?#?|#)"
_LINE = re.compile(
    rf"(?P<indent> *)(?P<lead>#{{1,6}} +|[-*+•] +)?(?P<bold>\*\*|__)?{WORD}?[(\[]?(?P<key>{KEY})"
    r"(?P<closed>\*\*|__)?(?P<mark>\\?[.):\]]+(?!\d)| *[-–—]+(?= )| *[–—](?!\d)|-(?=[A-Z])|(?= |$))"
    r"(?P<rest>.*)"
)
_SECTION = re.compile(r"#+ .*|\W*(\w+ )?(level|floor|part|section|dungeon)\b[^.]{0,50}", re.IGNORECASE)
_LEADS_TO_A_NUMBER = re.compile(
    r"(,|\b(see|to|of|the|and|or|than|from|with|by|at|are|is|DC|page|(to|in|into|see|of|from) (room|area)))$"
)
_LOOK_AHEAD = 25
# Further on than this, a lone number is more likely a year or a sum.
_WIDEST_GAP = 100


class KeyLine(NamedTuple):
    line_index: int
    key: str
    area: str
    order: tuple[int, str]
    rest: str
    # How it is written: its indent, its heading or bullet, bold, a word such as "Room", and its mark.
    style: tuple[int, str, bool, str, str]
    # The rest of the line, or of its bold part, is the name.
    is_heading: bool
    is_in_bold: bool
    after_blank: bool
    after_colon: bool
    after_section: bool

    @property
    def stands_out(self) -> bool:
        return self.is_heading or self.style[2] or bool(self.style[3])

    @property
    def is_bare(self) -> bool:
        return not self.stands_out and not self.style[4]

    @property
    def is_first(self) -> bool:
        return self.order[0] <= 1

    def follows(self, other: "KeyLine") -> bool:
        step = self.order[0] - other.order[0]
        return self.area == other.area and self.order > other.order and step <= 1

    def likeness(self, other: "KeyLine") -> int:
        return 3 * (self.style == other.style) + self.after_blank - self.rest[:1].islower()


def is_section(line: str) -> bool:
    return bool(_SECTION.fullmatch(line.strip()))


def room_starts(lines: list[str]) -> list[KeyLine]:
    keyed = _key_lines(lines)
    rooms: list[KeyLine] = []
    # The latest item of a numbered list inside a room's notes.
    inner: KeyLine | None = None
    for index, line in enumerate(keyed):
        ahead = keyed[index + 1 : index + 1 + _LOOK_AHEAD]
        is_inner = bool(inner and line.follows(inner) and line.style == inner.style)
        if _is_next(line, rooms[-1], ahead, is_inner) if rooms else _is_opening(line, ahead):
            rooms.append(line)
            inner = None
        elif is_inner or (line.is_first and not line.is_bare):
            inner = line
    return rooms


def _key_lines(lines: list[str]) -> list[KeyLine]:
    keyed: list[KeyLine] = []
    before, after_section = "", False
    for index, line in enumerate(lines):
        after_blank = index == 0 or not lines[index - 1]
        if found := _LINE.fullmatch(line):
            part = found.groupdict("")
            lead, bold = part["lead"].strip(), bool(part["bold"])
            made = KeyLine(
                index,
                part["key"],
                part["area"],
                (int(part["number"]), part["letter"].lower()),
                part["rest"].strip(),
                (len(part["indent"]) // 2, lead, bold, part["word"].strip().lower(), part["mark"].strip()),
                is_heading=lead.startswith("#"),
                is_in_bold=bold and not part["closed"],
                after_blank=after_blank,
                after_colon=before.endswith(":"),
                after_section=after_section,
            )
            is_mid_sentence = not after_blank and _LEADS_TO_A_NUMBER.search(before[-20:])
            is_a_count = not (made.is_heading or bold or part["mark"]) and made.rest[:1].islower()
            if not is_mid_sentence and not is_a_count:
                keyed.append(made)
                after_section = False
        elif is_section(line):
            after_section = True
        before = line or before
    return keyed


def _is_opening(line: KeyLine, ahead: list[KeyLine]) -> bool:
    """A title or a list of rumours may have numbers too."""
    if not line.stands_out and sum(each.stands_out and each.order[0] in (1, 2) for each in ahead) > 1:
        return False
    if ahead and ahead[0].is_first and not line.is_first and ahead[0].style != line.style:
        return False
    return not line.is_bare or any(each.follows(line) or each.style == line.style for each in ahead)


def _is_next(line: KeyLine, last: KeyLine, ahead: list[KeyLine], is_inner: bool) -> bool:
    is_alike = line.style == last.style
    if is_alike and line.stands_out and line.style[:3] != (0, "", False):
        return True
    # A later section may use the same keys again.
    ends = next((index for index, each in enumerate(ahead) if each.after_section and each.is_first), None)
    ahead = ahead[:ends]
    if not is_alike and _looks_like_a_note(line, last):
        return False
    if line.follows(last):
        rivals = [each.likeness(last) for each in ahead if each.key == line.key]
        if is_inner:
            return is_alike and all(rival < line.likeness(last) for rival in rivals)
        is_confirmed = is_alike and bool(ahead) and ahead[0].follows(line) and ahead[0].style == line.style
        return is_confirmed or all(rival <= line.likeness(last) for rival in rivals)
    if is_inner:
        return False
    if line.area == last.area and line.is_first:
        is_set_apart = line.after_blank and not line.after_colon and not _resumes(last, line, ahead)
        return is_alike and (line.after_section or line.stands_out or is_set_apart)
    is_interruption = any(each.follows(last) and each.style == last.style for each in ahead)
    if line.area != last.area:
        return is_alike or not (is_interruption or line.area[:1].isdigit())
    if line.order[0] - last.order[0] > _WIDEST_GAP and not any(each.follows(line) for each in ahead[:1]):
        return is_alike and line.after_blank
    if is_interruption or line.is_bare:
        return is_alike and (line.after_blank or (not is_interruption and line.order > last.order))
    return is_alike or (line.order > last.order and not last.is_heading)


def _looks_like_a_note(line: KeyLine, last: KeyLine) -> bool:
    if line.order[1] and line.order[0] == last.order[0]:
        return False
    is_nested = line.style[0] > last.style[0] or (line.style[1] and not line.is_heading and not last.style[1])
    is_prose = line.is_bare and not line.order[1] and (not line.rest or line.rest.endswith("."))
    return bool(is_nested or is_prose)


def _resumes(last: KeyLine, first: KeyLine, ahead: list[KeyLine]) -> bool:
    """Whether the rooms go on from `last` once the list that begins at `first` is over."""
    for before, line in zip([first, *ahead], ahead, strict=False):
        if not line.follows(before):
            return line.follows(last)
    return False
