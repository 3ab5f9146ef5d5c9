"""URLs within the site. Each carries the rules that differ from the defaults."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from urllib.parse import quote_plus

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from blackjack_site.presentation.rule_options import serialize_changed_rules, serialize_rules
from game.rules import DEFAULT_RULES, Rules
from trainer.strategy.cells import CELL_INDICES, CELLS, Cell

_SEED_NAMES = ("seed", "quiz")


def encode_query(values: Mapping[str, str]) -> str:
    return "&".join(f"{quote_plus(name)}={quote_plus(text, ',:')}" for name, text in values.items())


def build_url(route: str, rules: Rules = DEFAULT_RULES, /, *path: str, **values: object) -> str:
    """Omits each value that is None, False or empty. 0 is kept."""
    # The table takes each absent rule from the rules cookie, so it gets all of them or none.
    is_complete = route == "table" and rules != DEFAULT_RULES
    query = {
        name: str(value)
        for name, value in values.items()
        if value is not False and value not in (None, "")
    } | (serialize_rules if is_complete else serialize_changed_rules)(rules)
    if not query:
        return _reverse_route(route, path)
    # Punctuation pasted after a link would change a final seed. After `decks`, it is ignored.
    if next(reversed(query)) in _SEED_NAMES:
        query["decks"] = query.pop("decks", str(rules.deck_count))
    return f"{_reverse_route(route, path)}?{encode_query(query)}"


@lru_cache(maxsize=256)  # measured in docs/performance.md
def _reverse_route(route: str, path: tuple[str, ...]) -> str:
    return reverse(route, args=path)


def get_site_origin(request: HttpRequest) -> str:
    """Returns the scheme and host for a URL that will be saved or shared."""
    configured_origin: str = settings.PUBLIC_ORIGIN or settings.LAN_ORIGIN
    return configured_origin or f"{request.scheme}://{request.get_host()}"


def serialize_cells(cell_indices: Iterable[int]) -> str:
    """Returns the value of a `cells` parameter."""
    return ".".join(CELLS[index].slug for index in sorted(set(cell_indices)))


def build_drill_url(rules: Rules, cells: Iterable[Cell | None]) -> str:
    """Returns the URL that drills `cells`, or an empty string if none can be drilled."""
    indices = [CELL_INDICES[cell] for cell in cells if cell in CELL_INDICES]
    return build_url("practice", rules, cells=serialize_cells(indices)) if indices else ""
