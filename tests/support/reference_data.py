"""The reference figures in `tests/data`."""

import json
from pathlib import Path

from game.moves import MOVE_BY_LETTER

DATA_DIRECTORY = Path(__file__).parent.parent / "data"


def load_data(file_name):
    return json.loads((DATA_DIRECTORY / file_name).read_text())


ROUNDS = load_data("rounds.json")
REFERENCES = {path.stem: load_data(path.name) for path in sorted(DATA_DIRECTORY.glob("*-deck-*"))}


def get_published_move(ranks, upcard, reference="6-deck-s17"):
    """Returns the published chart's move for a two-card hand."""
    hard_total = sum(1 if rank == "A" else int(rank) for rank in ranks)
    chart = REFERENCES[reference]["chart"]
    if ranks[0] == ranks[1]:
        row = chart["pairs"][ranks[0]]
    elif "A" in ranks:
        row = chart["soft"][str(hard_total + 10)]
    else:
        row = chart["hard"][str(hard_total)]
    return MOVE_BY_LETTER[row.split()[9 if upcard == "A" else int(upcard) - 2][0]].value
