import re
from copy import replace
from typing import override

from django.core.exceptions import ValidationError
from django.utils.http import int_to_base36
from msgspec import Struct

from blackjack_site.forms.base import build_field_error
from blackjack_site.forms.fields import (
    BoundedIntegerField,
    CellsField,
    NormalizedChoiceField,
    NormalizedField,
    SeedField,
    normalize_text,
)
from blackjack_site.forms.position import DealParameters
from blackjack_site.forms.rules import RuleFields
from blackjack_site.forms.style import (
    STYLE_FIELD,
    TIMER_FIELD,
    build_style,
    serialize_style,
)
from blackjack_site.presentation.links import build_url, serialize_cells
from blackjack_site.presentation.sharing import generate_code
from game.rules import Rules
from trainer.learning.focus import Focus
from trainer.modes.drill_plan import DrillPlan, QuestionStyle
from trainer.modes.quiz import DEFAULT_LENGTH, MAX_LENGTH, AnswerLog

_SHORT_LINK_SEED = re.compile(r"[a-z0-9_-]{1,40}")


class QuizParameters(Struct, frozen=True):
    rules: Rules
    seed: str = ""  # as typed
    length: int = DEFAULT_LENGTH
    focus: Focus = Focus.ALL
    cell_indices: tuple[int, ...] = ()
    style: QuestionStyle = QuestionStyle()
    answer_log: AnswerLog = AnswerLog()

    @property
    def is_finished(self) -> bool:
        return len(self.answer_log.answers) == self.length

    def ensure_seed(self) -> QuizParameters:
        return self if self.seed else replace(self, seed=generate_code(), answer_log=AnswerLog())

    def build_plan(self) -> DrillPlan:
        deal = DealParameters(self.rules, self.seed)
        source = replace(deal.build_round_source(), has_faces=self.style.is_casino)
        return DrillPlan(
            source, deal.normalized_seed, self.focus, self.cell_indices, style=self.style
        )

    def serialize_options(self) -> dict[str, str]:
        """Returns the URL parameters other than the seed, the answers and the rules."""
        return {
            "length": "" if self.length == DEFAULT_LENGTH else str(self.length),
            "focus": "" if self.focus is Focus.ALL else self.focus,
            "cells": serialize_cells(self.cell_indices),
            **serialize_style(self.style),
        }

    def build_url(self) -> str:
        """Returns the URL of this quiz with its answers so far."""
        times = "".join(
            int_to_base36(tenths).zfill(2) for tenths in self.answer_log.response_tenths
        )
        answer_log = {"answers": self.answer_log.answers, "times": times}
        return build_url(
            "quiz", self.rules, seed=self.seed, **self.serialize_options(), **answer_log
        )

    def build_share_url(self) -> str:
        """Returns the shortest URL that starts this quiz."""
        if _SHORT_LINK_SEED.fullmatch(seed := normalize_text(self.seed)):
            return build_url("short_quiz", self.rules, seed, **self.serialize_options())
        return build_url("quiz", self.rules, seed=self.seed, **self.serialize_options())


class AnswersField(NormalizedField):
    max_length = MAX_LENGTH + 5

    @override
    def parse_text(self, text: str) -> str:
        if not (match := re.fullmatch(r"([HSDPRT]*)\W*", text.upper())):
            raise ValidationError("Each answer is one of the letters H, S, D, P, R and T.")
        return match[1]


class ResponseTimesField(NormalizedField):
    """Each response time is two base-36 digits, in tenths of a second."""

    max_length = 2 * MAX_LENGTH + 5

    @override
    def parse_text(self, text: str) -> tuple[int, ...]:
        if not (match := re.fullmatch(r"((?:[a-z0-9]{2})*)\W*", text.lower())):
            raise ValidationError("Each time is two letters or digits, so the link is damaged.")
        return tuple(int(digits, 36) for digits in re.findall("..", match[1]))


class QuizForm(RuleFields[QuizParameters]):
    seed = SeedField(label="Seed")
    length = BoundedIntegerField(1, MAX_LENGTH, DEFAULT_LENGTH, "Hands")
    focus = NormalizedChoiceField.from_values(
        focus for focus in Focus if focus is not Focus.MISTAKES
    )
    cells = CellsField()
    style = STYLE_FIELD
    timer = TIMER_FIELD
    answers = AnswersField()
    times = ResponseTimesField(())

    @override
    def build_parameters(self) -> QuizParameters:
        data = self.cleaned_data
        if len(data["answers"]) > data["length"]:
            message = f"That is {len(data['answers'])} answers for a quiz of {data['length']}."
            raise build_field_error("answers", message)
        return QuizParameters(
            self.build_rules(),
            data["seed"],
            data["length"],
            data["focus"],
            data["cells"],
            build_style(data),
            AnswerLog(data["answers"], data["times"]),
        )
