"""The steps of a game at the play-chip table."""

from copy import replace
from functools import lru_cache
from typing import Any, override

from django.http import HttpRequest

from blackjack_site.forms.chips import parse_chips
from blackjack_site.forms.count_answers import RunningCountForm
from blackjack_site.forms.table import TableForm, TableParameters
from blackjack_site.presentation.links import build_url
from blackjack_site.presentation.round_display import build_round_display
from blackjack_site.presentation.table_display import (
    build_count_result,
    build_shoe_display,
    split_into_chips,
)
from blackjack_site.presentation.table_review import build_review
from blackjack_site.views.mode_handler import (
    InputError,
    ModeRequest,
    SessionMode,
    read_action,
    read_posted_parameters,
)
from blackjack_site.views.solve_progress import load_index_plays, solve_shoes
from game.errors import BetError
from game.moves import Move
from game.round import Round
from game.rules import Rules
from trainer.modes.actions import Action, UnavailableActionError
from trainer.modes.table import CHIP_VALUES, TableGame, TableState
from trainer.modes.table_grading import Coach, TableGrade
from trainer.strategy.removal import list_removal_shoes
from trainer.text.errors import format_error
from trainer.text.outcomes import list_round_notes
from trainer.text.table_coaching import describe_shoe_rule, explain_shoe_grade

_CHIP_VALUE_BY_ACTION = frozendict({f"chip:{value}": value for value in CHIP_VALUES})
_MAX_ECHOED_LENGTH = 40

type TableRequest = ModeRequest[TableParameters]


class TableMode(SessionMode[TableParameters, TableState]):
    name = "table"
    form_class = TableForm
    state_type = TableState
    unfinished_notice = (
        "Your unfinished game does not resume here. If it is open in another tab, it goes on "
        "until you start a new one. The rules and starting chips in this address are kept."
    )

    @override
    def create_state(self, request: TableRequest) -> TableState:
        return TableState()

    @override
    def apply_action(self, request: TableRequest, state: TableState, action: Action) -> TableState:
        game = _restore_game(request, state)
        try:
            match action:
                case Move():
                    return game.play_move(action)
                case "deal" if game.can_bet:
                    return game.deal_round(_read_bet(request.http, game))
                case _ if game.can_bet and action in _CHIP_VALUE_BY_ACTION:
                    shown_bet = parse_chips(request.http.POST.get("bet", "")) or 0
                    return game.add_chip(_CHIP_VALUE_BY_ACTION[action], max(shown_bet, 0))
                case "clear" if game.can_bet:
                    return replace(state, pending_bet=0)
                case "count" if game.can_check_count:
                    (running_count,) = read_posted_parameters(RunningCountForm, request.http)
                    return game.check_count(int(running_count))
                case "coach":
                    return replace(state, is_coach_visible=not state.is_coach_visible)
        except BetError as error:
            raise InputError(format_error(error)) from None
        raise UnavailableActionError

    @override
    def is_unfinished(self, request: TableRequest, state: TableState) -> bool:
        return state.round_number > 0 and not _restore_game(request, state).bankroll.is_game_over

    @override
    def build_address(self, request: TableRequest, state: TableState) -> str:
        return build_table_url(request.parameters)

    @override
    def build_context(
        self, request: TableRequest, state: TableState, previous_state: TableState | None
    ) -> dict[str, Any]:
        game, posted = _restore_game(request, state), request.http.POST
        round_, shown_round = game.round, _find_shown_round(game, previous_state)
        grade = game.grade_last_move() if state.is_coach_visible else None
        return {
            "rules": game.source.rules,
            "settings": game.settings,
            "state": state,
            "display": round_ and build_round_display(round_, shown_round),
            "face_up_ranks": [card.rank for card in round_.face_up_cards] if round_ else [],
            "notes": list_round_notes(round_) if round_ else [],
            "shoe_number": game.shoe_number,
            "shoe": build_shoe_display(game),
            "balance": game.unstaked_chips,
            "is_playing": game.is_playing,
            "preset_bet": game.preset_bet,
            "posted_action": read_action(request.http),
            "posted_bet": posted.get("bet"),
            "posted_count": posted.get("running_count", ""),
            "max_bet": game.bankroll.max_bet,
            "chip_values": CHIP_VALUES,
            "split_into_chips": split_into_chips,
            "grade": grade and grade.grade,
            **_build_shoe_explanation(grade),
            "can_check_count": game.can_check_count,
            "is_count_due": game.is_count_due,
            "count_result": build_count_result(game),
            "review": game.bankroll.is_game_over and not game.is_playing and build_review(game),
        }


@lru_cache(maxsize=256)  # measured in docs/performance.md
def build_table_url(parameters: TableParameters) -> str:
    """Default settings are included, so that they override the rules cookie."""
    deal = parameters.deal
    return build_url(
        "table", seed=deal.seed, **deal.serialize_script(), **parameters.serialize_settings()
    )


def _restore_game(request: TableRequest, state: TableState) -> TableGame:
    source = request.parameters.deal.build_round_source(request.shuffle_key)
    settings = request.parameters.settings
    if settings.penetration:
        _solve_reference_shoes(source.rules, settings.coach)
    return TableGame.restore(source, settings, state)


@lru_cache(maxsize=16)  # measured in docs/performance.md
def _solve_reference_shoes(rules: Rules, coach: Coach) -> None:
    """Runs the solves that a dealt-down game needs without delaying other visitors' steps."""
    solve_shoes(rules, list_removal_shoes(rules.deck_count))
    if coach is Coach.COUNT:
        load_index_plays(rules)


def _find_shown_round(game: TableGame, previous_state: TableState | None) -> Round | None:
    """Returns the round as the page showed it before this request, or None if it is new."""
    if previous_state is None or previous_state.round_number != game.state.round_number:
        return None
    return game.round if previous_state.moves == game.state.moves else game.round_before_move


def _build_shoe_explanation(grade: TableGrade | None) -> dict[str, str]:
    """Both texts are empty for a fresh shoe, which the shared explanation covers."""
    if not (grade and grade.unseen):
        return {"shoe_rule": "", "shoe_reason": ""}
    return {
        "shoe_rule": describe_shoe_rule(grade.grade, grade.true_count),
        "shoe_reason": explain_shoe_grade(grade.grade),
    }


def _read_bet(http: HttpRequest, game: TableGame) -> int:
    if not (text := http.POST.get("bet", "").strip()):
        raise InputError("Type a bet, or choose a chip.")
    if (bet := parse_chips(text)) is None:
        accepted = f"a whole number from 1 to {game.bankroll.max_bet:,}"
        raise InputError(f"“{text[:_MAX_ECHOED_LENGTH]}” is not {accepted}.")
    return bet
