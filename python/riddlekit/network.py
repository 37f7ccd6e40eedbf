"""Networks: the cheapest set of two-way routes that connects every place.

The `source` of a network is one of these:

- An iterable of `(from, to, cost)` triples. A place is a string or an integer. A cost is an
  integer, a `Fraction`, a `Decimal`, a string, or a float as the decimal that it prints as.
- A square matrix of costs, with `format="matrix"`. `None` and infinity are no route. So is 0,
  unless the matrix marks missing routes in one of those ways.
- Points of 2 or 3 coordinates, with `format="points"`.
- A path, or the text of a file, in any format that the command reads. A string of one line is a
  path if there is such a file, or if it is a single word.
- A pandas DataFrame, which is read as its CSV file would be.
- A networkx graph, whose costs are its edges' `weight`, or the attribute that `cost` names.
- A SciPy sparse matrix, in which each stored entry is a route.
- Nothing, if `from_`, `to` and `cost` are parallel arrays. NumPy's are the quickest.
- A puzzle's id.

A NumPy array needs no `format` if its shape tells: n×2 is points, n×3 is triples, and a larger
square is a matrix. Rows and points take their `names`, or else their indices from 0.

Places come back as integers if all were given so, and otherwise as strings. Costs come back as
`Fraction`, except that the distances between points are floats.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from riddlekit import _common, _native
from riddlekit._common import Grading, Limits, Marked, Order, Path, Searched
from riddlekit._edges import Cost, Edge, Edges, Place
from riddlekit._network_source import Column, DecimalMark, Format, Source, stated
from riddlekit._results import Leaves, build, fraction
from riddlekit._verbs import documented, stream, take_limits, warned

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Chosen",
    "Edge",
    "Edges",
    "Explanation",
    "Grading",
    "Rejected",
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

Pair: TypeAlias = tuple[Place, Place]
Reason: TypeAlias = Literal[
    "too_long",
    "unreadable",
    "unknown_place",
    "unknown_route",
    "wrong_order",
    "missing_route",
    "cycle",
    "not_spanning",
    "not_best",
    "wrong_total",
]


@dataclass(frozen=True)
class Chosen(Edge):
    """A route of the tree."""

    required: bool
    bridge: bool
    """Whether it is the only link between its two sides."""
    replacement: Edge | None
    """The best other link."""
    margin: Cost | None
    """How much worse it may get and still be chosen, if there is a bound."""


@dataclass(frozen=True)
class Rejected(Edge):
    """A route that the tree leaves out."""

    cycle: tuple[Place, ...]
    """The tree's own way between its ends."""
    rival: Edge | None
    """The worst route on that way, of those that are not required."""


@dataclass(frozen=True)
class Step(Edge):
    """A route that Kruskal's or Prim's algorithm deals with. Prim's go from the tree outwards."""

    accepted: bool
    cycle: tuple[Place, ...]
    """For a rejection, the cycle that it would close, from one place round to the same."""


@dataclass(frozen=True)
class Solution:
    """One of the best trees."""

    edges: tuple[Edge, ...]


@dataclass(frozen=True)
class Report(Searched):
    """What `solve` found."""

    total: Cost | None
    nodes: int | None
    components: int | None
    edges: Edges[Edge]
    count: int | None
    """How many trees are as good, if they were counted."""
    solutions: tuple[Solution, ...]
    """Those trees, if they were listed."""
    message: str | None
    """Why it is impossible, or not connected."""
    reading: str | None
    """How the input was read, if anything was inferred."""
    warnings: tuple[str, ...]
    """What was odd about the input."""


@dataclass(frozen=True)
class Explanation(Report):
    """What `explain` found."""

    edges: Edges[Chosen]
    rejected: tuple[Rejected, ...]
    unlisted: int
    """The rejected routes that `limit` left out."""
    unique: bool | None
    """Whether no other tree is as good."""
    working: tuple[Step, ...]
    """The steps of the `method`."""
    text: str | None
    """Those steps on one line, as a mark scheme has them."""
    matrix: str | None
    """Prim's algorithm on the matrix of costs, drawn in text."""


@dataclass(frozen=True)
class Verdict(Marked):
    """What `check` made of an answer. It is true if the answer is correct."""

    reason: Reason | None
    total: Cost | None
    step: int | None
    """The first wrong step of a working, counted from 1."""
    slip: str | None
    """What kind of step that is, such as `"took_cycle"`."""
    remove: Pair | None
    """A route that the answer should lose."""
    add: Pair | None
    """A route that it should gain."""
    reading: str | None
    warnings: tuple[str, ...]


class Row(_common.Row):
    """A small network with one cheapest tree."""

    routes: str
    total: str
    score: float


class _Reading(Limits, total=False):
    format: Format | None
    from_: Column | None
    to: Column | None
    cost: Column | None
    name: int | str | None
    x: int | str | None
    y: int | str | None
    latitude: int | str | None
    longitude: int | str | None
    decimal: DecimalMark | None
    zero_is_none: bool
    zero_is_free: bool
    no_route: int | float | str | None
    look_alikes: Literal["same", "different"] | None
    hash: Literal["names", "comments"] | None
    first_row: Literal["headings", "data"] | None
    encoding: str | None
    sheet: str | None


