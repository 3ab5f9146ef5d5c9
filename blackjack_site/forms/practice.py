from copy import replace
from typing import override

from msgspec import Struct

from blackjack_site.forms.base import build_field_error
from blackjack_site.forms.fields import CellsField, NormalizedChoiceField
from blackjack_site.forms.position import DealFields, DealParameters
from blackjack_site.forms.progress import ProgressField
from blackjack_site.forms.style import (
    STYLE_FIELD,
    TIMER_FIELD,
    build_style,
    serialize_style,
)
from blackjack_site.presentation.links import serialize_cells
from trainer.learning.focus import Focus
from trainer.modes.drill_plan import DrillPlan, QuestionStyle


class PracticeParameters(Struct, frozen=True):
    deal: DealParameters
    focus: Focus
    cell_indices: tuple[int, ...]
    is_real_deal: bool
    is_openings_only: bool
    style: QuestionStyle
    progress_token: str

    def build_plan(self, secret_key: str) -> DrillPlan:
        source, seed = self.deal.build_round_source(secret_key), self.deal.normalized_seed
        source = replace(source, has_faces=self.style.is_casino)
        return DrillPlan(
            source,
            seed,
            self.focus,
            self.cell_indices,
            self.is_real_deal,
            self.is_openings_only,
            self.style,
        )

    def serialize_options(self) -> dict[str, str]:
        """Returns the URL parameters that choose the hands, with an empty string for a default."""
        return {
            "seed": self.deal.seed,
            "deal": "real" * self.is_real_deal,
            "focus": "" if self.focus is Focus.ALL else self.focus,
            "play": "opening" * self.is_openings_only,
            "cells": serialize_cells(self.cell_indices),
            **serialize_style(self.style),
        }


class PracticeForm(DealFields[PracticeParameters]):
    deal = NormalizedChoiceField({"drill": False, "real": True}, False)
    focus = NormalizedChoiceField.from_values(Focus)
    cells = CellsField()
    play = NormalizedChoiceField({"round": False, "opening": True}, False)
    style = STYLE_FIELD
    timer = TIMER_FIELD
    progress = ProgressField()

    @override
    def build_parameters(self) -> PracticeParameters:
        data = self.cleaned_data
        if data["seed"] and data["focus"] is Focus.MISTAKES:
            raise build_field_error(
                "focus", "A seed’s hands are the same for everyone, not your mistakes."
            )
        if data["deal"] and (data["cells"] or data["focus"] is not Focus.ALL):
            raise build_field_error(
                "deal", "A real deal cannot keep to a focus or cells. Use deal=drill."
            )
        self.has_faces = data["style"]
        deal = replace(self.build_deal(), is_table=False)
        return PracticeParameters(
            deal,
            data["focus"],
            data["cells"],
            data["deal"],
            data["play"],
            build_style(data),
            data["progress"],
        )
