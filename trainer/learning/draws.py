"""Random draws that stored links depend on.

They use only `Random.random`, the one method whose results are stable across Python versions.
"""

from collections.abc import Iterable, Sequence
from random import Random


def draw_item[Item](items: Sequence[Item], rng: Random) -> Item:
    return items[int(rng.random() * len(items))]


def shuffle_items[Item](items: Iterable[Item], rng: Random) -> list[Item]:
    return sorted(items, key=lambda _: rng.random())
