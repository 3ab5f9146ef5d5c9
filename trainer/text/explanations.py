"""The rule of thumb and the one-sentence reason for a grade. Neither repeats the value bars."""

from functools import lru_cache

from msgspec import Struct

from game.cards import POINTS, normalize_rank
from game.moves import Move
from trainer.strategy.grading import Grade
from trainer.strategy.reasons import Reason, ReasonCode, classify_reason
from trainer.strategy.rules_of_thumb import find_rule_of_thumb
from trainer.text.errors import ILLEGAL_MOVE_CLAUSES
from trainer.text.formatting import (
    GERUNDS,
    capitalize_first,
    format_percent,
    format_rank,
    format_rank_with_article,
    format_total,
)
from trainer.text.rules_of_thumb import format_rule_of_thumb

_TEMPLATES = frozendict(
    {
        ReasonCode.INSURANCE_UNLIKELY: (
            "insurance pays 2 to 1, so it needs a dealer blackjack one time in three (33.3%), "
            "and the chance here is only {exact_blackjack}"
        ),
        ReasonCode.INSURANCE_LIKELY: (
            "insurance needs a dealer blackjack one time in three (33.3%), "
            "and this shoe is so rich in tens that the chance is {exact_blackjack}"
        ),
        ReasonCode.BLACKJACK_AFTER_PEEK: (
            "the dealer has already checked and has no blackjack, so yours is paid in full"
        ),
        ReasonCode.BLACKJACK: "a blackjack needs no move, and only a dealer blackjack can tie it",
        ReasonCode.TWENTY_ONE: "no card can improve on 21, so it stands by itself",
        ReasonCode.EXCEPTION: (
            "the chart goes by the total, but with exactly these cards out of the shoe "
            "the balance tips to {alternative_gerund}"
        ),
        ReasonCode.MOVE_UNAVAILABLE: (
            "the chart would {alternative}, but {illegal_clause}, "
            "so it falls back on {advice_gerund}"
        ),
        ReasonCode.NO_HOLE_CARD: (
            "with no hole card the dealer may still make blackjack ({blackjack}) and take your "
            "second stake too, so do not {alternative}"
        ),
        ReasonCode.SURRENDER_LATE: (
            "played on, {hand} loses more than half a stake on average against {upcard}, "
            "so giving up half is cheaper"
        ),
        ReasonCode.SURRENDER_EARLY: (
            "the dealer may still make blackjack ({blackjack}), and early surrender gets you out "
            "of a losing hand for only half your stake"
        ),
        ReasonCode.SURRENDER_BY_TOTAL: (
            "most hands of this total lose more than half a stake against {upcard}, "
            "so the chart gives up half"
        ),
        ReasonCode.PLAY_ON: (
            "surrender always costs half your stake, and {hand} does better than that "
            "against {upcard} if you play on"
        ),
        ReasonCode.SPLIT_ACES: (
            "together two aces make only 12, but apart each starts from 11, where any ten makes 21"
        ),
        ReasonCode.SPLIT_EIGHTS: (
            "16 is the worst total you can hold, while each 8 alone makes 18 with any ten"
        ),
        ReasonCode.SPLIT_EIGHTS_TO_DEFEND: (
            "16 is the worst total you can hold, so even against {upcard} two fresh starts "
            "from an 8 lose less than it does"
        ),
        ReasonCode.SPLIT_NINES_BEHIND: (
            "18 is not enough against {upcard}, while each 9 alone makes 19 with any ten"
        ),
        ReasonCode.SPLIT_TO_ATTACK: (
            "from {upcard} the dealer busts {dealer_bust} of the time, so put out a second stake "
            "and play two hands against that weakness"
        ),
        ReasonCode.SPLIT_TO_DEFEND: (
            "{hand} is a poor total against {upcard}, and two fresh starts from {pair_card} "
            "do better than one poor hand"
        ),
        ReasonCode.KEEP_TWENTY: (
            "only 21 beats your 20, and a split would trade it for two hands "
            "that will mostly be worse"
        ),
        ReasonCode.KEEP_EIGHTEEN_AHEAD: (
            "from a 7 the dealer’s likeliest total is 17, which your 18 already beats"
        ),
        ReasonCode.DOUBLE_FIVES: (
            "two 5s make a strong 10, which is worth doubling, while a split would leave "
            "two weak 5s"
        ),
        ReasonCode.SPLIT_MAKES_STIFF_HANDS: (
            "together they make {total}, which no card can bust, while each {pair_rank} alone "
            "makes a poor {pair_plus_ten} with any ten"
        ),
        ReasonCode.SPLIT_AGAINST_STRONG_UPCARD: (
            "{pair_card} is a losing start against {upcard}, so a split would only put "
            "a second stake on a second losing hand"
        ),
        ReasonCode.SPLIT_NOT_WORTH_STAKE: (
            "under these rules, two hands that start from {pair_card} do not gain enough against "
            "{upcard} to repay a second stake"
        ),
        ReasonCode.DOUBLE_STRONG_TOTAL: (
            "any ten turns {total} into {total_plus_ten}, which makes you the favourite against "
            "{upcard} on one card, so stake more"
        ),
        ReasonCode.DOUBLE_WEAK_UPCARD: (
            "any ten turns {total} into {total_plus_ten}, and from {upcard} the dealer busts "
            "{dealer_bust} of the time, so stake more"
        ),
        ReasonCode.DOUBLE_SOFT: (
            "one card cannot bust {hand}, and from {upcard} the dealer busts {dealer_bust} "
            "of the time, so stake more while they are weak"
        ),
        ReasonCode.DOUBLE_NEEDS_MORE_CARDS: (
            "a double gets only one card, and {hand} against {upcard} needs the right "
            "to hit again after a poor one"
        ),
        ReasonCode.DOUBLE_UPCARD_TOO_STRONG: (
            "{hand} often needs more than one card, and {upcard} is not quite weak enough "
            "to give up those hits for a double"
        ),
        ReasonCode.DOUBLE_CAN_BUST: (
            "one card busts {hand} {bust} of the time, so take that risk "
            "for one stake and never for two"
        ),
        ReasonCode.HIT_CANNOT_BUST: "no card can bust {hand}, so a hit can only help",
        ReasonCode.HIT_SOFT: (
            "the ace can drop to 1, so one card cannot bust {hand}, "
            "and standing wins only if the dealer busts"
        ),
        ReasonCode.HIT_SOFT_BEHIND: (
            "from {upcard} the dealer ends above {total} too often ({dealer_wins}), "
            "and one card cannot bust a soft hand, so try to improve"
        ),
        ReasonCode.HIT_TWELVE: (
            "only a ten busts 12, the smallest risk of any total that can bust, "
            "and {upcard} is not weak enough to wait on"
        ),
        ReasonCode.HIT_STIFF: (
            "from {upcard} the dealer makes 17 or more {dealer_stands} of the time, so standing "
            "on {total} usually loses, and a hit loses less"
        ),
        ReasonCode.HIT_STIFF_CLOSE: (
            "standing wins only if the dealer busts ({dealer_bust}), and a hit survives "
            "often enough ({survival}) to lose a little less"
        ),
        ReasonCode.STAND_SOFT: (
            "from {upcard} the dealer ends above {total} only {dealer_wins} of the time, "
            "and one more card is more likely to lower it than to raise it"
        ),
        ReasonCode.STAND_TWELVE: (
            "from {upcard} the dealer busts so often ({dealer_bust}) that even the small risk "
            "of hitting 12 is not worth taking"
        ),
        ReasonCode.STAND_THIRTEEN: (
            "unlike 12, hard 13 busts on a 9 as well as a ten, and that extra risk tips it: "
            "let the dealer draw to {upcard}"
        ),
        ReasonCode.STAND_WEAK_UPCARD: (
            "a hit busts you {bust} of the time, so let the dealer take the risk: "
            "from {upcard} they must draw, and bust {dealer_bust} of the time"
        ),
        ReasonCode.STAND_BEHIND: (
            "{hand} is behind against {upcard}, but a hit busts it {bust} of the time, "
            "which is worse"
        ),
        ReasonCode.STAND_AHEAD: (
            "{hand} is already ahead against {upcard}, and a hit would bust it {bust} of the time"
        ),
    }
)


