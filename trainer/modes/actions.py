"""Types that every mode's transitions share."""

from msgspec import Struct

from game.moves import Decision, Move
from trainer.strategy.grading import Grade, grade_move

type Action = Move | str


class UnavailableActionError(Exception):
    """The action does not apply to the current state."""


class Answer(Struct, frozen=True, array_like=True):
    decision: Decision
    move: Move

    def grade_move(self) -> Grade:
        return grade_move(self.decision, self.move)
