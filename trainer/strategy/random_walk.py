"""The distribution of a random walk on the integers, free or absorbed below zero.

docs/risk.md has the method. A walk advances by a block of steps at a time: one FFT convolution,
plus one matrix product that corrects it near the barrier.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from trainer.solver.arrays import Floats

TAIL_PROBABILITY = 1e-10  # the most that is dropped from each end of a distribution
_CHERNOFF_EXPONENTS = np.geomspace(0.04, 400, 48)  # in units of 1 / the largest step
_MAX_SHORT_STEP_COUNT = 10


class Walk(Struct, frozen=True, cache_hash=True):
    """Each step is one of `steps`, which must hold a negative integer and a positive one."""

    steps: tuple[int, ...]
    probabilities: tuple[float, ...]

    @property
    def max_step(self) -> int:
        return max(map(abs, self.steps))

    def compute_max_distance(self, step_count: int, signs: Sequence[int] = (-1, 1)) -> int:
        """Returns a distance in each direction of `signs` that bounds `step_count` steps.

        By Chernoff's bound, the walk exceeds it with a probability of `TAIL_PROBABILITY` at most.
        """
        exponents = _CHERNOFF_EXPONENTS / self.max_step
        powers = np.multiply.outer(np.outer(signs, exponents), self.steps)
        moments = (np.exp(powers) @ self.probabilities).clip(1)
        bounds = (step_count * np.log(moments.max(axis=0)) - np.log(TAIL_PROBABILITY)) / exponents
        return max(min(int(bounds.min()) + 1, step_count * self.max_step), self.max_step)

    def compute_spectrum(self, size: int) -> NDArray[np.complex128]:
        """Returns the real FFT of one step. A negative position wraps to the end of the array."""
        return np.fft.rfft(np.bincount(np.mod(self.steps, size), self.probabilities, size))


def choose_fft_size(min_size: int) -> int:
    """Returns an even size a little above `min_size`, whose prime factors are 2, 3 and 5."""
    unit = 1 << max(min_size.bit_length() - 4, 1)
    return next(factor * unit for factor in (8, 9, 10, 12, 15, 16) if factor * unit >= min_size)


def compute_absorbed_distributions(walk: Walk, start: int, block_sizes: Sequence[int]) -> Floats:
    """Returns [block, position + `walk.max_step`]: the distribution after each block.

    The walk starts at `start` >= 0, and stays at the first negative position that it reaches.
    """
    depth, block_distance = walk.max_step, walk.compute_max_distance(max(block_sizes))
    width = max(start + walk.compute_max_distance(sum(block_sizes), signs=[1]), block_distance) + 1
    size = choose_fft_size(width + block_distance)
    spectra = _compute_block_spectra(walk, block_sizes, size)
    history = np.zeros((len(block_sizes) + 1, depth + width))
    history[0, depth + start] = 1
    for before, after, block_size in zip(history, history[1:], block_sizes, strict=False):
        live = before[depth:]
        after[:depth] = before[:depth]
        after[depth:] = np.fft.irfft(np.fft.rfft(live, size) * spectra[block_size], size)[:width]
        if live[:block_distance].sum() > TAIL_PROBABILITY:
            correction = _get_correction(walk, block_size)
            after[: correction.shape[1]] += live[: len(correction)] @ correction
    return history[1:]


def compute_absorption_probabilities(walk: Walk, block_sizes: Sequence[int]) -> Floats:
    """Returns [start]: the probability of a negative position within sum(`block_sizes`) steps."""
    depth, width = walk.max_step, walk.compute_max_distance(sum(block_sizes)) + 1
    size = choose_fft_size(width + walk.compute_max_distance(max(block_sizes)))
    spectra = _compute_block_spectra(walk, block_sizes, size)
    probabilities = np.concatenate([np.ones(depth), np.zeros(width)])
    for block_size in block_sizes:
        spectrum, correction = spectra[block_size], _get_correction(walk, block_size)
        near_barrier = correction @ probabilities[: correction.shape[1]]
        live = probabilities[depth:]
        live[:] = np.fft.irfft(np.fft.rfft(live, size) * spectrum.conj(), size)[:width]
        live[: len(correction)] += near_barrier
    return probabilities[depth:]


def _compute_block_spectra(
    walk: Walk, block_sizes: Sequence[int], fft_size: int
) -> dict[int, NDArray[np.complex128]]:
    spectrum = walk.compute_spectrum(fft_size)
    return {size: spectrum**size for size in set(block_sizes)}


def _get_correction(walk: Walk, step_count: int) -> Floats:
    is_short = step_count <= _MAX_SHORT_STEP_COUNT
    return (_get_short_correction if is_short else _get_long_correction)(walk, step_count)


def _compute_correction(walk: Walk, step_count: int) -> Floats:
    """Returns [start, end + `walk.max_step`], for the starts within reach of the barrier.

    For a negative end, the probability of absorption there within `step_count` steps. Otherwise,
    minus the probability that the free walk ends there after a visit to a negative position.
    """
    depth, width = walk.max_step, walk.compute_max_distance(step_count) + 1
    kernel = np.bincount(np.add(walk.steps, depth), walk.probabilities, 2 * depth + 1)
    # Cut at its minimum, a path is a descent to a record low and then a walk that stays above it.
    descents = _compute_confined_walks(kernel[::-1], step_count, width, min_position=1)
    ascents = _compute_confined_walks(kernel, step_count, width, min_position=0)

    correction = np.zeros((width, depth + width))
    crossings = correction[:-1, depth:-1]
    crossings -= descents[:, 1:].T @ ascents[::-1, 1:]  # [fall - 1, rise - 1]
    _accumulate_diagonals(crossings[::-1, ::-1])

    visits = ascents[:-1, :depth].cumsum(axis=0)[::-1].T @ descents[:-1]  # [position, start]
    _accumulate_diagonals(visits)
    kernel_indices = np.arange(depth) - np.arange(depth)[:, None]  # [position, end + depth]
    correction[:, :depth] = visits.T @ np.triu(kernel[kernel_indices])
    correction.flags.writeable = False
    return correction


# Measured in docs/performance.md. A long block's matrix takes up to 7 MB, so only one is kept.
_get_short_correction = lru_cache(maxsize=12)(_compute_correction)
_get_long_correction = lru_cache(maxsize=1)(_compute_correction)


def _compute_confined_walks(
    kernel: Floats, step_count: int, width: int, min_position: int
) -> Floats:
    """Returns [step, position], for a walk from 0 whose later positions are >= `min_position`."""
    walks, offset = np.zeros((step_count + 1, width)), len(kernel) // 2
    walks[0, 0] = 1
    for before, after in pairwise(walks):
        after[min_position:] = np.convolve(before, kernel)[offset + min_position : offset + width]
    return walks


def _accumulate_diagonals(matrix: Floats) -> None:
    """Replaces each diagonal with its cumulative sum, in place."""
    for above, row in pairwise(matrix):
        row[1:] += above[:-1]
