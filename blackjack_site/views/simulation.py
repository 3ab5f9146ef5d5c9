"""Each request simulates one batch, and passes the samples on in a signed `run` parameter.

The seed determines every round, so `run` only saves work: without it, the batches start again.
"""

from math import sqrt
from typing import Any

import msgspec
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from blackjack_site.forms.base import parse_form, read_query
from blackjack_site.forms.fields import normalize_text
from blackjack_site.forms.simulation import MOVE_FIELD_NAMES, SimulationForm, SimulationParameters
from blackjack_site.heavy_work import limit_heavy_work
from blackjack_site.presentation.links import build_url
from blackjack_site.presentation.plots import Scale, format_polyline
from blackjack_site.presentation.sharing import generate_code
from blackjack_site.responses import build_query_error, is_htmx_request, render_page_or_partial
from game.cards import serialize_cards
from game.moves import Move, get_legal_moves
from trainer.modes.simulation import (
    MAX_TRIAL_COUNT,
    MIN_MARGIN_ROUND_COUNT,
    Experiment,
    Sample,
    compute_difference_margin,
    simulate_batch,
)
from trainer.solver.evaluation import evaluate_decision
from trainer.text.simulation import describe_margin, describe_ranking, describe_simulated_round

CLICKER_TRIAL_COUNTS = (1, 10, 100, 10_000)
STEP_SIZES = (*CLICKER_TRIAL_COUNTS, 100_000)

type Samples = dict[Move, Sample]


@require_safe
def show_simulation(request: HttpRequest) -> HttpResponse:
    query = read_query(request)
    form = parse_form(SimulationForm, query)
    # An error in the choice of moves stays in their form, which needs the position.
    parameters = (
        form.parameters
        or parse_form(SimulationForm, query | dict.fromkeys(MOVE_FIELD_NAMES, "")).parameters
    )
    if parameters is None:
        raise build_query_error(*form.error_messages)
    position = {
        "hand": serialize_cards(parameters.opening.hand),
        "dealer": str(parameters.opening.upcard),
    }
    results = {} if form.errors else _advance_simulation(parameters, position)
    response = render_page_or_partial(
        request,
        "simulation",
        400 if form.errors else 200,
        form=form,
        rules=parameters.rules,
        parameters=parameters,
        position=position,
        legal_moves=get_legal_moves(parameters.decision),
        **results,
    )
    if results.get("next_url") and not is_htmx_request(request):
        response["Refresh"] = f"0; url={results['next_url']}"
    return response


def _advance_simulation(
    parameters: SimulationParameters, position: dict[str, str]
) -> dict[str, Any]:
    rules, trial_count = parameters.rules, parameters.trial_count
    seed = parameters.seed or generate_code()
    fields = position | dict(zip(MOVE_FIELD_NAMES, parameters.moves, strict=True)) | {"seed": seed}
    salt = build_url("simulation", rules, **fields)
    experiments = {
        move: Experiment(parameters.decision.rules, parameters.opening, move, normalize_text(seed))
        for move in parameters.moves
    }
    with limit_heavy_work():
        samples = {
            move: simulate_batch(experiments[move], sample, trial_count)
            for move, sample in _restore_samples(parameters, salt).items()
        }
    token = signing.dumps(msgspec.to_builtins(samples), salt=salt, compress=True)
    address = build_url("simulation", rules, **fields, trials=trial_count)
    first, second = samples.values()
    values = evaluate_decision(parameters.decision).values
    exact_values = {move: values[move] for move in samples}
    margin = compute_difference_margin(first, second)
    has_margin = first.round_count >= MIN_MARGIN_ROUND_COUNT
    return {
        "fields": fields | {"run": token},
        "address": address,
        "next_url": f"{address}&run={token}" if first.round_count < trial_count else "",
        "samples": samples,
        "exact_values": exact_values,
        "round_count": first.round_count,
        "ranking_sentence": describe_ranking(
            {move: samples[move].mean for move in samples}, exact_values
        ),
        "margin_sentence": describe_margin(exact_values, margin) if has_margin else "",
        "last_rounds": {
            move: describe_simulated_round(experiment.play_round(first.round_count))
            for move, experiment in experiments.items()
            if not has_margin
        },
        "clicker_trial_counts": CLICKER_TRIAL_COUNTS,
        "step_sizes": STEP_SIZES,
        "max_trial_count": MAX_TRIAL_COUNT,
        **_build_plot(samples, exact_values, trial_count, has_margin),
    }


def _restore_samples(parameters: SimulationParameters, salt: str) -> Samples:
    """Returns empty samples unless `run` is valid and has `trial_count` rounds at most."""
    empty_samples = dict.fromkeys(parameters.moves, Sample())
    try:
        samples = msgspec.convert(
            signing.loads(parameters.run_token, salt=salt), dict[Move, Sample]
        )
    except signing.BadSignature:
        return empty_samples
    is_usable = samples[parameters.moves[0]].round_count <= parameters.trial_count
    return samples if is_usable else empty_samples


def _build_plot(
    samples: Samples, exact_values: dict[Move, float], trial_count: int, has_margin: bool
) -> dict[str, Any]:
    # The scales depend on `trial_count` and not on the rounds so far, so a run never moves them.
    max_stake = 2 if {Move.DOUBLE, Move.SPLIT} & samples.keys() else 1
    padding = 6 * max_stake / sqrt(trial_count)
    limit = 1.15 * max_stake * (1 + (Move.SPLIT in samples))
    low, high = min(exact_values.values()) - padding, max(exact_values.values()) + padding
    scale, max_count = Scale(max(low, -limit), min(high, limit)), 1.02 * max(trial_count, 10)
    band_counts = [1 + (max_count - 1) * (index / 24) ** 2 for index in range(25 * has_margin)]
    lines, bands = {}, {}
    for move, sample in samples.items():
        lines[move] = format_polyline(sample.map_running_means().items(), max_count, scale)
        margins = [(count, sample.compute_margin(count)) for count in band_counts]
        outline = [*margins, *[(count, -margin) for count, margin in reversed(margins)]]
        points = [(count, exact_values[move] + margin) for count, margin in outline]
        bands[move] = format_polyline(points, max_count, scale)
    return {"scale": scale, "x_scale": Scale(0, max_count), "lines": lines, "bands": bands}
