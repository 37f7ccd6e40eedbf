"""Board puzzles: pieces that slide and jump, solved in the fewest moves.

A position is a string such as `"1 2 / 3 _"`, a list of cells, or a list of rows. `0`, `"_"` and
`"."` are empty, `"#"` is no cell, and anything else is a piece. Cells count from 1 in reading
order. A puzzle is stated in one of three ways:

- A `start`, the `rules` (for one row, `"row"` by default), and a `goal` or a number of
  `pieces_left`. In a goal, `"?"` is a cell that may hold anything.
- A `preset`. `size` sets the pieces on each side of `"coins"` and `"toads"`, which is also
  named `"frogs"`.
- A TOML `file`.

Under the rules `"blocks"` and `"rush"`, the cells of one name are one rigid piece, and a row with
no spaces has a character a cell. `metric` says what one move of a piece is: one cell (`"step"`),
any distance in a line (`"slide"`, the default of `"rush"`), or any way that is free (`"move"`, the
default of `"blocks"`). Under `"rush"`, the goal is by default to bring `A` to the right edge.

With a preset or a file, a start or a goal takes the place of its own. The `start` may also be a
puzzle's id.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

from riddlekit import _common
from riddlekit._common import Grading, Limits, Marked, Order, Path, Searched, Status, Wanted
from riddlekit._results import build
from riddlekit._verbs import call, documented, stream

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Choice",
    "Explanation",
    "Grading",
    "Move",
    "Report",
    "Row",
    "Solution",
    "Step",
    "Survey",
    "Verdict",
    "check",
    "explain",
    "generate",
    "grade",
    "solve",
    "survey",
]

Position: TypeAlias = str | Iterable[int | str] | Iterable[Iterable[int | str]]
Rules: TypeAlias = Literal["row", "row-forward", "tiles", "knights", "pegs", "blocks", "rush"]
Metric: TypeAlias = Literal["step", "slide", "move"]
Preset: TypeAlias = Literal[
    "coins",
    "toads",
    "frogs",
    "guarini",
    "eight",
    "fifteen",
    "klotski",
    "rush",
    "triangle",
    "english",
    "french",
]
Size: TypeAlias = int | tuple[int, int]
Ground: TypeAlias = Literal[
    "pieces", "parity", "colouring", "reachable", "leading", "stranded", "exhausted", "walled"
]
Reason: TypeAlias = Literal["too_long", "unreadable", "illegal_move", "unfinished", "not_shortest"]


@dataclass(frozen=True)
class Move:
    """A move between two cells. It prints as `2-3`, or as `4x1` if it captures.

    A block's move is that of its first cell in reading order, and prints as its `text`.
    """

    from_: int
    to: int
    piece: str
    captured: int | None
    """The cell of the piece that it removes."""
    text: str | None = None
    """For a block, the move as an answer writes it, such as `B+3` or `G:D2L`."""

    def __str__(self) -> str:
        return self.text or f"{self.from_}{'-' if self.captured is None else 'x'}{self.to}"


@dataclass(frozen=True)
class Solution:
    """A way to the goal. It prints as its moves."""

    moves: tuple[Move, ...]

    def __str__(self) -> str:
        return " ".join(map(str, self.moves))


Moves: TypeAlias = str | Solution | Iterable[Move | tuple[int, int] | str]


@dataclass(frozen=True)
class Report(Searched):
    """What `solve` found."""

    length: int | None
    """The fewest moves, or the moves of a `quick` solution."""
    is_shortest: bool | None
    """For a `quick` solution, whether it is proved to be a shortest one."""
    slides: int | None
    """The slides in the first solution, on a board that has both slides and jumps."""
    jumps: int | None
    """The jumps in it."""
    count: int | None
    """The number of shortest solutions, if all were counted."""
    solutions: tuple[Solution, ...]
    positions: tuple[str, ...] = field(repr=False)
    """Those of the first solution, from the start to the goal."""
    depth: int | None
    """For an incomplete search: no solution has this many moves or fewer."""
    has_quick_solution: bool
    """For an incomplete search, whether `quick` would give a solution."""
    ground: Ground | None
    """The proof that it is impossible, which `message` puts in words."""
    states: int | None
    """The positions that were seen, for the grounds `"reachable"` and `"leading"`."""
    message: str | None

    @property
    def moves(self) -> tuple[Move, ...]:
        """Those of the first solution, if there is one."""
        return self.solutions[0].moves if self.solutions else ()


@dataclass(frozen=True)
class Verdict(Marked):
    """What `check` made of an answer. It is true if the answer is correct."""

    reason: Reason | None
    step: int | None
    """The illegal move, from 1."""
    length: int | None
    """The moves in the answer."""
    moves: tuple[Move, ...] = field(repr=False)
    """The answer's moves as they were read, if all are legal."""
    shortest: int | None
    """The fewest moves."""
    remaining: int | None
    """The moves that an unfinished answer still needs."""


@dataclass(frozen=True)
class Choice:
    """A legal move, and whether the goal can be reached after it."""

    move: Move
    status: Status
    length: int | None
    """The fewest moves to the goal, this one included."""


