"""The parameters of a game at the play-chip table."""

from typing import override

from django.core.exceptions import ValidationError
from msgspec import Struct

from blackjack_site.forms.base import build_field_error
from blackjack_site.forms.chips import ChipsField
from blackjack_site.forms.fields import (
    BoundedIntegerField,
    NormalizedChoiceField,
    NormalizedField,
    parse_integer,
)
from blackjack_site.forms.position import DealFields, DealParameters
from blackjack_site.presentation.rule_options import serialize_rules
from game.bankroll import MAX_ROUND_COUNT, MAX_STARTING_CHIPS
from game.discards import MAX_PENETRATION, MIN_PENETRATION
from trainer.modes.table import TableSettings
from trainer.modes.table_grading import Coach

GAME_FIELD_NAMES = ("chips", "rounds", "penetration", "coach")
_DEFAULTS = TableSettings()


class TableParameters(Struct, frozen=True):
    deal: DealParameters
    settings: TableSettings

    def serialize_settings(self) -> dict[str, str]:
        """Returns everything that the set-up form sets, defaults included, by URL name."""
        return serialize_rules(self.deal.rules) | {
            "chips": str(self.settings.starting_chips),
            "rounds": str(self.settings.round_count),
            "penetration": str(self.settings.penetration),
            "coach": self.settings.coach.value,
        }


class PenetrationField(NormalizedField):
    @override
    def parse_text(self, text: str) -> int:
        percent = parse_integer(text.removesuffix("%"))
        if percent is None or (percent and not MIN_PENETRATION <= percent <= MAX_PENETRATION):
            raise ValidationError(
                f"“{text}” is not one of its values. Use a percentage from {MIN_PENETRATION} "
                f"to {MAX_PENETRATION}, or 0 to shuffle for every round."
            )
        return percent

    @override
    def format_value(self, value: object, text: str) -> str:
        return str(value)


class TableForm(DealFields[TableParameters]):
    chips = ChipsField(1, MAX_STARTING_CHIPS, _DEFAULTS.starting_chips, "Chips to start with")
    rounds = BoundedIntegerField(1, MAX_ROUND_COUNT, _DEFAULTS.round_count, "Rounds")
    penetration = PenetrationField(_DEFAULTS.penetration, "Shuffle")
    coach = NormalizedChoiceField.from_values(Coach, "Grade my moves by")

    has_faces = True

    @override
    def build_parameters(self) -> TableParameters:
        settings = TableSettings(*[self.cleaned_data[name] for name in GAME_FIELD_NAMES])
        if settings.coach is Coach.COUNT and not settings.penetration:
            cause = "A shoe that is shuffled for every round has no count."
            raise build_field_error(
                "coach",
                f"{cause} Set Shuffle to a percentage, or grade by “The chart”.",
                url_message=f"{cause} Add a penetration, such as penetration=75.",
            )
        return TableParameters(self.build_deal(), settings)
