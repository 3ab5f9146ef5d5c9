"""The chart as JSON, and as its page shows it, with consecutive identical rows merged."""

from itertools import groupby

from msgspec import Struct

from trainer.strategy.cells import Row, Section
from trainer.strategy.chart import Chart


class RowGroup(Struct, frozen=True):
    rows: tuple[Row, ...]
    example_row: Row  # the row that the cells link to
    codes: tuple[str | None, ...]
    baseline_codes: tuple[str | None, ...]


def serialize_chart(chart: Chart) -> dict[Section, dict[str, tuple[str | None, ...]]]:
    """Returns the `chart` object of a JSON response."""
    return {
        section: {row.name: codes for row, codes in codes_by_row.items()}
        for section, codes_by_row in chart.items()
    }


def merge_rows(chart: Chart, baseline: Chart) -> dict[Section, list[RowGroup]]:
    """Rows merge only if `baseline` agrees too, so that a changed cell is marked on its own row."""
    groups: dict[Section, list[RowGroup]] = {section: [] for section in chart}
    for section, codes_by_row in chart.items():
        keys = {row: (codes, baseline[section][row]) for row, codes in codes_by_row.items()}
        for (codes, baseline_codes), members in groupby(keys, keys.__getitem__):
            rows = tuple(members)
            # The lowest hard totals, such as 5, are rarely a real question.
            is_lowest = section is Section.HARD and not groups[section]
            groups[section].append(RowGroup(rows, rows[-is_lowest], codes, baseline_codes))
    return groups