@dataclass(frozen=True)
class Step:
    """One hint."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Explanation(Searched):
    """What `explain` found. `ground`, `states` and `message` are as in a `Report`."""

    position: str
    steps: tuple[Step, ...]
    withheld: int
    """How many more hints there are."""
    length: int | None
    """The fewest moves to the goal."""
    best: Move | None
    choices: tuple[Choice, ...]
    wrong_turn: int | None
    """The given move, from 1, after which the goal could not be reached."""
    take_back: int | None
    """How many of the given moves to take back, that one included."""
    ground: Ground | None
    states: int | None
    message: str | None


@dataclass(frozen=True)
class Survey(Searched):
    """What `survey` found."""

    states: int | None
    """The positions that can be reached."""
    farthest: int | None
    """The moves to the farthest of them."""
    layers: tuple[int, ...]
    """The positions at each distance that was searched in full."""
    hardest: tuple[str, ...]
    """Up to 100 of the farthest."""


class _RuleColumns(_common.Row, total=False):
    rules: Rules
    metric: Metric
    forward_only: bool
    preset: Preset
    size: list[int]


class Row(_RuleColumns):
    """A start that is `length` moves from the `goal`, or from having `pieces_left`.

    It has the `rules`, `forward_only`, `preset` or `size` that it was made with, and a row of
    blocks has its `metric`. Its `id` has the whole puzzle, also where a file gave the rules. The
    `goal` is `None` where it is that of Rush Hour.
    """

    start: str
    goal: str | None
    pieces_left: int | None
    length: int
    score: float


class _Start(Limits, total=False):
    rules: Rules | None
    metric: Metric | None
    forward_only: bool
    preset: Preset | None
    size: Size | None
    file: Path | None
    encoding: str | None


class _Puzzle(_Start, total=False):
    pieces_left: int | None


class _Solve(_Puzzle, Wanted, total=False):
    quick: bool


class _Check(_Puzzle, total=False):
    shortest: bool


class _Explain(_Puzzle, total=False):
    hint: int | None


class _Generate(_Puzzle, Order, total=False):
    moves: int | None
    start: Position | None
    goal: Position | None


@documented
def solve(
    start: Position | None = None, goal: Position | None = None, **options: "Unpack[_Solve]"
) -> Report:
    """Finds the `first` shortest solution, or proves that there is none.

    `all` lists and counts the shortest solutions, `limit` does so but lists at most that many, and
    `count` only counts them. For sliding tiles, `quick` gives some solution at once, which may not
    be the shortest.

    >>> print(solve([1, 1, 0, 10, 10], [10, 10, 0, 1, 1]).solutions[0])
    2-3 4-2 5-4 3-5 1-3 2-1 4-2 3-4
    >>> solve("2 1 3 / 4 5 6 / 7 8 _", preset="eight").ground
    'parity'
    >>> print(solve("...B/AA.B/..../....", rules="rush").solutions[0])
    B+2 A+2
    """
    data = call("board solve", options, start=start, goal=goal, notation="list")
    if "moves" in data:
        data.setdefault("solutions", [{"moves": data["moves"]}])
    return build(Report, data)


@documented
def check(
    start: Position | None = None,
    goal: Position | None = None,
    *,
    answer: Moves,
    **options: "Unpack[_Check]",
) -> Verdict:
    """Replays moves such as `"2-3 4-2"`, the names of the pieces to move, or each position in turn.

    Any legal way to the goal is correct, unless `shortest` is set.

    >>> check("a _ b", "b _ a", answer=[(1, 2), (3, 1), (2, 3)]).correct
    True
    >>> verdict = check(preset="toads", answer="3-4 4-3")
    >>> verdict.reason, verdict.step
    ('illegal_move', 2)
    """
    data = call("board check", options, start=start, goal=goal, answer=_written(answer))
    return build(Verdict, data)


@documented
def explain(
    start: Position | None = None,
    goal: Position | None = None,
    *,
    given: Moves | None = None,
    **options: "Unpack[_Explain]",
) -> Explanation:
    """Gives the best move and the cost of the others, from the start or after `given` moves.

    `hint` gives only that many of the three hints, and until the last no move.

    >>> explanation = explain(preset="toads", given="3-4")
    >>> print(explanation.best, explanation.length)
    5-3 14
    """
    moves = None if given is None else _written(given)
    data = call("board explain", options, start=start, goal=goal, given=moves)
    data["choices"] = [choice | {"move": choice} for choice in data.get("choices", ())]
    return build(Explanation, data)


@documented
def grade(
    start: Position | None = None, goal: Position | None = None, **options: "Unpack[_Puzzle]"
) -> Grading:
    """Grades a puzzle by the length of its shortest solution, and by the moves that lead astray.

    >>> grade("1 2 3 / 4 _ 6 / 7 5 8", preset="eight").grade
    'easy'
    """
    return build(Grading, call("board grade", options, start=start, goal=goal))


@documented
def survey(start: Position | None = None, **options: "Unpack[_Start]") -> Survey:
    """Counts the positions at each distance from a start.

    >>> result = survey("a _ b")
    >>> result.states, result.layers, result.hardest
    (6, (1, 2, 2, 1), ('[b,0,a]',))
    """
    return build(Survey, call("board survey", options, start=start))


@documented
def generate(
    n: int | None = None, *, solutions: bool = True, **options: "Unpack[_Generate]"
) -> Iterator[Row]:
    """Streams `n` different starts, or all, of a `grade` or exactly `moves` from the goal.

    They have the pieces of the puzzle's own start, except that Rush Hour is dealt new cars. Without
    `solutions`, each row's is `None`.

    >>> [row["length"] for row in generate(2, preset="eight", grade="medium", seed=7)]
    [10, 10]
    """
    rows = stream("board generate", options, n=n)
    return rows if solutions else (row | {"solution": None} for row in rows)


def _written(moves: Moves) -> str:
    if isinstance(moves, str | Solution):
        return str(moves)
    if not isinstance(moves, Iterable):
        raise ValueError(f"moves must be a string or a list, not {moves!r}")
    return " ".join(
        "-".join(map(str, move)) if isinstance(move, tuple | list) else str(move) for move in moves
    )
