"""What the families share."""

import importlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

Status: TypeAlias = Literal["solved", "impossible", "incomplete"]
VerdictStatus: TypeAlias = Literal["correct", "wrong", "incomplete"]
Limit: TypeAlias = Literal["time", "memory", "size"]
Grade: TypeAlias = Literal["easy", "medium", "hard", "expert"]
Grades: TypeAlias = str | Sequence[str] | Mapping[str, float]
"""A grade; a range, as `"easy..hard"` or `("easy", "hard")`; a list; or shares by grade."""
AnswerStyle: TypeAlias = Literal["tags", "boxed"]
Split: TypeAlias = Literal["train", "test"]
Shard: TypeAlias = tuple[int, int] | str
Range: TypeAlias = range | tuple[int, int] | list[int] | int | str
Number: TypeAlias = SupportsIndex | float | Fraction | Decimal | str
Path: TypeAlias = str | os.PathLike[str]


class Limits(TypedDict, total=False):
    """What a search may take."""

    timeout: float | None
    max_memory: int | str
    threads: int | None


class Wanted(TypedDict, total=False):
    """How many solutions `solve` is to give."""

    all: bool
    first: bool
    count: bool
    limit: int | None


class Order(Limits, total=False):
    """What `generate` takes in every family."""

    seed: int
    grade: Grades | None
    answer_style: AnswerStyle | None
    split: Split | None
    shard: Shard | None
    generator: int | None


class Row(TypedDict):
    """What a generated row has in every family."""

    id: str
    solvable: bool
    solution: str | None
    grade: Grade | None
    prompt: str
    generator: int


@dataclass(frozen=True)
class Searched:
    """How a search ended."""

    status: Status
    limit: Limit | None
    """What stopped it, if it is incomplete."""


@dataclass(frozen=True)
class Marked:
    """The mark of an answer. It is true if the answer is correct."""

    status: VerdictStatus
    correct: bool
    message: str
    limit: Limit | None
    """What stopped the check, if it is incomplete."""

    def __bool__(self) -> bool:
        return self.correct


@dataclass(frozen=True)
class Grading(Searched):
    """How hard a puzzle is for a person."""

    grade: Grade | None
    score: float | None
    """Higher is harder."""
    reasons: tuple[str, ...]


def require(module: str, extra: str) -> Any:
    """An optional dependency, or an error that says how to get it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ImportError(f"this needs {module}, which riddlekit's extra [{extra}] has") from error
