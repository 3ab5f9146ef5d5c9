from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from blackjack_site.forms.base import parse_request, read_query
from blackjack_site.forms.practice import PracticeForm
from blackjack_site.presentation.links import build_url, get_site_origin, serialize_cells
from blackjack_site.presentation.rule_options import (
    RULE_OPTION_BY_NAME,
    copy_table_rules,
    remove_table_rules,
)
from blackjack_site.responses import render_template
from blackjack_site.state.progress_codec import load_progress_rules
from blackjack_site.state.progress_link import encode_progress_link, load_linked_progress
from trainer.learning.report import group_mistakes_by_rule, list_slowest_rules, map_cell_statuses
from trainer.solver.solution import solve_rules
from trainer.strategy.cells import Section
from trainer.text.rules_of_thumb import format_rule_of_thumb

SLOWEST_RULE_COUNT = 5


@require_safe
def show_report(request: HttpRequest) -> HttpResponse:
    parameters = parse_request(PracticeForm, request)
    rules, token = parameters.deal.rules, parameters.progress_token
    if not token and read_query(request).keys().isdisjoint(RULE_OPTION_BY_NAME):
        rules = copy_table_rules(load_progress_rules(request) or rules, rules)
    progress = load_linked_progress(request, remove_table_rules(rules), token)
    groups, statuses = group_mistakes_by_rule(progress), map_cell_statuses(progress)
    shown_rows = sorted(
        {cell.row for cell in statuses}, key=lambda row: (row.name == "A", row.array_index)
    )
    missed_cells = progress.find_missed_cells()
    chart_edge, options = solve_rules(rules).edge.chart, parameters.serialize_options()
    return render_template(
        request,
        "report/page.html",
        rules=rules,
        progress=progress,
        progress_token=encode_progress_link(progress),
        sections=zip(Section, progress.correct_counts, progress.decision_counts, strict=True),
        rows={
            section: [row for row in shown_rows if row.section is section] for section in Section
        },
        statuses={(cell.row, cell.upcard): status for cell, status in statuses.items()},
        status_counts=Counter(statuses.values()),
        groups=groups,
        chart_edge=chart_edge,
        learner_edge=chart_edge + sum(group.cost for group in groups),
        slowest_rules=list_slowest_rules(progress)[:SLOWEST_RULE_COUNT],
        format_rule_of_thumb=format_rule_of_thumb,
        drill_url=missed_cells
        and build_url("practice", rules, cells=serialize_cells(missed_cells), progress=token),
        practice_url=build_url("practice", rules, **options, progress=token),
        origin=get_site_origin(request),
    )
