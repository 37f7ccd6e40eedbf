"""Fits the grader of number puzzles to people's times on the 24 game.

    python tools/fit_grades.py TIMES.csv

The file has the columns `hand` and `seconds`. The program prints the constants for
`crates/riddlekit/src/families/numbers/grade/model.rs`, and their rank correlation under
cross-validation. It lists every solution plainly, so the tests also use it as the oracle of the
library's grader.
"""

import csv
import math
import sys
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares
from scipy.stats import spearmanr

Hand: TypeAlias = tuple[int, ...]
Step: TypeAlias = tuple[Fraction, str, Fraction, Fraction]
Tree: TypeAlias = tuple[Step, ...]
Array: TypeAlias = NDArray[np.float64]

TARGET = 24
STEP_TRAITS = [
    "MULTIPLIES_OR_DIVIDES",
    "BEYOND_THE_TIMES_TABLE",
    "DIVIDES_BY_ITSELF",
    "ADDS_OR_TAKES_ONE",
    "LOG_OF_A_SUM",
    "MAKES_ONE",
    "MAKES_A_FACTOR",
    "HAS_A_FRACTION",
    "ENDS_ON_ODD_NUMBERS",
]
NAMES = [*STEP_TRAITS, "BASE", "LOG_OF_THE_EASE", "DIFFERENT_NUMBER", "DEALT_FACTOR"]
RIDGE = 0.03
FOLDS = 10


def steps(a: Fraction, b: Fraction) -> Iterator[Step]:
    """The steps on two values that give nothing negative."""
    large, small = max(a, b), min(a, b)
    yield large, "+", small, large + small
    yield large, "-", small, large - small
    yield large, "*", small, large * small
    for top, bottom in {(large, small), (small, large)}:
        if bottom:
            yield top, "/", bottom, top / bottom


@cache
def trees(hand: Hand) -> list[tuple[Fraction, Tree]]:
    """Every way to combine a sorted hand. Equal cards are alike, and so are a + b and b + a."""
    if len(hand) == 1:
        return [(Fraction(hand[0]), ())]
    found = []
    for few in sorted({part for size in range(1, len(hand)) for part in combinations(hand, size)}):
        rest = list(hand)
        for card in few:
            rest.remove(card)
        if few > tuple(rest):
            continue
        for (a, left), (b, right) in product(trees(few), trees(tuple(rest))):
            if few != tuple(rest) or a >= b:
                found += [(step[3], (*left, *right, step)) for step in steps(a, b)]
    return found


def traits(step: Step, is_last: bool) -> list[float]:
    left, op, right, result = step
    is_sum, by_itself = op in "+-", op == "/" and left == right
    is_trivial = 0 in (left, right) or right == 1 or (op == "*" and left == 1) or by_itself
    return [
        not is_sum,
        not is_sum and max(left, right) > 12 and not is_trivial,
        by_itself,
        is_sum and min(left, right) == 1,
        math.log(1 + result) if is_sum and not is_last else 0,
        not is_last and result == 1,
        not is_last and result.denominator == 1 and result >= 2 and TARGET % result == 0,
        any(value.denominator > 1 for value in (left, right, result)),
        is_last and is_sum and left % 2 == 1 and right % 2 == 1,
    ]


@cache
def solutions(hand: Hand) -> Array:
    """For each solution, its steps' traits added up."""
    solved = [tree for value, tree in trees(hand) if value == TARGET]
    rows = [[traits(step, i == len(tree)) for i, step in enumerate(tree, 1)] for tree in solved]
    return np.array(np.sum(np.array(rows, dtype=np.float64), axis=1))


def log_seconds(weights: Array, hand: Hand) -> float:
    costs, rest = np.split(weights, [len(STEP_TRAITS)])
    ease = np.exp(-solutions(hand) @ costs).sum()
    factors = sum(card > 1 and TARGET % card == 0 for card in set(hand))
    return float(rest @ [1, math.log(ease), len(set(hand)), factors])


def fit(times: dict[Hand, float], start: Array) -> Array:
    is_held_back = [name not in ("BASE", "LOG_OF_THE_EASE") for name in NAMES]

    def errors(weights: Array) -> Array:
        misses = [log_seconds(weights, hand) - math.log(time) for hand, time in times.items()]
        return np.concatenate([misses, math.sqrt(RIDGE) * weights[is_held_back]])

    return np.array(least_squares(errors, start, method="lm").x)


def main(path: str) -> None:
    with open(path, newline="") as file:
        rows = list(csv.DictReader(file))
    times = {tuple(sorted(map(int, row["hand"].split()))): float(row["seconds"]) for row in rows}
    start = np.array([-0.2 * (name == "LOG_OF_THE_EASE") for name in NAMES])
    for name, weight in zip(NAMES, fit(times, start), strict=True):
        print(f"const {name}: f64 = {weight:.3f};")

    folds = dict(zip(times, np.random.default_rng(0).permutation(len(times)) % FOLDS, strict=True))
    fits = [fit({h: t for h, t in times.items() if folds[h] != k}, start) for k in range(FOLDS)]
    predicted = [log_seconds(fits[folds[hand]], hand) for hand in times]
    correlation = spearmanr(predicted, list(times.values())).statistic
    print(f"// Spearman over {FOLDS} folds of {len(times)} hands: {correlation:.3f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
