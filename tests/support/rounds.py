"""Builds rules, decisions and rounds from URL names and card strings, without Django."""

from decimal import Decimal

from game.dealing import RoundSource
from game.moves import Decision
from game.round import Wager
from game.rules import Doubling, Hole, Pairing, Payout, Rules, Soft17, Surrender
from trainer.text.card_parsing import parse_cards

parse_switch = {"on": True, "off": False}.__getitem__
RULE_PARSERS = {
    "decks": ("deck_count", int),
    "soft17": ("soft17", Soft17),
    "payout": ("payout", Payout),
    "double": ("doubling", Doubling),
    "das": ("can_double_after_split", parse_switch),
    "hands": ("max_hand_count", int),
    "rsa": ("can_resplit_aces", parse_switch),
    "hsa": ("can_hit_split_aces", parse_switch),
    "split": ("pairing", Pairing),
    "hole": ("hole", Hole),
    "surrender": ("surrender", Surrender),
    "insurance": ("has_insurance", parse_switch),
}


def build_rules(**url_values):
    parsers = [(*RULE_PARSERS[name], value) for name, value in url_values.items()]
    return Rules(**{attribute: parse(value) for attribute, parse, value in parsers})


def play_round(cards, moves="", bet=10, chips=1000, **rules):
    """Deals `cards` (player, upcard, player, hole, then draws) and plays the letters in `moves`."""
    source = RoundSource(build_rules(**rules), "test", has_faces=True, cards=parse_cards(cards))
    return source.deal_round(1, Wager(bet, Decimal(chips) - bet)).replay_moves(moves)


def build_decision(hand, upcard, hand_count=1, is_funded=True, **rules):
    return Decision(build_rules(**rules), tuple(hand.split(",")), upcard, hand_count, is_funded)
