import pytest

from game.settlement import settle_round
from tests.support.rounds import play_round
from trainer.text.outcomes import describe_dealer_play, describe_outcome


@pytest.mark.parametrize(
    ("cards", "moves", "summary", "cause"),
    [
        ("10,9,8,10", "S", "Dealer must stand on 19.", "19 beats 18"),
        ("10,6,9,A", "S", "Dealer must stand on soft 17.", "19 beats 17"),
        ("10,6,8,10,2", "S", "Dealer must draw on 16, and makes 18.", "18 ties 18"),
        ("10,K,9,A", "", "Dealer has blackjack.", "dealer blackjack"),
        ("10,6,6,5,K", "H", "You bust, so the dealer need not play on.", "you bust"),
        ("8,9,8,10,5,K,K", "PHS", "Dealer must stand on 19.", "you bust"),
        ("10,6,6,5", "R", "You surrender, so the dealer need not play on.", "half comes back"),
        (
            "A,6,K,5",
            "",
            "You have blackjack, so the dealer need not play on.",
            "blackjack pays 3:2",
        ),
    ],
)
def test_finished_round_has_dealer_summary_and_cause(cards, moves, summary, cause):
    round_ = play_round(cards, moves, surrender="on")
    assert describe_dealer_play(round_) == summary
    assert describe_outcome(round_, round_.hands[0], settle_round(round_)[0].outcome)[1] == cause
