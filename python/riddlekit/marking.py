"""Marking a class's answers to puzzles of any family."""

import dataclasses
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from riddlekit import _native
from riddlekit._common import Limits, Path, Searched
from riddlekit._results import build
from riddlekit._tables import Row, records
from riddlekit._verbs import take_limits, warned

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["MarkStatus", "MarkedAnswer", "Marks", "Pupil", "Question", "Slip", "mark"]

MarkStatus: TypeAlias = Literal[
    "correct", "wrong", "not_answered", "lost", "incomplete", "no_version"
]
Puzzles: TypeAlias = Path | Iterable[Row | str] | Iterable[Iterable[Row | str]] | Mapping[str, Any]
Answers: TypeAlias = Path | Iterable[Iterable[object]] | Mapping[str, Iterable[object]]


@dataclass(frozen=True)
class MarkedAnswer:
    """The mark for one answer."""

    answer: str
    status: MarkStatus
    """It is `"lost"` if a spreadsheet has put a date or an error in the answer's place."""
    correct: bool | None
    """`None` if the answer is lost, its check is incomplete, or the version is not known."""
    reason: str | None
    """The checker's reason, if it is wrong."""
    slip: str | None
    """The kind of mistake, where a working goes wrong at a step."""
    message: str


@dataclass(frozen=True)
class Pupil:
    """One pupil's marks."""

    name: str
    line: int
    """The line or row of the table, from 1."""
    version: str | None
    """The letter of the pupil's version, if there are several."""
    score: int
    marks: tuple[MarkedAnswer, ...]


@dataclass(frozen=True)
class Slip:
    """The commonest reason for a question's wrong answers."""

    reason: str
    """The kind of mistake in a working, or else the checker's reason."""
    count: int
    example: str
    """The commonest of their messages."""


@dataclass(frozen=True)
class Question:
    """How the class did on one puzzle."""

    version: str | None
    number: int
    id: str
    correct: int
    wrong: int
    not_answered: int
    undecided: int
    """How many answers are lost or incomplete."""
    slip: Slip | None


@dataclass(frozen=True)
class Marks(Searched):
    """The marks of a class. Its status is `"solved"` however many answers are wrong."""

    out_of: int
    pupils: tuple[Pupil, ...]
    questions: tuple[Question, ...]
    csv: str = field(repr=False)
    """The marks for a spreadsheet, with a row for each pupil."""

    def write_csv(self, path: Path) -> None:
        """Writes `csv` to a file, in the encoding that a spreadsheet expects of it."""
        with open(path, "wb") as file:
            file.write(self.csv.encode())


class _Mark(Limits, total=False):
    sheet: str | int | None
    encoding: str | None


def mark(puzzles: Puzzles, answers: Answers, **options: "Unpack[_Mark]") -> Marks:
    """Marks each pupil's answers as the `check` of their family does.

    `puzzles` is a file, a list of ids or rows, a list of those for each version, or the JSON of
    `sheet`. `answers` is a file, a DataFrame, or rows as lists or dicts: a name, then an answer for
    each puzzle, unless headings such as `Name`, `Version` and `Q1` say otherwise. It may also be a
    dict from names to answers. `sheet` and `encoding` apply to a file of answers.

    >>> marks = mark(["numbers:24:1,5,7,9=24"], {"Ada": ["(7-1)*(9-5)"], "Ben": ["7+9+5+1"]})
    >>> [(pupil.name, pupil.score, pupil.marks[0].reason) for pupil in marks.pupils]
    [('Ada', 1, None), ('Ben', 0, 'wrong_value')]
    """
    keywords: dict[str, Any] = dict(options)
    limits = take_limits(keywords)
    reply, csv = _native.mark_class(_paper(puzzles), _table(answers), keywords, limits)
    return dataclasses.replace(build(Marks, warned(reply, stacklevel=3)), csv=csv)


def _paper(puzzles: Any) -> str | tuple[str]:
    """The name of a file, or else JSON in a tuple."""
    if isinstance(puzzles, str | os.PathLike):
        return os.fspath(puzzles)
    return (json.dumps(_plain(records(puzzles))),)


def _plain(value: Any) -> Any:
    """The same in the types that JSON has."""
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_plain(item) for item in value]
    return value if isinstance(value, bool | int | str) else _cell(value) or None


def _cell(value: object) -> str:
    if isinstance(value, list | tuple):
        return "\n".join(map(_cell, value))
    if isinstance(value, float) and value.is_integer():
        # A column of whole numbers with gaps is held as floats.
        return str(int(value))
    text = str(value)
    # These are how Python, NumPy and pandas print a missing cell.
    is_missing = not isinstance(value, str) and text in ("None", "nan", "<NA>", "NaT")
    return "" if is_missing else text.encode(errors="replace").decode()


def _cells(row: object) -> list[str]:
    if isinstance(row, str | bytes | Mapping) or not isinstance(row, Iterable):
        raise ValueError(f"a pupil's answers must be a list, not {type(row).__name__}")
    return [_cell(cell) for cell in row]


def _table(answers: Any) -> str | tuple[list[str] | None, list[list[str]]]:
    """The name of a file, or else the headings, if they are known, and the rows."""
    if isinstance(answers, str | os.PathLike):
        return os.fspath(answers)
    if isinstance(answers, Mapping):
        named = [[_cell(name), *_cells(row)] for name, row in answers.items()]
        width = max(map(len, named), default=1)
        return ["Name", *(f"Q{number}" for number in range(1, width))], named
    if getattr(getattr(answers, "index", None), "name", None) is not None:
        # A DataFrame may have the names as its index.
        answers = answers.reset_index()
    rows: list[Any] = list(records(answers))
    if not (rows and all(isinstance(row, Mapping) for row in rows)):
        return None, [_cells(row) for row in rows]
    keys = list({key: None for row in rows for key in row})
    cells = [[_cell(row.get(key)) for key in keys] for row in rows]
    # A DataFrame that was given no headings numbers its columns from 0.
    return (None if keys == list(range(len(keys))) else [str(key) for key in keys]), cells
