from typing import override

from msgspec import Struct

from blackjack_site.forms.base import build_field_error
from blackjack_site.forms.fields import BoundedIntegerField, NormalizedField, SeedField
from blackjack_site.forms.position import DealFields, DealParameters, PositionFields
from blackjack_site.presentation.rule_options import remove_table_rules
from game.round import Opening
from game.rules import Rules
from trainer.learning.classroom_lessons import FREE_PLAY, LESSON_BY_SLUG, LESSONS
from trainer.modes.frames import MAX_SLIDE_NUMBER


class ClassroomParameters(Struct, frozen=True):
    deal: DealParameters
    lesson_slug: str  # may be unknown, which is a 404 and not a form error
    slide_number: int | None  # from 1; if given, the scripted round is not shown first
    handout_seed: str


class ClassroomForm(DealFields[ClassroomParameters]):
    lesson = NormalizedField()
    slide = BoundedIntegerField(1, MAX_SLIDE_NUMBER)
    quiz = SeedField()

    @override
    def build_parameters(self) -> ClassroomParameters:
        data, deal = self.cleaned_data, self.build_deal()
        default_lesson = FREE_PLAY if deal.opening or deal.cards or deal.seed else LESSONS[0]
        slug = data["lesson"] or default_lesson.slug
        lesson = LESSON_BY_SLUG.get(slug, FREE_PLAY)
        slide_count = MAX_SLIDE_NUMBER if lesson is FREE_PLAY else lesson.question_count + 1
        if (data["slide"] or 1) > slide_count:
            raise build_field_error("slide", f"This lesson has {slide_count} slides.")
        return ClassroomParameters(deal, slug, data["slide"], data["quiz"])


class WhatIfParameters(Struct, frozen=True):
    rules: Rules
    opening: Opening
    assumption_notice: str


class WhatIfForm(PositionFields[WhatIfParameters]):
    @override
    def build_parameters(self) -> WhatIfParameters:
        rules = self.build_rules()
        opening = self.build_opening(rules)
        return WhatIfParameters(remove_table_rules(rules), opening, self.build_assumption_notice())
