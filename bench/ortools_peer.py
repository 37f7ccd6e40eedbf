"""Counts the solutions of one group of alphametics.txt with both of OR-Tools' solvers.

Prints the total count, and the seconds that the faster solver for each puzzle spent searching.
Start-up is not timed, and building the model only for a job whose name ends in `-from-text`.
Each puzzle's figures go to standard error.

A test of a word is a table of the digits of every number of that length that passes it. A test of
anything else limits a variable to the numbers that pass. A best value is found first, and then the
solutions that reach it are counted. For a puzzle with conditions the original solver runs in
several styles, and only its best time counts.
"""

import ast
import functools
import itertools
import math
import operator
import re
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ortools.constraint_solver import pywrapcp
from ortools.sat.python import cp_model

# A solver that needs longer than this is not the faster one.
MOST_SECONDS = 20

# The longest table of multiples that is tried in place of a product.
MOST_MULTIPLES = 200_000

RELATIONS = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
FIGURATE = {
    "square": lambda n: n * n,
    "cube": lambda n: n**3,
    "triangular": lambda n: n * (n + 1) // 2,
}


@functools.cache
def members(test: str, most: int) -> list[int]:
    """The numbers from 0 to `most` that pass a test."""
    if test == "prime":
        divisors = members("prime", math.isqrt(most)) if most > 3 else []
        return [n for n in range(2, most + 1) if all(n % d or n == d for d in divisors)]
    return list(itertools.takewhile(lambda n: n <= most, map(FIGURATE[test], itertools.count())))


@dataclass
class Puzzle:
    base: int
    text: str
    options: dict[str, str]

    def conditions(self) -> list[ast.expr]:
        text = re.sub("(?<![<>!])=", "==", self.text)
        return [ast.parse(condition, mode="eval").body for condition in text.split(";")]

    def objective(self) -> ast.expr | None:
        """What to make as large as possible."""
        if "--minimize" in self.options:
            return ast.parse(f"0-({self.options['--minimize']})", mode="eval").body
        text = self.options.get("--maximize")
        return ast.parse(text, mode="eval").body if text else None

    def ranges(self) -> dict[str, tuple[int, int]]:
        """Each letter's digits. High places come first, which suits a search by bounds."""
        words = re.findall("[A-Z]+", self.text)
        places = [(at - len(word), letter) for word in words for at, letter in enumerate(word)]
        leading = {word[0] for word in words if len(word) > 1}
        if "--leading-zeros" in self.options:
            leading.clear()
        least, most = map(int, self.options.get("--digits", f"0..{self.base - 1}").split(".."))
        return {letter: (max(least, int(letter in leading)), most) for _, letter in sorted(places)}


