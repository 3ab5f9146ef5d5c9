"""Each rule's URL name, values, labels and shorthand tokens."""

from collections.abc import Mapping
from copy import replace
from typing import Any

from msgspec import Struct

from game.rules import (
    DEFAULT_RULES,
    MAX_DECK_COUNT,
    MAX_HAND_COUNT,
    Doubling,
    Hole,
    Pairing,
    Payout,
    Rules,
    Soft17,
    Surrender,
)
from trainer.text.formatting import format_quantity


class RuleChoice(Struct, frozen=True):
    value: Any
    label: str  # shown beside the option's label
    phrase: str  # shown by itself
    token: str = ""  # in the `rules` shorthand; a table-only rule has none

    @property
    def url_value(self) -> str:
        return ("off", "on")[self.value] if isinstance(self.value, bool) else str(self.value)


class RuleOption(Struct, frozen=True):
    name: str  # in URLs, JSON and the rules cookie
    attribute: str  # of `Rules`
    label: str
    choices: tuple[RuleChoice, ...]
    is_table_only: bool = False

    def get_choice(self, rules: Rules) -> RuleChoice:
        value = getattr(rules, self.attribute)
        return next(choice for choice in self.choices if choice.value == value)

    def is_default(self, rules: Rules) -> bool:
        return bool(getattr(rules, self.attribute) == getattr(DEFAULT_RULES, self.attribute))


def _build_switch(phrase: str, token: str = "") -> tuple[RuleChoice, RuleChoice]:
    return (
        RuleChoice(True, "Allowed", phrase, token),
        RuleChoice(False, "Not allowed", f"no {phrase}", token and f"N{token}"),
    )


RULE_OPTIONS = (
    RuleOption(
        "decks",
        "deck_count",
        "Decks",
        tuple(
            RuleChoice(count, str(count), format_quantity(count, "deck"), f"{count}D")
            for count in range(1, MAX_DECK_COUNT + 1)
        ),
    ),
    RuleOption(
        "soft17",
        "soft17",
        "Dealer on soft 17",
        (
            RuleChoice(Soft17.STAND, "Stands (S17)", "dealer stands on soft 17", "S17"),
            RuleChoice(Soft17.HIT, "Hits (H17)", "dealer hits soft 17", "H17"),
        ),
    ),
    RuleOption(
        "payout",
        "payout",
        "Blackjack pays",
        tuple(RuleChoice(payout, payout, f"blackjack pays {payout}", payout) for payout in Payout),
    ),
    RuleOption(
        "double",
        "doubling",
        "Double on",
        (
            RuleChoice(Doubling.ANY, "Any two cards", "double on any two cards", "DOA"),
            RuleChoice(Doubling.NINE_TO_ELEVEN, "Hard 9 to 11", "double on 9 to 11 only", "D9"),
            RuleChoice(Doubling.TEN_OR_ELEVEN, "Hard 10 or 11", "double on 10 or 11 only", "D10"),
        ),
    ),
    RuleOption(
        "das",
        "can_double_after_split",
        "Double after a split",
        _build_switch("double after a split", "DAS"),
    ),
    RuleOption(
        "hands",
        "max_hand_count",
        "Split up to",
        tuple(
            RuleChoice(count, f"{count} hands", f"split to {count} hands", f"SP{count}")
            for count in range(2, MAX_HAND_COUNT + 1)
        ),
    ),
    RuleOption("rsa", "can_resplit_aces", "Resplit aces", _build_switch("resplitting aces", "RSA")),
    RuleOption(
        "hsa", "can_hit_split_aces", "Hit split aces", _build_switch("hitting split aces", "HSA")
    ),
    RuleOption(
        "split",
        "pairing",
        "A pair is",
        (
            RuleChoice(Pairing.RANK, "The same rank", "split the same rank"),
            RuleChoice(Pairing.VALUE, "The same value", "split the same value"),
        ),
        is_table_only=True,
    ),
    RuleOption(
        "hole",
        "hole",
        "Hole card",
        (
            RuleChoice(Hole.PEEK, "Dealer peeks", "dealer peeks", "PEEK"),
            RuleChoice(Hole.EUROPEAN, "None (European)", "no hole card", "ENHC"),
            RuleChoice(
                Hole.ORIGINAL_BETS_ONLY,
                "None, original bets only",
                "no hole card, original bets only",
                "OBO",
            ),
        ),
    ),
    RuleOption(
        "surrender",
        "surrender",
        "Surrender",
        (
            RuleChoice(Surrender.OFF, "Not allowed", "no surrender", "NS"),
            RuleChoice(Surrender.LATE, "Late", "late surrender", "LS"),
            RuleChoice(Surrender.EARLY, "Early", "early surrender", "ES"),
            RuleChoice(
                Surrender.EARLY_EXCEPT_ACE,
                "Early, not against an ace",
                "early surrender except against an ace",
                "ES10",
            ),
        ),
    ),
    RuleOption(
        "insurance", "has_insurance", "Insurance", _build_switch("insurance"), is_table_only=True
    ),
)
RULE_OPTION_BY_NAME = frozendict({option.name: option for option in RULE_OPTIONS})

