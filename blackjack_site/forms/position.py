"""The parameters that script a round: `hand`, `dealer`, `cards` and `seed`."""

from msgspec import Struct

from blackjack_site.forms.base import build_field_error
from blackjack_site.forms.fields import CardsField, HandField, SeedField, normalize_text
from blackjack_site.forms.rules import RuleFields
from blackjack_site.presentation.rule_options import remove_table_rules
from game.cards import Card, serialize_cards
from game.dealing import RoundSource
from game.errors import GameError
from game.hand import Hand
from game.round import Opening
from game.rules import Rules
from game.shoe import Shoe
from trainer.strategy.cells import Row
from trainer.text.card_parsing import ParsedHand, format_assumption
from trainer.text.errors import format_error
from trainer.text.formatting import format_row

MAX_SCRIPTED_CARD_COUNT = 60


class PositionFields[Parameters](RuleFields[Parameters]):
    hand = HandField("Your cards")
    dealer = CardsField(1, "Upcard")

    has_faces = False  # whether J, Q and K keep their ranks

    def build_optional_opening(self, rules: Rules) -> Opening | None:
        is_given = self.cleaned_data["hand"].cards or self.cleaned_data["dealer"]
        return self.build_opening(rules) if is_given else None

    def build_opening(self, rules: Rules) -> Opening:
        hand, dealer = self.get_hand_cards(), self.get_upcards()
        if len(hand) < 2:
            raise build_field_error(
                "hand", "A hand needs two cards or more, such as A,7.", "required"
            )
        if (total := Hand.from_cards(*hand).total) > 21:
            raise build_field_error(
                "hand", f"That hand is bust on {total}. Give one of 21 or less."
            )
        if not dealer:
            raise build_field_error(
                "dealer", "Give the dealer’s upcard as well, such as 9.", "required"
            )
        self.validate_copies("hand", hand + dealer, rules)
        return Opening(self.normalize_cards(hand), self.normalize_cards(dealer)[0])

    def get_hand_cards(self) -> tuple[Card, ...]:
        hand: ParsedHand = self.cleaned_data["hand"]
        return hand.cards

    def get_upcards(self) -> tuple[Card, ...]:
        """Returns the upcard from `dealer` or from `hand=A7 vs 9`, or no card if neither has it."""
        upcards: tuple[Card, ...] = self.cleaned_data["dealer"]
        hand: ParsedHand = self.cleaned_data["hand"]
        if upcards and hand.upcards and upcards != hand.upcards:
            message = f"The hand is against {hand.upcards[0]}, not {upcards[0]}. Give one upcard."
            raise build_field_error("dealer", message)
        return upcards or hand.upcards

    def build_assumption_notice(self) -> str:
        """Says which cards stand for `hand` if it is only a total. Otherwise it is empty."""
        row = self.cleaned_data["hand"].total_row
        return format_assumption(row, self.get_hand_cards()) if row else ""

    def validate_copies(self, field_name: str, cards: tuple[Card, ...], rules: Rules) -> None:
        # Without faces, a suitless 10 stands for any ten-value card, but a K is still a king.
        exact_cards = [card for card in cards if self.has_faces or card != Card("10")]
        try:
            Shoe.from_key(rules.deck_count, "").take_cards(exact_cards)
            shoe = Shoe.from_key(rules.deck_count, "", has_faces=self.has_faces)
            shoe.take_cards(self.normalize_cards(cards))
        except GameError as error:
            raise build_field_error(field_name, format_error(error)) from None

    def normalize_cards(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return cards if self.has_faces else tuple(card.remove_face() for card in cards)


class DealParameters(Struct, frozen=True):
    rules: Rules  # as given, including the rules that apply only at the table
    seed: str = ""  # as typed
    opening: Opening | None = None
    cards: tuple[Card, ...] = ()
    is_table: bool = False
    total_row: Row | None = None  # set if `hand` was only a total

    @property
    def assumption_notice(self) -> str:
        """Says which cards stand for `hand` if it was only a total. Otherwise it is empty."""
        row, opening = self.total_row, self.opening
        return format_assumption(row, opening.hand) if row and opening else ""

    @property
    def normalized_seed(self) -> str:
        return normalize_text(self.seed)

    def build_round_source(self, secret_key: str = "") -> RoundSource:
        """`secret_key` shuffles the cards unless there is a seed."""
        rules = self.rules if self.is_table else remove_table_rules(self.rules)
        key = f"seed:{self.normalized_seed}" if self.seed else secret_key
        return RoundSource(rules, key, self.is_table, self.opening, self.cards)

    def serialize_script(self) -> dict[str, str]:
        """Returns the URL parameters of the scripted round."""
        cards = serialize_cards(self.opening.hand) if self.opening else ""
        return {
            "hand": format_row(self.total_row) if self.total_row else cards,
            "dealer": str(self.opening.upcard) if self.opening else "",
            "cards": serialize_cards(self.cards),
        }


class DealFields[Parameters](PositionFields[Parameters]):
    cards = CardsField(MAX_SCRIPTED_CARD_COUNT)
    seed = SeedField()

    def build_deal(self) -> DealParameters:
        data, rules = self.cleaned_data, self.build_rules()
        opening, cards = self.build_optional_opening(rules), self.normalize_cards(data["cards"])
        deal = DealParameters(
            rules, data["seed"], opening, cards, self.has_faces, data["hand"].total_row
        )
        if cards:
            self.validate_copies(
                "cards", self.get_hand_cards() + self.get_upcards() + data["cards"], rules
            )
            try:
                deal.build_round_source().deal_round(1)
            except GameError as error:
                raise build_field_error("cards", format_error(error)) from None
        return deal
