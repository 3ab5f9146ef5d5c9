"""Formats hands, moves and numbers as product copy."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from game.cards import SUITS, normalize_rank
from game.hand import Hand
from game.moves import Decision, Move
from trainer.strategy.cells import Cell, Row, Section

_MAX_DIGIT_COUNT = 5

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
RANK_NAMES = frozendict(A="ace", J="jack", Q="queen", K="king")
SUIT_NAMES = frozendict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
FOCUS_LABELS = frozendict(
    all="Whole chart",
    hard="Hard totals",
    soft="Soft totals",
    pairs="Pairs",
    doubles="Doubles",
    close="Close calls",
)
GERUNDS = frozendict(
    {
        Move.HIT: "hitting",
        Move.STAND: "standing",
        Move.DOUBLE: "doubling",
        Move.SPLIT: "splitting",
        Move.SURRENDER: "surrendering",
        Move.INSURE: "insuring",
        Move.DECLINE: "declining",
    }
)
PAST_TENSES = frozendict(
    {
        Move.HIT: "hit",
        Move.STAND: "stood",
        Move.DOUBLE: "doubled",
        Move.SPLIT: "split",
        Move.SURRENDER: "surrendered",
        Move.INSURE: "insured",
        Move.DECLINE: "declined",
    }
)


def format_rank(rank: str) -> str:
    return RANK_NAMES.get(rank, rank)


def format_rank_with_article(rank: str) -> str:
    return f"{'an' if rank in ('A', '8') else 'a'} {format_rank(rank)}"


def format_total(hand: Hand | Decision) -> str:
    """Returns `soft 18`, `hard 16`, `blackjack` or `26, bust`."""
    if hand.is_blackjack:
        return "blackjack"
    if hand.total > 21:
        return f"{hand.total}, bust"
    return f"{'soft' if hand.is_soft else 'hard'} {hand.total}"


def format_position(decision: Decision) -> str:
    """Returns `soft 18 against a 9` or `a pair of 8s against an ace`."""
    pair = f"a pair of {format_rank(normalize_rank(decision.ranks[0]))}s"
    hand = pair if decision.is_pair else format_total(decision)
    return f"{hand} against {format_rank_with_article(decision.upcard)}"


def format_question(decision: Decision) -> str:
    """Returns `Soft 18 (A, 7) against a 9`."""
    hand = "A pair" if decision.is_pair else capitalize_first(format_total(decision))
    subject = "Insurance" if decision.is_insurance else f"{hand} ({', '.join(decision.ranks)})"
    return f"{subject} against {format_rank_with_article(decision.upcard)}"


def format_row(row: Row) -> str:
    return f"{row.name},{row.name}" if row.section is Section.PAIRS else f"{row.section} {row.name}"


def format_cell(cell: Cell) -> str:
    suffix = " (later in a round)" * cell.is_fallback
    return f"{format_row(cell.row)} against {format_rank_with_article(cell.upcard)}{suffix}"


def format_correction(wrong_move: Move, correct_move: Move) -> str:
    return f"You {PAST_TENSES[wrong_move]}, and should have {PAST_TENSES[correct_move]}."


def format_per_100(value: float) -> str:
    """Formats 100 * abs(`value`): as an integer from 10 up, else to two significant digits."""
    magnitude = abs(value) * 100
    return f"{magnitude:.0f}" if magnitude >= 9.95 else f"{Decimal(f'{magnitude:.2g}'):f}"


def format_value(value: float, magnitude: str = "") -> str:
    """Returns `loses 8.4`, `wins 12` or `even`."""
    if not value:
        return "even"
    return f"{'loses' if value < 0 else 'wins'} {magnitude or format_per_100(value)}"


def count_distinguishing_digits(values: Iterable[float], min_digit_count: int) -> int:
    """Returns the fewest decimals that keep the unequal `values`, times 100, distinct."""
    distinct_values = set(values)
    for digit_count in range(min_digit_count, _MAX_DIGIT_COUNT):
        if len({round(100 * value, digit_count) for value in distinct_values}) == len(
            distinct_values
        ):
            return digit_count
    return _MAX_DIGIT_COUNT


def round_values(values: Mapping[Move, float]) -> dict[Move, Decimal]:
    """Returns 100 times each value, with the fewest decimals that keep unequal values distinct."""
    digit_count = count_distinguishing_digits([0.0, *values.values()], 1)
    return {move: Decimal(f"{100 * value:.{digit_count}f}") for move, value in values.items()}


def format_rounded_value(value: Decimal) -> str:
    """Formats one of the results of `round_values`."""
    return format_value(float(value), f"{abs(value):f}")


def format_values(values: Mapping[Move, float]) -> dict[Move, str]:
    return {move: format_rounded_value(value) for move, value in round_values(values).items()}


def format_fixed(value: float, digit_count: int = 0, *, is_signed: bool = False) -> str:
    """Formats `value` with a typographic minus. A figure that rounds to zero has no sign."""
    sign = "+" if is_signed and round(value, digit_count) else ""
    return f"{value:{sign}z,.{digit_count}f}".replace("-", "−")


def format_percent(fraction: float, digit_count: int = 0) -> str:
    return f"{format_fixed(100 * fraction, digit_count)}%"


def format_edge(edge: float, digit_count: int = 2) -> str:
    return f"{'house' if edge >= 0 else 'player’s'} edge {abs(edge):.{digit_count}%}"


def format_number(amount: Decimal | int | str) -> str:
    """Formats `amount` exactly, with a thousands separator and no trailing zeros."""
    return f"{Decimal(amount).normalize():,f}"


def format_signed_number(amount: Decimal) -> str:
    return ("+" if amount > 0 else "−" if amount < 0 else "") + format_number(abs(amount))


def format_quantity(amount: Decimal | int | str, unit: str) -> str:
    """Returns `1 chip`, `1.5 chips` or `1,000 chips`."""
    return f"{format_number(amount)} {unit}{'' if Decimal(amount) == 1 else 's'}"


def join_words(words: Iterable[str], conjunction: str = "or") -> str:
    """Returns `a`, `a or b`, or `a, b or c`."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def capitalize_first(text: object) -> str:
    """Unlike `str.capitalize`, leaves every character after the first unchanged."""
    return str(text)[:1].upper() + str(text)[1:]
