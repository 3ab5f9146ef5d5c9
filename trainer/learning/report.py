"""A learner's progress, grouped by rule of thumb and priced as a house edge."""

from collections import defaultdict

from msgspec import Struct

from game.moves import Move
from trainer.learning.cell_statistics import compute_cell_statistics
from trainer.learning.progress import CellStatus, Progress
from trainer.strategy.cells import CELLS, OPENING_CELLS, Cell
from trainer.strategy.rules_of_thumb import RuleOfThumb, find_rule_of_thumb


class MistakeCost(Struct, frozen=True):
    cell: Cell
    wrong_move: Move
    correct_move: Move
    is_corrected: bool
    cost: float  # added to the house edge, if `wrong_move` is made every time


class RuleMistakes(Struct, frozen=True):
    rule: RuleOfThumb
    mistakes: tuple[MistakeCost, ...]

    @property
    def is_corrected(self) -> bool:
        return all(mistake.is_corrected for mistake in self.mistakes)

    @property
    def cost(self) -> float:
        """The cost of the mistakes that have not been corrected."""
        return sum(mistake.cost for mistake in self.mistakes if not mistake.is_corrected)


def compute_mistake_costs(progress: Progress) -> list[MistakeCost]:
    """Returns one entry for each cell that was missed, the costliest first."""
    entries = zip(CELLS, progress.records, compute_cell_statistics(progress.rules), strict=True)
    mistakes = [
        MistakeCost(
            cell,
            record.wrong_move,
            statistics.answer,
            record.status is CellStatus.CORRECTED,
            statistics.get_cost(record.wrong_move),
        )
        for cell, record, statistics in entries
        if record.wrong_move
    ]
    return sorted(mistakes, key=lambda mistake: -mistake.cost)


def group_mistakes_by_rule(progress: Progress) -> list[RuleMistakes]:
    """Returns the costliest rule first, and the fully corrected rules last."""
    mistakes_by_rule = defaultdict(list)
    for mistake in compute_mistake_costs(progress):
        mistakes_by_rule[find_rule_of_thumb(progress.rules, mistake.cell)].append(mistake)
    groups = [RuleMistakes(rule, tuple(mistakes)) for rule, mistakes in mistakes_by_rule.items()]
    return sorted(groups, key=lambda group: (group.is_corrected, -group.cost))


def list_slowest_rules(progress: Progress) -> list[tuple[RuleOfThumb, float]]:
    """Returns each timed rule with its mean response time in seconds, the slowest first."""
    totals: dict[RuleOfThumb, tuple[int, int]] = {}
    for cell_index, tenths, count in progress.response_times:
        rule = find_rule_of_thumb(progress.rules, CELLS[cell_index])
        earlier_tenths, earlier_count = totals.get(rule, (0, 0))
        totals[rule] = (earlier_tenths + tenths, earlier_count + count)
    means = [(rule, tenths / count / 10) for rule, (tenths, count) in totals.items() if count]
    return sorted(means, key=lambda entry: -entry[1])


def map_cell_statuses(progress: Progress) -> dict[Cell, CellStatus]:
    """Maps printed cells to statuses. A miss in a fallback cell shows on its printed cell."""
    records = zip(OPENING_CELLS, progress.records, strict=False)
    statuses = {cell: record.status for cell, record in records}
    for status in (CellStatus.CORRECTED, CellStatus.MISSED):
        statuses |= {CELLS[index].printed_cell: status for index in progress.find_cells(status)}
    return statuses
