"""What a class votes on, and the sums of its votes."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from game.moves import Decision, Move, get_legal_moves
from trainer.modes.guesses import GUESS_PERCENTAGES, Guess
from trainer.strategy.chart import get_advice
from trainer.strategy.grading import grade_move


class Question(Struct, frozen=True):
    key: str  # starts with `Frame.scope`, and is equal whenever the same slide is shown again
    subject: Decision | Guess

    @property
    def section(self) -> str:
        """A lesson's slug, `quiz`, `script` or `what-if`."""
        return self.key.partition("/")[0].partition("_")[0]

    @property
    def choices(self) -> tuple[str, ...]:
        if isinstance(self.subject, Guess):
            return GUESS_PERCENTAGES
        return get_legal_moves(self.subject)

    @property
    def answer(self) -> str:
        if isinstance(self.subject, Guess):
            return self.subject.find_nearest_choice()
        return get_advice(self.subject)

    def is_correct(self, choice: str) -> bool:
        if isinstance(self.subject, Guess):
            return choice == self.answer
        return not grade_move(self.subject, Move(choice)).is_mistake


class Tally(Struct, frozen=True):
    question_id: int
    question: Question
    choice_by_voter: dict[str, str]

    @property
    def vote_count(self) -> int:
        return len(self.choice_by_voter)

    def count_choices(self) -> dict[str, int]:
        """Includes the choices with no vote, in the order of the buttons."""
        counts = Counter(self.choice_by_voter.values())
        return {choice: counts[choice] for choice in self.question.choices}

    def list_correct_voters(self) -> list[str]:
        correct = set(filter(self.question.is_correct, set(self.choice_by_voter.values())))
        return [voter for voter, choice in self.choice_by_voter.items() if choice in correct]

    @property
    def correct_count(self) -> int:
        return len(self.list_correct_voters())


class Accuracy(Struct, frozen=True):
    correct_count: int
    answer_count: int

    @property
    def fraction(self) -> float:
        return self.correct_count / self.answer_count


def compute_accuracy(tallies: Iterable[Tally]) -> Accuracy | None:
    """Returns None if there is no vote."""
    counts = [(tally.correct_count, tally.vote_count) for tally in tallies if tally.vote_count]
    return Accuracy(*map(sum, zip(*counts, strict=True))) if counts else None
