"""Partitions the rules of thumb into topics, and builds the strategy that a set of topics gives."""

from collections.abc import Sequence
from enum import IntFlag, auto
from functools import lru_cache

from game.moves import Move
from game.rules import Rules
from trainer.strategy.cells import CHART_ROWS, UPCARDS, Row, Section
from trainer.strategy.chart import Chart, encode_moves
from trainer.strategy.rules_of_thumb import RuleOfThumb, index_rules_by_row
from trainer.strategy.valuation import compute_strategy_edge, decode_chart, get_dealer_move


class Topic(IntFlag):
    """The subject of one lesson, or a set of them. Progress links store these values."""

    HIT_OR_STAND = auto()
    DOUBLING = auto()
    ACES_AND_EIGHTS = auto()
    LOW_SOFT_TOTALS = auto()
    HIGH_SOFT_TOTALS = auto()
    LOW_PAIRS = auto()
    NINES_AND_TENS = auto()
    SURRENDER = auto()


NO_TOPICS = Topic(0)
_TOPIC_BY_PAIR_RANK = frozendict(
    {
        "A": Topic.ACES_AND_EIGHTS,
        "5": Topic.DOUBLING,
        "8": Topic.ACES_AND_EIGHTS,
        "9": Topic.NINES_AND_TENS,
        "10": Topic.NINES_AND_TENS,
    }
)


def get_topic(rule: RuleOfThumb) -> Topic:
    name = rule.rows[0].name
    if rule.is_surrender:
        return Topic.SURRENDER
    if rule.section is Section.HARD:
        return Topic.HIT_OR_STAND if int(name) >= 12 else Topic.DOUBLING
    if rule.section is Section.SOFT:
        return Topic.HIGH_SOFT_TOTALS if int(name) >= 18 else Topic.LOW_SOFT_TOTALS
    return _TOPIC_BY_PAIR_RANK.get(name, Topic.LOW_PAIRS)


def build_learnt_chart(rules: Rules, topics: Topic) -> Chart:
    """Returns the strategy of a player who knows `topics`, and copies the dealer elsewhere."""
    return frozendict(
        {
            section: frozendict({row: _encode_learnt_row(rules, topics, row) for row in rows})
            for section, rows in CHART_ROWS.items()
        }
    )


@lru_cache(maxsize=1024)  # measured in docs/performance.md
def compute_learnt_edge(rules: Rules, topics: Topic) -> float:
    return compute_strategy_edge(rules, decode_chart(build_learnt_chart(rules, topics)))


def encode_ranked_moves(moves: Sequence[Move]) -> str:
    """Returns the chart code for `moves`, which are in order of precedence."""
    fallbacks = (move for move in moves if move not in (Move.DOUBLE, Move.SURRENDER))
    return encode_moves(moves[0], next(fallbacks, moves[0]))


def _encode_learnt_row(rules: Rules, topics: Topic, row: Row) -> tuple[str, ...]:
    # A pair whose rule is not learnt plays as its total.
    index = index_rules_by_row(rules)
    learnt_rules = [
        rule for rule in (*index[row], *index[row.total_row]) if get_topic(rule) in topics
    ]
    dealer_move = get_dealer_move(rules, row)
    return tuple(
        encode_ranked_moves(
            [*(move for rule in learnt_rules for move in rule.list_moves(upcard)), dealer_move]
        )
        for upcard in UPCARDS
    )
