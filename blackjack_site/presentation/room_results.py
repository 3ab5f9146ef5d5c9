"""A room's results as CSV rows, one for each question. No cell holds text that a user typed."""

from collections.abc import Iterable

from blackjack_site.presentation.rule_options import describe_rules
from game.moves import Decision, Move
from trainer.modes.questions import Tally
from trainer.text.formatting import format_question

_COLUMNS = ("number", "section", "question", "rules", "answer", "votes", "right", "percent_right")


def list_csv_rows(tallies: Iterable[Tally]) -> list[list[object]]:
    """Returns the header, and a row for each question that has a vote."""
    rows: list[list[object]] = [[*_COLUMNS, *Move, "guesses"]]
    for number, tally in enumerate((tally for tally in tallies if tally.vote_count), start=1):
        question, counts = tally.question, tally.count_choices()
        subject, guesses = question.subject, ""
        if isinstance(subject, Decision):
            text = format_question(subject)
        else:
            text = f"Percent chance of being ahead after {subject.round_count} rounds"
            guesses = " ".join(f"{choice}%:{count}" for choice, count in counts.items() if count)
        rows.append(
            [
                number,
                question.section,
                text,
                describe_rules(subject.rules),
                question.answer,
                tally.vote_count,
                tally.correct_count,
                round(100 * tally.correct_count / tally.vote_count),
                *[counts.get(move, "") for move in Move],
                guesses,
            ]
        )
    return rows
