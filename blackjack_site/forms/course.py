from typing import override

from msgspec import Struct

from blackjack_site.forms.fields import NormalizedChoiceField
from blackjack_site.forms.progress import ProgressField
from blackjack_site.forms.rules import RuleFields
from game.rules import Rules


class CourseParameters(Struct, frozen=True):
    rules: Rules
    progress_token: str


class CourseForm(RuleFields[CourseParameters]):
    progress = ProgressField()
    format = NormalizedChoiceField.from_values(["html", "json"])

    @override
    def build_parameters(self) -> CourseParameters:
        return CourseParameters(self.build_rules(), self.cleaned_data["progress"])
