"""The form for taking cards out of the shoe, and the shoe's URL value."""

from collections.abc import Mapping
from itertools import zip_longest

from msgspec import Struct

from blackjack_site.presentation.rule_options import serialize_rules
from game.rules import Rules
from trainer.solver.composition import COMPOSITION_RANKS, build_full_composition

type Counts = tuple[int, ...]  # a composition of whole cards

# Each maps a rank to the percentage of its cards that is left.
_PRESETS: Mapping[str, Mapping[str, int]] = frozendict(
    {
        "No fives": {"5": 0},
        "No aces": {"A": 0},
        "Half the tens": {"10": 50},
        "Half the 2s to 6s": dict.fromkeys("23456", 50),
    }
)


class CountInput(Struct, frozen=True):
    rank: str
    text: str
    full_count: int


class ShoeEditor(Struct, frozen=True):
    inputs: tuple[CountInput, ...]
    shoe_by_preset: dict[str, str]


def serialize_counts(counts: Counts) -> str:
    return ",".join(map(str, counts))


def serialize_rules_and_shoe(rules: Rules, counts: Counts | None) -> dict[str, str]:
    """Returns the `rules` object of a JSON response."""
    return serialize_rules(rules) | ({"shoe": serialize_counts(counts)} if counts else {})


def build_shoe_editor(rules: Rules, shoe_text: str) -> ShoeEditor:
    """`shoe_text` is the `shoe` parameter, which may be empty or invalid."""
    full_counts = build_full_composition(rules.deck_count)
    texts = shoe_text.split(",", len(full_counts) - 1)
    inputs = tuple(
        CountInput(rank, text or str(count), count)
        for (rank, count), text in zip_longest(
            zip(COMPOSITION_RANKS, full_counts, strict=True), texts
        )
    )
    shoe_by_preset = {
        label: serialize_counts(
            tuple(each.full_count * percentages.get(each.rank, 100) // 100 for each in inputs)
        )
        for label, percentages in _PRESETS.items()
    }
    return ShoeEditor(inputs, {"Full shoe": ""} | shoe_by_preset)