class _Puzzle(_Reading, total=False):
    max: bool
    require: Iterable[Pair]
    forbid: Iterable[Pair]
    clusters: int | None
    connected: bool
    names: Iterable[Place] | None


class _Solve(_Puzzle, total=False):
    all: bool
    count: bool
    limit: int | None


class _Working(_Puzzle, total=False):
    method: Literal["kruskal", "prim"] | None
    start: Place | None


class _Check(_Working, total=False):
    tree: Path | None


class _Explain(_Working, total=False):
    route: Pair | None
    limit: int
    matrix: bool


class _Generate(Order, total=False):
    places: int | None
    routes: int | None


@documented
def solve(source: Source | None = None, **options: "Unpack[_Solve]") -> Report:
    """Finds the minimum spanning tree, or one for each connected component.

    >>> report = solve([("A", "B", 0.1), ("B", "C", 0.2), ("A", "C", 5)])
    >>> report.total, report.edges[0]
    (Fraction(3, 10), Edge(from_='A', to='B', cost=Fraction(1, 10)))
    >>> solve([(0, 0), (3, 4), (3, 5)], format="points").total
    6.0
    >>> solve("A B 1  B C 2  A C 2", count=True).count
    2
    """
    reply, tree, leaves = _call("network solve", source, options)
    edges: Edges[Edge] = Edges(() if tree is None else tree, leaves)
    # A count may have more digits than `int` reads at once.
    data = json.loads(reply, parse_int=lambda digits: int(Decimal(digits)))
    return build(Report, data | {"edges": edges}, leaves)


@documented
def check(
    source: Source | None = None,
    *,
    answer: str | Iterable[Pair | Edge] | None = None,
    **options: "Unpack[_Check]",
) -> Verdict:
    """Marks pairs of places, as a list or as text such as `"A-B, B-C"`. Any best tree is correct.

    >>> verdict = check("A B 1  B C 2  A C 5", answer=[("A", "B"), ("A", "C")])
    >>> verdict.reason, verdict.remove, verdict.add
    ('not_best', ('A', 'C'), ('B', 'C'))

    With a `method`, the routes must come in an order that it allows.

    >>> verdict = check("A B 1  B C 2  A C 5", answer="BC, AB", method="kruskal")
    >>> verdict.reason, verdict.step
    ('wrong_order', 1)
    """
    text = None if answer is None else _written(answer)
    reply, _, leaves = _call("network check", source, {**options, "answer": text})
    return build(Verdict, json.loads(reply), leaves)


@documented
def explain(source: Source | None = None, **options: "Unpack[_Explain]") -> Explanation:
    """Says why each route is in the tree, and why the best `limit` of the others are not.

    `route` asks about only one, which is the way to ask about one that points leave out.

    >>> explanation = explain([("A", "B", 1), ("B", "C", 2), ("A", "C", 5)])
    >>> explanation.edges[0].margin, explanation.rejected[0].cycle
    (Fraction(4, 1), ('A', 'B', 'C'))

    A `method` adds the working of Kruskal's or Prim's algorithm.

    >>> explain("A B 1  B C 2  A C 3  C D 4", method="kruskal").text
    'AB (1), BC (2), reject AC (3), CD (4)'
    """
    reply, _, leaves = _call("network explain", source, options)
    data = json.loads(reply)
    data["edges"] = Edges(tuple(build(Chosen, edge, leaves) for edge in data.get("edges", ())))
    return build(Explanation, data, leaves)


@documented
def grade(source: Source | None = None, **options: "Unpack[_Puzzle]") -> Grading:
    """Grades a network by the work of finding its tree by hand: routes to reject, and near ties.

    >>> grade("A B 1  B C 2  A C 5").grade
    'easy'
    """
    return build(Grading, warned(_call("network grade", source, options)[0], stacklevel=3))


@documented
def generate(n: int = 1, **options: "Unpack[_Generate]") -> Iterator[Row]:
    """Streams `n` different networks of 3 to 26 places, or as many as turn up.

    A `grade` gives 5, 7, 10 or 13 `places`, and a little under twice as many `routes`.

    >>> next(generate(places=4, routes=5, seed=7))["solution"]
    'C-D, B-C, A-B'
    """
    return stream("network generate", options, n=n)


def _call(
    verb: str, source: Source | None, options: Mapping[str, Any]
) -> tuple[str, _native.NetworkTree | None, Leaves]:
    keywords = dict(options)
    limits = take_limits(keywords)
    values, is_table = stated(source, keywords)
    reply, tree, is_exact, is_numbered = _native.call_network(
        verb, values, is_table, keywords, limits
    )
    return reply, tree, Leaves(fraction if is_exact else float, int if is_numbered else str)


def _written(answer: str | Iterable[Pair | Edge]) -> str:
    if isinstance(answer, str):
        return answer
    try:
        routes = [_route(route) for route in answer]
    except TypeError as error:
        raise ValueError("answer must be a string, or pairs of places") from error
    return json.dumps(routes, ensure_ascii=False)


def _route(route: Pair | Edge) -> object:
    if isinstance(route, Step):
        return {"from": str(route.from_), "to": str(route.to), "accepted": route.accepted}
    return [str(place) for place in islice(route, 2)]
