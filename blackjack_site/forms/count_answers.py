"""The typed answers of the counting drills, and of the table's count check."""

from decimal import Decimal
from typing import override

from django.core.exceptions import ValidationError

from blackjack_site.forms.base import ParameterForm
from blackjack_site.forms.fields import NormalizedField
from game.rules import MAX_DECK_COUNT
from trainer.modes.counting import Response
from trainer.text.count_parsing import parse_count


class CountField(NormalizedField):
    """A required number. `examples` complete each error message."""

    def __init__(self, examples: str) -> None:
        super().__init__()
        self.examples = examples

    @override
    def to_python(self, value: str | None) -> Decimal:
        if not (text := super().to_python(value)):
            raise ValidationError(f"Type a number, such as {self.examples}.")
        if (number := parse_count(text)) is None:
            raise ValidationError(f"“{text}” is not a number. Type one such as {self.examples}.")
        return number

    @override
    def parse_text(self, text: str) -> str:
        return text


class AnswerForm(ParameterForm[Response]):
    @override
    def build_parameters(self) -> Response:
        return tuple(self.cleaned_data[name] for name in self.fields)


class RunningCountForm(AnswerForm):
    running_count = CountField("3, 0 or −2")

    def clean_running_count(self) -> Decimal:
        count: Decimal = self.cleaned_data["running_count"]
        if count % 1:
            raise ValidationError("A running count is a whole number.")
        return count


class TrueCountForm(AnswerForm):
    decks_left = CountField("3 or 1.5")
    true_count = CountField("2, 1.5 or −3")

    def clean_decks_left(self) -> Decimal:
        decks: Decimal = self.cleaned_data["decks_left"]
        if not 0 < decks <= MAX_DECK_COUNT:
            raise ValidationError(f"Use a number of decks above 0, and {MAX_DECK_COUNT} at most.")
        return decks
