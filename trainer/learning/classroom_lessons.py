"""Ready lessons for the classroom. The points hold no figures: the solver supplies those."""

from msgspec import Struct

from game.cards import Card
from game.moves import INSURANCE_MOVES, Move
from game.round import Opening
from game.rules import Hole, Rules, Soft17, Surrender
from trainer.learning.focus import Focus
from trainer.text.card_parsing import parse_cards


class Example(Struct, frozen=True):
    cards: str
    upcard: str
    move: Move  # the answer that `point` explains
    point: str
    rules: Rules | None = None  # None plays by the teacher's rules
    premise: str = ""  # precedes the question, and names what `rules` changes

    @property
    def opening(self) -> Opening:
        return Opening(parse_cards(self.cards), Card(self.upcard))

    @property
    def is_insurance(self) -> bool:
        return self.move in INSURANCE_MOVES


class Lesson(Struct, frozen=True):
    """Has a slide for each of `examples` or of `guess_round_counts`, and then a recap."""

    slug: str
    title: str
    first_round_number: int  # selects the shuffles, so it is part of every released seeded link
    examples: tuple[Example, ...] = ()
    focus: Focus = Focus.ALL  # of the handouts
    summary: tuple[str, ...] = ()  # if empty, the recap has the rules of thumb for `examples`
    guess_round_counts: tuple[int, ...] = ()

    @property
    def question_count(self) -> int:
        """0 for free play, which has no end."""
        return len(self.examples or self.guess_round_counts)


H, S, D, P, R = Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER
N = Move.DECLINE

FREE_PLAY = Lesson("free", "Free play", 22)
LESSONS = (
    Lesson(
        "dealer",
        "Beat the dealer, not 21",
        2,
        (
            Example("10,3", "6", S, "You need not get near 21. You win whenever the dealer busts."),
            Example("10,3", "10", H, "Same cards, new upcard, new answer. Read the dealer first."),
            Example("10,6", "7", H, "When every choice loses, pick the one that loses least."),
            Example("9,3", "2", H, "An exception: a 2 is the strongest of the weak upcards."),
        ),
        Focus.HARD,
    ),
    Lesson(
        "soft",
        "Soft hands",
        6,
        (
            Example("A,6", "7", H, "An ace can drop to 1, so the next card is free of risk."),
            Example("A,7", "8", S, "Against an 8, the dealer’s likeliest total only ties 18."),
            Example("A,7", "9", H, "Against a 9, the likeliest total is 19. Now 18 is behind."),
            Example("A,6,10", "7", S, "The ace has dropped to 1. This 17 is hard, and can bust."),
        ),
        Focus.SOFT,
    ),
    Lesson(
        "doubling",
        "Doubling",
        10,
        (
            Example("6,5", "6", D, "When the odds are with you, put more on the table."),
            Example("6,4", "10", H, "A good hand is not enough. It must be better than theirs."),
            Example("A,6", "5", D, "This double rests on the dealer’s weakness, not your total."),
            Example("5,4", "2", H, "A double gives up your later hits, and that has a price."),
        ),
        Focus.DOUBLES,
    ),
    Lesson(
        "splitting",
        "Splitting",
        14,
        (
            Example("A,A", "6", P, "One poor 12 becomes two hands that start from 11."),
            Example("8,8", "9", P, "Some splits defend: two small losses beat one large one."),
            Example("10,10", "6", S, "Two good hands can be worth less than one great hand."),
            Example("5,5", "6", D, "Look at the total before the pair. This is a strong 10."),
        ),
        Focus.PAIRS,
    ),
    Lesson(
        "rules",
        "How rules change the answer",
        18,
        (
            Example(
                "6,5", "A", H, "Remember this answer.", Rules(), "The dealer stands on soft 17."
            ),
            Example(
                "6,5",
                "A",
                D,
                "A dealer who hits soft 17 busts more often. The answer flips.",
                Rules(soft17=Soft17.HIT),
                "Now the dealer hits soft 17.",
            ),
            Example(
                "10,6",
                "10",
                R,
                "With surrender on offer, a sure loss of half beats playing on.",
                Rules(surrender=Surrender.LATE),
                "Now you may surrender.",
            ),
            Example(
                "6,5",
                "10",
                H,
                "With no peek, a dealer blackjack would take the doubled stake too.",
                Rules(hole=Hole.EUROPEAN),
                "Now the dealer has no hole card.",
            ),
        ),
        Focus.CLOSE,
        (
            "If the dealer hits soft 17, double 11 against an ace.",
            "If you may surrender, give up hard 16 against a 10.",
            "With no hole card, hit 11 against a 10.",
            "Read the table’s rules before you choose a chart.",
        ),
    ),
    Lesson(
        "insurance",
        "Insurance and expected value",
        10_100,
        (
            Example(
                "9,7", "A", N, "Insurance is a separate bet: that the dealer’s next card is a ten."
            ),
            Example("10,10", "A", N, "It cannot protect a good hand. Your two tens make it worse."),
            Example("A,10", "A", N, "“Even money” on a blackjack is the same bet by another name."),
            Example(
                "5,4",
                "A",
                N,
                "One deck, with every ten unseen, is the best case. It still falls short.",
                Rules(deck_count=1),
                "Now there is only one deck.",
            ),
        ),
        summary=(
            "Insurance pays 2 to 1, so it must win one time in three.",
            "Fewer than one card in three is a ten, so it loses.",
            "Expected value is each result times its chance, added up.",
            "Never take insurance, or even money.",
        ),
    ),
    Lesson(
        "house",
        "Why the house wins",
        10_200,
        summary=(
            "The expected loss grows in step with the rounds played.",
            "Luck grows only with their square root, so the loss overtakes it.",
            "Poor play and poor rules bring that day much closer.",
            "No betting pattern changes the edge.",
        ),
        guess_round_counts=(10, 100, 1_000, 5_000),
    ),
    FREE_PLAY,
)
LESSON_BY_SLUG = frozendict({lesson.slug: lesson for lesson in LESSONS})
