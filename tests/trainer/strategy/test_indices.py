from copy import replace
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise, product
from random import Random

import pytest

from game.moves import Decision, Move, get_legal_moves
from game.rules import Doubling, Hole, Pairing, Payout, Rules, Soft17, Surrender
from game.shoe import DECK
from tests.support.reference_data import load_data
from trainer.solver.composition import COMPOSITION_RANKS, build_full_composition
from trainer.solver.evaluation import evaluate_with_unseen_cards
from trainer.solver.solution import solve_rules
from trainer.strategy.cells import UPCARDS
from trainer.strategy.chart import get_advice
from trainer.strategy.count_distribution import (
    BIN_COUNTS,
    compute_bin_probabilities,
    compute_max_depth,
)
from trainer.strategy.count_outlook import compute_outlook
from trainer.strategy.hi_lo import TAGS, compute_running_count, compute_true_count
from trainer.strategy.indices import compute_index_plays, get_count_advice, list_index_shoes
from trainer.strategy.removal import compute_removal_effects
from trainer.strategy.shoe_samples import is_sample_cached

# Don Schlesinger's Illustrious 18 for six decks and S17, as commonly published.
PUBLISHED_PLAYS = load_data("hi_lo_indices.json")
DEFAULT = Rules()
SURRENDER = Rules(deck_count=2, surrender=Surrender.LATE)
SINGLE_DECK = Rules(deck_count=1)
UNUSUAL = Rules(
    deck_count=1,
    soft17=Soft17.HIT,
    doubling=Doubling.NINE_TO_ELEVEN,
    can_double_after_split=False,
    can_resplit_aces=True,
    hole=Hole.ORIGINAL_BETS_ONLY,
    surrender=Surrender.EARLY,
)


def get_move(ranks, upcard, true_count, rules=DEFAULT, **options):
    decision = Decision(rules, tuple(ranks.split(",")), upcard, **options)
    return get_count_advice(decision, Fraction(true_count)).move


@pytest.mark.parametrize(("slug", "below", "at_or_above", "expected_index"), PUBLISHED_PLAYS)
def test_index_is_within_one_of_the_published_index(slug, below, at_or_above, expected_index):
    (play,) = [play for play in compute_index_plays(DEFAULT).plays if play.slug == slug]
    assert (play.below, play.at_or_above) == (below, at_or_above)
    assert abs(play.index - expected_index) <= 1


def test_plays_are_ranked_by_gain_with_insurance_first():
    plays = compute_index_plays(DEFAULT).plays
    assert [play.slug for play in plays[:2]] == ["insurance", "h16v10"]
    assert all(first.gain >= second.gain >= 0 for first, second in pairwise(plays))
    assert {play.index for play in plays} == set(range(-10, 11))


@pytest.mark.parametrize("ranks", ["10,6", "K,4,2", "A,5,Q"])
def test_index_of_zero_applies_from_zero_to_any_number_of_cards(ranks):
    moves = [get_move(ranks, "J", count) for count in ("-1/2", "-1/100", "0", "25")]
    assert moves == [Move.HIT, Move.HIT, Move.STAND, Move.STAND]


@pytest.mark.parametrize("ranks", ["A,7", "A,K", "A,A", "10,6"])
def test_insurance_index_applies_to_every_hand(ranks):
    moves = [get_move(ranks, "A", count, is_insurance=True) for count in ("2.99", "3")]
    assert moves == [Move.DECLINE, Move.INSURE]


def test_double_index_does_not_apply_to_a_hand_that_cannot_double():
    assert get_move("6,4", "10", 8) is Move.DOUBLE
    assert get_move("5,3,2", "10", 8) is get_move("6,4", "10", 8, is_funded=False) is Move.HIT


def test_pair_that_cannot_split_plays_as_its_total():
    assert get_move("8,8", "10", 1) is get_move("K,K", "6", 6) is Move.SPLIT
    assert get_move("8,8", "10", 1, hand_count=4) is get_move("K,Q", "6", 6) is Move.STAND
    assert get_move("8,8", "10", -1, hand_count=4) is Move.HIT


def test_splitting_tens_by_rank_gains_only_on_matching_ranks():
    by_rank, by_value = map(compute_index_plays, (DEFAULT, Rules(pairing=Pairing.VALUE)))
    rank_gains, value_gains = (
        {play.slug: play.gain for play in each.plays} for each in (by_rank, by_value)
    )
    assert rank_gains["p10v6"] == pytest.approx(value_gains["p10v6"] * 23 / 95)
    assert rank_gains["h16v10"] == value_gains["h16v10"]
    assert by_rank.edge_by_true_count[0] == by_value.edge_by_true_count[0]
    assert by_rank.edge_by_true_count[8] > by_value.edge_by_true_count[8] + 0.001


def test_soft_18_has_separate_indices_for_two_cards_and_for_more():
    index_by_slug = {play.slug: play.index for play in compute_index_plays(DEFAULT).plays}
    assert (index_by_slug["s18vA"], index_by_slug["s18vAx"]) == (0, -1)
    assert get_move("A,7", "A", -1) is get_move("A,7", "A", -1, is_funded=False) is Move.HIT
    assert get_move("A,3,4", "A", -1) is get_move("A,7", "A", 0) is Move.STAND


