from copy import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from blackjack_site.forms.base import parse_form, read_query
from blackjack_site.forms.risk import RiskForm, RiskParameters
from blackjack_site.forms.rules import RENDERED_SHORTHAND_NAME, read_posted_rules, read_valid_rules
from blackjack_site.heavy_work import limit_heavy_work
from blackjack_site.presentation.risk_plots import build_fan, build_histogram
from blackjack_site.presentation.rule_options import serialize_rules
from blackjack_site.responses import render_page_or_partial
from blackjack_site.views.formats import render_json
from game.rules import Payout
from trainer.strategy.risk import (
    RoundModel,
    compute_required_chips,
    forecast_session,
    sample_sessions,
)
from trainer.strategy.valuation import build_dealer_strategy, compute_round_distribution
from trainer.text import risk as risk_text

MAX_RUIN_PROBABILITY = 0.05
SAMPLE_SESSION_COUNT = 4


@require_safe
def show_risk(request: HttpRequest) -> HttpResponse:
    query = read_query(request)
    if RENDERED_SHORTHAND_NAME in request.GET:  # the page's own form, with its rules editor
        query |= read_posted_rules(request.GET)
    form = parse_form(RiskForm, query)
    if form.output_format == "json":
        with limit_heavy_work():
            return render_json(form, _build_json)
    if form.parameters is None:
        rules = read_valid_rules(query)
        return render_page_or_partial(request, "risk", 400, form=form, rules=rules)
    with limit_heavy_work():
        context = _build_context(form.parameters)
    # The address holds rounds alone, so the form shows the rounds that `hours` came to.
    rounds = {"rounds": str(form.parameters.session.round_count), "hours": ""}
    form = replace(form, values=form.values | rounds)
    response = render_page_or_partial(request, "risk", form=form, **context)
    response.headers["HX-Reswap"] = "innerHTML show:window:top"  # the result is above the editor
    return response


def _build_json(parameters: RiskParameters) -> dict[str, object]:
    session, outcomes = parameters.session, compute_round_distribution(parameters.rules)
    model = RoundModel.from_outcomes(outcomes)
    forecast = forecast_session(model, session)
    return {
        "round_outcomes": {f"{result:g}": probability for result, probability in outcomes.items()},
        "standard_deviation": model.standard_deviation,
        "expected_result": forecast.expected_result,
        "percentiles": {percent: forecast.percentiles[percent][-1] for percent in (5, 50, 95)},
        "ahead_probability": forecast.ahead_probability,
        "ruin_probability": forecast.ruin_probability,
        "required_chips": compute_required_chips(model, session, MAX_RUIN_PROBABILITY),
        "chips": session.chips,
        "bet": session.bet,
        "rounds": session.round_count,
        "rules": serialize_rules(parameters.rules),
    }


def _build_context(parameters: RiskParameters) -> dict[str, Any]:
    rules, session = parameters.rules, parameters.session
    model = RoundModel.from_outcomes(compute_round_distribution(rules))
    forecast = forecast_session(model, session)
    # Before the alternatives, which evict the matrix that this shares with the forecast.
    required_chips = compute_required_chips(model, session, MAX_RUIN_PROBABILITY)

    dealer_outcomes = compute_round_distribution(rules, build_dealer_strategy(rules))
    alternatives = {"Copy the dealer": dealer_outcomes} | {
        f"Blackjack pays {payout}": compute_round_distribution(replace(rules, payout=payout))
        for payout in (Payout.THREE_TO_TWO, Payout.SIX_TO_FIVE)
        if payout is not rules.payout
    }
    comparisons = {f"The chart, at {rules.payout}": (model, forecast)}
    for label, outcomes in alternatives.items():
        alternative = RoundModel.from_outcomes(outcomes)
        comparisons[label] = alternative, forecast_session(alternative, session)

    samples = sample_sessions(model, session, SAMPLE_SESSION_COUNT)
    return {
        "rules": rules,
        "session": session,
        "model": model,
        "forecast": forecast,
        "percentiles": forecast.percentiles,
        "required_chips": required_chips,
        "comparisons": comparisons,
        "histogram": build_histogram(forecast, session),
        "fan": build_fan(forecast.round_numbers, forecast.percentiles, samples),
        "text": risk_text,
    }
