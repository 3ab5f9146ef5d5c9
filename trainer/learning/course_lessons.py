"""Each lesson's slug, title, idea and worked hand. An idea must be true under any rules."""

from msgspec import Struct

from game.cards import Ranks
from game.moves import Decision, Move
from game.rules import Hole, Rules, Surrender
from trainer.learning.course_topics import Topic
from trainer.strategy.chart import get_advice
from trainer.strategy.grading import Grade, grade_advice


class LessonText(Struct, frozen=True):
    slug: str
    title: str
    idea: str
    example_ranks: Ranks
    example_upcard: str

    def grade_example(self, rules: Rules) -> Grade:
        return grade_advice(Decision(rules, self.example_ranks, self.example_upcard))


LESSON_TEXTS = frozendict(
    {
        Topic.HIT_OR_STAND: LessonText(
            "hit-or-stand",
            "Hit or stand",
            "Look at the dealer’s card first. A 2 to 6 is weak: the dealer must draw, and often "
            "busts, so do not risk busting first. A 7 to ace is strong: the dealer usually makes "
            "17 or more, so you need 17 too. Only a 10 can bust 12, so hit that one a little "
            "more often.",
            ("10", "4"),
            "5",
        ),
        Topic.DOUBLING: LessonText(
            "doubling",
            "Doubling down",
            "On 11 or less no card can bust you, so never stand. Four cards in thirteen count 10, "
            "which turns 10 or 11 into 20 or 21. When you are the favourite like that, double: "
            "twice the bet, for exactly one more card.",
            ("7", "4"),
            "6",
        ),
        Topic.ACES_AND_EIGHTS: LessonText(
            "aces-and-eights",
            "Aces and eights",
            "Splitting makes a pair into two hands, for a second bet. Two aces are a poor 12 "
            "together, but each is a fine start at 11. Two 8s are 16, the worst total there is, "
            "but each is a fair start alone.",
            ("8", "8"),
            "7",
        ),
        Topic.LOW_SOFT_TOTALS: LessonText(
            "low-soft-hands",
            "Soft 13 to 17",
            "A soft hand has an ace that counts 11 and can drop to 1, so one more card cannot "
            "bust it. The card is free: never stand on soft 17 or less.",
            ("A", "6"),
            "7",
        ),
        Topic.HIGH_SOFT_TOTALS: LessonText(
            "high-soft-hands",
            "Soft 18 and up",
            "Soft 19 and 20 are winners already. Soft 18 only looks like one: it is ahead of a 7 "
            "but behind a 9 or 10, and there the free card is worth taking.",
            ("A", "7"),
            "9",
        ),
        Topic.LOW_PAIRS: LessonText(
            "low-pairs",
            "Low pairs",
            "A low pair adds up to a poor total. Split it when the dealer’s card is poor too, to "
            "have two bets out while the dealer may bust. Against a strong card, that would only "
            "make two losing hands out of one.",
            ("7", "7"),
            "5",
        ),
        Topic.NINES_AND_TENS: LessonText(
            "nines-and-tens",
            "Nines and tens",
            "Twenty nearly always wins, so never break it up. Eighteen is only fair, and two 9s "
            "usually do better apart. Keep them against a 7, since 18 beats the dealer’s likely "
            "17.",
            ("9", "9"),
            "7",
        ),
        Topic.SURRENDER: LessonText(
            "surrender",
            "Surrender",
            "Surrender gives up the hand for half your bet, and only as your first move. It pays "
            "only where you would lose about three times in four. Check for it before any other "
            "rule; once you have hit, play on as usual.",
            ("10", "6"),
            "10",
        ),
    }
)


def format_idea(topic: Topic, rules: Rules) -> str:
    return " ".join([LESSON_TEXTS[topic].idea, *_list_rule_remarks(topic, rules)])


def _list_rule_remarks(topic: Topic, rules: Rules) -> list[str]:
    """Returns the sentences of the idea that depend on the rules."""
    can_double_soft = rules.can_double_on(17)
    match topic:
        case Topic.DOUBLING | Topic.ACES_AND_EIGHTS if rules.hole is Hole.EUROPEAN:
            return [
                "Here the dealer may yet draw a blackjack and take both bets, so be wary of a 10 "
                "or an ace."
            ]
        case Topic.LOW_SOFT_TOTALS if can_double_soft:
            return ["Double against the weakest cards. The higher your total, the wider the range."]
        case Topic.HIGH_SOFT_TOTALS if can_double_soft:
            return ["Against a weak card, that free card is worth a doubled bet."]
        case Topic.LOW_PAIRS if not rules.can_double_after_split:
            return ["You may not double after a split here, so split less often."]
        case Topic.NINES_AND_TENS:
            is_split_against_ace = get_advice(Decision(rules, ("9", "9"), "A")) is Move.SPLIT
            upcards = "a 10" if is_split_against_ace else "a 10 or an ace"
            return [f"Keep them against {upcards} too, where each 9 would start behind."]
        case Topic.SURRENDER if rules.surrender is not Surrender.LATE:
            return ["Here it also escapes a dealer’s blackjack, so it is right more often."]
    return []
