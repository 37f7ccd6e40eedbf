"""Counts the solutions of one group of alphametics.txt with both of OR-Tools' solvers.

Prints the total count, and the seconds that the faster solver for each puzzle spent searching.
Start-up is not timed, and building the model only for a job whose name ends in `-from-text`.
Each puzzle's figures go to standard error.
"""

import ast
import math
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ortools.constraint_solver import pywrapcp
from ortools.sat.python import cp_model

# A solver that needs longer than this is not the faster one.
MOST_SECONDS = 20


@dataclass
class Puzzle:
    base: int
    text: str

    def equations(self) -> list[list[ast.expr]]:
        return [
            [ast.parse(side, mode="eval").body for side in equation.split("=")]
            for equation in self.text.split(";")
        ]

    def least_digits(self) -> dict[str, int]:
        """Each letter's least digit. High places come first, which suits a search by bounds."""
        sides = [side for equation in self.equations() for side in equation]
        words = [node.id for side in sides for node in ast.walk(side) if isinstance(node, ast.Name)]
        places = [(index - len(word), it) for word in words for index, it in enumerate(word)]
        leading = {word[0] for word in words if len(word) > 1}
        return {letter: int(letter in leading) for _, letter in sorted(places)}

    def value(self, node: ast.expr, digits: dict[str, Any], times: Callable[..., Any]) -> Any:
        match node:
            case ast.Name(word):
                return sum(digits[it] * self.base**place for place, it in enumerate(word[::-1]))
            case ast.Constant(number):
                return number
            case ast.BinOp(left, operator, right):
                a, b = (self.value(side, digits, times) for side in (left, right))
                if isinstance(operator, ast.Mult):
                    return a * b if isinstance(b, int) else times(a, b)
                return a + b if isinstance(operator, ast.Add) else a - b
        raise ValueError(f"cannot model {ast.unparse(node)}")


def original_solver(puzzle: Puzzle, with_model: bool) -> tuple[float, int]:
    begun = time.perf_counter()
    solver = pywrapcp.Solver("alphametic")
    least = puzzle.least_digits()
    digits = {letter: solver.IntVar(least[letter], puzzle.base - 1, letter) for letter in least}
    solver.Add(solver.AllDifferent(list(digits.values())))
    for equation in puzzle.equations():
        left, right = (puzzle.value(side, digits, lambda a, b: a * b) for side in equation)
        solver.Add(left == right)
    phase = solver.Phase(
        list(digits.values()), solver.CHOOSE_FIRST_UNBOUND, solver.ASSIGN_MIN_VALUE
    )
    monitors = [solver.AllSolutionCollector(), solver.TimeLimit(1000 * MOST_SECONDS)]
    start = begun if with_model else time.perf_counter()
    solver.Solve(phase, monitors)
    seconds = time.perf_counter() - start
    return seconds if seconds < MOST_SECONDS else math.inf, solver.Solutions()


class Counter(cp_model.CpSolverSolutionCallback):
    count: int = 0

    def on_solution_callback(self) -> None:
        self.count += 1


def cp_sat(puzzle: Puzzle, with_model: bool) -> tuple[float, int]:
    begun = time.perf_counter()
    model = cp_model.CpModel()
    least = puzzle.least_digits()
    digits = {letter: model.new_int_var(least[letter], puzzle.base - 1, letter) for letter in least}
    model.add_all_different(digits.values())

    def times(a: Any, b: Any) -> Any:
        product = model.new_int_var(0, puzzle.base**10, "")
        model.add_multiplication_equality(product, [a, b])
        return product

    for equation in puzzle.equations():
        left, right = (puzzle.value(side, digits, times) for side in equation)
        model.add(left == right)
    solver, counter = cp_model.CpSolver(), Counter()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = MOST_SECONDS
    start = begun if with_model else time.perf_counter()
    status = solver.solve(model, counter)
    seconds = time.perf_counter() - start
    return seconds if status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) else math.inf, counter.count


def main(job: str) -> None:
    group = job.removesuffix("-from-text")
    lines = Path(__file__).with_name("alphametics.txt").read_text().splitlines()
    puzzles = [Puzzle(int(base), text) for it, base, text in map(str.split, lines) if it == group]
    original_solver(Puzzle(10, "TO+GO=OUT"), False)
    cp_sat(Puzzle(10, "TO+GO=OUT"), False)
    fastest = []
    for puzzle in puzzles:
        runs = [solver(puzzle, job != group) for solver in (original_solver, cp_sat)]
        print(puzzle.text, *(f"{seconds:.6f}" for seconds, _ in runs), file=sys.stderr)
        fastest.append(min(runs))
    print(sum(count for _, count in fastest), sum(seconds for seconds, _ in fastest), 0)


if __name__ == "__main__":
    main(sys.argv[1])
