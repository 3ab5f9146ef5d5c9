"""Chooses the next opening, adaptively from a learner's progress or in a seed's fixed order."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from game.round import Opening
from game.rules import Rules
from trainer.learning.cell_statistics import CellStatistics, compute_cell_statistics
from trainer.learning.draws import shuffle_items
from trainer.learning.openings import build_opening, draw_cell_opening
from trainer.learning.progress import KNOWN_STATUSES, CellRecord, CellStatus, Progress
from trainer.strategy.cells import CELLS, OPENING_CELLS, Cell, Section, get_row_hands

_SPLIT_RANKS = ("2", "3", "6", "7", "8", "9")  # the pairs that basic strategy splits and plays on
_MIN_WEIGHT = 1e-6  # keeps the rarest and cheapest cells selectable


def choose_cell(progress: Progress, pool: Sequence[int], rng: Random) -> int:
    """Returns one cell index of `pool`, preferring a miss, then an unseen cell, then a review."""
    statistics, records = compute_cell_statistics(progress.rules), progress.records
    cooldown = progress.cooldown_cell_indices
    latest = {index for hand in progress.recent_hands[-2:] for index in hand}
    eligible = (
        [index for index in pool if index not in cooldown]
        or [index for index in pool if index not in latest]
        or pool
    )
    indices_by_status: dict[CellStatus, list[int]] = {status: [] for status in CellStatus}
    for index in eligible:
        indices_by_status[records[index].status].append(index)
    missed, unseen = indices_by_status[CellStatus.MISSED], indices_by_status[CellStatus.UNSEEN]

    # The probability of asking a miss grows with the number of misses, and stays below 1.
    if missed and rng.random() > 0.4 ** len(missed):
        weights = [compute_review_weight(records[index], statistics[index]) for index in missed]
        return rng.choices(missed, weights)[0]
    if unseen_openings := [index for index in unseen if index < len(OPENING_CELLS)]:
        return _choose_unseen_cell(unseen_openings, statistics, rng)
    if unseen and rng.random() < 0.7:
        return rng.choice(unseen)
    return rng.choices(eligible, [1 + 4 * records[index].miss_count for index in eligible])[0]


def choose_opening(progress: Progress, pool: Sequence[int], rng: Random) -> Opening:
    """A missed cell returns in other cards. Half of the reviews are asked after a split."""
    index, rules = choose_cell(progress, pool, rng), progress.rules
    cell, status = CELLS[index], progress.records[index].status
    is_review = status in KNOWN_STATUSES
    if is_review and (openings := _list_split_openings(cell, rules)) and rng.random() < 0.5:
        return rng.choice(openings)
    return draw_cell_opening(cell, rules, rng, dict(progress.recent_misses).get(index, 0))


def generate_seeded_openings(
    seed: str, positions: Iterable[int], pool: Sequence[int], rules: Rules
) -> Iterator[Opening]:
    """Yields the openings at `positions` of the seed's order, which cycles through all of `pool`.

    The key formats and the order of the random draws are part of every released seeded link.
    """
    orders: dict[int, list[int]] = {}
    for position in positions:
        cycle_index, offset = divmod(position, len(pool))
        if cycle_index not in orders:
            orders[cycle_index] = shuffle_items(pool, Random(f"{seed}:{cycle_index}"))
        cell = CELLS[orders[cycle_index][offset]]
        yield draw_cell_opening(cell, rules, Random(f"{seed}:{cycle_index}:{offset}"))


def compute_review_weight(record: CellRecord, statistics: CellStatistics) -> float:
    cost = statistics.get_cost(record.wrong_move) if record.wrong_move else 0
    return float(record.miss_count * (cost + _MIN_WEIGHT) ** 0.5)


def _choose_unseen_cell(
    unseen: list[int], statistics: Sequence[CellStatistics], rng: Random
) -> int:
    # The answer is drawn first, so that weighting by frequency does not favour one answer.
    answer = statistics[rng.choice(unseen)].answer
    candidates = [index for index in unseen if statistics[index].answer is answer]
    weights = [statistics[index].frequency ** 0.5 + _MIN_WEIGHT for index in candidates]
    return rng.choices(candidates, weights)[0]


def _list_split_openings(cell: Cell, rules: Rules) -> list[Opening]:
    if cell.is_fallback or (cell.row.section is Section.PAIRS and rules.max_hand_count == 2):
        return []
    return [
        build_opening(ordered_ranks, cell.upcard, waiting_hand_count=1)
        for ranks in get_row_hands(cell.row, 2)
        for ordered_ranks in (ranks, ranks[::-1])
        if ordered_ranks[0] in _SPLIT_RANKS
    ]
