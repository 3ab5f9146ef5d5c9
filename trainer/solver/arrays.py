"""Array types and helpers."""

from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Ints = NDArray[np.int64]
type Bools = NDArray[np.bool_]


class ArrayRecord(Struct, frozen=True, eq=False):
    """A record whose array fields are read-only, so that threads can share it through a cache."""

    def __post_init__(self) -> None:
        for value in astuple(self):
            if isinstance(value, np.ndarray):
                value.setflags(write=False)


def select_by_move(by_move: NDArray[Any], moves: Ints) -> NDArray[Any]:
    """Reduces [move, ...] to [...] by taking each element's entry in `moves`."""
    selected: NDArray[Any] = np.take_along_axis(by_move, moves[None], axis=0)[0]
    return selected


def divide_or_zero(numerator: Floats, denominator: Floats) -> Floats:
    quotient: Floats = numerator / np.where(denominator > 0, denominator, np.inf)
    return quotient
