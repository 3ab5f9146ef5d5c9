from typing import override

from msgspec import Struct

from blackjack_site.forms.fields import NormalizedChoiceField
from blackjack_site.forms.rules import RuleFields
from blackjack_site.forms.shoe import CompositionField
from blackjack_site.presentation.shoe_editor import Counts
from game.rules import Rules


class ChartParameters(Struct, frozen=True):
    rules: Rules
    counts: Counts | None  # None for a full shoe


class ChartForm(RuleFields[ChartParameters]):
    shoe = CompositionField()
    format = NormalizedChoiceField.from_values(["html", "csv", "json"])

    @override
    def build_parameters(self) -> ChartParameters:
        return ChartParameters(self.build_rules(), self.cleaned_data["shoe"])
