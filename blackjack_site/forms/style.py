"""The parameters that make practice or a quiz resemble a casino: `style` and `timer`."""

from collections.abc import Mapping
from typing import Any

from blackjack_site.forms.fields import BoundedIntegerField, NormalizedChoiceField
from trainer.modes.drill_plan import MAX_TIMER_SECONDS, QuestionStyle

STYLE_FIELD = NormalizedChoiceField({"standard": False, "casino": True}, False)
TIMER_FIELD = BoundedIntegerField(1, MAX_TIMER_SECONDS)


def build_style(cleaned_data: Mapping[str, Any]) -> QuestionStyle:
    return QuestionStyle(cleaned_data["style"], cleaned_data["timer"])


def serialize_style(style: QuestionStyle) -> dict[str, str]:
    return {"style": "casino" * style.is_casino, "timer": str(style.timer_seconds or "")}
