"""One round, from the deal to the dealer's last card. Each move returns a new round."""

from copy import replace
from decimal import Decimal

from msgspec import Struct

from game.cards import POINTS, Card
from game.errors import IllegalMoveError, IllegalMoveReason
from game.hand import Hand
from game.moves import MOVE_BY_LETTER, Decision, Move, find_illegal_reason, get_legal_moves
from game.rules import Hole, Rules
from game.shoe import Shoe

# Maps an upcard's points to the hole card's points that complete a blackjack.
BLACKJACK_HOLE_POINTS = frozendict({1: 10, 10: 1})


class Opening(Struct, frozen=True, array_like=True):
    """A position to start from. Each waiting hand holds one card of the rank of `hand[0]`."""

    hand: tuple[Card, ...]
    upcard: Card
    waiting_hand_count: int = 0

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self.upcard, *self.hand, *[Card(self.hand[0].rank)] * self.waiting_hand_count)

    def build_decision(self, rules: Rules) -> Decision:
        ranks = tuple(card.rank for card in self.hand)
        return Decision(rules, ranks, self.upcard.rank, 1 + self.waiting_hand_count)


class Wager(Struct, frozen=True):
    bet: int = 1
    unstaked_chips: Decimal = Decimal("Infinity")
    insurance: Decimal = Decimal(0)
    is_insurance_unaffordable: bool = False  # True only if that alone prevented an offer

    @property
    def premium(self) -> Decimal:
        return Decimal(self.bet) / 2

    def add_stake(self) -> Wager:
        return Wager(self.bet, self.unstaked_chips - self.bet, self.insurance)

    def add_insurance(self) -> Wager:
        return Wager(self.bet, self.unstaked_chips - self.premium, self.premium)


UNIT_WAGER = Wager()


class Round(Struct, frozen=True):
    rules: Rules
    shoe: Shoe
    wager: Wager
    dealer: Hand  # includes the hole card, which is hidden until the round is over
    hands: tuple[Hand, ...]
    active_index: int = 0
    decision: Decision | None = None  # None once the round is over
    is_surrendered: bool = False

    @property
    def is_over(self) -> bool:
        return self.decision is None

    @property
    def face_up_cards(self) -> list[Card]:
        """The player's cards, then the dealer's. A finished round has no face-down card."""
        dealer_cards = self.dealer.cards if self.is_over else self.dealer.cards[:1]
        return [card for hand in self.hands for card in hand.cards] + list(dealer_cards)

    def find_illegal_reason(self, move: Move) -> IllegalMoveReason | None:
        if self.decision is None:
            return IllegalMoveReason.ROUND_OVER
        return find_illegal_reason(self.decision, move)

    def validate_move(self, move: Move) -> Decision:
        """Returns the decision that `move` answers, or raises `IllegalMoveError`."""
        if self.decision and move in get_legal_moves(self.decision):
            return self.decision
        raise IllegalMoveError(self.find_illegal_reason(move) or IllegalMoveReason.ROUND_OVER)

    def play_move(self, move: Move) -> Round:
        self.validate_move(move)
        rules, shoe, wager, dealer = self.rules, self.shoe, self.wager, self.dealer
        hands, index = self.hands, self.active_index
        match move:
            case Move.STAND:
                index += 1
            case Move.HIT | Move.DOUBLE:
                is_doubled = move is Move.DOUBLE
                card, shoe = shoe.draw_card()
                hand = hands[index].add_card(card, is_doubled=is_doubled)
                hands = _replace_hand(hands, index, hand)
                wager = wager.add_stake() if is_doubled else wager
            case Move.SPLIT:
                halves = (Hand.from_cards(card, is_from_split=True) for card in hands[index].cards)
                hands, wager = _replace_hand(hands, index, *halves), wager.add_stake()
            case Move.SURRENDER:
                if wager.insurance:
                    dealer, shoe = _draw_second_card(dealer, shoe)
                return Round(rules, shoe, wager, dealer, hands, is_surrendered=True)
            case Move.INSURE:
                wager = wager.add_insurance()
        return _advance_round(rules, shoe, wager, dealer, hands, index)

    def replay_moves(self, moves: str) -> Round:
        """Plays a move history: a string of `Move.letter` codes."""
        round_ = self
        for letter in moves:
            round_ = round_.play_move(MOVE_BY_LETTER[letter])
        return round_


