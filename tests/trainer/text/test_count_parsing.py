import pytest

from trainer.text.count_parsing import parse_count


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        ("3", ["3", "+3", " + 3 ", "plus three", "\uff13", "3.", "٣"]),
        ("-2", ["-2", "−2", "– 2", "minus 2", "Minus two", "negative 2", "minus2"]),
        ("0", ["0", "-0", "zero", "even"]),
        ("1.5", ["1.5", "1,5", "1½", "1 1/2", "one and a half decks", "one point five"]),
        ("-0.5", ["-.5", "−0,5", "-1/2", "minus a half"]),
    ],
)
def test_parse_count_accepts_typed_forms(expected, texts):
    assert [str(parse_count(text)) for text in texts] == [expected] * len(texts)


@pytest.mark.parametrize(
    "text", ["", "-", "--2", "1 2", "twenty one", "11/2", "1e3", "nan", "9999", "1/0", "three 5s"]
)
def test_parse_count_rejects_other_text(text):
    assert parse_count(text) is None
