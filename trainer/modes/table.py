"""A game at the play-chip table."""

from copy import replace
from decimal import Decimal

from msgspec import Struct

from game.bankroll import Bankroll
from game.dealing import RoundSource
from game.discards import Discards
from game.moves import MOVE_BY_LETTER, Move
from game.round import Round
from trainer.modes.actions import UnavailableActionError
from trainer.modes.ledger import Ledger
from trainer.modes.table_grading import Coach, TableGrade, grade_table_move
from trainer.modes.unseen_cards import UnseenCards

CHIP_VALUES = (1, 5, 10, 25, 100, 500)
DEFAULT_BET = 10
COUNT_CHECK_INTERVAL = 5  # in rounds


class TableSettings(Struct, frozen=True):
    starting_chips: int = 1000
    round_count: int = 20
    penetration: int = 0  # the percentage dealt before the cut card; 0 shuffles for every round
    coach: Coach = Coach.CHART


class TableState(Struct, frozen=True, array_like=True):
    """What the cookie holds. The round is replayed from it, so its size bounds a step's cost."""

    round_number: int = 0  # of the round on display, which stays until the next deal
    bet: int = 0
    earlier_profit: Decimal = Decimal(0)  # of the rounds before `round_number`
    moves: str = ""
    discards: Discards | None = None  # before this round; None without penetration
    ledger: Ledger = Ledger()
    pending_bet: int | None = None  # built from chips since this round ended
    count_answer: int | None = None  # the latest running count submitted after this round
    is_coach_visible: bool = True


class TableGame(Struct, frozen=True):
    """A `TableState` with its round replayed. Each transition returns the next state."""

    source: RoundSource
    settings: TableSettings
    state: TableState
    bankroll: Bankroll  # includes the result of `round` once it is over
    round: Round | None = None
    round_before_move: Round | None = None  # before the last of `state.moves`

    @classmethod
    def restore(cls, source: RoundSource, settings: TableSettings, state: TableState) -> TableGame:
        balance = settings.starting_chips + state.earlier_profit
        bankroll = Bankroll(balance, settings.round_count - max(state.round_number - 1, 0))
        if state.round_number == 0:
            return cls(source, settings, state, bankroll)
        wager, round_before_move = bankroll.place_bet(state.bet), None
        if state.discards:
            round_ = source.deal_from_remainder(state.round_number, wager, state.discards)
        else:
            round_ = source.deal_round(state.round_number, wager)
        for letter in state.moves:
            round_before_move, round_ = round_, round_.play_move(MOVE_BY_LETTER[letter])
        bankroll = bankroll.apply_round(round_) if round_.is_over else bankroll
        return cls(source, settings, state, bankroll, round_, round_before_move)

    @property
    def is_playing(self) -> bool:
        return self.round is not None and not self.round.is_over

    @property
    def can_bet(self) -> bool:
        return not (self.is_playing or self.bankroll.is_game_over)

    @property
    def unstaked_chips(self) -> Decimal:
        if self.round and not self.round.is_over:
            return self.round.wager.unstaked_chips
        return self.bankroll.balance

    @property
    def can_check_count(self) -> bool:
        return self.state.discards is not None and not self.is_playing

    @property
    def is_count_due(self) -> bool:
        is_interval = self.state.round_number % COUNT_CHECK_INTERVAL == 0
        return self.can_check_count and is_interval and self.state.count_answer is None

    @property
    def shoe_number(self) -> int:
        return self.state.discards.shoe_number if self.state.discards else self.state.round_number

    @property
    def preset_bet(self) -> int:
        """The chips tapped so far, or else a bet that cannot end the game by itself. May be 0."""
        if self.state.pending_bet is not None:
            return self.state.pending_bet
        whole_chips, last_bet = int(self.bankroll.balance), self.state.bet or DEFAULT_BET
        return last_bet if last_bet < whole_chips else min(DEFAULT_BET, whole_chips // 2)

    def get_next_discards(self) -> Discards | None:
        """Returns the discards that the next round starts with. The round must be over."""
        if not (self.round and self.state.discards):
            return Discards() if self.settings.penetration else None
        discards = self.state.discards.add_cards(self.round.face_up_cards)
        return discards.shuffle_if_needed(self.source.rules.deck_count, self.settings.penetration)

    def get_unseen_cards(self, round_: Round | None) -> UnseenCards | None:
        """`round_` is a position of this round, or None for before its deal."""
        if self.state.discards is None:
            return None
        unseen = UnseenCards(self.state.discards.count_remaining(self.source.rules.deck_count))
        return unseen.remove_cards(round_.face_up_cards) if round_ else unseen

    def grade_last_move(self) -> TableGrade | None:
        if not (round_ := self.round_before_move):
            return None
        move = MOVE_BY_LETTER[self.state.moves[-1]]
        decision, unseen = round_.validate_move(move), self.get_unseen_cards(round_)
        return grade_table_move(decision, move, unseen, self.settings.coach)

    def add_chip(self, chip_value: int, shown_bet: int) -> TableState:
        """The first chip replaces a preset bet. Otherwise it adds to the bet that is shown."""
        is_preset = self.state.pending_bet is None and shown_bet == self.preset_bet
        bet = chip_value + (0 if is_preset else shown_bet)
        return replace(self.state, pending_bet=self.bankroll.place_bet(bet).bet)

    def deal_round(self, bet: int) -> TableState:
        state = TableState(
            round_number=self.state.round_number + 1,
            bet=bet,
            earlier_profit=self.bankroll.balance - self.settings.starting_chips,
            discards=self.get_next_discards(),
            ledger=self.state.ledger,
            is_coach_visible=self.state.is_coach_visible,
        )
        game = self.restore(self.source, self.settings, state)
        return game._record_step(
            state.ledger.add_bet(bet, self.source.rules, game.get_unseen_cards(None))
        )

    def play_move(self, move: Move) -> TableState:
        if self.round is None:
            raise UnavailableActionError
        state = replace(self.state, moves=self.state.moves + move.letter)
        decision, unseen = self.round.validate_move(move), self.get_unseen_cards(self.round)
        grade = grade_table_move(decision, move, unseen, self.settings.coach)
        game = self.restore(self.source, self.settings, state)
        return game._record_step(state.ledger.add_grade(grade, state.bet, state.round_number))

    def check_count(self, running_count: int) -> TableState:
        """Only the first answer after a round is scored, because the reply reveals the count."""
        ledger, unseen = self.state.ledger, self.get_unseen_cards(self.round)
        if unseen and self.state.count_answer is None:
            ledger = ledger.add_count_check(running_count == unseen.running_count)
        return replace(self.state, count_answer=running_count, ledger=ledger)

    def map_balances(self) -> dict[int, Decimal]:
        """Maps round numbers to the balance after each, from the start to the current round."""
        return {
            0: Decimal(self.settings.starting_chips),
            **self.state.ledger.map_balances(self.settings.round_count),
            self.state.round_number: self.bankroll.balance,
        }

    def _record_step(self, ledger: Ledger) -> TableState:
        if not self.is_playing:
            ledger = ledger.add_balance(
                self.bankroll.balance, self.state.round_number, self.settings.round_count
            )
        return replace(self.state, ledger=ledger)
