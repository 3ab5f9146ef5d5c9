"""The classroom's state: the frame on the projector, and the history that Back restores."""

from copy import replace

from msgspec import Struct

from game.cards import serialize_cards
from game.moves import MOVE_BY_LETTER, Decision, Move
from game.round import Opening
from game.rules import Rules
from trainer.learning.classroom_lessons import FREE_PLAY, LESSON_BY_SLUG, LESSONS
from trainer.modes.actions import Action, UnavailableActionError
from trainer.modes.frames import MAX_SLIDE_NUMBER, REVEAL, Frame, Interruption, SlideSource, WhatIf
from trainer.modes.questions import Accuracy
from trainer.modes.slides import HandSlide, QuizSlide, Slide, build_hand_slide

_LESSON_SLUG_BY_ACTION = frozendict({f"lesson:{slug}": slug for slug in LESSON_BY_SLUG})


class ClassroomState(Struct, frozen=True):
    frame: Frame
    history: tuple[Frame, ...] = ()  # oldest first

    def apply_action(self, slide: Slide, action: Action) -> ClassroomState:
        """`slide` is the slide of `self.frame`."""
        frame = self.frame
        match action, slide:
            case Move() as move, HandSlide() as hand:
                hand.round.validate_move(move)
                return self._add_step(move.letter)
            case "next", _ if step := slide.next_step:
                return self._add_step(step)
            case "next" | "skip", _:
                return self._enter_frame(frame.return_frame or _find_next_frame(frame))
            case "back", _:
                return self._undo_step()
            case "working", HandSlide(shows_reason=True):
                return self._start_interruption(Interruption.WORKING, frame)
            case "play_all", HandSlide(can_pool=True):
                return self._start_interruption(Interruption.POOL, frame)
            case "new_quiz", QuizSlide():
                return self._enter_frame(replace(frame, steps=""))
            case _ if action in _LESSON_SLUG_BY_ACTION:
                return self._enter_frame(Frame(_LESSON_SLUG_BY_ACTION[action]))
        raise UnavailableActionError

    def start_what_if(self, slide: Slide, rules: Rules, opening: Opening) -> ClassroomState:
        # If only a rule changes, a visible answer stays visible, so that the class sees it change.
        is_revealed = (
            isinstance(slide, HandSlide)
            and slide.shows_reason
            and opening.build_decision(slide.round.rules) == slide.subject
        )
        what_if = WhatIf(rules, serialize_cards(opening.hand), str(opening.upcard))
        return self._start_interruption(what_if, self.frame.lesson_frame, REVEAL * is_revealed)

    def start_exit_quiz(self, is_ended: bool) -> ClassroomState:
        """An ended quiz opens on its results, so that nobody answers after seeing the answers."""
        return_frame = self.frame.lesson_frame
        return self._start_interruption(Interruption.EXIT_QUIZ, return_frame, REVEAL * is_ended)

    def review_question(self, key: str, decision: Decision) -> ClassroomState:
        """Opens a hand of the exit quiz with its answer. Leaving it returns to the results."""
        hand = ",".join(decision.ranks)
        what_if = WhatIf(decision.rules, hand, decision.upcard, key, decision.is_insurance)
        return self._start_interruption(what_if, self.frame, REVEAL)

    def compute_accuracy(self, slide_source: SlideSource) -> Accuracy | None:
        """Grades the hands of this lesson on which a move was pressed before the reveal."""
        frame_by_index: dict[int, Frame] = {}
        for frame in reversed(self.history):
            if frame.lesson_slug != self.frame.lesson_slug:
                break
            if frame.interruption is None:
                frame_by_index.setdefault(frame.index, frame)
        grades = [
            build_hand_slide(slide_source, replace(frame, steps=frame.steps[0])).grade
            for frame in frame_by_index.values()
            if frame.steps[:1] in MOVE_BY_LETTER
        ]
        correct_count = sum(not grade.is_mistake for grade in grades if grade)
        return Accuracy(correct_count, len(grades)) if grades else None

    def _add_step(self, step: str) -> ClassroomState:
        return replace(self, frame=replace(self.frame, steps=self.frame.steps + step))

    def _enter_frame(self, frame: Frame) -> ClassroomState:
        frame = replace(frame, initial_step_count=len(frame.steps))
        return ClassroomState(frame, (*self.history, self.frame))

    def _start_interruption(
        self, interruption: WhatIf | Interruption, return_frame: Frame, steps: str = ""
    ) -> ClassroomState:
        slug, index = self.frame.lesson_slug, self.frame.index
        return self._enter_frame(Frame(slug, index, steps, 0, interruption, return_frame))

    def _undo_step(self) -> ClassroomState:
        frame = self.frame
        if self.history and len(frame.steps) <= frame.initial_step_count:
            return ClassroomState(self.history[-1], self.history[:-1])
        if frame.steps:
            steps = frame.steps[:-1]
            step_count = min(frame.initial_step_count, len(steps))
            return replace(self, frame=replace(frame, steps=steps, initial_step_count=step_count))
        if frame.interruption is Interruption.SCRIPT:
            return self
        return ClassroomState(frame.return_frame or _find_previous_frame(frame))


def _find_next_frame(frame: Frame) -> Frame:
    lesson = frame.lesson
    if lesson is FREE_PLAY:
        return Frame(lesson.slug, (frame.index + 1) % MAX_SLIDE_NUMBER)
    if frame.index < lesson.question_count:
        return Frame(lesson.slug, frame.index + 1)
    return Frame(LESSONS[LESSONS.index(lesson) + 1].slug)


def _find_previous_frame(frame: Frame) -> Frame:
    if frame.index or frame.lesson is LESSONS[0]:
        return Frame(frame.lesson_slug, max(frame.index - 1, 0))
    lesson = LESSONS[LESSONS.index(frame.lesson) - 1]
    return Frame(lesson.slug, lesson.question_count)
