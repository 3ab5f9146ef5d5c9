"""The visible part of a classroom slide, for the projector's templates."""

from copy import replace
from typing import Any

from msgspec import Struct

from blackjack_site.heavy_work import limit_heavy_work
from blackjack_site.presentation.round_display import build_round_display
from blackjack_site.presentation.rule_options import (
    RULE_OPTIONS,
    copy_table_rules,
    describe_rules,
    format_shorthand,
    serialize_rules,
)
from game.moves import Decision
from game.rules import DEFAULT_RULES, Rules
from trainer.learning.classroom_lessons import FREE_PLAY
from trainer.modes.exit_quiz import QUIZ_LENGTH
from trainer.modes.frames import Frame, Interruption, SlideSource, WhatIf
from trainer.modes.guesses import Guess, Scenario, list_scenarios
from trainer.modes.slides import (
    GuessSlide,
    HandSlide,
    PoolSlide,
    QuizSlide,
    RecapSlide,
    Slide,
    WorkingSlide,
    build_hand_slide,
)
from trainer.text.formatting import format_percent
from trainer.text.risk import format_chance

_MAX_PREMISE_RULE_COUNT = 2
_MAX_CAPTION_LENGTH = 85  # two lines between the cards on a projector
_INTERRUPTION_TITLES = frozendict(
    {
        Interruption.SCRIPT: "Your own hand",
        Interruption.WORKING: "The working",
        Interruption.POOL: "Everyone plays it",
        Interruption.EXIT_QUIZ: "Exit quiz",
    }
)
_SCENARIO_LABELS = frozendict(
    {
        Scenario.SIX_TO_FIVE: "Ahead, if blackjack pays 6:5",
        Scenario.COPY_DEALER: "Ahead, copying the dealer",
    }
)


class FormValues(Struct, frozen=True):
    """The initial values of a form, with the attributes that templates read from a `ParsedForm`."""

    values: dict[str, str]
    errors: frozendict[str, object] = frozendict()


def format_heading(frame: Frame) -> tuple[str, str]:
    """Returns the slide's title and subtitle."""
    lesson = frame.lesson
    if isinstance(frame.interruption, WhatIf):
        return ("Exit quiz", "review") if frame.interruption.question_key else ("What if?", "")
    if frame.interruption:
        return _INTERRUPTION_TITLES[frame.interruption], ""
    if lesson is FREE_PLAY:
        return lesson.title, ""
    if frame.index < lesson.question_count:
        return lesson.title, f"{frame.index + 1}/{lesson.question_count}"
    return lesson.title, "recap"


def format_premise(slide_source: SlideSource, slide: HandSlide) -> str:
    """Names the rules in which the slide's hand differs from those before it."""
    if slide.example:
        return slide.example.premise
    if not isinstance(slide.frame.interruption, WhatIf):
        return ""
    rules = slide.round.rules
    phrases = [
        option.get_choice(rules).phrase
        for option in RULE_OPTIONS
        if not option.is_table_only
        and getattr(rules, option.attribute)
        != getattr(slide_source.round_source.rules, option.attribute)
    ]
    if len(phrases) > _MAX_PREMISE_RULE_COUNT:
        return f"What if {len(phrases)} rules change?"
    return f"What if: {', '.join(phrases)}." if phrases else ""


def format_rules_caption(rules: Rules) -> str:
    description = describe_rules(rules)
    is_short = len(description) <= _MAX_CAPTION_LENGTH
    return description if is_short else format_shorthand(serialize_rules(rules))


