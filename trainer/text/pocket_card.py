"""The rules of thumb, abbreviated to fit a wallet card."""

from msgspec import Struct

from game.moves import Move
from game.rules import Rules
from trainer.strategy.cells import UPCARDS, Section
from trainer.strategy.rules_of_thumb import RuleOfThumb, derive_rules_of_thumb
from trainer.text.formatting import capitalize_first, format_rank
from trainer.text.rules_of_thumb import group_runs

_HEADINGS = frozendict({Section.HARD: "Hard", Section.SOFT: "Soft", Section.PAIRS: "Pairs"})


class CardLine(Struct, frozen=True):
    hands: str
    clauses: tuple[tuple[Move, str], ...]  # each move, and its upcards or "" for all of them
    other_move: Move | None  # None if it is hit, which the card states once


def build_pocket_card(rules: Rules) -> dict[str, list[CardLine]]:
    """Maps each heading to its lines."""
    card: dict[str, list[CardLine]] = {}
    for rule in derive_rules_of_thumb(rules):
        heading = "Surrender" if rule.is_surrender else _HEADINGS[rule.section]
        card.setdefault(heading, []).append(_build_line(rule))
    return card


def _build_line(rule: RuleOfThumb) -> CardLine:
    if rule.default_move and not rule.clauses:
        return CardLine(_abbreviate_hands(rule), ((rule.default_move, ""),), None)
    clauses = tuple((clause.move, _abbreviate_upcards(clause.upcards)) for clause in rule.clauses)
    other_move = None if rule.default_move is Move.HIT else rule.default_move
    return CardLine(_abbreviate_hands(rule), clauses, other_move)


def _abbreviate_hands(rule: RuleOfThumb) -> str:
    if rule.section is Section.PAIRS:
        return ", ".join(capitalize_first(f"{format_rank(row.name)}s") for row in rule.rows)
    totals = [int(row.name) for row in rule.rows]
    if totals[-1] == 21:
        return f"{totals[0]}+"
    if rule.has_lowest_total and not rule.is_surrender:
        return f"≤{totals[-1]}"
    return _join_runs([[str(total) for total in run] for run in group_runs(totals)])


def _abbreviate_upcards(upcards: tuple[str, ...]) -> str:
    if upcards == UPCARDS:
        return ""
    runs = group_runs([UPCARDS.index(upcard) for upcard in upcards])
    return _join_runs([[UPCARDS[index] for index in run] for run in runs])


def _join_runs(runs: list[list[str]]) -> str:
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else run[0] for run in runs)
