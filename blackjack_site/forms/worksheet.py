"""The parameters that a worksheet takes besides those of its quiz."""

from typing import override

from msgspec import Struct

from blackjack_site.forms.base import ParameterForm
from blackjack_site.forms.fields import BoundedIntegerField, NormalizedChoiceField
from trainer.modes.worksheet import MAX_CALCULATION_COUNT


class WorksheetOptions(Struct, frozen=True):
    calculation_count: int
    has_answer_key: bool


class WorksheetOptionsForm(ParameterForm[WorksheetOptions]):
    calculations = BoundedIntegerField(0, MAX_CALCULATION_COUNT, 0, "Calculations")
    key = NormalizedChoiceField({"on": True, "off": False}, True, "Include the answers")

    @override
    def build_parameters(self) -> WorksheetOptions:
        return WorksheetOptions(self.cleaned_data["calculations"], self.cleaned_data["key"])
