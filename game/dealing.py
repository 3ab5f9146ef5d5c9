"""A numbered sequence of rounds, each reproducible from the shuffle key and its number."""

from msgspec import Struct

from game.cards import Card
from game.discards import Discards
from game.round import UNIT_WAGER, Opening, Round, Wager, deal_round
from game.rules import Rules
from game.shoe import Shoe


class RoundSource(Struct, frozen=True):
    """`opening` and `cards` define the scripted round, which replaces round 1."""

    rules: Rules
    shuffle_key: str  # determines every card, so it must not reach the client unless it is a seed
    has_faces: bool = False
    opening: Opening | None = None
    cards: tuple[Card, ...] = ()

    @property
    def has_scripted_round(self) -> bool:
        return bool(self.opening or self.cards)

    def deal_scripted_round(self, round_number: int, wager: Wager = UNIT_WAGER) -> Round:
        shoe = self._shuffle_shoe(round_number)
        return deal_round(self.rules, shoe, wager, opening=self.opening, cards=self.cards)

    def deal_round(
        self, round_number: int, wager: Wager = UNIT_WAGER, opening: Opening | None = None
    ) -> Round:
        if round_number == 1 and self.has_scripted_round:
            return self.deal_scripted_round(round_number, wager)
        return deal_round(self.rules, self._shuffle_shoe(round_number), wager, opening=opening)

    def deal_from_remainder(self, round_number: int, wager: Wager, discards: Discards) -> Round:
        """Deals from the cards that are not in `discards`. Requires `has_faces`."""
        if not discards.card_count:
            return self.deal_round(round_number, wager)
        shoe = self._shuffle_shoe(round_number).remove_discards(discards.counts)
        return deal_round(self.rules, shoe, wager)

    def _shuffle_shoe(self, round_number: int) -> Shoe:
        # The key's format is part of every released seeded link.
        key = f"{self.shuffle_key}:{round_number}"
        return Shoe.from_key(self.rules.deck_count, key, has_faces=self.has_faces)
