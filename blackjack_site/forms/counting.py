"""The parameters of the counting path and of the index plays."""

import re
from copy import replace
from decimal import Decimal
from typing import override

from django.core.exceptions import ValidationError
from msgspec import Struct

from blackjack_site.forms.fields import (
    BoundedIntegerField,
    NormalizedChoiceField,
    NormalizedField,
    SeedField,
    normalize_text,
)
from blackjack_site.forms.rules import RuleFields
from blackjack_site.presentation.links import build_url
from game.rules import Rules
from trainer.modes.counting import Attempt, Response, Stage
from trainer.modes.counting_drills import Grouping

MAX_ELAPSED_MS = 999_000
RUN_LENGTHS = (20, 10, 40)
PLAY_COUNTS = (6, 12, 18)
SPEEDS = (0, 30, 60, 90, 120, 180)  # cards a minute; 0 is self-paced

_NUMBER = r"-?\d{1,3}(?:\.\d{1,6})?"
_RESPONSE = re.compile(rf"{_NUMBER}(?::{_NUMBER})?", re.ASCII)


class DrillOptions(Struct, frozen=True):
    grouping: Grouping = Grouping.BOTH
    run_length: int = RUN_LENGTHS[0]
    speed: int = SPEEDS[0]
    play_count: int = PLAY_COUNTS[0]

    def serialize(self) -> dict[str, object]:
        """Returns the URL parameters that differ from their defaults."""
        values = {
            "turn_cards": (self.grouping, Grouping.BOTH),
            "run_length": (self.run_length, RUN_LENGTHS[0]),
            "speed": (self.speed, SPEEDS[0]),
            "play_count": (self.play_count, PLAY_COUNTS[0]),
        }
        return {name: value for name, (value, default) in values.items() if value != default}


class CountingParameters(Struct, frozen=True):
    rules: Rules
    passed_stages: frozenset[Stage]
    options: DrillOptions
    attempt: Attempt
    seed: str  # as typed, because `attempt.seed` is normalized and may be too long for a link

    @property
    def next_stage(self) -> Stage | None:
        return next((stage for stage in Stage if stage not in self.passed_stages), None)

    def add_passed_stages(self, stages: frozenset[Stage]) -> CountingParameters:
        return replace(self, passed_stages=self.passed_stages | stages)

    def serialize_path(self) -> dict[str, object]:
        """Returns the URL parameters that every page of the path carries."""
        passed = ",".join(stage for stage in Stage if stage in self.passed_stages)
        return {"passed": passed, **self.options.serialize()}

    def build_path_url(self, stage: Stage | None = None, **values: object) -> str:
        """Returns the URL of the start of `stage`, or of the overview."""
        route, segments = ("count_stage", [stage.value]) if stage else ("count", [])
        return build_url(route, self.rules, *segments, **self.serialize_path() | values)

    def build_attempt_url(self, stage: Stage) -> str:
        attempt = self.attempt
        return self.build_path_url(
            stage,
            seed=self.seed,
            answers=",".join(":".join(f"{n:f}" for n in numbers) for numbers in attempt.responses),
            verdict=attempt.is_reviewing and "on",
            shown=attempt.shown_count or None,
            elapsed=attempt.elapsed_ms or None,
        )


class StagesField(NormalizedField):
    @override
    def parse_text(self, text: str) -> frozenset[Stage]:
        names = re.findall(r"\w+", normalize_text(text))
        if unknown := [name for name in names if name not in Stage]:
            raise ValidationError(f"“{unknown[0]}” is not a stage. Use {', '.join(Stage)}.")
        return frozenset(map(Stage, names))


class ResponsesField(NormalizedField):
    max_length = 800

    @override
    def parse_text(self, text: str) -> tuple[Response, ...]:
        tokens = re.sub(r"\W+$", "", text).split(",")
        if not all(map(_RESPONSE.fullmatch, tokens)):
            raise ValidationError("These are not a drill’s answers. The link may be damaged.")
        return tuple(tuple(map(Decimal, token.split(":"))) for token in tokens)


def _build_number_choice(numbers: tuple[int, ...]) -> NormalizedChoiceField:
    return NormalizedChoiceField({str(number): number for number in sorted(numbers)}, numbers[0])


class CountingForm(RuleFields[CountingParameters]):
    passed = StagesField(frozenset())
    turn_cards = NormalizedChoiceField.from_values(Grouping)
    run_length = _build_number_choice(RUN_LENGTHS)
    speed = _build_number_choice(SPEEDS)
    play_count = _build_number_choice(PLAY_COUNTS)
    seed = SeedField()
    answers = ResponsesField(())
    verdict = NormalizedChoiceField({"off": False, "on": True}, False)
    shown = BoundedIntegerField(0, max(RUN_LENGTHS) + 1, 0)
    elapsed = BoundedIntegerField(0, MAX_ELAPSED_MS, 0)

    @override
    def build_parameters(self) -> CountingParameters:
        data = self.cleaned_data
        options = DrillOptions(
            data["turn_cards"], data["run_length"], data["speed"], data["play_count"]
        )
        seed = normalize_text(data["seed"])
        attempt = Attempt(seed, data["answers"], data["verdict"], data["shown"], data["elapsed"])
        return CountingParameters(
            self.build_rules(),
            data["passed"],
            options,
            attempt if seed else Attempt(),
            data["seed"],
        )


class IndicesForm(RuleFields[Rules]):
    format = NormalizedChoiceField.from_values(["html", "json"])

    @override
    def build_parameters(self) -> Rules:
        return self.build_rules()