def deal_round(
    rules: Rules,
    shoe: Shoe,
    wager: Wager = UNIT_WAGER,
    *,
    opening: Opening | None = None,
    cards: tuple[Card, ...] = (),
) -> Round:
    """Starts a round. `cards` are dealt first, or directly after `opening` if one is given."""
    opening_cards = opening.cards if opening else ()
    taken, shoe = shoe.take_cards(opening_cards + cards)
    if cards:
        shoe = shoe.script_cards(taken[len(opening_cards) :])
    if opening:
        upcard, hand_end = taken[0], 1 + len(opening.hand)
        waiting_cards = taken[hand_end : len(opening_cards)]
        hands = (
            Hand.from_cards(*taken[1:hand_end], is_from_split=bool(waiting_cards)),
            *[Hand.from_cards(card, is_from_split=True) for card in waiting_cards],
        )
    else:
        first_card, shoe = shoe.draw_card()
        upcard, shoe = shoe.draw_card()
        second_card, shoe = shoe.draw_card()
        hands = (Hand.from_cards(first_card, second_card),)

    dealer = Hand.from_cards(upcard)
    if rules.has_peek:
        # An opening is a position after a peek that found no blackjack.
        excluded_points = opening and BLACKJACK_HOLE_POINTS.get(POINTS[upcard.rank])
        hole, shoe = shoe.draw_card_except(excluded_points) if excluded_points else shoe.draw_card()
        dealer = dealer.add_card(hole)

    if rules.has_insurance and upcard.rank == "A" and not opening:
        if wager.unstaked_chips >= wager.premium:
            decision = Decision(rules, hands[0].ranks, upcard.rank, is_insurance=True)
            return Round(rules, shoe, wager, dealer, hands, decision=decision)
        wager = replace(wager, is_insurance_unaffordable=True)
    return _advance_round(rules, shoe, wager, dealer, hands, 0)


def _advance_round(
    rules: Rules, shoe: Shoe, wager: Wager, dealer: Hand, hands: tuple[Hand, ...], index: int
) -> Round:
    """Deals from `hands[index]` to the next decision with a choice, or to the end of the round."""
    while index < len(hands) and not dealer.is_blackjack:
        hand = hands[index]
        if len(hand.cards) == 1:
            card, shoe = shoe.draw_card()
            hand = hand.add_card(card)
            hands = _replace_hand(hands, index, hand)
        if not hand.is_complete:
            is_funded = wager.unstaked_chips >= wager.bet
            decision = Decision(rules, hand.ranks, dealer.cards[0].rank, len(hands), is_funded)
            if len(get_legal_moves(decision)) > 1:
                return Round(rules, shoe, wager, dealer, hands, index, decision)
        index += 1
    dealer, shoe = _play_dealer(rules, shoe, wager, dealer, hands)
    return Round(rules, shoe, wager, dealer, hands)


def _play_dealer(
    rules: Rules, shoe: Shoe, wager: Wager, dealer: Hand, hands: tuple[Hand, ...]
) -> tuple[Hand, Shoe]:
    has_blackjack = hands[0].is_blackjack
    if not has_blackjack and not all(hand.is_bust for hand in hands):
        while rules.must_dealer_draw(dealer.total, dealer.is_soft):
            card, shoe = shoe.draw_card()
            dealer = dealer.add_card(card)
        return dealer, shoe
    # No hand is live, but a dealer blackjack may still decide a bet.
    has_extra_stake = len(hands) > 1 or hands[0].is_doubled
    is_refundable = rules.hole is Hole.ORIGINAL_BETS_ONLY and has_extra_stake
    if wager.insurance or (dealer.total >= 10 and (has_blackjack or is_refundable)):
        return _draw_second_card(dealer, shoe)
    return dealer, shoe


def _draw_second_card(dealer: Hand, shoe: Shoe) -> tuple[Hand, Shoe]:
    """Returns its arguments unchanged if the dealer already holds a hole card."""
    if len(dealer.cards) > 1:
        return dealer, shoe
    card, shoe = shoe.draw_card()
    return dealer.add_card(card), shoe


def _replace_hand(hands: tuple[Hand, ...], index: int, *replacements: Hand) -> tuple[Hand, ...]:
    return hands[:index] + replacements + hands[index + 1 :]
