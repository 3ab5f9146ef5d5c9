"""The review of a finished table game."""

from decimal import Decimal

from msgspec import Struct

from blackjack_site.presentation.links import build_drill_url, build_url
from blackjack_site.presentation.plots import Scale, format_polyline
from game.rules import Rules
from trainer.modes.ledger import HIGH_TRUE_COUNT, MistakeRecord, ResultBreakdown
from trainer.modes.table import TableGame
from trainer.solver.solution import solve_rules
from trainer.strategy.grading import Grade, grade_move
from trainer.strategy.luck import assess_luck
from trainer.strategy.valuation import compute_round_distribution
from trainer.text.formatting import format_correction
from trainer.text.risk import describe_luck
from trainer.text.table_coaching import describe_bet_spread, describe_index


class ListedMistake(Struct, frozen=True):
    prefix: str
    fresh_shoe_grade: Grade
    correction: str
    index_sentence: str  # empty unless the count graded the move


class Review(Struct, frozen=True):
    result: Decimal
    edge: float  # the house's, as a fraction of the bets that were made
    breakdown: ResultBreakdown
    luck_sentence: str
    bet_spread_sentence: str  # empty without penetration
    balances: dict[int, Decimal]  # by round number
    scale: Scale
    polyline: str
    mistakes: list[ListedMistake]
    drill_url: str
    risk_url: str


def build_review(game: TableGame) -> Review:
    rules, ledger, round_count = game.source.rules, game.state.ledger, game.state.round_number
    result = game.bankroll.balance - game.settings.starting_chips
    full_shoe_edge = solve_rules(rules).edge.chart
    breakdown = ledger.break_down_result(result, full_shoe_edge)
    balances = game.map_balances()
    points = {number: float(balance) for number, balance in balances.items()}
    scale = Scale.from_values(points.values(), min_span=5)
    mistakes = [_build_listed_mistake(rules, record) for record in ledger.costliest_mistakes]
    # Practice teaches the chart, so it cannot drill a missed index play.
    grades = [mistake.fresh_shoe_grade for mistake in mistakes]
    drill_cells = [grade.cell for grade in grades if grade.move is not grade.advice]
    bet_spread = describe_bet_spread(ledger.compute_mean_bets(round_count), HIGH_TRUE_COUNT)
    outcomes = compute_round_distribution(rules)
    luck = assess_luck(outcomes, ledger.bet_summary, ledger.compute_chart_result(result))
    return Review(
        result=result,
        edge=-ledger.compute_expected_result(full_shoe_edge) / ledger.total_bet,
        breakdown=breakdown,
        luck_sentence=describe_luck(luck),
        bet_spread_sentence=bet_spread if game.settings.penetration else "",
        balances=balances,
        scale=scale,
        polyline=format_polyline(points.items(), round_count, scale),
        mistakes=mistakes,
        drill_url=build_drill_url(rules, drill_cells),
        risk_url=_build_risk_url(game),
    )


def _build_risk_url(game: TableGame) -> str:
    chips, round_count = game.settings.starting_chips, game.settings.round_count
    mean_bet = min(round(game.state.ledger.total_bet / game.state.round_number), chips)
    return build_url("risk", game.source.rules, chips=chips, bet=mean_bet, rounds=round_count)


def _build_listed_mistake(rules: Rules, record: MistakeRecord) -> ListedMistake:
    decision, true_count = record.build_decision(rules), record.true_count
    return ListedMistake(
        f"Round {record.round_number}, cost {record.cost:,.2f} chips.",
        grade_move(decision, record.move),
        format_correction(record.move, record.advice),
        "" if true_count is None else describe_index(decision, true_count),
    )