class Explanation(Struct, frozen=True):
    rule: str
    text: str


@lru_cache(maxsize=256)  # measured in docs/performance.md
def explain_grade(grade: Grade) -> Explanation:
    reason = classify_reason(grade)
    text = _TEMPLATES[reason.code].format_map(_format_facts(grade, reason))
    return Explanation(describe_rule(grade), f"{capitalize_first(text)}.")


def format_answer(grade: Grade) -> str:
    """Returns the chart's move, and any move that beats it for these exact cards."""
    if grade.better_move:
        return f"{grade.advice} by the chart, but {grade.better_move} on these cards"
    return grade.advice


def describe_rule(grade: Grade) -> str:
    if grade.cell is None:
        return "Never take insurance, unless you are counting cards."
    return format_rule_of_thumb(find_rule_of_thumb(grade.decision.rules, grade.cell))


def _format_facts(grade: Grade, reason: Reason) -> dict[str, object]:
    decision, evaluation = grade.decision, grade.evaluation
    total, outcomes, first_rank = decision.total, evaluation.dealer_outcomes, decision.ranks[0]
    losing_outcomes = [*map(str, range(total + 1, 22)), "blackjack"]
    return {
        "hand": format_total(decision),
        "total": total,
        "total_plus_ten": total + 10,
        "upcard": format_rank_with_article(normalize_rank(decision.upcard)),
        "pair_rank": format_rank(first_rank),
        "pair_card": format_rank_with_article(first_rank),
        "pair_plus_ten": POINTS[first_rank] + 10,
        "bust": format_percent(evaluation.bust_probability),
        "survival": format_percent(1 - evaluation.bust_probability),
        "dealer_bust": format_percent(outcomes["bust"]),
        "dealer_stands": format_percent(1 - outcomes["bust"]),
        "dealer_wins": format_percent(sum([outcomes.get(name, 0) for name in losing_outcomes])),
        "blackjack": format_percent(evaluation.blackjack_probability),
        "exact_blackjack": format_percent(evaluation.blackjack_probability, 1),
        "advice_gerund": GERUNDS[grade.advice],
        "alternative": reason.alternative_move,
        "alternative_gerund": GERUNDS[reason.alternative_move or Move.STAND],
        "illegal_clause": reason.illegal_reason and ILLEGAL_MOVE_CLAUSES[reason.illegal_reason],
    }
