from collections import Counter
from contextlib import suppress
from typing import override

from django.core.exceptions import ValidationError
from msgspec import Struct

from blackjack_site.forms.base import Query, build_field_error
from blackjack_site.forms.fields import HandField, NormalizedChoiceField
from blackjack_site.forms.position import PositionFields
from blackjack_site.forms.shoe import CompositionField
from blackjack_site.presentation.rule_options import remove_table_rules
from blackjack_site.presentation.shoe_editor import Counts
from game.cards import RANKS, Card, normalize_rank, serialize_cards
from game.errors import CardShortageError
from game.rules import Rules
from trainer.solver.composition import COMPOSITION_RANKS, CertainBlackjackError
from trainer.strategy.grading import Grade, grade_advice
from trainer.text.card_parsing import ParsedHand, list_total_hands
from trainer.text.errors import format_error


class HandParameters(Struct, frozen=True):
    rules: Rules
    counts: Counts | None  # None for a full shoe
    grade: Grade  # of the chart's move, on this shoe
    assumption_notice: str
    shows_working: bool


class HandForm(PositionFields[HandParameters]):
    shoe = CompositionField()
    working = NormalizedChoiceField({"off": False, "on": True}, False)
    format = NormalizedChoiceField.from_values(["html", "json"])

    @override
    def build_parameters(self) -> HandParameters:
        rules, counts = self.build_rules(), self.cleaned_data["shoe"]
        decision = self.build_opening(rules).build_decision(remove_table_rules(rules))
        try:
            grade = grade_advice(decision, counts)
        except (CardShortageError, CertainBlackjackError) as error:
            is_in_hand = isinstance(error, CardShortageError) and error.card.rank in decision.ranks
            raise build_field_error(
                "hand" if is_in_hand else "dealer", format_error(error)
            ) from None
        notice = self.build_assumption_notice()
        return HandParameters(rules, counts, grade, notice, self.cleaned_data["working"])

    @override
    def validate_copies(self, field_name: str, cards: tuple[Card, ...], rules: Rules) -> None:
        if not self.cleaned_data["shoe"]:  # otherwise the solver checks the cards against the shoe
            super().validate_copies(field_name, cards, rules)

    @override
    def get_hand_cards(self) -> tuple[Card, ...]:
        """For a total, assumes the first hand that `shoe` can deal."""
        row, counts = self.cleaned_data["hand"].total_row, self.cleaned_data["shoe"]
        if row and counts:
            available = Counter(dict(zip(COMPOSITION_RANKS, counts, strict=True)))
            available.subtract(normalize_rank(card.rank) for card in self.get_upcards())
            for cards in list_total_hands(row):
                if Counter(card.rank for card in cards) <= available:
                    return cards
        return super().get_hand_cards()


def apply_pick(query: Query) -> Query:
    """Applies the calculator's button in `pick` to `hand` and `dealer`.

    `pick` is `hand:<rank>` to add a card, `dealer:<rank>` to set the upcard, `undo` to remove the
    last card, or `clear`. Any other value changes neither. An upcard typed after the hand replaces
    the one in `dealer`.
    """
    if "pick" not in query:
        return query
    target, _, rank = query["pick"].partition(":")
    if target == "clear":
        return query | {"hand": "", "dealer": ""}
    text, hand = query.get("hand", "").strip(), ParsedHand()
    with suppress(ValidationError):
        hand = HandField("").to_python(f"{text}," if text in RANKS else text)
    cards = [str(card) for card in hand.cards] or [text]
    dealer = serialize_cards(hand.upcards) or query.get("dealer", "")
    if target == "hand":
        text = _serialize_picked_cards([*cards, rank])
    elif target == "undo":
        text = _serialize_picked_cards(cards[:-1])
    elif target == "dealer":
        text, dealer = _serialize_picked_cards(cards) if hand.upcards else text, rank
    return query | {"hand": text, "dealer": dealer}


def _serialize_picked_cards(cards: list[str]) -> str:
    """A lone card ends in a comma, which distinguishes it from a total."""
    cards = list(filter(None, cards))
    return ",".join(cards) + "," * (len(cards) == 1)
