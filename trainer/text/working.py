"""The working as product copy: steps of figures, per 100 staked."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from msgspec import Struct

from game.cards import POINTS
from game.moves import Decision, Move
from game.round import BLACKJACK_HOLE_POINTS
from game.rules import Hole
from trainer.solver.composition import Composition
from trainer.solver.evaluation import Evaluation
from trainer.strategy.working import Derivation, Position, Term, TermKind, derive_value
from trainer.text.formatting import (
    GERUNDS,
    format_fixed,
    format_percent,
    format_rank,
    format_rank_with_article,
    format_rounded_value,
    format_total,
    round_values,
)
from trainer.text.rounding import apportion_total, round_total

_STEP_ORDER = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT, Move.SURRENDER, Move.INSURE)
_STRIP_MOVES = (Move.HIT, Move.DOUBLE, Move.SPLIT)
_RESULT_LABELS = frozendict({TermKind.WIN: "Win", TermKind.PUSH: "Push", TermKind.LOSE: "Lose"})
_FIGURE_SCALE = 10_000  # figures are rounded to integers: hundredths of a percent, or of a chip


class DealerBar(Struct, frozen=True):
    outcome: str
    probability: str
    width: float  # a percentage of the longest bar


class TermRow(Struct, frozen=True):
    label: str
    note: str
    probability: str
    worth: str
    contribution: str


class WorkingStep(Struct, frozen=True):
    """The dealer's step has `bars`. A move's step has every other field."""

    title: str
    introduction: str
    bars: tuple[DealerBar, ...] = ()
    move: Move | None = None
    is_strip: bool = False  # whether `rows` are next cards
    rows: tuple[TermRow, ...] = ()
    total: str = ""  # the sum of the rows' contributions
    has_rounding_error: bool = False  # whether a column's printed figures miss its total
    conclusion: str = ""
    result: str = ""  # the move's value as the value bars give it, such as "loses 54.1"


def build_working(
    decision: Decision,
    composition: Composition | None = None,
    moves: Iterable[Move] = _STEP_ORDER,
) -> tuple[WorkingStep, ...]:
    """Returns the dealer's step, then a step for each legal one of `moves`, in a fixed order.

    An insurance decision has one step only. `composition` must be one that `evaluate_decision`
    accepts for `decision`.
    """
    position, chosen_moves = Position(decision, composition), set(moves)
    evaluation = position.evaluation
    results = round_values(evaluation.values)
    steps = [] if decision.is_insurance else [_build_dealer_step(position, evaluation)]
    for move in _STEP_ORDER:
        if move in chosen_moves and move in evaluation.values:
            steps.append(_build_move_step(position, derive_value(position, move), results[move]))
    return tuple(steps)


def _build_dealer_step(position: Position, evaluation: Evaluation) -> WorkingStep:
    decision, outcomes = position.decision, evaluation.dealer_outcomes
    # Rounded within win, push and lose, so that these bars also add up to the stand's rows.
    stand = derive_value(position, Move.STAND)
    rounded: dict[str, int] = {}
    for term, total in zip(stand.terms, _round_terms(stand)[0], strict=True):
        figures = apportion_total([outcomes[name] * _FIGURE_SCALE for name in term.cases], total)
        rounded.update(zip(term.cases, figures, strict=True))
    max_probability = max(outcomes.values())
    bars = tuple(
        DealerBar(
            name.capitalize(),
            _format_probability(rounded[name]),
            100 * probability / max_probability,
        )
        for name, probability in outcomes.items()
    )
    introduction = "The dealer has no choices, so each final total has an exact chance."
    if decision.rules.has_peek and POINTS[decision.upcard] in BLACKJACK_HOLE_POINTS:
        introduction += " The dealer has checked, and has no blackjack."
    title = f"How the dealer finishes from {format_rank_with_article(decision.upcard)}"
    return WorkingStep(title, introduction, bars)


def _build_move_step(position: Position, derivation: Derivation, result: Decimal) -> WorkingStep:
    decision, move = position.decision, derivation.move
    probabilities, contributions = _round_terms(derivation)
    rows = tuple(
        TermRow(
            *_describe_term(term, move),
            _format_probability(probability),
            _format_worth(term.worth),
            _format_amount(contribution),
        )
        for term, probability, contribution in zip(
            derivation.terms, probabilities, contributions, strict=True
        )
    )
    printed_sum = Decimal(sum(contributions)).scaleb(-2)
    if move is Move.SPLIT:
        total = Decimal(round(derivation.term_sum * _FIGURE_SCALE)).scaleb(-2)
    else:
        total = round_total(100 * derivation.value, result, printed_sum)
    return WorkingStep(
        *_introduce_move(position, move),
        move=move,
        is_strip=move in _STRIP_MOVES,
        rows=rows,
        total=_format_total(total),
        has_rounding_error=total != printed_sum or sum(probabilities) != _FIGURE_SCALE,
        conclusion=_conclude_move(decision, derivation, total, result),
        result=format_rounded_value(result),
    )


def _conclude_move(
    decision: Decision, derivation: Derivation, total: Decimal, result: Decimal
) -> str:
    subject = f"So {GERUNDS[derivation.move]}"
    if derivation.move is Move.INSURE and total:
        return (
            f"{subject} {format_rounded_value(total)} on the bet of 50. "
            f"That is {abs(2 * total)} per 100 of insurance."
        )
    predicate = f"{format_rounded_value(result)} per 100 staked" if result else "breaks even"
    if derivation.move is not Move.SPLIT:
        return f"{subject} {predicate}."
    remainder = round_total(100 * derivation.value, result) - 2 * total
    causes = "Resplits, refunds" if _is_refundable(decision) else "Resplits"
    return (
        f"Two hands make {_format_total(2 * total)}. "
        f"{causes} and the other hand’s card add {_format_total(remainder)}. {subject} {predicate}."
    )


def _round_terms(derivation: Derivation) -> tuple[list[int], list[int]]:
    """Returns the terms' probabilities and contributions, in units of 1 / `_FIGURE_SCALE`."""
    terms, is_strip = derivation.terms, derivation.move in _STRIP_MOVES

    def round_column(values: list[float], total: int) -> list[int]:
        # Next cards often have equal chances, which apportioning would print as unequal.
        return list(map(round, values)) if is_strip else apportion_total(values, total)

    probabilities = round_column(
        [term.probability * _FIGURE_SCALE for term in terms], _FIGURE_SCALE
    )
    # With an integer worth, the product must equal the printed probability times that worth.
    contributions = [
        term.worth
        * (rounded if round(term.worth, 9).is_integer() else term.probability * _FIGURE_SCALE)
        for term, rounded in zip(terms, probabilities, strict=True)
    ]
    return probabilities, round_column(contributions, round(derivation.term_sum * _FIGURE_SCALE))


