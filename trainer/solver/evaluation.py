"""The exact figures for one decision."""

import threading

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from game.cards import Card
from game.errors import CardShortageError
from game.moves import Decision, Move, get_legal_moves
from game.round import BLACKJACK_HOLE_POINTS
from trainer.solver.arrays import Floats
from trainer.solver.composition import (
    COMPOSITION_RANKS,
    CertainBlackjackError,
    Composition,
    build_full_composition,
    validate_composition,
)
from trainer.solver.dealer import BLACKJACK, BUST
from trainer.solver.dealer_states import STANDING_TOTALS
from trainer.solver.hands import HARD_TOTALS, ONE_CARD_HANDS, get_card_index, get_hand_index
from trainer.solver.solution import solve_rules
from trainer.solver.split_hands import list_split_hands
from trainer.solver.splits import (
    choose_best_moves,
    choose_resplitting,
    compute_split_returns,
    compute_split_values,
    find_drawing_pairs,
)
from trainer.solver.tables import HandTable, compute_hand_table
from trainer.solver.values import (
    MOVES,
    SPLIT,
    STAND,
    Returns,
    compute_move_values,
    get_decision_terms,
    select_returns,
)

_TOTAL_KEYS = tuple(map(str, STANDING_TOTALS))
_decision_lock = threading.Lock()  # so that concurrent evaluations do not add up their peak memory


class Evaluation(Struct, frozen=True):
    """After a peek, all but `blackjack_probability` are conditional on no dealer blackjack."""

    values: frozendict[Move, float]  # each legal move's expected result per unit of the first stake
    bust_probability: float  # of one hit
    dealer_outcomes: frozendict[str, float]  # "17" to "21", "blackjack" if possible, and "bust"
    blackjack_probability: float  # of a dealer blackjack, before any peek

    @property
    def best_move(self) -> Move:
        return max(self.values, key=self.values.__getitem__)

    @property
    def insurance_value(self) -> float:
        return compute_insurance_value(self.blackjack_probability)


def compute_insurance_value(blackjack_probability: float) -> float:
    """Insurance is half a stake that pays 2:1."""
    return (3 * blackjack_probability - 1) / 2


def evaluate_decision(decision: Decision, composition: Composition | None = None) -> Evaluation:
    """`composition` replaces the full shoe, and includes the decision's hand and upcard.

    Raises `CompositionError`, or `CardShortageError` if the shoe cannot deal those cards.
    """
    if composition is None:
        return _read_full_shoe_solution(decision)
    validate_composition(composition)
    unseen_counts = remove_visible_cards(decision, composition)
    if _count_blackjack_cards(decision, unseen_counts) == sum(unseen_counts):
        raise CertainBlackjackError(decision.upcard)
    return evaluate_with_unseen_cards(decision, unseen_counts)


def evaluate_with_unseen_cards(decision: Decision, unseen_counts: Composition) -> Evaluation:
    """Evaluates a decision in a round in progress, over only the hands that it can reach.

    `unseen_counts` excludes every face-up card, and includes a face-down hole card. It has no
    minimum, but must suffice to finish the round.
    """
    composition = list(unseen_counts)
    for rank in (*decision.ranks, decision.upcard):
        composition[get_card_index(rank)] += 1
    hand, pair = get_hand_index(decision.ranks), get_card_index(decision.ranks[0])
    can_split = Move.SPLIT in get_legal_moves(decision)
    root_hand = ONE_CARD_HANDS.item(pair) if can_split else hand
    upcards = (get_card_index(decision.upcard),)
    with _decision_lock:
        table = compute_hand_table(tuple(composition), decision.rules.soft17, root_hand, upcards)
        split_values = _compute_pair_split_values(decision, table) if can_split else np.empty(0)
    node = table.graph.successors.item(pair, 0) if can_split else 0
    return _build_evaluation(decision, unseen_counts, table, (node, 0), split_values)


def _read_full_shoe_solution(decision: Decision) -> Evaluation:
    solution, upcard = solve_rules(decision.rules), get_card_index(decision.upcard)
    composition = build_full_composition(decision.rules.deck_count)
    return _build_evaluation(
        decision,
        remove_visible_cards(decision, composition),
        solution.analysis.table,
        (get_hand_index(decision.ranks), upcard),
        solution.split_values[:, get_card_index(decision.ranks[0]), upcard],
    )


