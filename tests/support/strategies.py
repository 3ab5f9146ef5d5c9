"""Hypothesis strategies."""

from hypothesis import strategies as st

from game.rules import Doubling, Hole, Pairing, Payout, Rules, Soft17, Surrender


@st.composite
def draw_rules(draw, deck_counts=range(1, 9)):
    hole = draw(st.sampled_from(Hole))
    early = [Surrender.EARLY, Surrender.EARLY_EXCEPT_ACE]
    surrenders = [Surrender.OFF, *([Surrender.LATE] if hole is Hole.PEEK else early)]
    return Rules(
        deck_count=draw(st.sampled_from(deck_counts)),
        soft17=draw(st.sampled_from(Soft17)),
        payout=draw(st.sampled_from(Payout)),
        doubling=draw(st.sampled_from(Doubling)),
        can_double_after_split=draw(st.booleans()),
        max_hand_count=draw(st.integers(2, 4)),
        can_resplit_aces=draw(st.booleans()),
        can_hit_split_aces=draw(st.booleans()),
        pairing=draw(st.sampled_from(Pairing)),
        hole=hole,
        surrender=draw(st.sampled_from(surrenders)),
        has_insurance=draw(st.booleans()),
    )
