"""Number puzzles: combine the dealt numbers with + − × ÷ to make a target.

A number is an integer, a `Fraction`, a `Decimal`, a float (as the decimal that it prints as) or a
string such as `"1/2"` or the card `"Q"`. A hand is an iterable of them, or one string: `"3 3 8 8"`.

A range is `"1..13"`, `(1, 13)`, `range(1, 14)` or one number. `range=` refuses a card outside it.

Digit puzzles, such as four fours, `allow` more operations: some names, or one string such as
`"join,root"`, `"all"` or `"none"`. `rules="digits"` allows all six.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict

from riddlekit import _common
from riddlekit._common import Grading, Limits, Marked, Number, Order, Range, Searched, Wanted
from riddlekit._results import build
from riddlekit._verbs import call, documented, stream

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Explanation",
    "Fewest",
    "Grading",
    "Report",
    "Row",
    "Solution",
    "Step",
    "Survey",
    "Table",
    "TableRow",
    "Verdict",
    "check",
    "explain",
    "fewest",
    "generate",
    "grade",
    "solve",
    "survey",
    "table",
]

Hand: TypeAlias = Iterable[Number] | str
Game: TypeAlias = Literal["24", "countdown", "krypto", "digits"]
Extra: TypeAlias = Literal["join", "point", "power", "root", "factorial", "negate"]
Use: TypeAlias = Literal["all", "any"]
Steps: TypeAlias = Literal["rational", "integer", "whole", "positive"]
Distinct: TypeAlias = Literal["tree", "text", "formula", "idea"]
Notation: TypeAlias = Literal["infix", "prefix", "steps", "latex", "print"]
Stage: TypeAlias = Literal[
    "outlook", "idea", "operation", "finish", "grouping", "working", "solution"
]
Reason: TypeAlias = Literal[
    "too_long",
    "unreadable",
    "forbidden_operation",
    "wrong_numbers",
    "division_by_zero",
    "false_step",
    "forbidden_step",
    "wrong_value",
]


@dataclass(frozen=True)
class Solution:
    """An expression of the dealt numbers. It prints as its `expression`."""

    expression: str
    """In the notation that was asked for."""
    infix: str = field(repr=False)
    value: Fraction

    def __str__(self) -> str:
        return self.expression


@dataclass(frozen=True)
class _Proved(Searched):
    bound: int | None
    """Where something is proved impossible, what no numerator or denominator was let pass."""
    proviso: str | None
    """All that such a proof takes for granted, as the rest of a sentence after "where"."""


@dataclass(frozen=True)
class Report(_Proved):
    """What `solve` found."""

    count: int | None
    """The number of distinct solutions, if all were counted."""
    solutions: tuple[Solution, ...]
    """The simplest first."""
    nearest: Solution | None
    """For an impossible puzzle, the nearest value that can be made, the lower on a tie."""
    with_fractions: Solution | None
    """For an impossible puzzle, a solution through fractions that the rules forbid."""


@dataclass(frozen=True)
class TableRow:
    """A target, and the simplest way to it."""

    target: int
    expression: str | None
    """`None` if it cannot be made."""


@dataclass(frozen=True)
class Table(_Proved):
    """What `table` found. An incomplete one lists only targets that are made, and has no gaps."""

    made: int | None
    """How many of the targets can be made, if all were settled."""
    targets: tuple[TableRow, ...] = field(repr=False)
    """In rising order."""
    gaps: tuple[int, ...]
    """The targets that cannot be made."""


@dataclass(frozen=True)
class Fewest(_Proved):
    """What `fewest` found."""

    copies: int | None
    expression: str | None
    ruled_out: int
    """Up to so many copies are proved too few."""


@dataclass(frozen=True)
class Verdict(Marked):
    """What `check` made of an answer. It is true if the answer is correct."""

    reason: Reason | None
    step: int | None
    """The step at fault in a list of steps, from 1."""
    value: Fraction | None
    """What the answer makes, if its working is sound enough to tell."""


@dataclass(frozen=True)
class Survey(Searched):
    """What `survey` found. The figures of an incomplete one cover the hands that it finished."""

    hands: int
    games: int
    """Hands × targets."""
    solvable: int
    """The games that can be solved."""
    unsettled: int
    """The hands that it did not finish."""
    by_target: dict[int, int] = field(hash=False, repr=False)
    """With `by="target"`, the hands that make each target."""
    by_hand: dict[tuple[int, ...], int] = field(hash=False, repr=False)
    """With `by="hand"`, the targets that each hand makes."""


@dataclass(frozen=True)
class Step:
    """One hint. It prints as its `text`."""

    stage: Stage
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Explanation(_Proved):
    """What `explain` found. It is impossible if the target can no longer be made."""

    left: tuple[Fraction, ...]
    """The numbers at hand after the given steps."""
    wrong_turn: int | None
    """The first given step after which the target cannot be made, from 1."""
    steps: tuple[Step, ...]
    withheld: int
    """The hints that `hint` left out."""


class _Optional(_common.Row, total=False):
    solution_count: int
    allow: str
    in_order: bool
    no_brackets: bool
    bound: str | None


class Row(_Optional):
    """A generated puzzle, with the keys of the command's JSON.

    Only a digit puzzle has `allow`, `in_order`, `no_brackets` and `bound`.
    """

    numbers: list[int]
    target: int
    use: Use
    steps: Steps
    ops: str
    score: float | None
    needs_fractions: bool


class Rules(TypedDict, total=False):
    """The keywords that say what a solution is."""

    rules: Game | None
    use: Use | None
    steps: Steps | None
    ops: str | None
    allow: Iterable[Extra] | str | None
    in_order: bool | None
    no_brackets: bool | None
    bound: Number | None


class _Puzzle(Rules, Limits, total=False):
    range: Range | None


class _Solve(_Puzzle, Wanted, total=False):
    distinct: Distinct
    notation: Notation


class _Check(_Puzzle, total=False):
    strict: bool


class _Explain(_Puzzle, total=False):
    hint: int | None
    given: str | None


class _Fewest(Rules, Limits, total=False):
    notation: Notation


class _Table(_Fewest, total=False):
    targets: Range | None
    count: bool


class _Deal(Rules, Limits, total=False):
    pool: Range | Literal["tiles"] | None
    large: Range | None
    size: Range | None
    targets: Range | None


class _Generate(_Deal, Order, total=False):
    count: bool
    unsolvable: float


class _Survey(_Deal, total=False):
    by: Literal["target", "hand"] | None


@documented
def solve(numbers: Hand, target: Number | None = None, **options: "Unpack[_Solve]") -> Report:
    """Finds the ways to make the target, or proves that there is none.

    It lists `all` the solutions for up to six numbers, and gives the `first` for more, unless one
    of those is set. `count` only counts them, and `limit` lists at most so many.
    `distinct` says when two solutions are one.

    >>> [str(solution) for solution in solve("A 2 3 Q").solutions]
    ['(3 + 1 - 2) * 12', '(3 + 1) * 12 / 2', '12 / (3 / 2 - 1)']
    >>> report = solve([25, 50, 75, 100, 3, 6], 962, rules="countdown")
    >>> report.status, report.nearest.value
    ('impossible', Fraction(961, 1))
    >>> solve("1 2 3 4 5 6 7 8 9", 100, allow="join", in_order=True, no_brackets=True).status
    'solved'
    >>> report = solve([4, 4], 73, rules="digits")
    >>> report.status, report.bound == 10**18
    ('impossible', True)
    """
    data = call("numbers solve", options, numbers=numbers, target=target)
    others = filter(None, [data.get("nearest"), data.get("with_fractions")])
    for solution in [*data.get("solutions", ()), *others]:
        solution.setdefault("value", data["target"])
        solution.setdefault("infix", solution["expression"])
    return build(Report, data)


@documented
def table(numbers: Hand, **options: "Unpack[_Table]") -> Table:
    """Finds the simplest way to each of the `targets`, and the gaps among them.

    Without `targets`, it lists every positive integer that can be made. `count` gives only `made`.

    >>> fours = table([4, 4, 4, 4], targets=(9, 12))
    >>> fours.made, fours.gaps
    (2, (10, 11))
    >>> table([4, 4], allow="join", targets=44).targets
    (TableRow(target=44, expression='44'),)
    """
    return build(Table, call("numbers table", options, numbers=numbers))


@documented
def fewest(digit: Number, target: Number, **options: "Unpack[_Fewest]") -> Fewest:
    """Finds the fewest copies of a digit that make the target, and proves that fewer cannot.

    It allows joining, powers, roots and factorials, unless the rules say otherwise.

    >>> result = fewest(4, 24)
    >>> result.copies, result.expression
    (1, '4!')
    >>> fewest(4, 24, allow="none").copies
    4
    """
    return build(Fewest, call("numbers fewest", options, digit=[digit], target=target))


@documented
def check(
    numbers: Hand,
    target: Number | None = None,
    *,
    answer: str | Solution,
    **options: "Unpack[_Check]",
) -> Verdict:
    """Marks one expression or a list of steps. A garbled answer is wrong, and is not bad input.

    It reads the usual signs, LaTeX, Markdown and wrappers such as `<answer>`, and runs no code.
    `strict` reads only ASCII digits, `+ - * /` and round brackets. "No solution" is right if there
    is none; only that takes a search, and so the limits.

    >>> check([1, 2, 3, 4], answer="Answer: 4(1 + 2 + 3) = 24").correct
    True
    >>> verdict = check([3, 3, 8, 8], answer="3 × 8")
    >>> verdict.reason, verdict.message
    ('wrong_numbers', 'it leaves 3 and 8 unused')
    """
    text = answer.infix if isinstance(answer, Solution) else answer
    data = call("numbers check", options, numbers=numbers, target=target, answer=text)
    return build(Verdict, data)


@documented
def explain(
    numbers: Hand, target: Number | None = None, **options: "Unpack[_Explain]"
) -> Explanation:
    """Gives hints that tell more each time: the first `hint` of them, after the `given` steps.

    >>> print(explain([3, 3, 8, 8], hint=1).steps[0])
    24 can be made, by way of a fraction.
    >>> explain([3, 3, 8, 8], given="8 * 3 = 24").wrong_turn
    1
    """
    return build(Explanation, call("numbers explain", options, numbers=numbers, target=target))


@documented
def grade(numbers: Hand, target: Number | None = None, **options: "Unpack[_Puzzle]") -> Grading:
    """Predicts how hard people find a puzzle. For four-card 24, the score is in seconds.

    >>> grading = grade([3, 3, 8, 8])
    >>> grading.grade, grading.reasons[0]
    ('expert', 'needs a fraction')
    """
    return build(Grading, call("numbers grade", options, numbers=numbers, target=target))


@documented
def generate(n: int | None = None, **options: "Unpack[_Generate]") -> Iterator[Row]:
    """Streams `n` puzzles, or all of them, with none twice. The deal defaults to the game's own.

    The two splits share no puzzle, whatever the seeds; nor do the shards `(0, N)` to `(N - 1, N)`.
    `unsolvable` is the share that has no solution, and `count` adds `solution_count`. `large=2`
    deals Countdown with two of 25, 50, 75 and 100.

    If fewer than `n` exist, a `sets.ShortSetWarning` follows the last row and says how many do. It
    also ends a set that has tried for some seconds in vain, and says what to change. A limit
    raises `TimeoutError` or `MemoryError`.

    >>> rows = list(generate(100, rules="countdown", split="test", seed=1))
    >>> len({row["id"] for row in rows})
    100
    """
    return stream("numbers generate", options, n=n)


@documented
def survey(**options: "Unpack[_Survey]") -> Survey:
    """Settles every game of a deal: each hand of `size` from `pool`, for each of the `targets`.

    These three default to the game's own. A range as the `pool` allows any repeats, and `"tiles"`
    is Countdown's bag.

    >>> result = survey()
    >>> result.solvable, result.hands
    (1362, 1820)
    >>> survey(targets=(23, 25), by="target").by_target
    {23: 1108, 24: 1362, 25: 1074}
    """
    whole = call("numbers survey", options)
    data = whole | whole.get("settled", {})
    data["unsettled"] = whole.get("hands", 0) - data.get("hands", 0)
    data["by_target"] = {row["target"]: row["solvable"] for row in data.get("by_target", ())}
    data["by_hand"] = {tuple(row["numbers"]): row["solvable"] for row in data.get("by_hand", ())}
    return build(Survey, data)
