"""The template context of each course page, and the course's JSON."""

from functools import partial
from typing import Any

from msgspec import Struct

from blackjack_site.presentation.chart_display import serialize_chart
from blackjack_site.presentation.links import serialize_cells
from blackjack_site.presentation.round_display import build_round_display
from blackjack_site.presentation.rule_options import remove_table_rules, serialize_rules
from game.rules import Rules
from trainer.learning.course_lessons import LESSON_TEXTS, format_idea
from trainer.learning.course_plan import Lesson, build_course_plan
from trainer.learning.course_position import EXAM, Phase, QuestionKind, get_max_exam_miss_count
from trainer.learning.course_questions import count_misses_by_rule, deal_question
from trainer.learning.course_topics import (
    NO_TOPICS,
    Topic,
    build_learnt_chart,
    compute_learnt_edge,
    encode_ranked_moves,
)
from trainer.learning.report import list_slowest_rules
from trainer.modes.course import CourseState, find_next_topic
from trainer.strategy.cells import CELL_INDICES, UPCARDS
from trainer.strategy.grading import grade_move
from trainer.strategy.rules_of_thumb import RuleOfThumb
from trainer.text.pocket_card import build_pocket_card
from trainer.text.rules_of_thumb import format_rule_of_thumb

EXAM_SLUG = "exam"
_MAX_LISTED_RULE_COUNT = 3


class OutlineEntry(Struct, frozen=True):
    slug: str
    title: str
    edge: float  # after this lesson and every one before it
    is_passed: bool


def get_slug(topic: Topic) -> str:
    return EXAM_SLUG if topic == EXAM else LESSON_TEXTS[topic].slug


def build_course_context(state: CourseState, front_page: str | None) -> dict[str, Any]:
    """`body` names the template in templates/course/, which is `front_page` if that is given."""
    rules, position, plan = state.progress.rules, state.position, state.plan
    context: dict[str, Any] = {
        "position": position,
        "edge": compute_learnt_edge(rules, position.passed_topics),
        "lesson_count": len(plan.lessons),
        "rule_count": len(plan.cells_by_rule),
        "exam_length": plan.exam_length,
        "max_exam_miss_count": get_max_exam_miss_count(plan),
    }
    if not position.is_exam:
        context["lesson_number"] = list(plan.lessons).index(position.topic) + 1
        context["lesson_title"] = LESSON_TEXTS[position.topic].title
    if not front_page and position.phase in (Phase.QUESTION, Phase.VERDICT):
        return context | _build_question_context(state)
    context |= {
        "start_edge": compute_learnt_edge(rules, NO_TOPICS),
        "final_edge": compute_learnt_edge(rules, plan.topics),
        "outline": [_build_outline_entry(state, lesson) for lesson in plan.lessons.values()],
    }
    if front_page:
        question_count = sum(len(lesson.questions) for lesson in plan.lessons.values())
        return context | {
            "body": front_page,
            "is_complete": position.is_complete(plan),
            "question_count": question_count + plan.exam_length,
        }
    if position.is_exam:
        return context | _build_exam_context(state)
    return context | _build_lesson_context(state)


def _build_outline_entry(state: CourseState, lesson: Lesson) -> OutlineEntry:
    text, position = LESSON_TEXTS[lesson.topic], state.position
    return OutlineEntry(
        text.slug,
        text.title,
        compute_learnt_edge(state.progress.rules, lesson.cumulative_topics),
        is_passed=lesson.topic in position.passed_topics,
    )


def _build_question_context(state: CourseState) -> dict[str, Any]:
    rules, position = state.progress.rules, state.position
    round_, move = deal_question(position, rules), position.move
    return {
        "body": "question",
        # With itself as the previous round, no card is animated again under the verdict.
        "display": build_round_display(round_, round_ if move else None),
        "grade": grade_move(round_.validate_move(move), move) if move else None,
        "remaining_count": state.remaining_count,
        "answered_count": position.cursor - (not move and position.kind is QuestionKind.PLANNED),
        "target_edge": compute_learnt_edge(rules, position.passed_topics | position.topic),
        "is_exam_failed": position.is_exam_failed(state.plan),
        # Called only by the whole page, since the lesson's rules are outside the swapped region.
        "map_lesson_codes": partial(_map_lesson_codes, state),
    }


def _build_lesson_context(state: CourseState) -> dict[str, Any]:
    rules, topic = state.progress.rules, state.position.topic
    context = {"codes_by_sentence": _map_lesson_codes(state)}
    if state.position.phase is Phase.INTRODUCTION:
        example = LESSON_TEXTS[topic].grade_example(rules)
        return context | {"body": "lesson", "idea": format_idea(topic, rules), "example": example}
    next_topic = find_next_topic(state)
    return context | {
        "body": "lesson_passed",
        "previous_edge": compute_learnt_edge(rules, state.position.passed_topics ^ topic),
        "next_title": "" if next_topic == EXAM else LESSON_TEXTS[next_topic].title,
    }


def _map_lesson_codes(state: CourseState) -> dict[str, list[str]]:
    """Maps the sentence of each of the current lesson's rules to its chart row."""
    lesson_rules = state.plan.lessons[state.position.topic].rules_of_thumb
    return {format_rule_of_thumb(rule): _list_codes(rule) for rule in lesson_rules}


def _list_codes(rule: RuleOfThumb) -> list[str]:
    """Returns the rule's chart row. A surrender rule leaves the other upcards empty."""
    moves_by_upcard = map(rule.list_moves, UPCARDS)
    return [encode_ranked_moves(moves) if moves else "" for moves in moves_by_upcard]


def _build_exam_context(state: CourseState) -> dict[str, Any]:
    progress = state.progress
    weakest = count_misses_by_rule(progress).most_common(_MAX_LISTED_RULE_COUNT)
    context = {
        "pocket_card": build_pocket_card(progress.rules),
        "weakest_rules": [(format_rule_of_thumb(rule), count) for rule, count in weakest],
    }
    if not state.position.is_complete(state.plan):
        is_graded = state.position.phase is Phase.RESULT
        return context | {"body": "exam_failed" if is_graded else "exam"}
    slowest = list_slowest_rules(progress)[:_MAX_LISTED_RULE_COUNT]
    return context | {
        "body": "finish",
        "decision_count": progress.course_decision_count,
        "slowest_rules": [(format_rule_of_thumb(rule), seconds) for rule, seconds in slowest],
        "weak_cells": serialize_cells(
            CELL_INDICES[cell]
            for rule, _ in weakest
            for cell in state.plan.cells_by_rule.get(rule, ())
        ),
    }


def serialize_course(url_rules: Rules) -> dict[str, Any]:
    rules = remove_table_rules(url_rules)
    plan = build_course_plan(rules)
    lessons = [
        {
            "slug": LESSON_TEXTS[topic].slug,
            "title": LESSON_TEXTS[topic].title,
            "rules": [format_rule_of_thumb(rule) for rule in lesson.rules_of_thumb],
            "cells": [
                cell.slug for rule in lesson.rules_of_thumb for cell in plan.cells_by_rule[rule]
            ],
            "chart": serialize_chart(build_learnt_chart(rules, lesson.cumulative_topics)),
            "edge": compute_learnt_edge(rules, lesson.cumulative_topics),
        }
        for topic, lesson in plan.lessons.items()
    ]
    return {
        "start_edge": compute_learnt_edge(rules, NO_TOPICS),
        "lessons": lessons,
        "rules": serialize_rules(url_rules),
        "upcards": UPCARDS,
    }
