import pytest
from msgspec.structs import asdict

from game.moves import Move
from tests.support.reference_data import DATA_DIRECTORY, REFERENCES, load_data
from tests.support.rounds import build_decision, build_rules
from trainer.solver.composition import build_full_composition
from trainer.solver.evaluation import evaluate_decision
from trainer.solver.solution import solve_rules
from trainer.strategy.chart import build_chart

SHOES = {path.stem: load_data(f"shoes/{path.name}") for path in DATA_DIRECTORY.glob("shoes/*")}
ALL_REFERENCES = REFERENCES | SHOES


def parse_reference(name):
    """Returns the reference, its rules as URL values, and its composition or None."""
    reference = ALL_REFERENCES[name]
    url_values = dict(reference["rules"])
    shoe = url_values.pop("shoe", None)
    return reference, url_values, shoe and tuple(map(int, shoe.split(",")))


def assert_hand_values(rows, url_values, composition):
    assert len(rows) > 50
    for row in rows:
        decision = build_decision(row["hand"], row["dealer"], **url_values)
        expected = {move: row[move] for move in Move if move in row}
        actual = evaluate_decision(decision, composition).values
        assert actual == pytest.approx(expected, abs=1e-8), row


def test_every_reference_is_loaded():
    assert (len(REFERENCES), len(SHOES)) == (9, 3)


@pytest.mark.parametrize("name", REFERENCES)
def test_full_solve_matches_reference_values(name):
    reference, url_values, _ = parse_reference(name)
    assert_hand_values(reference["hands"], url_values, None)


@pytest.mark.parametrize("name", sorted(ALL_REFERENCES))
def test_single_decisions_match_reference_values(name):
    reference, url_values, composition = parse_reference(name)
    full_composition = build_full_composition(int(url_values["decks"]))
    assert_hand_values(reference["hands"], url_values, composition or full_composition)


@pytest.mark.parametrize("name", REFERENCES)
def test_chart_matches_reference(name):
    reference, url_values, _ = parse_reference(name)
    for section, rows in build_chart(build_rules(**url_values)).items():
        actual = {row.name: " ".join(codes) for row, codes in rows.items()}
        assert actual == reference["chart"][section]


@pytest.mark.parametrize("name", sorted(ALL_REFERENCES))
def test_edges_match_reference(name):
    reference, url_values, composition = parse_reference(name)
    edges = asdict(solve_rules(build_rules(**url_values), composition).edge)
    actual = {kind: edges[kind] for kind in reference["edge"]}
    assert actual == pytest.approx(reference["edge"], abs=1e-8)


@pytest.mark.parametrize("row", load_data("splits.json"))
def test_split_value_matches_reference(row):
    decision = build_decision(row["hand"], row["dealer"], **row["rules"])
    assert evaluate_decision(decision).values[Move.SPLIT] == pytest.approx(row["split"], abs=1e-8)
