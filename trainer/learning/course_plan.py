"""The course's lessons for a rule set: their order, and the cells that each must ask.

Progress links store an index into `Lesson.questions`, so a golden test pins those sequences.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from random import Random

from msgspec import Struct

from game.moves import Move
from game.rules import Rules
from trainer.learning.course_topics import NO_TOPICS, Topic, compute_learnt_edge, get_topic
from trainer.learning.draws import shuffle_items
from trainer.strategy.cells import CELLS, OPENING_CELLS, UPCARDS, Cell, Row, Section, get_row_hands
from trainer.strategy.rules_of_thumb import RuleOfThumb, derive_rules_of_thumb, find_rule_of_thumb

_QUESTION_COUNT_PER_REVIEW = 5
_MIN_EXAM_LENGTH = 30
_MIN_EXAM_RANDOM_QUESTION_COUNT = 5
_ROWS_WITHOUT_QUESTION = (
    Row(Section.HARD, "4"),
    Row(Section.HARD, "21"),
    Row(Section.SOFT, "12"),
    Row(Section.SOFT, "21"),
)
# Commonly misplayed, although under most rules none is at a boundary within its row.
_MISPLAYED_SLUGS = "h8v6 h12v2 h16v10 h17v10 s19v6 s19v10 p8v9 p8v10 p8vA p10v5 p10v6 pAv10 pAvA"
_MISPLAYED_CELLS = tuple(cell for cell in OPENING_CELLS if cell.slug in _MISPLAYED_SLUGS.split())


class Lesson(Struct, frozen=True):
    topic: Topic
    rules_of_thumb: tuple[RuleOfThumb, ...]
    questions: tuple[Cell | None, ...]  # None stands for a review of another lesson
    cumulative_topics: Topic  # this lesson's, and those of every lesson before it


class CoursePlan(Struct, frozen=True):
    lessons: frozendict[Topic, Lesson]  # in teaching order
    topics: Topic
    cells_by_rule: frozendict[RuleOfThumb, tuple[Cell, ...]]  # the opening cells that each governs
    rule_by_cell: frozendict[Cell, RuleOfThumb]  # for each of `CELLS`

    @property
    def exam_length(self) -> int:
        return max(len(self.cells_by_rule) + _MIN_EXAM_RANDOM_QUESTION_COUNT, _MIN_EXAM_LENGTH)


@lru_cache(maxsize=32)  # measured in docs/performance.md
def build_course_plan(rules: Rules) -> CoursePlan:
    cells_by_rule: dict[RuleOfThumb, tuple[Cell, ...]] = dict.fromkeys(
        derive_rules_of_thumb(rules), ()
    )
    for cell in OPENING_CELLS:
        cells_by_rule[find_rule_of_thumb(rules, cell)] += (cell,)
    # A surrender rule for hard 4 alone governs no opening.
    cells_by_rule = {rule: cells for rule, cells in cells_by_rule.items() if cells}
    lessons, cumulative_topics = {}, NO_TOPICS
    for topic in _sort_topics(rules, {get_topic(rule) for rule in cells_by_rule}):
        cumulative_topics |= topic
        lesson_rules = tuple(rule for rule in cells_by_rule if get_topic(rule) is topic)
        required_cells = _list_required_cells(rules, lesson_rules, cumulative_topics)
        questions = _order_questions(required_cells, Random(f"lesson:{topic.value}"))
        lessons[topic] = Lesson(topic, lesson_rules, questions, cumulative_topics)
    rule_by_cell = frozendict({cell: find_rule_of_thumb(rules, cell) for cell in CELLS})
    return CoursePlan(
        frozendict(lessons), cumulative_topics, frozendict(cells_by_rule), rule_by_cell
    )


def _sort_topics(rules: Rules, topics: set[Topic]) -> list[Topic]:
    """Orders `topics` by how much each lowers the house edge."""
    # These two are worth the most under any rules, and every other topic's worth depends on them.
    basics = Topic.HIT_OR_STAND | Topic.DOUBLING
    others = sorted(topic for topic in topics if topic not in basics)
    others.sort(key=lambda topic: compute_learnt_edge(rules, basics | topic))
    # Topics overlap, so one may be worth less after those before it than after the basics alone.
    taught_topics = basics
    for index in range(len(others) - 1):
        others[index : index + 2] = sorted(
            others[index : index + 2],
            key=lambda topic: compute_learnt_edge(rules, taught_topics | topic),
        )
        taught_topics |= others[index]
    return [*basics, *others]


def _list_required_cells(
    rules: Rules, lesson_rules: tuple[RuleOfThumb, ...], taught_topics: Topic
) -> list[Cell]:
    cells = [cell for rule in lesson_rules for cell in _list_rule_cells(rules, rule)]
    # If surrender came first, it left out the side of each boundary that these rules govern.
    cells += [
        cell
        for rule in derive_rules_of_thumb(rules)
        if rule.is_surrender and Topic.SURRENDER in taught_topics
        for cell in _list_rule_cells(rules, rule)
        if find_rule_of_thumb(rules, cell) in lesson_rules
    ]
    # One hand that cannot double, for each move that then replaces the double.
    cells += {
        rule.default_move: Cell(rule.rows[-1], clause.upcards[-1], is_fallback=True)
        for rule in lesson_rules
        for clause in rule.clauses
        if clause.move is Move.DOUBLE and rule.section is not Section.PAIRS
    }.values()
    return [
        cell
        for cell in dict.fromkeys(cells)
        if get_topic(find_rule_of_thumb(rules, cell)) in taught_topics
    ]


def _list_rule_cells(rules: Rules, rule: RuleOfThumb) -> list[Cell]:
    """Returns both sides of each boundary in the rule's rows, and at least one cell of each row."""
    rows = [row for row in rule.rows if row not in _ROWS_WITHOUT_QUESTION]
    if not rows:
        return []
    rule_moves = [rule.list_moves(upcard)[:1] for upcard in UPCARDS]
    cells = [Cell(row, upcard) for row in rows for upcard in _find_boundary_upcards(rule_moves)]
    if rule.is_surrender:
        if rule.section is Section.HARD:  # the boundary with the total below
            cells.append(Cell(Row(Section.HARD, str(int(rows[0].name) - 1)), cells[1].upcard))
        return [cell for cell in cells if cell.row not in _ROWS_WITHOUT_QUESTION]

    cells += [cell for cell in _MISPLAYED_CELLS if cell.row in rows]
    # A range that reaches an end of the row has a boundary there too.
    for upcard in (UPCARDS[0], UPCARDS[-1]):
        is_in_range = not rule.clauses or len(rule.list_moves(upcard)) > 1
        if is_in_range and all(cell.upcard != upcard for cell in cells):
            counts = Counter(cell.row for cell in cells)
            cells.append(Cell(min(rows, key=counts.__getitem__), upcard))
    unasked_rows = [row for row in rows if all(cell.row != row for cell in cells)]
    cells += [Cell(row, ("9", "5")[index % 2]) for index, row in enumerate(unasked_rows)]
    # A hand that cannot surrender has three cards. A pair has no such hand.
    return [
        Cell(cell.row, cell.upcard, is_fallback=bool(get_row_hands(cell.row, 3)))
        if find_rule_of_thumb(rules, cell).is_surrender
        else cell
        for cell in cells
    ]


def _find_boundary_upcards(moves: Iterable[object]) -> list[str]:
    """Returns the upcards on both sides of each change in `moves`, which has one per upcard."""
    return [
        upcard
        for upcards, (left, right) in zip(pairwise(UPCARDS), pairwise(moves), strict=True)
        if left != right
        for upcard in upcards
    ]


def _order_questions(cells: list[Cell], rng: Random) -> tuple[Cell | None, ...]:
    """Shuffles `cells`, separates those of one row where possible, and inserts the reviews."""
    remaining = shuffle_items(cells, rng)
    questions: list[Cell | None] = []
    previous_row = None
    for number in range(1, len(cells) + 1):
        cell = next((cell for cell in remaining if cell.row != previous_row), remaining[0])
        remaining.remove(cell)
        previous_row = cell.row
        questions.append(cell)
        if number % _QUESTION_COUNT_PER_REVIEW == 2 and remaining:
            questions.append(None)
    return tuple(questions)
