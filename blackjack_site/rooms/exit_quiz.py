"""A room's exit quiz, which outlasts the slide and the page load that started it."""

from blackjack_site.rooms import voting
from blackjack_site.rooms.models import Room
from blackjack_site.rooms.voting import Screen
from game.moves import Decision
from trainer.learning.classroom_lessons import LESSONS
from trainer.modes.exit_quiz import QUIZ_SCOPE, build_quiz_questions
from trainer.modes.frames import Frame, Interruption
from trainer.modes.questions import Question


def build_questions(room: Room, screen: Screen) -> list[Question]:
    """`publish_screen` keeps a quiz that has already started, because the keys are the same."""
    slugs = {key.partition("/")[0] for key in voting.list_voted_keys(room)}
    lessons = [lesson for lesson in LESSONS if lesson.slug in slugs] or [screen.frame.lesson]
    return build_quiz_questions(
        lessons, screen.slide_source.round_source.rules, f"{room.secret}:{room.version}"
    )


def find_published_frame(room: Room) -> Frame | None:
    """Returns the quiz's frame, if the phones show the quiz or the review of one of its hands."""
    screen = voting.read_screen(room)
    frame = screen.frame if screen else None
    while frame and frame.interruption is not Interruption.EXIT_QUIZ:
        frame = frame.return_frame
    return frame


def find_decision(room: Room, key: str) -> Decision | None:
    tallies = voting.load_tallies(room, QUIZ_SCOPE)
    subject = {tally.question.key: tally.question.subject for tally in tallies}.get(key)
    return subject if isinstance(subject, Decision) else None


def is_revealed(room: Room) -> bool:
    screen = voting.read_screen(room)
    return screen is not None and screen.is_quiz_revealed


def is_ended(room: Room) -> bool:
    return is_revealed(room) and _has_answers(room)


def is_replaceable(room: Room) -> bool:
    """Whether the quiz has no answer and is not in progress, so that new questions lose nothing."""
    is_in_progress = find_published_frame(room) is not None and not is_revealed(room)
    return not (is_in_progress or _has_answers(room))


def _has_answers(room: Room) -> bool:
    return any(key.startswith(QUIZ_SCOPE) for key in voting.list_voted_keys(room))
