"""Which hands practice, a quiz or a worksheet asks."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from random import Random

from msgspec import Struct

from game.dealing import RoundSource
from game.round import Opening
from trainer.learning.casino import choose_cell_by_frequency, draw_casino_opening
from trainer.learning.focus import Focus, list_focus_cells
from trainer.learning.progress import KNOWN_STATUSES, Progress
from trainer.learning.scheduler import choose_opening, generate_seeded_openings
from trainer.strategy.cells import OPENING_CELLS

MAX_TIMER_SECONDS = 60


class QuestionStyle(Struct, frozen=True):
    is_casino: bool = False  # no totals, face cards, and hands as frequent as at a table
    timer_seconds: int | None = None

    @property
    def is_timed(self) -> bool:
        return self.is_casino or self.timer_seconds is not None


class DrillPlan(Struct, frozen=True):
    """Which hands to ask."""

    source: RoundSource
    seed: str = ""
    focus: Focus = Focus.ALL
    cell_indices: tuple[int, ...] = ()  # overrides `focus`
    is_real_deal: bool = False
    is_openings_only: bool = False
    style: QuestionStyle = QuestionStyle()

    def list_pool(self, progress: Progress) -> tuple[int, ...]:
        if self.focus is Focus.MISTAKES and (missed := progress.find_missed_cells()):
            return self.cell_indices or tuple(missed)
        return self.cell_indices or list_focus_cells(self.focus, self.source.rules)

    def count_known_cells(self, progress: Progress) -> tuple[int, int]:
        """Returns how many cells of the plan were last answered correctly, and how many it has."""
        pool, records = self.list_pool(progress), progress.records
        is_mistake_list = self.focus is Focus.MISTAKES and progress.find_missed_cells()
        if not (self.cell_indices or is_mistake_list):
            pool = _select_opening_cells(pool)
        return sum([records[index].status in KNOWN_STATUSES for index in pool]), len(pool)

    def generate_seeded_openings(self, round_numbers: Iterable[int]) -> Iterator[Opening]:
        in_focus = list_focus_cells(self.focus, self.source.rules)
        if self.style.is_casino:
            rngs = (Random(f"{self.seed}:casino:{number}") for number in round_numbers)
            return (self._draw_casino_opening(self.cell_indices or in_focus, rng) for rng in rngs)
        pool = self.cell_indices or _select_opening_cells(in_focus)
        positions = (number - 1 for number in round_numbers)
        return generate_seeded_openings(self.seed, positions, pool, self.source.rules)

    def is_scripted(self, round_number: int) -> bool:
        return round_number == 1 and self.source.has_scripted_round

    def choose_opening(self, round_number: int, progress: Progress) -> Opening | None:
        if self.is_real_deal or self.is_scripted(round_number):
            return None
        if self.seed:
            return next(self.generate_seeded_openings([round_number]))
        rng = Random(f"{self.source.shuffle_key}:{round_number}:drill")
        if self.style.is_casino:
            return self._draw_casino_opening(self.list_pool(progress), rng)
        return choose_opening(progress, self.list_pool(progress), rng)

    def _draw_casino_opening(self, pool: tuple[int, ...], rng: Random) -> Opening:
        rules = self.source.rules
        return draw_casino_opening(choose_cell_by_frequency(pool, rules, rng), rules, rng)


def _select_opening_cells(sorted_indices: tuple[int, ...]) -> tuple[int, ...]:
    return sorted_indices[: bisect_left(sorted_indices, len(OPENING_CELLS))]
