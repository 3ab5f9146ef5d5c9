"""The Jinja environment, and the names that every template may use."""

from collections.abc import Hashable, MutableMapping
from functools import lru_cache
from typing import Any, override

from django.templatetags.static import static
from jinja2 import Environment, StrictUndefined
from jinja2.runtime import Macro

from blackjack_site.presentation import rule_options
from blackjack_site.presentation.casino import hide_totals
from blackjack_site.presentation.guide import CHAPTERS, find_chapter
from blackjack_site.presentation.links import build_url
from blackjack_site.presentation.navigation import MENU
from blackjack_site.presentation.plots import compute_bars
from blackjack_site.presentation.sharing import is_reachable_origin
from game.cards import Card
from trainer.strategy.cells import UPCARDS
from trainer.strategy.chart import get_row_codes
from trainer.text import explanations, formatting


class _FlatGlobalsEnvironment(Environment):
    @override
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's default ChainMap is traversed in Python at every render, include and import.
        return {**self.globals, **(d or {})}


@lru_cache(maxsize=1024)  # measured in docs/performance.md
def render_cached(macro: Macro, *arguments: Hashable) -> str:
    """Renders an imported macro whose output is small and depends only on `arguments`."""
    return macro(*arguments)


def create_environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    environment = _FlatGlobalsEnvironment(**options)
    environment.globals.update(
        static=lru_cache(maxsize=64)(static),  # measured in docs/performance.md
        build_url=build_url,
        compute_bars=compute_bars,
        find_chapter=find_chapter,
        get_row_codes=get_row_codes,
        hide_totals=hide_totals,
        is_reachable_origin=is_reachable_origin,
        render_cached=render_cached,
        zip=zip,
        CHAPTERS=CHAPTERS,
        MENU=MENU,
        Card=Card,
        UPCARDS=UPCARDS,
        explanations=explanations,
        formatting=formatting,
        rule_options=rule_options,
    )
    environment.filters.update(
        number=formatting.format_number,
        quantity=formatting.format_quantity,
        capitalize_first=formatting.capitalize_first,
    )
    return environment
