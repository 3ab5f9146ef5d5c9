from contextlib import nullcontext
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from blackjack_site.forms.base import parse_form
from blackjack_site.forms.chart import ChartForm, ChartParameters
from blackjack_site.forms.shoe import read_shoe_query
from blackjack_site.heavy_work import limit_heavy_work
from blackjack_site.presentation.chart_display import merge_rows, serialize_chart
from blackjack_site.presentation.links import build_drill_url, build_url
from blackjack_site.presentation.rule_options import format_shorthand, serialize_rules
from blackjack_site.presentation.shoe_editor import serialize_counts, serialize_rules_and_shoe
from blackjack_site.views.formats import render_csv, render_json
from blackjack_site.views.lookup import render_lookup
from game.rules import DEFAULT_RULES
from trainer.solver.solution import Edge, solve_rules
from trainer.strategy.cells import UPCARDS, Row, Section
from trainer.strategy.chart import Chart, build_chart, compare_charts
from trainer.text.formatting import format_row
from trainer.text.shoe import describe_shoe


@require_safe
def show_chart(request: HttpRequest) -> HttpResponse:
    query = read_shoe_query(request)
    form = parse_form(ChartForm, query)
    if form.output_format == "json":
        return render_json(form, _build_json)
    if form.parameters is None:
        return render_lookup(request, "chart", query, form)
    chart, edge = _solve_chart(form.parameters)
    if form.output_format == "csv":
        return _render_csv(form.parameters, chart)
    context = _build_context(form.parameters, chart)
    return render_lookup(request, "chart", query, form, edge=edge, **context)


def _solve_chart(parameters: ChartParameters) -> tuple[Chart, Edge]:
    rules, counts = parameters.rules, parameters.counts
    with limit_heavy_work() if counts else nullcontext():
        return build_chart(rules, counts), solve_rules(rules, counts).edge


def _build_context(parameters: ChartParameters, chart: Chart) -> dict[str, Any]:
    """A custom shoe is compared with the full shoe, and a full shoe with the default rules."""
    rules, counts = parameters.rules, parameters.counts
    baseline = build_chart(rules if counts else DEFAULT_RULES)
    changed_cells = [] if chart is baseline else compare_charts(chart, baseline)
    groups_by_section = merge_rows(chart, baseline)
    return {
        "groups_by_section": groups_by_section,
        "has_changes": bool(changed_cells),
        "drill_url": "" if counts else build_drill_url(rules, changed_cells),
        "shoe_description": describe_shoe(counts, rules.deck_count) if counts else "",
        "full_shoe_edge": solve_rules(rules).edge,
        "url_by_row": {
            group.example_row: _build_row_url(parameters, group.example_row)
            for groups in groups_by_section.values()
            for group in groups
        },
    }


def _build_row_url(parameters: ChartParameters, row: Row) -> str:
    """With a custom shoe, the URL gives a total, and the calculator finds cards that it holds."""
    rules, counts = parameters.rules, parameters.counts
    if counts or row.section is Section.PAIRS:
        return build_url("hand", rules, hand=format_row(row), shoe=serialize_counts(counts or ()))
    return build_url("hand", rules, hand=",".join(row.example_ranks))


def _build_json(parameters: ChartParameters) -> dict[str, object]:
    chart, edge = _solve_chart(parameters)
    return {
        "chart": serialize_chart(chart),
        "edge": {"chart": edge.chart, "perfect": edge.perfect},
        "rules": serialize_rules_and_shoe(parameters.rules, parameters.counts),
        "upcards": UPCARDS,
    }


def _render_csv(parameters: ChartParameters, chart: Chart) -> HttpResponse:
    words = ["blackjack chart", format_shorthand(serialize_rules(parameters.rules))]
    if parameters.counts:
        words += ["shoe", *map(str, parameters.counts)]
    rows = [
        (section, row.name, *codes)
        for section, codes_by_row in chart.items()
        for row, codes in codes_by_row.items()
    ]
    file_stem = slugify(" ".join(words).replace(":", "to"))
    return render_csv(file_stem, [("section", "hand", *UPCARDS), *rows])
