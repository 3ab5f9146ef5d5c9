"""The account of a table game. Its totals cover every round, and its lists are bounded."""

from copy import replace
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

from msgspec import Struct

from game.moves import INSURANCE_MOVES, MOVE_BY_LETTER, Decision, Move
from game.rules import Rules
from trainer.modes.table_grading import TableGrade
from trainer.modes.unseen_cards import UnseenCards
from trainer.strategy.luck import BetSummary, record_bet
from trainer.strategy.shoe_edge import estimate_edge_change

MAX_PLOT_POINT_COUNT = 42
MAX_LISTED_MISTAKE_COUNT = 10
HIGH_TRUE_COUNT = 1
_AMOUNT_DIGIT_COUNT = 5  # a float's further digits would only enlarge the cookie


class MistakeRecord(Struct, frozen=True, array_like=True):
    """A `Decision` without its rules, and with short encodings, because ten share the cookie."""

    cost: float  # in chips
    round_number: int
    ranks: str  # the upcard, then the hand, joined by spaces
    hand_count: int
    is_funded: bool
    letters: str  # of the move, then of the advice
    true_count_tenths: int | None  # rounded down; None unless the count graded the move

    @classmethod
    def from_grade(cls, table_grade: TableGrade, bet: int, round_number: int) -> MistakeRecord:
        grade, true_count = table_grade.grade, table_grade.true_count
        decision = grade.decision
        return cls(
            round(grade.cost * bet, 2),
            round_number,
            " ".join((decision.upcard, *decision.ranks)),
            decision.hand_count,
            decision.is_funded,
            grade.move.letter + grade.advice.letter,
            None if true_count is None else floor(10 * true_count),
        )

    @property
    def move(self) -> Move:
        return MOVE_BY_LETTER[self.letters[0]]

    @property
    def advice(self) -> Move:
        return MOVE_BY_LETTER[self.letters[1]]

    @property
    def true_count(self) -> Fraction | None:
        return None if self.true_count_tenths is None else Fraction(self.true_count_tenths, 10)

    def build_decision(self, rules: Rules) -> Decision:
        upcard, *ranks = self.ranks.split()
        is_insurance = self.move in INSURANCE_MOVES
        return Decision(rules, tuple(ranks), upcard, self.hand_count, self.is_funded, is_insurance)


class ResultBreakdown(Struct, frozen=True):
    """Three amounts that sum exactly to a game's result."""

    edge: Decimal
    mistakes: Decimal
    luck: Decimal


class Ledger(Struct, frozen=True, array_like=True):
    """Every amount is in chips, and a bet is a round's first stake."""

    total_bet: int = 0
    bet_summary: BetSummary = ()
    decision_count: int = 0
    mistake_count: int = 0
    mistake_cost: float = 0.0
    costliest_mistakes: tuple[MistakeRecord, ...] = ()
    sampled_balances: tuple[int, ...] = ()  # in tenths of a chip
    # The fields below stay 0 without penetration.
    shoe_gain: float = 0.0  # from the shoe's composition at each bet, relative to a full shoe
    play_gain: float = 0.0  # from correct departures from the chart
    high_count_round_count: int = 0  # rounds bet at `HIGH_TRUE_COUNT` or above
    high_count_total_bet: int = 0
    count_check_count: int = 0
    correct_count_check_count: int = 0

    def add_bet(self, bet: int, rules: Rules, unseen: UnseenCards | None) -> Ledger:
        """`unseen` is the shoe before the deal."""
        ledger = replace(
            self, total_bet=self.total_bet + bet, bet_summary=record_bet(self.bet_summary, bet)
        )
        if unseen is None:
            return ledger
        is_high = unseen.true_count >= HIGH_TRUE_COUNT
        edge_change = estimate_edge_change(rules, unseen.counts)
        return replace(
            ledger,
            shoe_gain=_add_amounts(self.shoe_gain, -bet * edge_change),
            high_count_round_count=self.high_count_round_count + is_high,
            high_count_total_bet=self.high_count_total_bet + bet * is_high,
        )

    def add_grade(self, table_grade: TableGrade, bet: int, round_number: int) -> Ledger:
        ledger = replace(
            self,
            decision_count=self.decision_count + 1,
            play_gain=_add_amounts(self.play_gain, bet * table_grade.chart_gain),
        )
        if not table_grade.grade.is_mistake:
            return ledger
        record = MistakeRecord.from_grade(table_grade, bet, round_number)
        records = sorted((*self.costliest_mistakes, record), key=lambda record: -record.cost)
        return replace(
            ledger,
            mistake_count=self.mistake_count + 1,
            mistake_cost=_add_amounts(self.mistake_cost, bet * table_grade.grade.cost),
            costliest_mistakes=tuple(records[:MAX_LISTED_MISTAKE_COUNT]),
        )

    def add_count_check(self, is_correct: bool) -> Ledger:
        return replace(
            self,
            count_check_count=self.count_check_count + 1,
            correct_count_check_count=self.correct_count_check_count + is_correct,
        )

    def add_balance(self, balance: Decimal, round_number: int, round_count: int) -> Ledger:
        if round_number % _compute_stride(round_count):
            return self
        return replace(self, sampled_balances=(*self.sampled_balances, int(balance * 10)))

    def map_balances(self, round_count: int) -> dict[int, Decimal]:
        """Maps each sampled round's number to the balance after it."""
        stride = _compute_stride(round_count)
        samples = enumerate(self.sampled_balances, start=1)
        return {number * stride: Decimal(tenths) / 10 for number, tenths in samples}

    def compute_mean_bets(self, round_count: int) -> tuple[float, float] | None:
        """Returns the mean bet at high counts and at the others, or None if either had no round."""
        if not 0 < self.high_count_round_count < round_count:
            return None
        other_total_bet = self.total_bet - self.high_count_total_bet
        return (
            self.high_count_total_bet / self.high_count_round_count,
            other_total_bet / (round_count - self.high_count_round_count),
        )

    def compute_expected_result(self, full_shoe_edge: float) -> float:
        """Returns the mean result of these bets, had every move followed the coach."""
        return self.shoe_gain + self.play_gain - full_shoe_edge * self.total_bet

    def compute_chart_result(self, result: Decimal) -> float:
        """Returns `result` as a chart player's on full shoes would be, given the same luck."""
        return float(result) + self.mistake_cost - self.shoe_gain - self.play_gain

    def break_down_result(self, result: Decimal, full_shoe_edge: float) -> ResultBreakdown:
        edge_part = round(Decimal(self.compute_expected_result(full_shoe_edge)), 2)
        mistake_part = round(Decimal(-self.mistake_cost), 2)
        return ResultBreakdown(edge_part, mistake_part, result - edge_part - mistake_part)


def _add_amounts(total: float, amount: float) -> float:
    return round(total + amount, _AMOUNT_DIGIT_COUNT)


def _compute_stride(round_count: int) -> int:
    # Two points are reserved for the first balance and the last.
    return ceil(round_count / (MAX_PLOT_POINT_COUNT - 2))
