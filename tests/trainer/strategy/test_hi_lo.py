from fractions import Fraction

from game.cards import RANKS
from game.shoe import DECK
from trainer.strategy.hi_lo import TAGS, compute_running_count, compute_true_count


def test_tags_match_hi_lo_for_every_rank():
    assert [TAGS[rank] for rank in RANKS] == [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1]


def test_full_deck_counts_to_zero():
    assert compute_running_count(card.rank for card in DECK) == 0


def test_true_count_is_exact():
    assert compute_true_count(9, 156) == 3
    assert compute_true_count(9, 157) < 3
    assert compute_true_count(-1, 104) == Fraction(-1, 2)
