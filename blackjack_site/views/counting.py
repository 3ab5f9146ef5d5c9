"""The overview of the counting path, and the list of index plays."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from blackjack_site.forms.base import parse_form, parse_request, read_query
from blackjack_site.forms.counting import CountingForm, IndicesForm
from blackjack_site.presentation.counting import (
    TEMPLATE_CONSTANTS,
    build_counting_table_url,
    build_outlook_context,
)
from blackjack_site.presentation.links import get_site_origin
from blackjack_site.presentation.rule_options import serialize_rules
from blackjack_site.responses import render_template
from blackjack_site.state.passed_stages import load_passed_stages
from blackjack_site.views.count_stages import MODE_BY_STAGE
from blackjack_site.views.formats import render_json
from blackjack_site.views.solve_progress import load_index_plays, render_index_progress
from game.rules import Rules
from trainer.strategy.shoe_samples import build_shifted_shoes


@require_safe
def show_overview(request: HttpRequest) -> HttpResponse:
    path = parse_request(CountingForm, request).add_passed_stages(load_passed_stages(request))
    if progress_page := render_index_progress(request, path.rules):
        return progress_page
    return render_template(
        request,
        "count/overview.html",
        rules=path.rules,
        path=path,
        index_plays=load_index_plays(path.rules),
        drills={stage: mode.build_drill(path) for stage, mode in MODE_BY_STAGE.items()},
        origin=get_site_origin(request),
        table_url=build_counting_table_url(path.rules),
        **TEMPLATE_CONSTANTS | build_outlook_context(path.rules),
    )


@require_safe
def show_indices(request: HttpRequest) -> HttpResponse:
    form = parse_form(IndicesForm, read_query(request))
    if form.output_format == "json":
        return render_json(form, _build_json)
    rules = parse_request(IndicesForm, request)
    if progress_page := render_index_progress(request, rules):
        return progress_page
    index_plays = load_index_plays(rules)
    edges = index_plays.edge_by_true_count
    return render_template(
        request,
        "indices/page.html",
        rules=rules,
        index_plays=index_plays,
        index_card_count=sum(build_shifted_shoes(rules.deck_count)[0]),
        player_edge_percents={count: -100 * edge for count, edge in edges.items()},
        **TEMPLATE_CONSTANTS | build_outlook_context(rules),
    )


def _build_json(rules: Rules) -> dict[str, object]:
    index_plays = load_index_plays(rules)
    plays = [
        {
            "cell": play.slug,
            "below": play.below,
            "at_or_above": play.at_or_above,
            "index": play.index,
            "gain": play.gain,
        }
        for play in index_plays.plays
    ]
    return {
        "plays": plays,
        "edge_by_true_count": dict(index_plays.edge_by_true_count),
        "rules": serialize_rules(rules),
    }
