"""What is usual on each day of the year: the seasons' values, joined by a smooth curve."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from timekeeper.weather.climate import Climate

_STEPS = 240
_USUAL_WIND = 0.3
_USUAL_HEAVY = 0.4


class Normals(NamedTuple):
    high: float
    low: float
    wet: float
    cloud: float
    wind: float
    heavy: float
    season: int  # The number of the climate's season, from 1.


def normals_at(table: Sequence[Normals], share: float) -> Normals:
    return table[int(share * len(table)) % len(table)]


@lru_cache(maxsize=32)
def normals_round_the_year(climate: Climate) -> tuple[Normals, ...]:
    """At even steps from midwinter."""
    seasons = climate.seasons
    steps = _STEPS // len(seasons) // 2 * 2
    points = [(step + 0.5) / steps for step in range(steps)]
    curves = zip(
        _curve([each.high for each in seasons], points, -inf, inf),
        _curve([each.high - each.low for each in seasons], points, 0, inf),
        _curve([each.wet for each in seasons], points),
        _curve([0.15 + 0.75 * each.wet if each.cloud is None else each.cloud for each in seasons], points),
        _curve([_USUAL_WIND if each.wind is None else each.wind for each in seasons], points),
        _curve([_USUAL_HEAVY if each.heavy is None else each.heavy for each in seasons], points),
        strict=True,
    )
    table = [
        Normals(high, high - gap, wet, cloud, wind, heavy, index // steps + 1)
        for index, (high, gap, wet, cloud, wind, heavy) in enumerate(curves)
    ]
    return (*table[steps // 2 :], *table[: steps // 2])


def _curve(means: Sequence[float], points: list[float], least: float = 0, most: float = 1) -> list[float]:
    """A parabola for each season, which has the season's mean and meets its neighbours without a corner."""
    count = len(means)
    edges = list(means)  # The value as each season opens.
    for _ in range(12):
        for i in range(count):
            edges[i] = (3 * (means[i - 1] + means[i]) - edges[i - 1] - edges[(i + 1) % count]) / 4

    def near(edge: float, mean: float) -> float:
        """An edge too far from a season's mean would push its parabola out of bounds."""
        return max(least, 2 * mean - most, min(edge, most, 2 * mean - least))

    edges = [near(near(edges[i], means[i - 1]), means[i]) for i in range(count)]
    values = []
    for i, mean in enumerate(means):
        opening, closing = edges[i], near(edges[(i + 1) % count], mean)
        slope, bulge = closing - opening, 6 * mean - 3 * (opening + closing)
        values += [opening + x * (slope + bulge * (1 - x)) for x in points]
    return values
