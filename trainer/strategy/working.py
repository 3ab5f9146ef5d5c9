"""Derives each move's value as a sum of terms, each a probability times a worth.

Every figure is per unit of the first stake. Under the peek, every figure is conditional on the
dealer having no blackjack, as the solver's values are.
"""

from collections.abc import Sequence
from copy import replace
from enum import Enum, auto
from functools import cached_property

from msgspec import Struct

from game.cards import Ranks, normalize_rank
from game.moves import Decision, Move
from game.rules import Hole
from trainer.solver.composition import COMPOSITION_RANKS, Composition, build_full_composition
from trainer.solver.evaluation import (
    Evaluation,
    evaluate_decision,
    evaluate_with_unseen_cards,
    remove_visible_cards,
)
from trainer.solver.values import SURRENDER_VALUE


class TermKind(Enum):
    WIN = auto()
    PUSH = auto()
    LOSE = auto()
    CARD = auto()  # a next card that does not bust
    BUST = auto()  # all next cards that bust
    SURRENDER = auto()


class Term(Struct, frozen=True):
    kind: TermKind
    probability: float
    worth: float
    cases: tuple[str, ...] = ()  # the next card's ranks, or keys of `Evaluation.dealer_outcomes`
    next_decision: Decision | None = None  # for `TermKind.CARD`
    next_move: Move | None = None

    @property
    def contribution(self) -> float:
        return self.probability * self.worth


class Derivation(Struct, frozen=True):
    """The terms' contributions sum to `value`, except that a split's describe one of its hands."""

    move: Move
    value: float
    terms: tuple[Term, ...]

    @property
    def term_sum(self) -> float:
        return sum(term.contribution for term in self.terms)


class NextCard(Struct, frozen=True):
    rank: str
    probability: float
    blackjack_probability: float  # of a dealer blackjack, once this card is drawn
    position: Position  # with this card added to the hand


class Position(Struct, frozen=True, dict=True):
    """Holds its evaluation and its next cards, which several derivations share."""

    decision: Decision
    composition: Composition | None = None  # before the hand and upcard are dealt

    @cached_property
    def evaluation(self) -> Evaluation:
        if self.composition is None:
            return evaluate_decision(self.decision)
        return evaluate_with_unseen_cards(self.decision, tuple(self.unseen_counts.values()))

    @property
    def unseen_counts(self) -> dict[str, float]:
        """Maps each rank from A to 10 to its copies outside the hand and the upcard."""
        decision = self.decision
        counts = self.composition or build_full_composition(decision.rules.deck_count)
        return dict(zip(COMPOSITION_RANKS, remove_visible_cards(decision, counts), strict=True))

    @cached_property
    def next_cards(self) -> tuple[NextCard, ...]:
        decision, counts = self.decision, self.unseen_counts
        unseen_count = sum(counts.values())
        hole_rank = {"A": "10", "10": "A"}.get(normalize_rank(decision.upcard), "")
        hole_count, cards = counts.get(hole_rank, 0), []
        for rank, count in counts.items():
            probability = count / unseen_count
            blackjack_probability = (hole_count - (rank == hole_rank)) / (unseen_count - 1)
            if decision.rules.has_peek:
                # Bayes' rule: the hole card is not of `hole_rank`, so the next card more often is.
                probability *= (1 - blackjack_probability) / (1 - hole_count / unseen_count)
            if probability > 0:
                position = self.replace_hand((*decision.ranks, rank), decision.hand_count)
                cards.append(NextCard(rank, probability, blackjack_probability, position))
        return tuple(cards)

    def replace_hand(self, ranks: Ranks, hand_count: int) -> Position:
        return Position(
            replace(self.decision, ranks=ranks, hand_count=hand_count), self.composition
        )


def derive_value(position: Position, move: Move) -> Derivation:
    """`move` must be legal, and not `Move.DECLINE`, which stakes nothing."""
    evaluation = position.evaluation
    terms: Sequence[Term]
    match move:
        case Move.STAND:
            terms = _list_stand_terms(position.decision, evaluation)
        case Move.HIT | Move.DOUBLE:
            terms = _list_draw_terms(position, move)
        case Move.SPLIT:
            terms = _list_split_hand_terms(position)
        case Move.SURRENDER:
            terms = [Term(TermKind.SURRENDER, 1.0, SURRENDER_VALUE)]
        case _:
            probability = evaluation.blackjack_probability
            terms = [Term(TermKind.WIN, probability, 1), Term(TermKind.LOSE, 1 - probability, -0.5)]
    return Derivation(move, evaluation.values[move], tuple(terms))


def _list_stand_terms(decision: Decision, evaluation: Evaluation) -> list[Term]:
    outcomes = evaluation.dealer_outcomes
    win_worth = float(decision.rules.payout.ratio) if decision.is_blackjack else 1.0
    terms = []
    for kind, worth in (TermKind.WIN, win_worth), (TermKind.PUSH, 0.0), (TermKind.LOSE, -1.0):
        if cases := tuple(name for name in outcomes if _compare_hands(decision, name) is kind):
            terms.append(Term(kind, sum(outcomes[name] for name in cases), worth, cases))
    return terms


def _compare_hands(decision: Decision, dealer_outcome: str) -> TermKind:
    if dealer_outcome == "blackjack":
        return TermKind.PUSH if decision.is_blackjack else TermKind.LOSE
    if decision.is_blackjack or dealer_outcome == "bust" or decision.total > int(dealer_outcome):
        return TermKind.WIN
    return TermKind.PUSH if decision.total == int(dealer_outcome) else TermKind.LOSE


def _list_draw_terms(position: Position, move: Move) -> list[Term]:
    is_refunded = position.decision.rules.hole is Hole.ORIGINAL_BETS_ONLY
    terms: list[Term] = []
    busts: list[Term] = []
    for card in position.next_cards:
        after = card.position.decision
        values = {Move.STAND: -1.0} if after.total > 21 else card.position.evaluation.values
        next_move = Move.STAND if move is Move.DOUBLE else max(values, key=values.__getitem__)
        worth = values[next_move]
        if move is Move.DOUBLE:
            worth = 2 * worth + is_refunded * card.blackjack_probability
        term = Term(TermKind.CARD, card.probability, worth, (card.rank,), after, next_move)
        (busts if after.total > 21 else terms).append(term)
    return [*terms, _merge_busts(busts)] if busts else terms


def _merge_busts(terms: Sequence[Term]) -> Term:
    probability = sum(term.probability for term in terms)
    worth = sum(term.contribution for term in terms) / probability
    return Term(TermKind.BUST, probability, worth, tuple(term.cases[0] for term in terms))


def _list_split_hand_terms(position: Position) -> list[Term]:
    """The terms of one split hand that is not split again."""
    decision, terms = position.decision, []
    for card in position.next_cards:
        after = position.replace_hand((decision.ranks[0], card.rank), decision.hand_count + 1)
        values = after.evaluation.values
        move = max((move for move in values if move is not Move.SPLIT), key=values.__getitem__)
        terms.append(
            Term(TermKind.CARD, card.probability, values[move], (card.rank,), after.decision, move)
        )
    return terms