class Model:
    """A puzzle's constraints, given to either solver."""

    def __init__(self, puzzle: Puzzle, solver: Any) -> None:
        self.base, self.solver = puzzle.base, solver
        self.digits = {letter: solver.variable(*span) for letter, span in puzzle.ranges().items()}
        if "--repeats" not in puzzle.options:
            solver.all_different(list(self.digits.values()))
        for condition in puzzle.conditions():
            self.require(condition)
        objective = puzzle.objective()
        self.objective: Any = self.value(objective) if objective else None

    def require(self, condition: ast.expr) -> None:
        match condition:
            case ast.Compare(
                ast.BinOp(ast.Name() as word, ast.Mod(), ast.Constant(int(modulus))),
                [ast.Eq()],
                [ast.Constant(int(rest))],
            ) if self.solver.lists_multiples and self.most(word) // modulus < MOST_MULTIPLES:
                self.table(word.id, range(rest, self.most(word) + 1, modulus))
            case ast.Compare(ast.BinOp(left, ast.Mod(), right), [ast.Eq()], [ast.Constant(rest)]):
                self.solver.add(self.value(left) == self.multiple(right, self.most(left)) + rest)
            case ast.Compare(left, [relation], [right]):
                self.solver.add(RELATIONS[type(relation)](self.value(left), self.value(right)))
            case ast.Call(ast.Name("even" | "odd" as test), [ast.Name(word)]):
                rows = [[digit] for digit in range(test == "odd", self.base, 2)]
                self.solver.table([self.digits[word[-1]]], rows)
            case ast.Call(ast.Name(test), [ast.Name(word) as argument]):
                self.table(word, members(test, self.most(argument)))
            case ast.Call(ast.Name(test), [argument]):
                numbers = members(test, self.most(argument))
                negatives = [-number for number in numbers if number and test == "cube"]
                among = self.solver.one_of(sorted(negatives + numbers))
                self.solver.add(self.value(argument) == among)
            case _:
                raise ValueError(f"cannot model {ast.unparse(condition)}")

    def table(self, word: str, numbers: Iterable[int]) -> None:
        places = [self.base**place for place in reversed(range(len(word)))]
        rows = [[number // place % self.base for place in places] for number in numbers]
        self.solver.table([self.digits[letter] for letter in word], rows)

    def multiple(self, divisor: ast.expr, most: int) -> Any:
        return self.times(self.solver.variable(0, most), self.value(divisor), most)

    def times(self, a: Any, b: Any, most: int) -> Any:
        return a * b if isinstance(b, int) else self.solver.product(a, b, most)

    def most(self, node: ast.expr) -> int:
        match node:
            case ast.Name(word):
                return int(self.base ** len(word)) - 1
            case ast.Constant(int(number)):
                return number
            case ast.BinOp(left, ast.Mult(), right):
                return self.most(left) * self.most(right)
            case ast.BinOp(left, sign, right):
                return self.most(left) + (self.most(right) if isinstance(sign, ast.Add) else 0)
        raise ValueError(f"cannot model {ast.unparse(node)}")

    def value(self, node: ast.expr) -> Any:
        match node:
            case ast.Name(word):
                places = enumerate(reversed(word))
                return sum(self.digits[letter] * self.base**place for place, letter in places)
            case ast.Constant(number):
                return number
            case ast.BinOp(left, ast.Mult(), right):
                return self.times(self.value(left), self.value(right), self.most(node))
            case ast.BinOp(left, ast.Add(), right):
                return self.value(left) + self.value(right)
            case ast.BinOp(left, ast.Sub(), right):
                return self.value(left) - self.value(right)
        raise ValueError(f"cannot model {ast.unparse(node)}")


class Original:
    """The original CP solver."""

    def __init__(self, fewest_first: bool = False, lists_multiples: bool = False) -> None:
        self.fewest_first, self.lists_multiples = fewest_first, lists_multiples
        self.solver = pywrapcp.Solver("alphametic")
        self.add = self.solver.Add
        self.variable = self.one_of = self.solver.IntVar

    def all_different(self, digits: list[Any]) -> None:
        self.add(self.solver.AllDifferent(digits))

    def table(self, digits: list[Any], rows: list[list[int]]) -> None:
        self.add(self.solver.AllowedAssignments(digits, rows))

    def product(self, a: Any, b: Any, _most: int) -> Any:
        return a * b

    def search(self, model: Model, monitors: list[Any], value_order: int) -> float:
        solver = self.solver
        choice = solver.CHOOSE_MIN_SIZE if self.fewest_first else solver.CHOOSE_FIRST_UNBOUND
        phase = solver.Phase(list(model.digits.values()), choice, value_order)
        monitors = [*monitors, solver.TimeLimit(1000 * MOST_SECONDS)]
        deadline = time.monotonic() + MOST_SECONDS
        start = time.process_time()
        solver.Solve(phase, monitors)
        seconds = time.process_time() - start
        return seconds if time.monotonic() < deadline else math.inf

    def count(self, model: Model) -> tuple[float, int]:
        collector = self.solver.AllSolutionCollector()
        seconds = self.search(model, [collector], self.solver.ASSIGN_MIN_VALUE)
        return seconds, collector.SolutionCount()

    def best(self, model: Model) -> tuple[float, int]:
        """Tries the digits in rising and in falling order, and counts only the faster search."""
        objective, runs = model.objective.Var(), []
        for value_order in (self.solver.ASSIGN_MIN_VALUE, self.solver.ASSIGN_MAX_VALUE):
            collector = self.solver.LastSolutionCollector()
            collector.AddObjective(objective)
            monitors = [collector, self.solver.Maximize(objective, 1)]
            runs.append((self.search(model, monitors, value_order), collector.ObjectiveValue(0)))
        return min(runs)


class Counter(cp_model.CpSolverSolutionCallback):
    count: int = 0

    def on_solution_callback(self) -> None:
        self.count += 1


class CpSat:
    lists_multiples = False

    def __init__(self, most_seconds: float = MOST_SECONDS) -> None:
        self.model, self.solver = cp_model.CpModel(), cp_model.CpSolver()
        self.solver.parameters.num_workers = 1
        self.solver.parameters.max_time_in_seconds = most_seconds
        self.add = self.model.add
        self.all_different = self.model.add_all_different
        self.table = self.model.add_allowed_assignments

    def variable(self, least: int, most: int) -> Any:
        return self.model.new_int_var(least, most, "")

    def one_of(self, values: list[int]) -> Any:
        return self.model.new_int_var_from_domain(cp_model.Domain.from_values(values), "")

    def product(self, a: Any, b: Any, most: int) -> Any:
        product = self.variable(0, most)
        self.model.add_multiplication_equality(product, [a, b])
        return product

    def search(self, counter: Counter | None) -> float:
        self.solver.parameters.enumerate_all_solutions = counter is not None
        start = time.process_time()
        status = self.solver.solve(self.model, counter)
        is_whole = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
        return time.process_time() - start if is_whole else math.inf

    def count(self, _model: Model) -> tuple[float, int]:
        counter = Counter()
        return self.search(counter), counter.count

    def best(self, model: Model) -> tuple[float, int]:
        self.model.maximize(model.objective)
        seconds = self.search(None)
        self.model.clear_objective()
        return seconds, round(self.solver.objective_value)


def run(puzzle: Puzzle, solver: Original | CpSat, with_model: bool) -> tuple[float, int]:
    """The seconds that a solver takes, and its count."""
    start = time.process_time()
    model = Model(puzzle, solver)
    seconds = time.process_time() - start if with_model else 0
    if model.objective is not None:
        optimising, best = solver.best(model)
        seconds += optimising
        solver.add(model.objective == best)
    counting, count = solver.count(model)
    return seconds + counting, count


def originals(puzzle: Puzzle) -> list[Original]:
    has_conditions = puzzle.options or re.search(r"[<>%a-z]", puzzle.text)
    orders = [False, True] if has_conditions else [False]
    tables = [False, True] if "%" in puzzle.text else [False]
    return list(itertools.starmap(Original, itertools.product(orders, tables)))


def read(group: str) -> list[Puzzle]:
    lines = Path(__file__).with_name("alphametics.txt").read_text().splitlines()
    return [
        Puzzle(int(base), text, dict(option.partition("=")[::2] for option in options))
        for name, base, text, *options in map(str.split, lines)
        if name == group
    ]


def main(job: str) -> None:
    group = job.removesuffix("-from-text")
    for solver in (Original, CpSat):
        run(Puzzle(10, "TO+GO=OUT", {}), solver(), False)
    fastest = []
    for puzzle in read(group):
        runs = [run(puzzle, solver, job != group) for solver in originals(puzzle)]
        # CP-SAT stops once it is far behind, which would otherwise take most of the run.
        patience = min(MOST_SECONDS, 0.5 + 5 * min(runs)[0])
        runs.append(run(puzzle, CpSat(patience), job != group))
        print(puzzle.text, *(f"{seconds:.6f}" for seconds, _ in runs), file=sys.stderr)
        fastest.append(min(runs))
    print(sum(count for _, count in fastest), sum(seconds for seconds, _ in fastest), 0)


if __name__ == "__main__":
    main(sys.argv[1])
