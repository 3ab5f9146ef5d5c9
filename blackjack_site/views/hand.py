from contextlib import suppress
from copy import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from blackjack_site.forms.base import parse_form
from blackjack_site.forms.hand import HandForm, HandParameters, apply_pick
from blackjack_site.forms.shoe import read_shoe_query
from blackjack_site.heavy_work import limit_heavy_work
from blackjack_site.presentation.shoe_editor import serialize_rules_and_shoe
from blackjack_site.views.formats import render_json
from blackjack_site.views.lookup import render_lookup
from game.errors import CardShortageError
from trainer.strategy.grading import grade_advice
from trainer.text.explanations import explain_grade
from trainer.text.shoe import describe_shoe, explain_shoe_advice
from trainer.text.working import build_working


@require_safe
def show_hand(request: HttpRequest) -> HttpResponse:
    query = apply_pick(read_shoe_query(request))
    form = parse_form(HandForm, query)
    if form.output_format == "json":
        return render_json(form, _build_json)
    if query.get("pick", "show") != "show" or not (query.get("hand") or query.get("dealer")):
        # The cards are still being chosen, so a missing one is not an error.
        errors = {name: error for name, error in form.errors.items() if error.code != "required"}
        form = replace(form, errors=frozendict(errors))
    context = _build_context(form.parameters) if form.parameters else {}
    return render_lookup(request, "hand", query, form, **context)


def _build_context(parameters: HandParameters) -> dict[str, Any]:
    grade, counts = parameters.grade, parameters.counts
    context: dict[str, Any] = {"reason": _format_reason(parameters), "full_shoe_grade": None}
    if counts:
        best_move = grade.better_move or grade.advice
        context["best_grade"] = replace(grade, move=best_move, advice=best_move)
        context["shoe_description"] = describe_shoe(counts, parameters.rules.deck_count)
        with suppress(CardShortageError):  # `shoe` may hold more copies of a rank than `decks`
            context["full_shoe_grade"] = grade_advice(grade.decision)
    if parameters.shows_working:
        with limit_heavy_work():
            context["working_steps"] = build_working(grade.decision, counts)
    return context


def _format_reason(parameters: HandParameters) -> str:
    grade = parameters.grade
    return explain_shoe_advice(grade) if parameters.counts else explain_grade(grade).text


def _build_json(parameters: HandParameters) -> dict[str, object]:
    grade = parameters.grade
    decision, evaluation = grade.decision, grade.evaluation
    return {
        "advice": grade.advice,
        "values": dict(evaluation.values),
        "best": evaluation.best_move,
        "reason": _format_reason(parameters),
        "hand": decision.ranks,
        "dealer": decision.upcard,
        "total": decision.total,
        "soft": decision.is_soft,
        "assumed": bool(parameters.assumption_notice),
        "bust_chance": evaluation.bust_probability if decision.total < 21 else None,
        "dealer_outcomes": dict(evaluation.dealer_outcomes),
        "insurance": evaluation.insurance_value if decision.upcard == "A" else None,
        "rules": serialize_rules_and_shoe(parameters.rules, parameters.counts),
    }
