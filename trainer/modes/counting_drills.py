"""The drills for card tags, the running count and the true count."""

from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from itertools import accumulate, batched
from math import ceil, floor
from typing import override

from msgspec import Struct

from game.cards import SUITS, TEN_VALUE_RANKS, Card
from game.shoe import DECK
from trainer.learning.draws import draw_item, shuffle_items
from trainer.modes.counting import Attempt, Drill
from trainer.strategy.cells import UPCARDS
from trainer.strategy.count_distribution import compute_max_depth
from trainer.strategy.hi_lo import DECK_SIZE, TAGS, compute_running_count, compute_true_count


class TagDrill(Drill[Card]):
    """Asks each of the ten card values once. A response is (tag,)."""

    response_length, question_count, max_miss_count = 1, len(UPCARDS), 1

    @override
    def build_question(self, attempt: Attempt, index: int) -> Card:
        rng = attempt.create_rng("tags")
        rank = shuffle_items(UPCARDS, rng)[index]
        return Card(
            draw_item(TEN_VALUE_RANKS, rng) if rank == "10" else rank, SUITS[index % len(SUITS)]
        )

    @override
    def is_correct(self, attempt: Attempt, index: int) -> bool:
        return attempt.responses[index][0] == TAGS[self.build_question(attempt, index).rank]


class Grouping(StrEnum):
    BOTH = "both"  # singly in the first runs, then in pairs
    SINGLY = "singly"
    PAIRS = "pairs"


class CardRun(Struct, frozen=True):
    cards: tuple[Card, ...]
    group_size: int

    @property
    def groups(self) -> list[tuple[Card, ...]]:
        return list(batched(self.cards, self.group_size, strict=True))

    @property
    def running_counts(self) -> list[int]:
        """The count after each card."""
        return list(accumulate(TAGS[card.rank] for card in self.cards))

    @property
    def final_count(self) -> int:
        return compute_running_count(card.rank for card in self.cards)


class RunningCountDrill(Drill[CardRun]):
    """Each run comes from a fresh shoe. A response is (running count, elapsed seconds)."""

    response_length, question_count, max_miss_count = 2, 5, 1

    def __init__(self, deck_count: int, card_count: int, grouping: Grouping) -> None:
        self.deck_count, self.card_count, self.grouping = deck_count, card_count, grouping

    @override
    def build_question(self, attempt: Attempt, index: int) -> CardRun:
        cards = shuffle_items(DECK * self.deck_count, attempt.create_rng(index))[: self.card_count]
        is_late_run = self.grouping is Grouping.BOTH and index >= self.question_count // 2
        return CardRun(tuple(cards), 2 if is_late_run or self.grouping is Grouping.PAIRS else 1)

    @override
    def is_correct(self, attempt: Attempt, index: int) -> bool:
        return attempt.responses[index][0] == self.build_question(attempt, index).final_count

    def compute_seconds_per_deck(self, *run_seconds: Decimal) -> int:
        return round(sum(run_seconds) * DECK_SIZE / (self.card_count * len(run_seconds)))


class TrayQuestion(Struct, frozen=True):
    running_count: int
    discarded_card_count: int
    unseen_card_count: int
    deck_tolerance: Decimal

    @property
    def decks_left(self) -> Decimal:
        """To the hundredth, which is both shown and graded against."""
        return round(Decimal(self.unseen_card_count) / DECK_SIZE, 2)

    @property
    def true_count(self) -> Fraction:
        return compute_true_count(self.running_count, self.unseen_card_count)

    def is_estimate_correct(self, estimated_decks: Decimal) -> bool:
        return abs(estimated_decks - self.decks_left) <= self.deck_tolerance

    def compute_quotient(self, estimated_decks: Decimal) -> Fraction:
        return self.running_count / Fraction(estimated_decks)

    def is_division_correct(self, estimated_decks: Decimal, answer: Decimal) -> bool:
        """Accepts the learner's own quotient or the exact true count, rounded either way."""
        quotients = (self.compute_quotient(estimated_decks), self.true_count)
        return any(floor(quotient) <= answer <= ceil(quotient) for quotient in quotients)


class TrueCountDrill(Drill[TrayQuestion]):
    """A response is (estimated decks left, true count)."""

    response_length, question_count, max_miss_count = 2, 10, 2

    def __init__(self, deck_count: int) -> None:
        self.deck_count = deck_count
        self.deck_tolerance = Decimal({1: "0.1", 2: "0.25", 3: "0.25"}.get(deck_count, "0.5"))

    @override
    def build_question(self, attempt: Attempt, index: int) -> TrayQuestion:
        # The questions cover the shoe's depths evenly, in a shuffled order.
        order = shuffle_items(range(self.question_count), attempt.create_rng("depths"))
        rng = attempt.create_rng(index)
        depth = 0.15 + 0.85 * (order[index] + rng.random()) / self.question_count
        discarded_count = round(depth * compute_max_depth(self.deck_count))
        unseen_count = self.deck_count * DECK_SIZE - discarded_count
        magnitude = ceil((0.7 + 5.3 * rng.random()) * unseen_count / DECK_SIZE)
        running_count = min(magnitude, discarded_count // 2) * draw_item((1, 1, -1), rng)
        return TrayQuestion(running_count, discarded_count, unseen_count, self.deck_tolerance)

    @override
    def is_correct(self, attempt: Attempt, index: int) -> bool:
        question, (decks, answer) = self.build_question(attempt, index), attempt.responses[index]
        return question.is_estimate_correct(decks) and question.is_division_correct(decks, answer)

    @override
    def is_valid(self, attempt: Attempt) -> bool:
        return super().is_valid(attempt) and all(decks > 0 for decks, _ in attempt.responses)
