"""The drill for index plays. Each play is two items: below its index, and at or above it."""

from collections import defaultdict
from fractions import Fraction
from random import Random
from typing import override

from msgspec import Struct

from game.cards import Card
from game.moves import Move
from game.round import Round, deal_round
from game.rules import Rules
from game.shoe import Shoe
from trainer.learning.draws import draw_item, shuffle_items
from trainer.learning.openings import draw_cell_opening
from trainer.learning.progress import (
    COOLDOWN_HAND_COUNT,
    KNOWN_STATUSES,
    UNSEEN_RECORD,
    CellRecord,
    CellStatus,
    Progress,
)
from trainer.learning.scheduler import choose_cell
from trainer.modes.counting import Attempt, Drill
from trainer.strategy.cells import CELL_INDICES, CELLS, Cell, Row, Section
from trainer.strategy.indices import IndexPlays, get_count_advice
from trainer.strategy.play_finder import IndexPlay

ALL_MOVES = tuple(Move)

# The scheduler chooses cells. This one has no index play under any rules, so it is insurance's.
_INSURANCE_CELL = Cell(Row(Section.SOFT, "20"), "A")
_INSURANCE_HANDS = (("10", "6"), ("K", "Q"), ("A", "7"), ("9", "2"), ("8", "5"), ("A", "4"))
_HALVES_BELOW, _HALVES_ABOVE = (-1, -2, -2, -4), (0, 0, 1, 2, 4)
_STATUS_PRIORITY = (CellStatus.MISSED, CellStatus.UNSEEN, CellStatus.CORRECTED, CellStatus.RIGHT)


class PlayQuestion(Struct, frozen=True):
    item_index: int
    play: IndexPlay
    true_count: Fraction
    round_: Round

    @property
    def answer(self) -> Move:
        return self.play.get_move(self.true_count)


class IndexPlayDrill(Drill[PlayQuestion]):
    """Ends once every item was last answered correctly. A response is (item index, move index)."""

    response_length = 2

    def __init__(self, rules: Rules, index_plays: IndexPlays, play_count: int) -> None:
        self.rules, self.index_plays = rules, index_plays
        # A play with no gain arises only after a split or without chips, which is not dealt here.
        self.plays = [play for play in index_plays.plays[:play_count] if play.gain]
        self.item_count = 2 * len(self.plays)
        self.question_count, self.max_miss_count = 3 * self.item_count, len(self.plays) // 3

    @override
    def build_question(self, attempt: Attempt, index: int) -> PlayQuestion:
        is_answered = index < len(attempt.responses)
        item_index = int(attempt.responses[index][0]) if is_answered else self._choose_item(attempt)
        play, rng = self.plays[item_index // 2], attempt.create_rng(index)
        round_ = self._deal_round(play, rng)
        assert round_.decision
        # In a cell with several indices, a distant count may belong to the next play.
        halves = _HALVES_ABOVE if item_index % 2 else _HALVES_BELOW
        counts = [play.index + Fraction(half, 2) for half in shuffle_items(halves, rng)]
        true_count = next(
            count
            for count in counts
            if get_count_advice(round_.decision, count).move is play.get_move(count)
        )
        return PlayQuestion(item_index, play, true_count, round_)

    @override
    def is_correct(self, attempt: Attempt, index: int) -> bool:
        item_index, move_index = map(int, attempt.responses[index])
        play = self.plays[item_index // 2]
        return ALL_MOVES[move_index] is (play.at_or_above if item_index % 2 else play.below)

    @override
    def is_valid(self, attempt: Attempt) -> bool:
        return super().is_valid(attempt) and all(
            item_index in range(self.item_count) and move_index in range(len(ALL_MOVES))
            for item_index, move_index in attempt.responses
        )

    @override
    def is_finished(self, attempt: Attempt) -> bool:
        return self.count_known_items(attempt) == self.item_count or super().is_finished(attempt)

    def count_known_items(self, attempt: Attempt) -> int:
        return sum(record.status in KNOWN_STATUSES for record in self._build_item_records(attempt))

    def find_missed_plays(self, attempt: Attempt) -> list[IndexPlay]:
        item_indices = [int(attempt.responses[index][0]) for index in self.find_misses(attempt)]
        return list(dict.fromkeys(self.plays[item_index // 2] for item_index in item_indices))

    def _build_item_records(self, attempt: Attempt) -> list[CellRecord]:
        records = [UNSEEN_RECORD] * self.item_count
        for index, response in enumerate(attempt.responses):
            item_index, move_index = map(int, response)
            record = records[item_index]
            records[item_index] = (
                record.add_correct_answer()
                if self.is_correct(attempt, index)
                else record.add_miss(ALL_MOVES[move_index])
            )
        return records

    def _choose_item(self, attempt: Attempt) -> int:
        """Schedules among the cells, each represented by its first item in `_STATUS_PRIORITY`."""
        rng = attempt.create_rng(f"item:{len(attempt.responses)}")
        item_records = self._build_item_records(attempt)
        items_by_cell = defaultdict(list)
        for item_index in shuffle_items(range(self.item_count), rng):
            items_by_cell[self._get_cell_index(item_index)].append(item_index)
        item_by_cell = {
            cell_index: min(
                items, key=lambda item: _STATUS_PRIORITY.index(item_records[item].status)
            )
            for cell_index, items in items_by_cell.items()
        }
        records = [UNSEEN_RECORD] * len(CELLS)
        for cell_index, item_index in item_by_cell.items():
            records[cell_index] = item_records[item_index]
        recent_hands = tuple(
            (self._get_cell_index(int(item_index)),)
            for item_index, _ in attempt.responses[-COOLDOWN_HAND_COUNT:]
        )
        progress = Progress(self.rules, tuple(records), recent_hands=recent_hands)
        return item_by_cell[choose_cell(progress, list(item_by_cell), rng)]

    def _get_cell_index(self, item_index: int) -> int:
        return CELL_INDICES[self.plays[item_index // 2].cell or _INSURANCE_CELL]

    def _deal_round(self, play: IndexPlay, rng: Random) -> Round:
        shoe = Shoe.from_key(self.rules.deck_count, str(rng.random()))
        if play.cell:
            opening = draw_cell_opening(play.cell, self.rules, rng)
            return deal_round(self.rules, shoe, opening=opening)
        first_rank, second_rank = draw_item(_INSURANCE_HANDS, rng)
        return deal_round(self.rules, shoe, cards=(Card(first_rank), Card("A"), Card(second_rank)))
