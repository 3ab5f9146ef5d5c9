"""Messages for the engine's errors."""

from game.discards import MIN_SHOE_POINTS
from game.errors import (
    BetError,
    BetViolation,
    BlackjackHoleCardError,
    CardShortageError,
    GameError,
    IllegalMoveError,
    IllegalMoveReason,
    RulesConflict,
    RulesError,
)
from trainer.solver.composition import (
    CertainBlackjackError,
    RankCountError,
    ShoePointsError,
)
from trainer.text.formatting import capitalize_first, format_rank_with_article
from trainer.text.shoe import RANK_PLURALS

# Lowercase clauses, so that an explanation can embed them.
ILLEGAL_MOVE_CLAUSES = frozendict(
    {
        IllegalMoveReason.ROUND_OVER: "this round is over",
        IllegalMoveReason.INSURANCE_PENDING: "take or decline insurance first",
        IllegalMoveReason.INSURANCE_NOT_OFFERED: "insurance is not on offer now",
        IllegalMoveReason.TWENTY_ONE: "a 21 stands by itself",
        IllegalMoveReason.SPLIT_ACE_HIT: "a split ace gets only one card",
        IllegalMoveReason.SPLIT_ACE_DOUBLE: "a split ace can never double",
        IllegalMoveReason.SPLIT_ACE_RESPLIT: "these rules do not allow splitting aces again",
        IllegalMoveReason.DOUBLE_CARD_COUNT: "you can double only on two cards",
        IllegalMoveReason.DOUBLE_TOTAL: "these rules do not allow a double on this total",
        IllegalMoveReason.DOUBLE_AFTER_SPLIT: "these rules do not allow a double after a split",
        IllegalMoveReason.NOT_A_PAIR: "you can split only a pair",
        IllegalMoveReason.RANKS_DIFFER: "at this table a pair is two cards of the same rank",
        IllegalMoveReason.HAND_LIMIT: "you have as many hands as these rules allow",
        IllegalMoveReason.INSUFFICIENT_CHIPS: "you do not have the chips for a second stake",
        IllegalMoveReason.SURRENDER_NOT_OFFERED: "these rules do not allow surrender",
        IllegalMoveReason.SURRENDER_AGAINST_ACE: "these rules allow no surrender against an ace",
        IllegalMoveReason.SURRENDER_TOO_LATE: (
            "you can surrender only as the first move on your first two cards"
        ),
    }
)
_RULES_CONFLICT_MESSAGES = frozendict(
    {
        RulesConflict.LATE_SURRENDER_WITHOUT_PEEK: (
            "Late surrender comes after the dealer’s peek, and with no hole card there is no peek."
        ),
        RulesConflict.EARLY_SURRENDER_WITH_PEEK: (
            "Early surrender needs a deal with no hole card."
        ),
    }
)


def format_illegal_reason(reason: IllegalMoveReason) -> str:
    return f"{capitalize_first(ILLEGAL_MOVE_CLAUSES[reason])}."


def format_error(error: GameError) -> str:
    match error:
        case IllegalMoveError(reason=reason):
            return format_illegal_reason(reason)
        case CardShortageError(card=card, requested_count=count):
            copies = "1 copy" if count == 1 else f"{count} copies"
            return f"That needs {copies} of {card}, but the shoe holds {error.available_count}."
        case RankCountError(rank=rank, count=count, max_count=max_count):
            return f"A shoe holds 0 to {max_count} {RANK_PLURALS[rank]}, so not {count:,}."
        case ShoePointsError(points=points):
            return (
                f"Those cards total {points} points, with aces as one. "
                f"Leave at least {MIN_SHOE_POINTS}, so that a round cannot run out of cards."
            )
        case CertainBlackjackError(upcard=upcard):
            return (
                f"With {format_rank_with_article(upcard)} up, every card left gives the dealer "
                "blackjack, so this hand would never be played."
            )
        case BlackjackHoleCardError(card=card):
            return f"A hole card of {card} makes a blackjack, so this hand would never be played."
        case RulesError(conflict=conflict):
            return _RULES_CONFLICT_MESSAGES[conflict]
        case BetError(violation=BetViolation.BELOW_MINIMUM):
            return "The smallest bet is 1 chip."
        case BetError(violation=violation, max_bet=max_bet):
            limit = "your balance" if violation is BetViolation.ABOVE_BALANCE else "the table limit"
            return f"That is above {limit}. Bet {max_bet:,} at most."
    raise TypeError(f"{type(error).__name__} has no message.")
