"""Work that a worker does before it accepts its first request."""

from typing import cast

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.urls import resolve

from blackjack_site.presentation.guide_examples import SAME_SHOE_RULE_NAMES, list_variants
from blackjack_site.presentation.rule_options import remove_table_rules
from game.rules import DEFAULT_RULES
from trainer.learning.cell_statistics import compute_cell_statistics
from trainer.learning.course_plan import build_course_plan


def warm_up() -> None:
    """Imports the views, solves the default rules and their variants, and compiles templates."""
    resolve("/")
    rules = remove_table_rules(DEFAULT_RULES)
    compute_cell_statistics(rules)
    build_course_plan(rules)  # a class that arrives together would build it in every thread
    list_variants(SAME_SHOE_RULE_NAMES)  # the guide shows these with no progress indicator
    environment = cast(Jinja2, engines["jinja2"]).env
    for template_name in environment.list_templates(extensions=["html"]):
        environment.get_template(template_name)
