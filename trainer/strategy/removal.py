"""Effects of removal: how the edge moves when one card of a value leaves each deck."""

from game.rules import Rules
from trainer.solver.composition import Composition, build_full_composition
from trainer.solver.hands import get_card_index
from trainer.strategy.cells import UPCARDS
from trainer.strategy.shoe_samples import solve_sample


def list_removal_shoes(deck_count: int) -> list[Composition]:
    """Returns the full shoe, then a shoe for each of `UPCARDS`."""
    shoes = [list(build_full_composition(deck_count)) for _ in range(1 + len(UPCARDS))]
    for rank, shoe in zip(UPCARDS, shoes[1:], strict=True):
        shoe[get_card_index(rank)] -= deck_count
    return [tuple(shoe) for shoe in shoes]


def compute_removal_effects(rules: Rules) -> dict[str, float]:
    """Maps each of `UPCARDS` to the player's gain per unit bet."""
    full_edge, *edges = (
        solve_sample(rules, shoe).compute_edge(rules.payout)
        for shoe in list_removal_shoes(rules.deck_count)
    )
    return {rank: full_edge - edge for rank, edge in zip(UPCARDS, edges, strict=True)}
