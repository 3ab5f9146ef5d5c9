import re
from typing import override

from django.core.exceptions import ValidationError
from msgspec import Struct

from blackjack_site.forms.base import build_field_error
from blackjack_site.forms.chips import ChipsField
from blackjack_site.forms.fields import (
    BoundedIntegerField,
    NormalizedChoiceField,
    NormalizedField,
    normalize_text,
)
from blackjack_site.forms.rules import RuleFields
from game.bankroll import MAX_STARTING_CHIPS, TABLE_LIMIT
from game.rules import Rules
from trainer.strategy.risk import MAX_SESSION_ROUND_COUNT, Session

DEFAULT_PACE = 80
_HOURS = re.compile(r"(\d+|\d*[.,]\d{1,2}) ?(?:h|hrs?|hours?)?", re.ASCII)


class RiskParameters(Struct, frozen=True):
    rules: Rules
    session: Session
    pace: int  # rounds an hour

    @property
    def hours(self) -> float:
        return self.session.round_count / self.pace

    def serialize_session(self) -> dict[str, int | None]:
        """Returns the URL parameters other than the rules."""
        return {
            "chips": self.session.chips,
            "bet": self.session.bet,
            "rounds": self.session.round_count,
            "pace": None if self.pace == DEFAULT_PACE else self.pace,
        }


class HoursField(NormalizedField):
    @override
    def parse_text(self, text: str) -> float:
        if not (match := _HOURS.fullmatch(normalize_text(text))):
            raise ValidationError(f"“{text}” is not a number of hours, such as 3 or 1.5.")
        return float(match[1].replace(",", "."))


class RiskForm(RuleFields[RiskParameters]):
    chips = ChipsField(1, MAX_STARTING_CHIPS, 200, "Chips")
    bet = ChipsField(1, TABLE_LIMIT, 10, "Bet")
    rounds = BoundedIntegerField(1, MAX_SESSION_ROUND_COUNT, 200, "Rounds")
    hours = HoursField(None, "Hours")  # overrides `rounds`
    pace = BoundedIntegerField(1, 1000, DEFAULT_PACE, "Rounds/hour")
    format = NormalizedChoiceField.from_values(["html", "json"])

    @override
    def build_parameters(self) -> RiskParameters:
        data = self.cleaned_data
        chips, bet, hours, pace = data["chips"], data["bet"], data["hours"], data["pace"]
        if bet > chips:
            message = f"A bet of {bet:,} is more than your chips. Bet {chips:,} at most."
            raise build_field_error("bet", message)
        round_count = data["rounds"] if hours is None else round(hours * pace)
        if not 1 <= round_count <= MAX_SESSION_ROUND_COUNT:
            raise build_field_error(
                "hours",
                f"At {pace:,} an hour, that is {round_count:,} rounds. "
                f"A session has 1 to {MAX_SESSION_ROUND_COUNT:,}.",
            )
        return RiskParameters(self.build_rules(), Session(chips, bet, round_count), pace)
