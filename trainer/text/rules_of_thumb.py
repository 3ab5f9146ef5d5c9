"""Formats a rule of thumb as one sentence."""

from collections.abc import Sequence
from itertools import groupby

from game.moves import Move
from trainer.strategy.cells import UPCARDS, Section
from trainer.strategy.rules_of_thumb import Clause, RuleOfThumb
from trainer.text.formatting import capitalize_first, format_rank, format_row, join_words

_PAIR_NAMES = frozendict(
    zip(
        UPCARDS,
        ("twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens", "aces"),
        strict=True,
    )
)


def format_rule_of_thumb(rule: RuleOfThumb) -> str:
    """Returns, for example, `Hard 13 to 16: stand against 2 to 6, otherwise hit.`"""
    if rule.section is Section.PAIRS and not rule.clauses:
        pairs = join_words([_PAIR_NAMES[row.name] for row in rule.rows], "and")
        if rule.default_move is not Move.SPLIT:
            return f"Never split {pairs}: {format_rule_moves(rule)}."
        if not rule.is_overridden:
            return f"Always split {pairs}."
    subject = format_rule_hands(rule)
    if rule.equivalent_row:
        subject = f"Treat {format_row(rule.rows[0])} as {rule.equivalent_row.name}"
    return f"{subject}: {format_rule_moves(rule)}."


def format_rule_hands(rule: RuleOfThumb) -> str:
    """Returns `Hard 13 to 16`, `Soft 19 or more` or `Pair of 2s, 3s or 7s`."""
    if rule.section is Section.PAIRS:
        return "Pair of " + join_words([f"{format_rank(row.name)}s" for row in rule.rows])
    first, last = rule.rows[0], rule.rows[-1]
    if last.name == "21":
        totals = f"{first.name} or more"
    elif rule.has_lowest_total and not rule.is_surrender:
        totals = f"{last.name} or less"
    else:
        totals = _format_ranges([int(row.name) for row in rule.rows])
    return f"{capitalize_first(rule.section)} {totals}"


def format_rule_moves(rule: RuleOfThumb) -> str:
    """Returns `stand against 2 to 6, otherwise hit`."""
    phrases = [_format_clause(clause) for clause in rule.clauses]
    if rule.default_move is None:
        return phrases[0]
    if phrases:
        return ", ".join([*phrases, f"otherwise {rule.default_move}"])
    if rule.is_overridden:
        return f"{rule.default_move}, unless you surrender"
    return f"always {rule.default_move}"


def _format_clause(clause: Clause) -> str:
    condition = " if allowed" if clause.move is Move.DOUBLE else ""
    if clause.upcards == UPCARDS:
        return f"{clause.move}{condition}"
    return f"{clause.move} against {format_upcards(clause.upcards)}{condition}"


def format_upcards(upcards: Sequence[str]) -> str:
    """Returns `2 to 6, 8 or 9`. An ace is never the end of a range, since it is also low."""
    numbers = [int(upcard) for upcard in upcards if upcard != "A"]
    return _format_ranges(numbers, ["an ace"] if "A" in upcards else [])


def group_runs(numbers: Sequence[int]) -> list[list[int]]:
    """Splits ascending `numbers` into runs of consecutive values."""
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return [[number for _, number in group] for _, group in groups]


def _format_ranges(numbers: Sequence[int], trailing_words: Sequence[str] = ()) -> str:
    words: list[str] = []
    for run in group_runs(numbers):
        words += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
    return join_words([*words, *trailing_words])
