"""The cycle that the counting drills share: question, answer, verdict, then a result."""

from abc import ABC, abstractmethod
from copy import replace
from decimal import Decimal
from enum import StrEnum
from random import Random

from msgspec import Struct

from trainer.modes.actions import UnavailableActionError

type Response = tuple[Decimal, ...]  # each drill defines the meaning of its numbers


class Stage(StrEnum):
    """The values are URL segments."""

    TAGS = "why"
    RUNNING_COUNT = "running"
    TRUE_COUNT = "true"
    INDEX_PLAYS = "plays"


class Attempt(Struct, frozen=True):
    """One pass through a drill. An empty `seed` means that it has not started."""

    seed: str = ""
    responses: tuple[Response, ...] = ()
    is_reviewing: bool = False  # whether the verdict on the last response is showing
    shown_count: int = 0  # the groups of cards turned in the current run
    elapsed_ms: int = 0  # in the current run

    @property
    def question_index(self) -> int:
        return len(self.responses) - self.is_reviewing

    def create_rng(self, key: object) -> Random:
        return Random(f"count:{self.seed}:{key}")


class Drill[Question](ABC):
    response_length: int
    question_count: int
    max_miss_count: int  # the pass mark

    @abstractmethod
    def build_question(self, attempt: Attempt, index: int) -> Question:
        """Depends only on the seed and the responses."""

    @abstractmethod
    def is_correct(self, attempt: Attempt, index: int) -> bool: ...

    def is_valid(self, attempt: Attempt) -> bool:
        """Whether `attempt`, which comes from a URL, can be graded."""
        return 0 <= attempt.question_index <= len(attempt.responses) <= self.question_count and all(
            len(response) == self.response_length for response in attempt.responses
        )

    def is_finished(self, attempt: Attempt) -> bool:
        return len(attempt.responses) >= self.question_count

    def find_misses(self, attempt: Attempt) -> list[int]:
        """Returns the indices of the wrong responses."""
        indices = range(len(attempt.responses))
        return [index for index in indices if not self.is_correct(attempt, index)]

    def is_passed(self, attempt: Attempt) -> bool:
        return self.is_finished(attempt) and len(self.find_misses(attempt)) <= self.max_miss_count

    def is_asking(self, attempt: Attempt) -> bool:
        return bool(attempt.seed) and not attempt.is_reviewing and not self.is_finished(attempt)


def add_response(attempt: Attempt, response: Response) -> Attempt:
    return Attempt(attempt.seed, (*attempt.responses, response), is_reviewing=True)


def dismiss_verdict(attempt: Attempt) -> Attempt:
    if not attempt.is_reviewing:
        raise UnavailableActionError
    return replace(attempt, is_reviewing=False)
