"""What the play-chip table shows beside the round: chips, the discard tray and a count check."""

from msgspec import Struct

from trainer.modes.table import CHIP_VALUES, TableGame
from trainer.text.table_coaching import (
    describe_count_answer,
    describe_round_count,
    describe_true_count,
)

_DENOMINATIONS = (100_000, 25_000, 5000, 1000, *reversed(CHIP_VALUES))
_MAX_STACK_HEIGHT = 10
_COMMON_PENETRATIONS = (50, 65, 75, 85)


class ShoeDisplay(Struct, frozen=True):
    """Holds nothing from which the count can be read."""

    discard_count: int
    is_new: bool  # the round on display is the first after a shuffle
    is_shuffle_due: bool


class CountResult(Struct, frozen=True):
    is_correct: bool
    headline: str
    true_count_sentence: str
    working: str


def split_into_chips(amount: int) -> list[int]:
    """Returns the denominations of a stack for `amount`, largest first, up to a maximum height."""
    chips: list[int] = []
    for denomination in _DENOMINATIONS:
        count, amount = divmod(amount, denomination)
        chips += [denomination] * count
    return chips[:_MAX_STACK_HEIGHT]


def build_shoe_display(game: TableGame) -> ShoeDisplay | None:
    """Returns None without penetration."""
    if not game.settings.penetration:
        return None
    discards = game.state.discards
    if discards is None or game.round is None:
        return ShoeDisplay(0, False, False)
    discard_count = discards.card_count
    # The cards go to the tray when a chip clears the table, and otherwise at the next deal.
    if game.state.pending_bet is not None:
        discard_count += len(game.round.face_up_cards)
    is_new = discard_count == 0 and discards.shoe_number > 1
    next_discards = game.get_next_discards() if game.can_bet else None
    return ShoeDisplay(discard_count, is_new, bool(next_discards and not next_discards.card_count))


def build_count_result(game: TableGame) -> CountResult | None:
    """Returns None until the player has submitted a count for this round."""
    answer, round_ = game.state.count_answer, game.round
    if answer is None or round_ is None or not (unseen := game.get_unseen_cards(round_)):
        return None
    return CountResult(
        answer == unseen.running_count,
        describe_count_answer(answer, unseen.running_count),
        describe_true_count(unseen.running_count, unseen.card_count),
        describe_round_count([card.rank for card in round_.face_up_cards], unseen.running_count),
    )


def list_penetration_choices(selected: str) -> dict[str, str]:
    """Maps URL values to labels. `selected` is included, since a URL may give any percentage."""
    percents = sorted({*map(str, _COMMON_PENETRATIONS), selected} - {"0"})
    return {"0": "For every round"} | {text: f"After {text}% of the shoe" for text in percents}
