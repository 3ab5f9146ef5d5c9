"""Labels, links and statistics that the counting pages share."""

from copy import replace
from fractions import Fraction
from typing import Any

from msgspec import Struct

from blackjack_site.presentation.links import build_url
from blackjack_site.presentation.rule_options import serialize_rules
from game.moves import Move
from game.rules import Payout, Rules
from trainer.modes.counting import Stage
from trainer.strategy import count_distribution
from trainer.strategy.count_outlook import compute_outlook
from trainer.strategy.hi_lo import DECK_SIZE, TAGS
from trainer.strategy.play_finder import IndexPlay
from trainer.text import counts

STAGE_TITLES = frozendict(
    {
        Stage.TAGS: "Why it works",
        Stage.RUNNING_COUNT: "Running count",
        Stage.TRUE_COUNT: "True count",
        Stage.INDEX_PLAYS: "Index plays",
    }
)
TEMPLATE_CONSTANTS = frozendict[str, Any](
    counts=counts,
    STAGE_TITLES=STAGE_TITLES,
    TAGS=TAGS,
    BET_BY_TRUE_COUNT=count_distribution.BET_BY_TRUE_COUNT,
)


class PlayQuestionDisplay(Struct, frozen=True):
    """A `PlayQuestion` without its round, which holds hidden cards."""

    play: IndexPlay
    true_count: Fraction
    answer: Move


def build_counting_table_url(rules: Rules) -> str:
    """Includes the default rules too, so that they override the rules cookie."""
    penetration = count_distribution.PENETRATION
    return build_url("table", penetration=penetration, coach="count", **serialize_rules(rules))


def build_outlook_context(rules: Rules) -> dict[str, Any]:
    """Returns the context of `count/outlook.html`. The index plays must be loaded."""
    depth = count_distribution.compute_max_depth(rules.deck_count)
    return {
        "outlook": compute_outlook(rules),
        "outlook_at_6_to_5": compute_outlook(replace(rules, payout=Payout.SIX_TO_FIVE)),
        "dealt_share": depth / (rules.deck_count * DECK_SIZE),
    }
