"""Simulated learners, and a loop that takes one through the course without the web layer."""

from collections import deque

from game.moves import Move, get_legal_moves
from trainer.learning.course_position import Phase
from trainer.learning.course_questions import draw_opening
from trainer.learning.progress import Progress
from trainer.modes.course import apply_action, create_state, open_topic
from trainer.strategy.cells import DRILL_CELLS, UPCARDS, Section
from trainer.strategy.chart import SOFT_18, find_cell, get_advice, get_cell_moves
from trainer.strategy.rules_of_thumb import derive_rules_of_thumb, find_rule_of_thumb


class Learner:
    """Plays the chart, except in `errors`, which maps a rule to its wrong move in each cell.

    Each correction teaches its rule with `learning_probability`. Without learning it, the learner
    repeats a correction for `echo_length` decisions. With `is_guessing`, every answer under a rule
    in `errors` is a random legal move. Any answer is a random wrong move with `slip_probability`.
    """

    def __init__(
        self,
        errors=(),
        rng=None,
        *,
        learning_probability=0,
        echo_length=0,
        is_guessing=False,
        slip_probability=0,
    ):
        self.errors, self.rng = dict(errors), rng
        self.learning_probability = learning_probability
        self.is_guessing, self.slip_probability = is_guessing, slip_probability
        self.recent_rules = deque(maxlen=echo_length)

    def choose_move(self, decision):
        cell, advice = find_cell(decision), get_advice(decision)
        rule, legal_moves = find_rule_of_thumb(decision.rules, cell), get_legal_moves(decision)
        if self._draw(self.slip_probability):
            return self.rng.choice([move for move in legal_moves if move is not advice])
        if rule not in self.errors or rule in self.recent_rules:
            return advice
        if self.is_guessing:
            return self.rng.choice(legal_moves)
        move = self.errors[rule].get(cell)
        return move if move in legal_moves else advice

    def read_verdict(self, grade):
        rule = find_rule_of_thumb(grade.decision.rules, grade.cell)
        self.recent_rules.append(rule if grade.is_mistake else None)
        if grade.is_mistake and self._draw(self.learning_probability):
            self.errors.pop(rule, None)

    def _draw(self, probability):
        return probability >= 1 or (probability > 0 and self.rng.random() < probability)


def list_rule_errors(rules, rule):
    """Returns each way to hold `rule` wrong: one wrong move, or one boundary an upcard off."""
    cells = [cell for cell in DRILL_CELLS if find_rule_of_thumb(rules, cell) == rule]
    cells = [cell for cell in cells if not cell.is_fallback or cell.row == SOFT_18]
    move_by_upcard = {cell.upcard: get_cell_moves(rules, cell)[0] for cell in cells}
    moves = [Move.HIT, Move.STAND, Move.DOUBLE] + [Move.SPLIT] * (rule.section is Section.PAIRS)
    errors = [
        {upcard: wrong_move for upcard, move in move_by_upcard.items() if move is correct_move}
        for correct_move in dict.fromkeys(move_by_upcard.values())
        for wrong_move in moves
        if wrong_move is not correct_move
    ]
    for index, upcard in enumerate(UPCARDS):
        neighbours = UPCARDS[max(index - 1, 0) : index + 2]
        errors += [
            {upcard: move_by_upcard[neighbour]}
            for neighbour in neighbours
            if {upcard, neighbour} <= move_by_upcard.keys()
            and move_by_upcard[neighbour] is not move_by_upcard[upcard]
        ]
    return [
        {cell: error[cell.upcard] for cell in cells if cell.upcard in error} for error in errors
    ]


def draw_errors(rules, rng):
    """Returns one error for each of a third of the rules."""
    rules_of_thumb = derive_rules_of_thumb(rules)
    wrong_rules = rng.sample(rules_of_thumb, -(-len(rules_of_thumb) // 3))
    return {rule: rng.choice(list_rule_errors(rules, rule)) for rule in wrong_rules}


def take_course(rules, learner, max_decision_count=1000, first_topic=None):
    """Returns the last state, and each question's position with the grade of its answer."""
    state, history = create_state(Progress(rules)), []
    state = open_topic(state, first_topic) if first_topic else state
    while not state.position.is_complete(state.plan) and len(history) < max_decision_count:
        position = state.position
        if position.phase is not Phase.QUESTION:
            state = apply_action(state, "next")
            continue
        move = learner.choose_move(draw_opening(position, rules).build_decision(rules))
        history.append((position, grade := state.grade_move(move)))
        learner.read_verdict(grade)
        state = apply_action(state, move)
    return state, history