def _format_worth(worth: float) -> str:
    """A fixed payoff, such as a bust's, has no decimal. An average has one."""
    is_fixed = round(100 * worth, 9).is_integer()
    return format_fixed(100 * worth, 0 if is_fixed else 1, is_signed=True)


def _introduce_move(position: Position, move: Move) -> tuple[str, str]:
    """Returns the step's title and introduction."""
    decision = position.decision
    match move:
        case Move.STAND:
            return "Stand: win minus lose", (
                f"Compare your {format_total(decision)} with each way the dealer finishes."
            )
        case Move.HIT:
            return "Hit: the average over the next card", (
                "Each card leaves a new hand, which is worth what its best move is worth."
            )
        case Move.DOUBLE:
            refund = " A dealer blackjack takes only the first 100."
            return "Double: one card, twice the stake", (
                "You must stand on whatever comes, with 200 at stake."
                + refund * _is_refundable(decision)
            )
        case Move.SPLIT:
            return "Split: one hand, twice over", (
                f"Each {format_rank(decision.ranks[0])} starts a hand of 100. "
                "Average one over its second card."
            )
        case Move.SURRENDER:
            return "Surrender: half the stake, for certain", (
                "It is right only if every other move loses more than 50. "
                "Ties aside, that is a hand that wins less than one time in four."
            )
    counts = position.unseen_counts
    return "Insurance: a bet of 50 that pays 2 to 1", (
        f"{counts['10']:g} of the {sum(counts.values()):g} unseen cards complete a blackjack. "
        "The bet breaks even when one card in three does."
    )


def _is_refundable(decision: Decision) -> bool:
    return (
        decision.rules.hole is Hole.ORIGINAL_BETS_ONLY
        and POINTS[decision.upcard] in BLACKJACK_HOLE_POINTS
    )


def _describe_term(term: Term, move: Move) -> tuple[str, str]:
    """Returns the row's label and note."""
    if term.next_decision and term.next_move:
        after = term.next_decision
        total = f"{'soft\N{NO-BREAK SPACE}' * (after.is_soft and after.total < 21)}{after.total}"
        return term.cases[0], total if move is Move.DOUBLE else f"{total}, {term.next_move}"
    if term.kind is TermKind.BUST:
        return "–".join(dict.fromkeys([term.cases[0], term.cases[-1]])), "bust"
    if term.kind is TermKind.SURRENDER:
        return "Give up", "whatever the dealer holds"
    if move is Move.INSURE:
        note = "dealer has blackjack" if term.kind is TermKind.WIN else "any other card"
        return _RESULT_LABELS[term.kind], note
    return _RESULT_LABELS[term.kind], _describe_dealer_outcomes(term.cases)


def _describe_dealer_outcomes(outcomes: Sequence[str]) -> str:
    """Returns `dealer has 17 to 19 or busts`."""
    totals = [outcome for outcome in outcomes if outcome.isdigit()]
    holdings = [f"{totals[0]} to {totals[-1]}"] if len(totals) > 2 else totals
    holdings += ["blackjack"] * ("blackjack" in outcomes)
    clauses = [f"has {' or '.join(holdings)}"] * bool(holdings) + ["busts"] * ("bust" in outcomes)
    return f"dealer {' or '.join(clauses)}"


def _format_probability(figure: int) -> str:
    return format_percent(figure / _FIGURE_SCALE, 2)


def _format_amount(figure: int) -> str:
    return format_fixed(100 * figure / _FIGURE_SCALE, 2, is_signed=True)


def _format_total(total: Decimal) -> str:
    """Keeps every decimal of `total`."""
    return f"{total:{'+' if total else 'z'}f}".replace("-", "−")
