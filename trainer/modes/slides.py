"""The slide for each frame. `next_step` is what `next` appends to the frame's steps, if any."""

from copy import replace
from functools import lru_cache
from typing import ClassVar

from msgspec import Struct

from game.dealing import RoundSource
from game.moves import MOVE_BY_LETTER, Decision
from game.round import Opening, Round
from game.rules import Rules
from trainer.learning.classroom_lessons import FREE_PLAY, Example, Lesson
from trainer.learning.scheduler import generate_seeded_openings
from trainer.modes.frames import (
    ADVANCE,
    REVEAL,
    Frame,
    Interruption,
    SlideSource,
    WhatIf,
    compute_checksum,
)
from trainer.modes.guesses import Guess
from trainer.modes.questions import Question
from trainer.strategy.cells import OPENING_CELLS
from trainer.strategy.chart import find_cell, get_advice
from trainer.strategy.grading import Grade, grade_advice, grade_move
from trainer.strategy.rules_of_thumb import index_rules_by_row
from trainer.text.rules_of_thumb import format_rule_of_thumb
from trainer.text.working import WorkingStep, build_working

_build_working = lru_cache(maxsize=32)(build_working)  # measured in docs/performance.md


class HandSlide(Struct, frozen=True):
    kind: ClassVar = "hand"
    frame: Frame
    initial_round: Round
    round: Round
    grade: Grade | None  # of the pending decision if `is_revealed`, or else of the last move
    example: Example | None

    @property
    def is_revealed(self) -> bool:
        return self.frame.steps.endswith(REVEAL)

    @property
    def dealer_card_count(self) -> int:
        """The number of the dealer's cards that are face up."""
        return 1 + self.frame.steps.count(ADVANCE)

    @property
    def next_step(self) -> str:
        if self.round.decision:
            return get_advice(self.round.decision).letter if self.is_revealed else REVEAL
        return ADVANCE * (self.dealer_card_count < len(self.round.dealer.cards))

    @property
    def is_answer_played(self) -> bool:
        """Whether the last move only played a revealed answer, so that it earns no verdict."""
        steps = self.frame.steps.rstrip(ADVANCE)
        return self.grade is not None and steps.endswith(REVEAL + self.grade.advice.letter)

    @property
    def shows_reason(self) -> bool:
        """False once a revealed answer has been played, if that leads to another decision."""
        return self.grade is not None and not (self.is_answer_played and self.round.decision)

    @property
    def can_pool(self) -> bool:
        """Whether the graded decision can be dealt again by itself."""
        return self.shows_reason and self.grade is not None and self.grade.decision.hand_count == 1

    @property
    def subject(self) -> Decision:
        """The decision on display, or the opening if that decision follows a split."""
        shown = self.grade.decision if self.grade and self.shows_reason else self.round.decision
        if shown and shown.hand_count == 1:
            return shown
        opening = Opening(self.initial_round.hands[0].cards, self.initial_round.dealer.cards[0])
        return opening.build_decision(self.round.rules)

    @property
    def teaching_point(self) -> str:
        """Empty unless the opening is graded, with the answer that the point explains."""
        grade, example = self.grade, self.example
        if example and grade and grade.decision == self.initial_round.decision:
            return example.point if grade.advice is example.move else ""
        return ""

    @property
    def open_question(self) -> Question | None:
        if self.round.decision is None or self.is_revealed:
            return None
        return self._build_question(self.round.decision, self.frame.moves)

    @property
    def revealed_question(self) -> Question | None:
        if self.grade is None or not self.shows_reason:
            return None
        moves = self.frame.moves if self.is_revealed else self.frame.moves[:-1]
        return self._build_question(self.grade.decision, moves)

    def _build_question(self, decision: Decision, moves: str) -> Question:
        frame = self.frame
        if isinstance(frame.interruption, WhatIf) and frame.interruption.question_key and not moves:
            return Question(frame.interruption.question_key, decision)
        key = f"{frame.scope}{frame.index}/{compute_checksum((moves, decision))}"
        return Question(key, decision)


class WorkingSlide(Struct, frozen=True):
    kind: ClassVar = "working"
    hand: HandSlide
    decision: Decision
    index: int

    def build_steps(self) -> tuple[WorkingStep, ...]:
        return _build_working(self.decision)

    @property
    def next_step(self) -> str:
        return ADVANCE * (self.index + 1 < len(self.build_steps()))


class PoolSlide(Struct, frozen=True):
    """The results of "Everyone plays it"."""

    kind: ClassVar = "pool"
    next_step: ClassVar = ""
    hand: HandSlide
    decision: Decision


class RecapSlide(Struct, frozen=True):
    kind: ClassVar = "recap"
    next_step: ClassVar = ""
    points: tuple[str, ...]


class GuessSlide(Struct, frozen=True):
    kind: ClassVar = "guess"
    key: str
    guess: Guess
    is_revealed: bool

    @property
    def next_step(self) -> str:
        return REVEAL * (not self.is_revealed)


