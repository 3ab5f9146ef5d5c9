from typing import override

from msgspec import Struct

from blackjack_site.forms.base import build_field_error
from blackjack_site.forms.fields import (
    BoundedIntegerField,
    NormalizedChoiceField,
    NormalizedField,
    SeedField,
)
from blackjack_site.forms.position import PositionFields
from blackjack_site.presentation.rule_options import remove_table_rules
from game.moves import INSURANCE_MOVES, Decision, Move, find_illegal_reason
from game.round import Opening
from game.rules import Rules
from trainer.modes.simulation import MAX_TRIAL_COUNT
from trainer.solver.evaluation import evaluate_decision
from trainer.text.errors import format_illegal_reason

MOVE_FIELD_NAMES = ("first", "second")
_MOVE_CHOICES = frozendict({move.value: move for move in Move if move not in INSURANCE_MOVES})


class SimulationParameters(Struct, frozen=True):
    rules: Rules  # as given, including the rules that apply only at the table
    opening: Opening
    decision: Decision
    moves: tuple[Move, ...]  # the two to compare
    trial_count: int
    seed: str  # as typed
    run_token: str
    assumption_notice: str


class RunTokenField(NormalizedField):
    max_length = 3000

    @override
    def parse_text(self, text: str) -> str:
        return text


class SimulationForm(PositionFields[SimulationParameters]):
    first = NormalizedChoiceField(_MOVE_CHOICES, None, "First move")
    second = NormalizedChoiceField(_MOVE_CHOICES, None, "Second move")
    trials = BoundedIntegerField(1, MAX_TRIAL_COUNT, 10_000)
    seed = SeedField()
    run = RunTokenField()

    @override
    def build_parameters(self) -> SimulationParameters:
        data, rules = self.cleaned_data, self.build_rules()
        opening = self.build_opening(rules)
        decision = opening.build_decision(remove_table_rules(rules))
        moves = self._choose_moves(decision)
        return SimulationParameters(
            rules,
            opening,
            decision,
            moves,
            data["trials"],
            data["seed"],
            data["run"],
            self.build_assumption_notice(),
        )

    def _choose_moves(self, decision: Decision) -> tuple[Move, ...]:
        """A move that is not given is the best of the others."""
        if decision.total == 21:
            message = "A 21 stands by itself, so there are no moves to compare."
            raise build_field_error("hand", message)
        given_moves = [self.cleaned_data[name] for name in MOVE_FIELD_NAMES]
        for name, move in zip(MOVE_FIELD_NAMES, given_moves, strict=True):
            if move and (reason := find_illegal_reason(decision, move)):
                raise build_field_error(name, format_illegal_reason(reason))
        if given_moves[0] and given_moves[0] is given_moves[1]:
            message = f"Both moves are {given_moves[0].capitalize()}. Choose two different moves."
            raise build_field_error("second", message)
        values = evaluate_decision(decision).values
        others = sorted(
            (move for move in values if move not in given_moves), key=values.__getitem__
        )
        return tuple(move or others.pop() for move in given_moves)
