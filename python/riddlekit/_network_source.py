"""Telling what kind of network a caller gave."""

import numbers
import os
import re
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from riddlekit._common import Path
from riddlekit._native import NetworkValues

Source: TypeAlias = Path | Iterable[Any]
Column: TypeAlias = int | str | Iterable[object]
Format: TypeAlias = Literal[
    "routes", "matrix", "points", "lat-lon", "dimacs", "mtx", "tsplib", "graphml", "geojson"
]
DecimalMark: TypeAlias = Literal["point", "comma"]

_COLUMNS = ("from_", "to", "cost")
_FOR_TEXT = ("decimal", "name", "x", "y", "latitude", "longitude")


def stated(source: Any, keywords: dict[str, Any]) -> tuple[NetworkValues | None, bool]:
    """The network's values, unless it is text or a file and goes into the keywords; and whether it
    was a table. The keywords that only this reading needs are taken out.
    """
    names = keywords.pop("names", None)
    if hasattr(source, "to_pandas"):
        source = source.to_pandas()
    is_frame = hasattr(source, "to_csv")
    if is_frame:
        source = _from_frame(source)
    if isinstance(source, str | os.PathLike):
        _refuse_names(names)
        keywords["file" if _is_path(source) else "routes"] = source
        if is_frame and keywords.get("first_row") is None:
            keywords["first_row"] = "headings"
        return None, is_frame
    for keyword in _FOR_TEXT:
        if keywords.get(keyword) is not None:
            raise ValueError(f"{keyword} is for files and text")
    format = keywords.pop("format", None)
    columns = [keywords.pop(name, None) for name in _COLUMNS]
    if source is None:
        if any(column is None for column in columns) or format not in (None, "routes"):
            raise ValueError("there is no network: give a source, or the arrays from_, to and cost")
        _refuse_names(names)
        return NetworkValues.arrays(*columns), False
    if hasattr(source, "is_multigraph"):
        _refuse_names(names)
        return _from_graph(source, columns[-1]), False
    if any(column is not None for column in columns):
        raise ValueError(
            "from_, to and cost are columns of a table, or arrays in place of a source"
        )
    if hasattr(source, "tocoo"):
        return _from_sparse(source, names), False
    match format or _format_by_shape(source):
        case "matrix":
            return NetworkValues.matrix(source, names), False
        case "points":
            return NetworkValues.points(source, names), False
        case "routes":
            _refuse_names(names)
            return NetworkValues.routes(source), False
    raise ValueError(f"the format of an array is 'routes', 'matrix' or 'points', not {format!r}")


def _refuse_names(names: object) -> None:
    if names is not None:
        raise ValueError("names are for an array of points, or one that is a matrix")


def _is_path(source: Path) -> bool:
    if not isinstance(source, str):
        return True
    is_word = source and not re.search(r"[\s,;|]", source)
    return "\n" not in source and bool(is_word or os.path.isfile(source))


def _from_frame(frame: Any) -> Any:
    """A DataFrame's CSV text, or its array if it has no headings."""
    if list(frame.columns) == list(range(frame.shape[1])) and frame.index.dtype.kind in "iu":
        return frame.to_numpy(dtype=object)
    is_square = set(frame.index) == set(frame.columns)
    only_counts_rows = frame.index.dtype.kind in "iu" and frame.index.name is None and not is_square
    return frame.to_csv(index=not only_counts_rows)


def _from_graph(graph: Any, cost: object) -> NetworkValues:
    """Each edge is a route. If no edge has a number, each costs 1, as in networkx."""
    edges = list(graph.edges(data=True))
    numeric = {key for *_, data in edges for key in data if isinstance(data[key], numbers.Number)}
    if cost is None and "weight" in numeric:
        cost = "weight"
    elif cost is None and len(numeric) == 1:
        (cost,) = numeric
    elif cost is None and numeric:
        raise ValueError(f"the cost could be any of {sorted(map(str, numeric))}: give cost=")
    for from_, to, data in edges:
        if cost is not None and cost not in data:
            raise ValueError(f"the edge from {from_!r} to {to!r} has no {cost!r}")
    name = {node: node if isinstance(node, numbers.Integral) else str(node) for node in graph}
    if len(set(map(str, name.values()))) < len(name):
        raise ValueError("two nodes print alike: give them other names")
    routes = (
        (name[from_], name[to], 1 if cost is None else data[cost]) for from_, to, data in edges
    )
    return NetworkValues.graph(name.values(), routes)


def _from_sparse(matrix: Any, names: Iterable[object] | None) -> NetworkValues:
    """Each stored entry is a route, and nothing else is."""
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"a sparse matrix must be square, and this one's shape is {matrix.shape}")
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    # These formats pad their blocks and diagonals with zeros that nobody stored.
    if matrix.format in ("bsr", "dia"):
        entries.eliminate_zeros()
    costs = entries.data.astype(int) if entries.dtype == bool else entries.data
    return NetworkValues.sparse(matrix.shape[0], entries.row, entries.col, costs, names)


def _format_by_shape(source: object) -> Format:
    match source:
        case [[0, _, _], [_, 0, _], [_, _, 0]]:
            raise ValueError("these rows could be a matrix or routes: give format")
    match getattr(source, "shape", None):
        case (2, 2):
            raise ValueError("a 2×2 array could be a matrix or points: give format")
        case (3, 3):
            raise ValueError("a 3×3 array could be a matrix, routes or points: give format")
        case (_, 2):
            return "points"
        case (rows, columns) if rows == columns:
            return "matrix"
    return "routes"