class QuizSlide(Struct, frozen=True):
    kind: ClassVar = "quiz"
    is_revealed: bool

    @property
    def next_step(self) -> str:
        return REVEAL * (not self.is_revealed)


type Slide = HandSlide | WorkingSlide | PoolSlide | RecapSlide | GuessSlide | QuizSlide


def build_slide(slide_source: SlideSource, frame: Frame) -> Slide:
    lesson, is_revealed = frame.lesson, frame.steps == REVEAL
    rules = slide_source.round_source.rules
    if frame.interruption is Interruption.EXIT_QUIZ:
        return QuizSlide(is_revealed)
    if frame.return_frame and frame.interruption in (Interruption.WORKING, Interruption.POOL):
        hand = build_hand_slide(slide_source, frame.return_frame)
        decision = hand.grade.decision if hand.grade else hand.subject
        if frame.interruption is Interruption.POOL:
            return PoolSlide(hand, decision)
        return WorkingSlide(hand, decision, len(frame.steps))
    if frame.interruption or lesson is FREE_PLAY or frame.index < len(lesson.examples):
        return build_hand_slide(slide_source, frame)
    if frame.index < lesson.question_count:
        guess = Guess(rules, lesson.guess_round_counts[frame.index])
        return GuessSlide(f"{frame.scope}{compute_checksum(guess)}", guess, is_revealed)
    return RecapSlide(lesson.summary or _list_rules_of_thumb(lesson, rules))


def build_hand_slide(slide_source: SlideSource, frame: Frame) -> HandSlide:
    initial_round, example = _deal_round(slide_source, frame)
    moves = frame.moves
    round_, grade = initial_round.replay_moves(moves[:-1]), None
    if moves:
        move = MOVE_BY_LETTER[moves[-1]]
        round_, grade = round_.play_move(move), grade_move(round_.validate_move(move), move)
    if frame.steps.endswith(REVEAL) and round_.decision:
        grade = grade_advice(round_.decision)
    return HandSlide(frame, initial_round, round_, grade, example)


def get_questions(slide: Slide) -> tuple[Question | None, Question | None]:
    """Returns the question that is open for votes, and the one whose answer is on display."""
    match slide:
        case HandSlide():
            return slide.open_question, slide.revealed_question
        case WorkingSlide() | PoolSlide():
            return None, slide.hand.revealed_question
        case GuessSlide():
            question = Question(slide.key, slide.guess)
            return (None, question) if slide.is_revealed else (question, None)
    return None, None


def _deal_round(slide_source: SlideSource, frame: Frame) -> tuple[Round, Example | None]:
    source, lesson = slide_source.round_source, frame.lesson
    key, number = source.shuffle_key, lesson.first_round_number + frame.index
    if isinstance(what_if := frame.interruption, WhatIf):
        if what_if.is_insurance:
            source = build_insurance_source(what_if.rules, key, what_if.opening)
            return source.deal_scripted_round(number), None
        return RoundSource(what_if.rules, key).deal_round(number, opening=what_if.opening), None
    if frame.interruption is Interruption.SCRIPT:
        return source.deal_scripted_round(number), None
    if lesson is FREE_PLAY:
        opening = _draw_free_play_opening(slide_source.free_play_key, number, source.rules)
        return source.deal_round(number, opening=opening), None
    example = lesson.examples[frame.index]
    rules, opening = example.rules or source.rules, example.opening
    if not example.is_insurance:
        return RoundSource(rules, key).deal_round(number, opening=opening), example
    source = build_insurance_source(rules, key, opening)
    return source.deal_scripted_round(number), example


@lru_cache(maxsize=64)  # measured in docs/performance.md
def _draw_free_play_opening(key: str, round_number: int, rules: Rules) -> Opening:
    return next(generate_seeded_openings(key, [round_number], range(len(OPENING_CELLS)), rules))


def build_insurance_source(rules: Rules, shuffle_key: str, opening: Opening) -> RoundSource:
    """Scripts `opening` as cards, because a round dealt from an opening starts after the peek."""
    cards = (opening.hand[0], opening.upcard, opening.hand[1])
    return RoundSource(replace(rules, has_insurance=True), shuffle_key, cards=cards)


def _list_rules_of_thumb(lesson: Lesson, rules: Rules) -> tuple[str, ...]:
    """Returns the rules for the lesson's rows, and then the surrender rules that override them."""
    rules_by_row = index_rules_by_row(rules)
    rows = [find_cell(example.opening.build_decision(rules)).row for example in lesson.examples]
    row_rules = [rules_by_row[row][-1] for row in rows]
    surrender_rules = [
        other for rule in row_rules for row in rule.rows for other in rules_by_row[row][:-1]
    ]
    return tuple(dict.fromkeys(map(format_rule_of_thumb, [*row_rules, *surrender_rules])))
