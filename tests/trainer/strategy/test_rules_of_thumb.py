import random
from itertools import product

import pytest

from game.moves import Move
from game.rules import DEFAULT_RULES, Doubling, Hole, Rules, Soft17, Surrender
from trainer.strategy.cells import CELLS, CHART_ROWS, UPCARDS, Cell, Row, Section
from trainer.strategy.chart import build_chart, encode_moves, get_cell_moves
from trainer.strategy.rules_of_thumb import derive_rules_of_thumb, find_rule_of_thumb

HOLE_AND_SURRENDER = [
    (Hole.PEEK, Surrender.OFF),
    (Hole.PEEK, Surrender.LATE),
    (Hole.EUROPEAN, Surrender.OFF),
    (Hole.EUROPEAN, Surrender.EARLY),
    (Hole.ORIGINAL_BETS_ONLY, Surrender.EARLY_EXCEPT_ACE),
]


def generate_rule_sets():
    rng = random.Random(14)
    return [
        Rules(
            deck_count=deck_count,
            soft17=soft17,
            hole=hole,
            surrender=surrender,
            doubling=rng.choice([Doubling.ANY, *Doubling]),
            can_double_after_split=rng.random() < 0.5,
            max_hand_count=rng.randint(2, 4),
            can_resplit_aces=rng.random() < 0.5,
            can_hit_split_aces=rng.random() < 0.5,
        )
        for deck_count, soft17, (hole, surrender) in product((1, 2, 6), Soft17, HOLE_AND_SURRENDER)
    ]


def apply_rules(rules_of_thumb, cell):
    """Returns the first move that the rules give for `cell`, read in order."""
    excluded_moves = (Move.DOUBLE, Move.SURRENDER) if cell.is_fallback else ()
    for rule in rules_of_thumb:
        if cell.row in rule.rows:
            for clause in rule.clauses:
                if cell.upcard in clause.upcards and clause.move not in excluded_moves:
                    return clause.move
            if rule.default_move:
                return rule.default_move
    return None


@pytest.mark.parametrize("rules", generate_rule_sets())
def test_rules_of_thumb_rebuild_the_chart(rules):
    rules_of_thumb = derive_rules_of_thumb(rules)

    def rebuild_code(row, upcard):
        cells = Cell(row, upcard), Cell(row, upcard, is_fallback=True)
        return encode_moves(*(apply_rules(rules_of_thumb, cell) for cell in cells))

    assert build_chart(rules) == {
        section: {row: tuple(rebuild_code(row, upcard) for upcard in UPCARDS) for row in rows}
        for section, rows in CHART_ROWS.items()
    }


@pytest.mark.parametrize("rules", generate_rule_sets())
def test_found_rule_alone_gives_the_move_in_every_cell(rules):
    for cell in CELLS:
        primary, fallback = get_cell_moves(rules, cell)
        rule = find_rule_of_thumb(rules, cell)
        if cell.row == Row(Section.SOFT, "12") and primary is not Move.SURRENDER:  # cannot double
            assert apply_rules([rule], Cell(cell.row, cell.upcard, True)) is fallback
        else:
            assert apply_rules([rule], cell) is (fallback if cell.is_fallback else primary)


def test_default_rules_need_at_most_25_rules_of_thumb():
    assert len(set(derive_rules_of_thumb(DEFAULT_RULES))) <= 25