def build_slide_context(
    slide_source: SlideSource, frame: Frame, slide: Slide, previous_frame: Frame | None
) -> dict[str, Any]:
    context: dict[str, Any] = {
        "kind": slide.kind,
        "heading": format_heading(frame),
        "next_label": _get_next_label(frame, slide),
        "subject": None,
    }
    match slide:
        case HandSlide():
            context |= _build_hand_context(slide_source, slide, previous_frame)
        case WorkingSlide():
            context |= {"steps": slide.build_steps(), "step_index": slide.index}
        case RecapSlide():
            has_guesses = bool(frame.lesson.guess_round_counts)
            context |= {"points": slide.points, "has_risk_link": has_guesses}
        case GuessSlide():
            context |= {"round_count": slide.guess.round_count, "is_revealed": slide.is_revealed}
            if slide.is_revealed:
                with limit_heavy_work():
                    context |= _build_forecast_context(frame, slide.guess)
        case QuizSlide():
            context |= {"is_revealed": slide.is_revealed, "quiz_length": QUIZ_LENGTH}
    if isinstance(slide, WorkingSlide | PoolSlide):
        context |= {"decision": slide.decision, "subject": slide.hand.subject}
    subject: Decision | None = context["subject"]
    # With the default table-only rules, links and captions omit them.
    shown_rules = subject.rules if subject else slide_source.round_source.rules
    hand_rules = copy_table_rules(shown_rules, DEFAULT_RULES)
    values = serialize_rules(hand_rules) | {
        "hand": ",".join(subject.ranks) if subject else "",
        "dealer": subject.upcard if subject else "",
    }
    return context | {"hand_rules": hand_rules, "what_if_form": FormValues(values)}


def _build_hand_context(
    slide_source: SlideSource, slide: HandSlide, previous_frame: Frame | None
) -> dict[str, Any]:
    frame, previous_round = slide.frame, None
    if previous_frame and replace(previous_frame, steps=frame.steps) == frame:
        is_same_round = previous_frame.moves == frame.moves
        previous_round = (
            slide if is_same_round else build_hand_slide(slide_source, previous_frame)
        ).round
    return {
        "display": build_round_display(slide.round, previous_round, slide.dealer_card_count),
        "caption": format_rules_caption(slide.round.rules),
        "subject": slide.subject,
        "premise": format_premise(slide_source, slide),
        "grade": slide.grade,
        "is_revealed": slide.is_revealed,
        "is_answer_played": slide.is_answer_played,
        "shows_reason": slide.shows_reason,
        "can_pool": slide.can_pool,
        "teaching_point": slide.teaching_point,
    }


def _build_forecast_context(frame: Frame, guess: Guess) -> dict[str, Any]:
    """The round counts of later slides are left out, because the class has yet to guess them."""
    round_counts = frame.lesson.guess_round_counts[: frame.index + 1]
    return {
        "probability": guess.compute_probability(),
        "format_chance": format_chance,
        "standings": {
            round_count: _format_standing(Guess(guess.rules, round_count))
            for round_count in round_counts
        },
        "forecasts": {
            _SCENARIO_LABELS[scenario]: {
                round_count: Guess(guess.rules, round_count).compute_probability(scenario)
                for round_count in round_counts
            }
            for scenario in list_scenarios(guess.rules)
        },
    }


def _format_standing(guess: Guess) -> list[str]:
    """Returns the chances of ending ahead, level and behind, which sum to 100% as printed."""
    ahead = round(guess.compute_probability(), 3)
    behind = round(guess.compute_behind_probability(), 3)
    return [format_percent(chance, 1) for chance in (ahead, 1 - ahead - behind, behind)]


def _get_next_label(frame: Frame, slide: Slide) -> str:
    match slide:
        case HandSlide() if slide.round.decision:
            return "Play it" if slide.is_revealed else "Reveal"
        case HandSlide() if slide.next_step:
            return "Dealer’s card"
        case WorkingSlide() if slide.next_step:
            return "Next step"
        case QuizSlide() if slide.next_step:
            return "Show results"
        case GuessSlide() if slide.next_step:
            return "Reveal"
        case RecapSlide():
            return "Next lesson"
    if frame.interruption:
        return "Next hand" if frame.interruption is Interruption.SCRIPT else "Return"
    if frame.index + 1 == frame.lesson.question_count:
        return "Recap"
    return "Next hand" if isinstance(slide, HandSlide) else "Next"