def test_surrender_and_its_fallback_have_separate_indices():
    counts = (-9, 2, 9)
    assert [get_move("10,5", "10", count, SURRENDER).letter for count in counts] == list("HRR")
    assert [get_move("8,5,2", "10", count, SURRENDER).letter for count in counts] == list("HHS")
    assert {"h15v10", "h15v10x"} <= {play.slug for play in compute_index_plays(SURRENDER).plays}


def test_cell_with_two_indices_is_governed_by_the_nearer():
    rules, cell, low, high = next(
        (rules, cell, *plays)
        for rules in (SURRENDER, UNUSUAL)
        for (cell, _), plays in compute_index_plays(rules).plays_by_choice.items()
        if len(plays) == 2 and plays[0].cell == plays[1].cell == cell
    )
    decision = Decision(rules, cell.row.example_ranks, cell.upcard)
    advice = [get_count_advice(decision, count) for count in (low.index - 1, low.index, high.index)]
    assert [each.move for each in advice] == [low.below, high.below, high.at_or_above]
    assert [each.play for each in advice] == [low, low, high]


@pytest.mark.parametrize("rules", [SURRENDER, UNUSUAL])
def test_advice_is_legal_for_every_hand(rules):
    hands = [*product(UPCARDS, repeat=2), *combinations_with_replacement(UPCARDS, 3)]
    for ranks, upcard, hand_count, count in product(hands, "6A", (1, 2, 4), (-12, 0, 12)):
        decision = Decision(rules, ranks, upcard, hand_count, is_funded=count != 0)
        if decision.total < 21:
            assert get_count_advice(decision, count).move in get_legal_moves(decision)


def test_index_plays_gain_on_the_chart_in_real_shoes():
    rng, gains = Random(1), []
    counts = dict(zip(COMPOSITION_RANKS, build_full_composition(2), strict=True))
    while len(gains) < 150:
        first, second, upcard, *unseen = rng.sample(list(counts), 55, counts=list(counts.values()))
        decision = Decision(SURRENDER, (first, second), upcard)
        true_count = compute_true_count(-compute_running_count(unseen), len(unseen))
        move, chart_move = get_count_advice(decision, true_count).move, get_advice(decision)
        if move is not chart_move:
            unseen_counts = tuple(map(unseen.count, COMPOSITION_RANKS))
            values = evaluate_with_unseen_cards(decision, unseen_counts).values
            gains.append(values[move] - values[chart_move])
    assert sum(gains) / len(gains) > 0.02
    assert sum(gain > 0 for gain in gains) > 0.6 * len(gains)


@pytest.mark.parametrize("deck_count", range(1, 9))
def test_rule_set_needs_at_most_eight_solves(deck_count):
    shoes = list_index_shoes(deck_count)
    assert 3 <= len(shoes) <= 8
    assert min(min(shoe) for shoe in shoes) >= 3  # a pair against its own rank can be dealt


@pytest.mark.parametrize("deck_count", [2, 6])
def test_bin_probabilities_match_shuffled_shoes(deck_count):
    rng, tags = Random(1), [TAGS[card.rank] for card in DECK] * deck_count
    true_counts = []
    for _ in range(4000):
        depth = rng.randrange(int(compute_max_depth(deck_count)))
        true_counts.append(compute_true_count(sum(rng.sample(tags, depth)), len(tags) - depth))
    probabilities = compute_bin_probabilities(deck_count)

    assert probabilities.sum() == pytest.approx(1)
    for bound in (1, 2, 4):
        expected = sum(abs(count) >= bound for count in true_counts) / len(true_counts)
        assert probabilities[abs(BIN_COUNTS) > bound].sum() == pytest.approx(expected, abs=0.03)


def test_payout_and_insurance_variants_share_their_solves():
    plays = compute_index_plays(DEFAULT).plays
    variant = Rules(payout=Payout.SIX_TO_FIVE, has_insurance=False)
    assert all(is_sample_cached(variant, shoe) for shoe in list_index_shoes(6))
    assert compute_index_plays(variant).plays == plays[1:]


@pytest.mark.parametrize("rules", [DEFAULT, replace(SINGLE_DECK, payout=Payout.SIX_TO_FIVE)])
def test_edge_starts_from_the_charts_and_falls_about_half_a_percent_per_count(rules):
    edges = compute_index_plays(rules).edge_by_true_count
    assert edges[0] == pytest.approx(solve_rules(rules).edge.chart)
    assert all(0.002 < low - high < 0.008 for low, high in pairwise(edges.values()))


def test_advantage_is_small_and_6_to_5_removes_it():
    assert 0.003 < compute_outlook(DEFAULT).advantage < 0.01
    assert compute_outlook(Rules(payout=Payout.SIX_TO_FIVE)).advantage < 0


def test_tags_are_the_rounded_effects_of_removal():
    effects = compute_removal_effects(SINGLE_DECK)
    assert max(effects, key=effects.get) == "5"
    assert {rank: round(effect / 0.0065) for rank, effect in effects.items()} == {
        rank: TAGS[rank] for rank in UPCARDS
    }
