"""Reads a line that plainly is an obstacle, such as "Secret door (Search DC 15)"."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from timekeeper.campaign.library import Obstacle
from timekeeper.errors import RefusedError
from timekeeper.rules.durations import parse_duration
from timekeeper.rules.house import Rules

BULLET = re.compile(r"[-*+•–—·▪◦] +(\[[ x]\] +)?")
_LONGEST = 300
_SHAPE = re.compile(r"(?P<name>[^:(.]{2,60}?) *(?:: | [-–—] |\(|, )(?P<details>.+)")
_SKILL = r"(?P<skill>[^\W\d][^\d:.]{1,35}?)"
_SIGN = r"(?P<sign>DC|TN|vs\.?|against|target)"
_CHECKS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_SIGN} ?(?P<target>\d{{1,3}})(?: {_SKILL})??(?: check)?(?P<more> to .*)?",
        rf"{_SKILL}(?: check)? (?:{_SIGN} ?)?(?P<target>\d{{1,3}})\+?(?P<more> to .*)?",
    )
]
# A bare number after any other word is more often coins, hit points or a room.
_USUAL_SKILLS = (
    "acrobatics arcana athletics climb dexterity history insight intelligence investigation listen "
    "lockpicking lore medicine nature perception persuasion religion search spot stealth strength survival "
    "thievery tinkering wisdom"
)


class ObstacleReader:
    def __init__(self, rules: Rules, skills: Iterable[str]) -> None:
        self._rules = rules
        self._skills = {*_USUAL_SKILLS.split(), *(skill.casefold() for skill in skills)}

    def read(self, line: str) -> tuple[Obstacle, bool] | None:
        """The obstacle, as yet with no id, and whether it holds all that the line says."""
        bullet = BULLET.match(line)
        shape = len(line) <= _LONGEST and _SHAPE.fullmatch(line[bullet.end() if bullet else 0 :])
        if not shape:
            return None
        details = re.sub(r", *(?=DC ?\d)", " ", shape["details"], count=1).rstrip(".")
        if shape.string[shape.start("details") - 1] == "(":
            details = ",".join(details.rsplit(")", 1))
        first, *others = [part.strip() for part in re.split(r"[,;·]|\. ", details)]
        check = next(filter(None, (pattern.fullmatch(first) for pattern in _CHECKS)), None)
        if not check or len((skill := check["skill"] or "").split()) > 4:
            return None
        obstacle = Obstacle("", shape["name"].strip(), skill, int(check["target"]))
        is_plain, is_whole = bool(check["sign"]) or skill.casefold() in self._skills, not check["more"]
        for part in filter(None, others):
            if detailed := self._with_detail(obstacle, part):
                obstacle, is_plain = detailed, True
            else:
                is_whole = False
        return (obstacle, is_whole) if is_plain and (is_whole or check["sign"] or bullet) else None

    def _with_detail(self, obstacle: Obstacle, part: str) -> Obstacle | None:
        if part.casefold() in ("blind", "secret", "rolled blind"):
            return replace(obstacle, blind=True)
        # Alone, "10 m" is as likely a depth as a time.
        if not re.search(r"[a-z]{2}|\d ?h", part):
            return None
        try:
            return replace(obstacle, base=parse_duration(part.removeprefix("takes "), self._rules))
        except RefusedError:
            return None
