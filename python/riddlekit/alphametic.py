"""Alphametics: arithmetic in which each letter stands for a different digit.

A puzzle is a string such as `"SEND+MORE=MONEY"`, or a `file`. Either may be stacked as on paper.
`?` hides a digit. `;` joins equations, comparisons such as `A<B`, and the tests `prime`, `square`,
`cube`, `triangular`, `even` and `odd`, as in `prime(TWO)`.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, TypeAlias

from riddlekit import _common
from riddlekit._common import Grading, Limits, Marked, Order, Path, Range, Searched, Wanted
from riddlekit._results import build
from riddlekit._verbs import call, documented, stream

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "CaseTable",
    "Explanation",
    "Grading",
    "Report",
    "Row",
    "Solution",
    "Step",
    "Verdict",
    "check",
    "explain",
    "generate",
    "grade",
    "solve",
]

Digits: TypeAlias = Mapping[str, int] | str
Method: TypeAlias = Literal["fast", "brute-force"]
Operation: TypeAlias = Literal["sum", "product"]
Theme: TypeAlias = Literal["everyday", "animals", "food", "nature", "school", "space"]
Reason: TypeAlias = Literal[
    "too_long",
    "unreadable",
    "unknown_letter",
    "wrong_shape",
    "bad_digit",
    "conflicting_digits",
    "missing_letter",
    "shared_digit",
    "leading_zero",
    "division_by_zero",
    "wrong_value",
]
Technique: TypeAlias = Literal[
    "remark",
    "carry",
    "column",
    "elimination",
    "cancel",
    "parity",
    "bounds",
    "different",
    "pigeonhole",
    "listing",
    "condition",
    "substitution",
    "table",
    "case",
]


@dataclass(frozen=True)
class Solution:
    """Digits that make a puzzle true. It prints as its `text`."""

    text: str
    """The puzzle in digits, on one line."""
    letters: dict[str, int] = field(hash=False)
    """The digit of each letter, in upper case."""
    hidden: tuple[int, ...]
    """The digit under each `?`, in reading order."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Report(Searched):
    """What `solve` found."""

    count: int | None
    """The number of solutions, if all were counted."""
    unique: bool | None
    """Whether there is exactly one, once that is settled."""
    solutions: tuple[Solution, ...]
    tried: int | None
    """The assignments that brute force tested."""
    values: tuple[Fraction, ...] | None
    """The different values of `value`, in rising order, if the search saw them all."""
    best: Fraction | None
    """The greatest value of `maximize` or the least of `minimize`, once that is proved."""
    best_so_far: Fraction | None
    """The best value that a stopped search had met."""


@dataclass(frozen=True)
class Verdict(Marked):
    """What `check` made of an answer. It is true if the answer is correct."""

    reason: Reason | None
    column: int | None
    """The first column of a sum that does not add up, from 1 at the units."""


@dataclass(frozen=True)
class CaseTable:
    """A few cases, and how each of them ends."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Step:
    """One deduction. It prints as its `text`."""

    technique: Technique
    text: str
    facts: dict[str, tuple[int, ...]] = field(hash=False)
    """The values that it leaves to each letter or carry. `c1` is the carry into the tens."""
    depth: int
    """The suppositions that it rests on."""
    supposes: bool
    dead_end: bool
    table: CaseTable | None
    """The table that the text speaks of."""
    picture: str | None
    """The sum as it stands after the step, if it is drawn again."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Explanation(Searched):
    """What `explain` found."""

    preface: tuple[str, ...]
    """What the names in the steps mean."""
    steps: tuple[Step, ...]
    withheld: int
    """The steps that `hint` left out."""


class Row(_common.Row):
    """A generated puzzle, with the keys of the command's JSON."""

    puzzle: str
    base: int


class _Rules(Limits, total=False):
    base: int | None
    classic: bool
    code_points: bool
    encoding: str | None


class _Puzzle(_Rules, total=False):
    file: Path | None
    hidden_digits: Iterable[int] | str | None
    digits: Iterable[int] | str | None
    leading_zeros: bool
    repeats: bool
    clue: Digits | None
    value: str | None
    maximize: str | None
    minimize: str | None


class _Solve(_Puzzle, Wanted, total=False):
    method: Method


class _Explain(_Puzzle, total=False):
    hint: int | None