PRESETS = frozendict(
    {
        "Standard shoe": DEFAULT_RULES,
        "H17 with surrender": Rules(soft17=Soft17.HIT, surrender=Surrender.LATE),
        "Double deck": Rules(deck_count=2, soft17=Soft17.HIT),
        "Single deck 6:5": Rules(
            deck_count=1, soft17=Soft17.HIT, payout=Payout.SIX_TO_FIVE, can_double_after_split=False
        ),
        "European": Rules(hole=Hole.EUROPEAN, doubling=Doubling.NINE_TO_ELEVEN, max_hand_count=2),
    }
)


def remove_table_rules(rules: Rules) -> Rules:
    """Away from the table there is no insurance, and any two ten-value cards are a pair."""
    return replace(rules, pairing=Pairing.VALUE, has_insurance=False)


def copy_table_rules(rules: Rules, source: Rules) -> Rules:
    """Returns `rules` with the table-only rules of `source`."""
    return replace(rules, pairing=source.pairing, has_insurance=source.has_insurance)


def serialize_rules(rules: Rules) -> dict[str, str]:
    """Maps every rule's URL name to its URL value."""
    return {option.name: option.get_choice(rules).url_value for option in RULE_OPTIONS}


def serialize_changed_rules(rules: Rules) -> dict[str, str]:
    """Like `serialize_rules`, but omits the defaults."""
    if rules == DEFAULT_RULES:
        return {}
    return {
        option.name: option.get_choice(rules).url_value
        for option in RULE_OPTIONS
        if not option.is_default(rules)
    }


def select_changed_values(values: Mapping[str, str]) -> dict[str, str]:
    """Returns the non-default rules among a form's `values`."""
    return {
        name: values[name]
        for name, default in DEFAULT_RULE_VALUES.items()
        if values[name] != default
    }


def format_shorthand(values: Mapping[str, str]) -> str:
    """Returns tokens for the decks, the soft 17 rule and every non-default rule in `values`."""
    return " ".join(
        token
        for name, default in DEFAULT_RULE_VALUES.items()
        if (token := _TOKEN_BY_SETTING.get((name, values[name])))
        and (values[name] != default or name in ("decks", "soft17"))
    )


def describe_rules(rules: Rules, *, is_table: bool = False, is_full: bool = False) -> str:
    """Lists the decks, the soft 17 rule and every non-default rule, or with `is_full` all rules."""
    always_listed = ("decks", "soft17", "payout") if is_table else ("decks", "soft17")
    return ", ".join(
        option.get_choice(rules).phrase
        for option in RULE_OPTIONS
        if (is_table or not option.is_table_only)
        and (is_full or option.name in always_listed or not option.is_default(rules))
    )


DEFAULT_RULE_VALUES = frozendict(serialize_rules(DEFAULT_RULES))
_TOKEN_BY_SETTING = frozendict(
    {
        (option.name, choice.url_value): choice.token
        for option in RULE_OPTIONS
        for choice in option.choices
    }
)
PRESET_SHORTHANDS = frozendict(
    {name: format_shorthand(serialize_rules(rules)) for name, rules in PRESETS.items()}
)
