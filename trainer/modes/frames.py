"""A compact description of what the projector shows. `slides.build_slide` expands it."""

import zlib
from enum import StrEnum

import msgspec
from msgspec import Struct

from game.dealing import RoundSource
from game.round import Opening
from game.rules import Rules
from trainer.learning.classroom_lessons import LESSON_BY_SLUG, Lesson
from trainer.text.card_parsing import parse_cards

MAX_SLIDE_NUMBER = 9_999
REVEAL = "?"
ADVANCE = "."  # a dealer's card, or a step of the working


class Interruption(StrEnum):
    SCRIPT = "script"  # the round that the URL scripts
    WORKING = "working"
    POOL = "pool"  # "Everyone plays it"
    EXIT_QUIZ = "quiz"


class WhatIf(Struct, frozen=True, array_like=True):
    rules: Rules
    hand: str
    upcard: str
    question_key: str = ""  # of the exit quiz's question that this reviews
    is_insurance: bool = False

    @property
    def opening(self) -> Opening:
        return Opening(parse_cards(self.hand), parse_cards(self.upcard)[0])


class Frame(Struct, frozen=True, array_like=True):
    lesson_slug: str
    index: int = 0  # of the slide within the lesson
    steps: str = ""  # move letters, REVEAL and ADVANCE
    initial_step_count: int = 0  # the length of `steps` when the frame was entered
    interruption: WhatIf | Interruption | None = None
    return_frame: Frame | None = None  # the frame that leaving `interruption` returns to

    @property
    def lesson(self) -> Lesson:
        return LESSON_BY_SLUG[self.lesson_slug]

    @property
    def moves(self) -> str:
        return self.steps.replace(REVEAL, "").replace(ADVANCE, "")

    @property
    def lesson_frame(self) -> Frame:
        """The frame beneath every interruption other than the scripted round."""
        if self.return_frame and self.interruption is not Interruption.SCRIPT:
            return self.return_frame.lesson_frame
        return self

    @property
    def scope(self) -> str:
        """The common prefix of the keys of this lesson's or this interruption's questions."""
        if isinstance(self.interruption, WhatIf):
            return f"what-if_{compute_checksum(self.interruption)}/"
        return f"{self.interruption or self.lesson_slug}/"


class SlideSource(Struct, frozen=True):
    """What the URL and the page session contribute to every slide."""

    round_source: RoundSource
    free_play_key: str  # orders free play's openings, which must survive a reload


def compute_checksum(value: object) -> str:
    return f"{zlib.crc32(msgspec.json.encode(value)):08x}"
