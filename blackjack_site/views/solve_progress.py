"""Spreads a page's solves over several requests, behind a progress bar that needs no JavaScript.

The `solved` parameter carries the position. A worker that lacks the earlier solves repeats them,
so the bar never moves backward and ends after the same number of requests on any workers.
"""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse

from blackjack_site.forms.base import read_query
from blackjack_site.forms.fields import parse_integer
from blackjack_site.heavy_work import limit_heavy_work
from blackjack_site.presentation.links import encode_query
from blackjack_site.responses import render_template
from game.rules import Rules
from trainer.solver.composition import Composition
from trainer.strategy.indices import IndexPlays, compute_index_plays, list_index_shoes
from trainer.strategy.shoe_samples import is_sample_cached, solve_sample

_SOLVES_PER_REQUEST = 2


def solve_shoes(rules: Rules, shoes: Sequence[Composition]) -> None:
    """Releases the heavy-work lock between solves, and never takes it for a cached one."""
    for shoe in shoes:
        if not is_sample_cached(rules, shoe):
            with limit_heavy_work():
                solve_sample(rules, shoe)


def load_index_plays(rules: Rules) -> IndexPlays:
    """Blocks until this worker has the index plays. `get_count_advice` is quick afterwards."""
    solve_shoes(rules, list_index_shoes(rules.deck_count))
    return compute_index_plays(rules)


def render_index_progress(request: HttpRequest, rules: Rules) -> HttpResponse | None:
    """For a page's GET: returns a progress page that reloads it, or None when it can be shown."""
    return render_solve_progress(request, rules, list_index_shoes(rules.deck_count))


def render_solve_progress(
    request: HttpRequest, rules: Rules, shoes: Sequence[Composition]
) -> HttpResponse | None:
    query = read_query(request)
    solved_count = max(parse_integer(query.get("solved", "")) or 0, 0)
    solve_shoes(rules, shoes[:solved_count])
    if sum(not is_sample_cached(rules, shoe) for shoe in shoes) <= 1:
        return None
    next_query = encode_query({**query, "solved": str(solved_count + _SOLVES_PER_REQUEST)})
    next_url = f"{request.path}?{next_query}"
    response = render_template(
        request,
        "solve_progress/page.html",
        rules=rules,
        solved_count=solved_count,
        shoe_count=len(shoes),
        next_url=next_url,
    )
    response["Refresh"] = f"0; url={next_url}"
    return response
