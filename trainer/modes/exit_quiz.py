"""The self-paced quiz that ends a class: its questions, and the summary of its answers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import replace
from itertools import cycle, islice
from random import Random

from msgspec import Struct

from game.moves import Decision
from game.rules import Rules
from trainer.learning.classroom_lessons import Lesson
from trainer.learning.draws import shuffle_items
from trainer.modes.frames import Interruption
from trainer.modes.questions import Question, Tally
from trainer.strategy.cells import OPENING_CELLS, UPCARDS, Row, get_row_hands
from trainer.strategy.chart import find_cell

QUIZ_LENGTH = 10
QUIZ_SCOPE = f"{Interruption.EXIT_QUIZ}/"
_INSURANCE_INDICES = (4, 9)


class MissedQuestion(Struct, frozen=True):
    tally: Tally
    miss_count: int


class QuizSummary(Struct, frozen=True):
    started_count: int
    finished_count: int
    count_by_score: dict[int, int]  # of the voters who finished
    missed_questions: tuple[MissedQuestion, ...]  # the most missed first


def build_quiz_questions(lessons: Iterable[Lesson], rules: Rules, seed: str) -> list[Question]:
    """Asks the rows that `lessons` taught, or else any rows, and insurance if they taught it."""
    rng = Random(seed)
    examples = [example for lesson in lessons for example in lesson.examples]
    insurance_examples = [example for example in examples if example.is_insurance]
    rows = dict.fromkeys(
        find_cell(example.opening.build_decision(rules)).row
        for example in examples
        if not example.is_insurance
    ) or dict.fromkeys(cell.row for cell in OPENING_CELLS)
    # Cycling through the rows keeps two hands of one row apart.
    row_decisions = [_generate_row_decisions(row, rules, rng) for row in rows]
    rng.shuffle(row_decisions)
    decisions = list(map(next, islice(cycle(row_decisions), QUIZ_LENGTH)))
    rng.shuffle(insurance_examples)
    for index, example in zip(_INSURANCE_INDICES, insurance_examples, strict=False):
        decision = example.opening.build_decision(replace(rules, has_insurance=True))
        decisions[index] = replace(decision, is_insurance=True)
    return [
        Question(f"{QUIZ_SCOPE}{number:02}", decision)
        for number, decision in enumerate(decisions, start=1)
    ]


def _generate_row_decisions(row: Row, rules: Rules, rng: Random) -> Iterator[Decision]:
    """Repeats no upcard, and repeats a hand only after every other two-card hand of `row`."""
    hands = shuffle_items(get_row_hands(row, 2), rng)
    for ranks, upcard in zip(cycle(hands), shuffle_items(UPCARDS, rng)):
        yield Decision(rules, ranks, upcard)


def summarize_quiz(tallies: Sequence[Tally]) -> QuizSummary:
    answer_counts = Counter(voter for tally in tallies for voter in tally.choice_by_voter)
    scores = Counter(voter for tally in tallies for voter in tally.list_correct_voters())
    finished_scores = [
        scores[voter] for voter, count in answer_counts.items() if count == len(tallies)
    ]
    missed_questions = [
        MissedQuestion(tally, miss_count)
        for tally in tallies
        if (miss_count := tally.vote_count - tally.correct_count)
    ]
    return QuizSummary(
        len(answer_counts),
        len(finished_scores),
        {score: finished_scores.count(score) for score in range(len(tallies) + 1)},
        tuple(sorted(missed_questions, key=lambda missed: -missed.miss_count)),
    )
