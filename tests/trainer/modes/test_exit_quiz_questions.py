from itertools import pairwise

import pytest

from game.rules import Rules
from trainer.learning.classroom_lessons import LESSON_BY_SLUG
from trainer.modes.exit_quiz import QUIZ_LENGTH, build_quiz_questions


@pytest.mark.parametrize("slugs", [*LESSON_BY_SLUG, "dealer insurance"])
def test_quiz_repeats_no_question_and_no_consecutive_hand(slugs):
    lessons = [LESSON_BY_SLUG[slug] for slug in slugs.split()]
    for seed in map(str, range(30)):
        decisions = [each.subject for each in build_quiz_questions(lessons, Rules(), seed)]
        assert len(set(decisions)) == QUIZ_LENGTH
        assert sum(each.is_insurance for each in decisions) == 2 * ("insurance" in slugs)
        for first, second in pairwise(decisions):
            assert first.ranks != second.ranks or first.is_insurance != second.is_insurance
