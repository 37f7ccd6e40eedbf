"""The routes of a tree."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias, TypeVar, cast, overload

from riddlekit import _native
from riddlekit._results import Leaves

Place: TypeAlias = int | str
Cost: TypeAlias = Fraction | float
Columns: TypeAlias = tuple[Sequence[Place], Sequence[Place], Sequence[float]]

_MOST_SHOWN = 100


@dataclass(frozen=True)
class Edge:
    """A route, from the place whose name sorts first. It unpacks as `from_, to, cost`."""

    from_: Place
    to: Place
    cost: Cost

    def __iter__(self) -> Iterator[Place | Cost]:
        return iter((self.from_, self.to, self.cost))


_Route_co = TypeVar("_Route_co", bound=Edge, covariant=True)


class Edges(Sequence[_Route_co]):
    """The routes of a tree, the best first. Each is made only when it is asked for."""

    def __init__(
        self, routes: "tuple[_Route_co, ...] | _native.NetworkTree", leaves: Leaves | None = None
    ) -> None:
        self._routes = routes
        self._leaves = leaves or Leaves()

    def _route(self, index: int) -> _Route_co:
        if isinstance(self._routes, tuple):
            return self._routes[index]
        from_, to, cost = self._routes[index]
        place = self._leaves.place
        return cast(_Route_co, Edge(place(from_), place(to), self._leaves.cost(cost)))

    def columns(self) -> Columns:
        """The places that the routes come from, those that they go to, and the nearest doubles to
        their costs. Numbers come in an `array.array`, which `numpy.asarray` takes without a copy.
        """
        if isinstance(self._routes, _native.NetworkTree):
            return self._routes.columns()
        from_, to = [edge.from_ for edge in self], [edge.to for edge in self]
        return _column(from_), _column(to), array("d", [float(edge.cost) for edge in self])

    def __len__(self) -> int:
        return len(self._routes)

    @overload
    def __getitem__(self, index: int) -> _Route_co: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[_Route_co, ...]: ...
    def __getitem__(self, index: int | slice) -> _Route_co | tuple[_Route_co, ...]:
        at = range(len(self))[index]
        return self._route(at) if isinstance(at, int) else tuple(map(self._route, at))

    def __iter__(self) -> Iterator[_Route_co]:
        return map(self._route, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return self[:] == other[:] if isinstance(other, Edges | tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(self[:])

    def __repr__(self) -> str:
        more = [f"… {len(self) - _MOST_SHOWN} more"] if len(self) > _MOST_SHOWN else []
        return f"Edges({', '.join([*map(repr, self[:_MOST_SHOWN]), *more])})"

    def __reduce__(self) -> tuple[type, tuple[object]]:
        return Edges, (self[:],)


def _column(places: list[Place]) -> Sequence[Place]:
    numbers = [place for place in places if isinstance(place, int)]
    return array("q", numbers) if numbers else places