class _Deal(_Rules, total=False):
    theme: Theme | None
    doubly_true: bool
    random_letters: bool
    letters: Range | None
    lengths: Range | None
    addends: Range | None
    operation: Operation
    include: Iterable[str] | str
    digits: Iterable[int] | str | None
    leading_zeros: bool
    repeats: bool
    sheet: str | None


class _Generate(_Deal, Order, total=False):
    unsolvable: float


@documented
def solve(puzzle: str | None = None, **options: "Unpack[_Solve]") -> Report:
    """Lists `all` the solutions, the `first`, or at most `limit`; or gives their `count`.

    >>> report = solve("SEND+MORE=MONEY")
    >>> print(report.solutions[0], report.unique)
    9567+1085=10652 True
    >>> solve("TWO+TWO=FOUR", count=True).count
    7
    >>> print(solve("TWO+TWO=FOUR", maximize="FOUR").best)
    1876
    >>> print(*solve("TWO+TWO=FOUR; even(W)", clue={"T": 8}, value="TWO").values)
    846 867
    """
    return build(Report, call("alphametic solve", _clued(options), puzzle=puzzle))


@documented
def check(
    puzzle: str | None = None,
    *,
    answer: Digits | Solution | int | Fraction,
    **options: "Unpack[_Puzzle]",
) -> Verdict:
    """Marks the puzzle in digits, or pairs such as `S=9`. Any true solution is correct.

    So is "no solution" if there is none. With `value`, so is that number if every solution has it.
    With `maximize` or `minimize`, only a best solution is. These take a search, and so the limits.

    >>> check("TO+GO=OUT", answer="21 + 81 = 102").correct
    True
    >>> check("TO+GO=OUT", answer={"T": 2, "O": 1, "G": 8}).reason
    'missing_letter'
    """
    text = answer.text if isinstance(answer, Solution) else _written(answer)
    return build(Verdict, call("alphametic check", _clued(options), puzzle=puzzle, answer=text))


@documented
def explain(
    puzzle: str | None = None, *, given: Digits | None = None, **options: "Unpack[_Explain]"
) -> Explanation:
    """Solves a sum, a difference or a product by one digit as a person does.

    `hint` gives only so many steps, and `given` starts from some digits.

    >>> print(explain("SEND+MORE=MONEY", hint=1).steps[0])
    MONEY is longer than SEND and MORE, so its first digit is a carry: M = 1.
    """
    text = _written(given) if given else None
    return build(
        Explanation, call("alphametic explain", _clued(options), puzzle=puzzle, given=text)
    )


@documented
def grade(puzzle: str | None = None, **options: "Unpack[_Puzzle]") -> Grading:
    """Grades a puzzle with exactly one solution, by the work that it takes.

    >>> grade("FORTY+TEN+TEN=SIXTY").grade
    'hard'
    """
    return build(Grading, call("alphametic grade", _clued(options), puzzle=puzzle))


@documented
def generate(
    n: int | None = None,
    *,
    words: Iterable[str] | str | None = None,
    file: Path | None = None,
    **options: "Unpack[_Generate]",
) -> Iterator[Row]:
    """Streams `n` puzzles with exactly one solution, or all of them.

    The words are `words`, those of a `file` or of a `theme`, or English numbers if `doubly_true`.
    The other options are as in `numbers.generate`. Without `n`, `grade`, `split`, `shard` or
    `unsolvable`, the rows are every such sum in the order of the words, whatever the `seed`. Some
    then differ only in the names of their letters, and past 100 words they have no grades.

    With `random_letters` the words are strings of consonants, and there are enough for any set.
    `letters` is then how many different letters a puzzle has, and `lengths` how long its words are.

    >>> [row["solution"] for row in generate(words=["send", "more", "money"])]
    ['9567+1085=10652']
    """
    if words is not None and file is not None:
        raise ValueError("give only one of words and file")
    # The library takes a string for the name of a file, and a list for words.
    listed = [words] if isinstance(words, str) else words
    include = options.get("include")
    if isinstance(include, str):
        options["include"] = include.split()
    return stream("alphametic generate", options, n=n, words=file if listed is None else listed)


def _clued(options: Mapping[str, object]) -> Mapping[str, object]:
    clue = options.get("clue")
    return {**options, "clue": _written(clue)} if isinstance(clue, Mapping) else options


def _written(digits: Digits | int | Fraction) -> str:
    if isinstance(digits, Mapping):
        return ", ".join(f"{letter}={digit}" for letter, digit in digits.items())
    return str(digits) if isinstance(digits, int | Fraction) else digits
