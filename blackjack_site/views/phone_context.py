"""What one phone may see of the teacher's slide: no other vote, and no answer before the reveal."""

from copy import replace
from typing import Any

from blackjack_site.presentation.round_display import build_round_display
from blackjack_site.presentation.slide_context import (
    format_heading,
    format_premise,
    format_rules_caption,
)
from blackjack_site.rooms import voting
from blackjack_site.rooms.models import Room
from game.moves import Decision, Move
from trainer.modes.exit_quiz import QUIZ_SCOPE
from trainer.modes.frames import SlideSource
from trainer.modes.guesses import GUESS_PERCENTAGES
from trainer.modes.pool import compute_result, deal_position, play_voter_round
from trainer.modes.questions import Question, Tally, compute_accuracy
from trainer.modes.slides import (
    GuessSlide,
    HandSlide,
    PoolSlide,
    QuizSlide,
    RecapSlide,
    WorkingSlide,
    build_slide,
)
from trainer.strategy.grading import Grade, grade_advice, grade_move

type Context = dict[str, Any]


def build_phone_context(room: Room, voter_digest: str) -> Context:
    """`kind` names the template. `question_id` is set only while the phone may vote."""
    context: Context = {"kind": "waiting", "heading": ("Live room", ""), "question_id": None}
    if (screen := voting.read_screen(room)) is None:
        return context
    builder = _PhoneContextBuilder(room, voter_digest)
    slide = build_slide(screen.slide_source, screen.frame)
    context |= {
        "kind": slide.kind,
        "heading": format_heading(screen.frame),
        "rules": screen.slide_source.round_source.rules,
        "premise": "",
    }
    match slide:
        case HandSlide():
            return context | builder.build_hand_context(screen.slide_source, slide)
        case WorkingSlide():
            return context | builder.build_hand_context(screen.slide_source, slide.hand)
        case PoolSlide():
            return context | builder.build_pool_context(screen.slide_source, slide)
        case GuessSlide():
            return context | builder.build_guess_context(slide)
        case QuizSlide():
            return context | builder.build_quiz_context(slide)
        case RecapSlide():
            tallies = voting.load_tallies(room, screen.frame.scope, voter_digest)
            return context | {"points": slide.points, "accuracy": compute_accuracy(tallies)}


class _PhoneContextBuilder:
    def __init__(self, room: Room, voter_digest: str) -> None:
        self.room, self.voter_digest = room, voter_digest

    def build_hand_context(self, slide_source: SlideSource, slide: HandSlide) -> Context:
        open_tally, choice = self._load_vote(slide.open_question)
        # The verdict stays while the answer is played out, until there is a new question.
        _, revealed_choice = self._load_vote(slide.revealed_question)
        grade = None
        if slide.grade and slide.shows_reason:
            decision = slide.grade.decision
            grade = _grade_choice(decision, revealed_choice) or grade_advice(decision)
        round_, moves = slide.round, slide.frame.moves
        is_played = revealed_choice and not (open_tally or slide.is_revealed)
        if is_played and moves[-1] != Move(revealed_choice).letter:
            # The cards of another move would read as the result of this phone's vote.
            round_ = slide.initial_round.replay_moves(moves[:-1])
        return {
            "kind": "hand",
            "display": build_round_display(round_, round_, slide.dealer_card_count),
            "caption": format_rules_caption(slide.round.rules),
            "premise": format_premise(slide_source, slide),
            "question_id": open_tally and open_tally.question_id,
            "choice": choice if open_tally else revealed_choice,
            "grade": grade,
            "has_voted": bool(revealed_choice),
        }

    def build_pool_context(self, slide_source: SlideSource, slide: PoolSlide) -> Context:
        tally, choice = self._load_vote(slide.hand.revealed_question)
        if not (tally and choice):
            return self.build_hand_context(slide_source, slide.hand)
        shuffle_key = voting.get_pool_key(self.room, tally)
        round_ = play_voter_round(slide.decision, Move(choice), shuffle_key, self.voter_digest)
        display = build_round_display(round_)
        return {
            # `result` is the side bet's alone, which the hand's own outcome would contradict.
            "display": replace(display, bets=()) if slide.decision.is_insurance else display,
            "caption": format_rules_caption(round_.rules),
            "grade": _grade_choice(slide.decision, choice),
            "result": compute_result(slide.decision, round_),
        }

    def build_guess_context(self, slide: GuessSlide) -> Context:
        question = Question(slide.key, slide.guess)
        tally, choice = self._load_vote(question)
        context: Context = {"round_count": slide.guess.round_count, "choice": choice}
        if slide.is_revealed:
            probability = slide.guess.compute_probability()
            return context | {"probability": probability, "answer": question.answer}
        question_id = tally and tally.question_id
        return context | {"question_id": question_id, "choices": GUESS_PERCENTAGES}

    def build_quiz_context(self, slide: QuizSlide) -> Context:
        tallies = voting.load_tallies(self.room, QUIZ_SCOPE, self.voter_digest)
        grades = []
        for number, tally in enumerate(tallies, start=1):
            decision, choice = tally.question.subject, self._get_choice(tally)
            assert isinstance(decision, Decision)
            if grade := _grade_choice(decision, choice):
                grades.append(grade)
            elif not slide.is_revealed:
                round_ = deal_position(decision, str(tally.question_id))  # only its suits show
                return {
                    "heading": ("Exit quiz", f"{number}/{len(tallies)}"),
                    "question_id": tally.question_id,
                    "display": build_round_display(round_),
                    "caption": format_rules_caption(decision.rules),
                }
        return {"grades": grades if slide.is_revealed else None, "question_count": len(tallies)}

    def _load_vote(self, question: Question | None) -> tuple[Tally | None, str]:
        tally = voting.load_tally(self.room, question.key, self.voter_digest) if question else None
        return tally, self._get_choice(tally) if tally else ""

    def _get_choice(self, tally: Tally) -> str:
        return tally.choice_by_voter.get(self.voter_digest, "")


def _grade_choice(decision: Decision, choice: str) -> Grade | None:
    return grade_move(decision, Move(choice)) if choice else None