def _compute_pair_split_values(decision: Decision, table: HandTable) -> Floats:
    """[hand limit - 2]. The root hand of `table` is one card of the pair."""
    rules, pairs = decision.rules, (get_card_index(decision.ranks[0]),)
    can_draw = np.array([[find_drawing_pairs(rules)[pairs[0]]]])
    (returns,) = compute_split_returns(table, pairs, can_draw, [table.best_hits])
    unsplit_returns = select_returns(table.returns, list_split_hands(pairs).start_nodes)
    unsplit_values = np.array(compute_move_values(rules, unsplit_returns))
    moves = choose_best_moves(rules, pairs, table.upcards, unsplit_values)
    return compute_split_values(rules, pairs, returns, moves).ravel()


def _build_evaluation(
    decision: Decision,
    unseen_counts: Composition,
    table: HandTable,
    index: tuple[int, int],  # (node, upcard) in `table`
    split_values: Floats,  # [hand limit - 2]; read only if a split is legal
) -> Evaluation:
    # Python floats: for one hand, NumPy's call overhead would far exceed the arithmetic.
    rules, legal_moves = decision.rules, get_legal_moves(decision)
    returns: Returns[float] = Returns(*[array.item(index) for array in astuple(table.returns)])
    blackjack_count = _count_blackjack_cards(decision, unseen_counts)
    blackjack_probability = blackjack_count / sum(unseen_counts)
    is_peeked = rules.has_peek and not decision.is_insurance

    if decision.is_insurance:
        weight = returns.live_weight + returns.blackjack_weight
        values = {Move.INSURE: compute_insurance_value(blackjack_probability), Move.DECLINE: 0.0}
    else:
        loss, weight = get_decision_terms(rules, returns)
        weighted_values = compute_move_values(rules, returns)
        if Move.SPLIT in legal_moves:
            hand_limit = rules.max_hand_count - decision.hand_count + 1
            weighted_values[SPLIT] = float(choose_resplitting(split_values, hand_limit))
        if decision.is_blackjack:
            weighted_values[STAND] = float(rules.payout.ratio) * returns.live_weight + loss
        values = {
            move: (weighted_values[MOVES.index(move)] - loss) / weight for move in legal_moves
        }
        if Move.SURRENDER in values:
            values[Move.SURRENDER] = round(values[Move.SURRENDER], 12)  # exactly -0.5

    probabilities = [each / weight for each in table.outcome_weights[:, *index].tolist()]
    outcomes = dict(zip(_TOTAL_KEYS, probabilities, strict=False))
    if blackjack_count and not is_peeked:
        outcomes["blackjack"] = probabilities[BLACKJACK]
    outcomes["bust"] = probabilities[BUST]
    bust_probability = _compute_bust_probability(decision, unseen_counts, is_peeked)
    return Evaluation(
        frozendict(values), bust_probability, frozendict(outcomes), blackjack_probability
    )


def remove_visible_cards(decision: Decision, composition: Composition) -> Composition:
    cards = [get_card_index(rank) for rank in (*decision.ranks, decision.upcard)]
    counts = list(composition)
    for card in cards:
        counts[card] -= 1
        if counts[card] < 0:
            rank = COMPOSITION_RANKS[card]
            raise CardShortageError(Card(rank), cards.count(card), int(composition[card]))
    return tuple(counts)


def _get_blackjack_hole_points(decision: Decision) -> int:
    """Returns 0 if the upcard cannot make a blackjack."""
    return BLACKJACK_HOLE_POINTS.get(get_card_index(decision.upcard) + 1, 0)


def _count_blackjack_cards(decision: Decision, unseen_counts: Composition) -> float:
    hole_points = _get_blackjack_hole_points(decision)
    return unseen_counts[hole_points - 1] if hole_points else 0


def _compute_bust_probability(
    decision: Decision, unseen_counts: Composition, is_peeked: bool
) -> float:
    max_safe_points = 21 - HARD_TOTALS.item(get_hand_index(decision.ranks))
    bust_count, unseen_count = sum(unseen_counts[max_safe_points:]), sum(unseen_counts)
    excluded_count = _count_blackjack_cards(decision, unseen_counts) if is_peeked else 0
    if not excluded_count:
        return bust_count / unseen_count
    # The hole card is one of the other unseen cards, and cannot be drawn.
    is_excluded_bust = _get_blackjack_hole_points(decision) > max_safe_points
    hole_share = (bust_count - is_excluded_bust * excluded_count) / (unseen_count - excluded_count)
    return (bust_count - hole_share) / (unseen_count - 1)
