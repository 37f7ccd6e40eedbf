"""What the adapters to other tools share: a family by its name, and the reward's options."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, TypeAlias, cast

from riddlekit import alphametic, board, network, numbers
from riddlekit._scoring import Scoring, score

Family: TypeAlias = Literal["numbers", "alphametic", "board", "network"]
Generate: TypeAlias = Callable[..., Iterator[Mapping[str, Any]]]

_GENERATE: dict[str, Generate] = {
    "numbers": numbers.generate,
    "alphametic": alphametic.generate,
    "board": board.generate,
    "network": network.generate,
}
_ALL_GRADES = "easy..expert"


def generator(family: str) -> Generate:
    """The `generate` of a family."""
    if family not in _GENERATE:
        raise ValueError(f"family must be one of {', '.join(_GENERATE)}, not {family!r}")
    return _GENERATE[family]


def deal(family: str, n: int, options: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    """Rows for a tool that may name only the family. An option that is `None` is not given.

    Boards are then the 8-puzzle, and boards and networks are of every grade.
    """
    given = {name: value for name, value in options.items() if value is not None}
    if family == "board" and given.keys().isdisjoint(["preset", "start", "rules", "file"]):
        given["preset"] = "eight"
    if family in ("board", "network") and given.keys().isdisjoint(["moves", "places", "routes"]):
        given.setdefault("grade", _ALL_GRADES)
    return generator(family)(n, **given)


def right_answer(row: Mapping[str, Any]) -> str:
    """An answer that earns a generated row's full reward."""
    return row["solution"] or "no solution"


def scoring_in(options: Mapping[str, Any]) -> Scoring:
    """Those of some options that are the reward's."""
    scoring = {name: options[name] for name in Scoring.__annotations__ if name in options}
    return checked_scoring(cast(Scoring, scoring))


def without_scoring(options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of some options that are not the reward's."""
    return {name: value for name, value in options.items() if name not in Scoring.__annotations__}


def checked_scoring(scoring: Scoring) -> Scoring:
    """The same options. Bad ones are refused now, and not when the first response comes."""
    score("numbers:24:4,6=24", "", **scoring)
    return scoring
