"""The guide's chapters, and which chapter explains a grade."""

from msgspec import Struct

from game.moves import Move
from trainer.strategy.grading import Grade


class Chapter(Struct, frozen=True):
    slug: str
    title: str
    summary: str


CHAPTERS = frozendict(
    {
        chapter.slug: chapter
        for chapter in (
            Chapter(
                "basics", "The game", "The object, what the cards count, and the order of a round."
            ),
            Chapter("moves", "Your moves", "Hit, stand, double, split, surrender and insurance."),
            Chapter("settlement", "Getting paid", "Every way a bet can end, worked through."),
            Chapter(
                "soft-hands", "Soft hands", "An ace that counts 11 or 1, followed card by card."
            ),
            Chapter("doubling", "Doubling", "When to stake twice as much on one more card."),
            Chapter("splitting", "Splitting", "Splitting to attack, to defend, or not at all."),
            Chapter(
                "strategy", "Basic strategy", "Where the chart comes from, and how to read it."
            ),
            Chapter("variants", "Other rules", "Every rule option, and what it costs you."),
            Chapter(
                "first-time", "First time at a table", "Limits, the placard, buying in and signals."
            ),
        )
    }
)

_CHAPTER_BY_MOVE = frozendict(
    {Move.SURRENDER: "moves", Move.SPLIT: "splitting", Move.DOUBLE: "doubling"}
)


def find_chapter(grade: Grade) -> Chapter:
    if grade.decision.is_insurance:
        return CHAPTERS["moves"]
    for move in (grade.advice, grade.move):
        if move in _CHAPTER_BY_MOVE:
            return CHAPTERS[_CHAPTER_BY_MOVE[move]]
    if grade.decision.is_pair:
        return CHAPTERS["splitting"]
    return CHAPTERS["soft-hands" if grade.decision.is_soft else "strategy"]
