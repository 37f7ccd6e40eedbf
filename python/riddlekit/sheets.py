"""Printable sheets of puzzles, each with its key.

The options are those of `riddlekit sheet`. Without a `seed`, each call deals new puzzles.
A limit raises `TimeoutError` or `MemoryError`, since half a sheet is of no use.

>>> sheet = numbers(n=6, grade="easy", seed=7)
>>> sheet.pdf[:4], sheet.puzzle_pages, len(sheet.versions[0])
(b'%PDF', 1, 6)
"""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from riddlekit import _native
from riddlekit._common import Grade, Limits, Path, Shard, Split
from riddlekit._results import build
from riddlekit._verbs import described, limit_error, take_limits, warned
from riddlekit.alphametic import _Deal as _AlphameticDeal
from riddlekit.board import Position
from riddlekit.board import _Puzzle as _BoardPuzzle
from riddlekit.network import _Reading
from riddlekit.numbers import Hand
from riddlekit.numbers import _Deal as _NumbersDeal

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Sheet", "alphametic", "board", "network", "numbers"]

# A seed that is short enough to copy from a key.
_SEEDS = 1_000_000


@dataclass(frozen=True)
class Sheet:
    """The pupils' pages of every version, and then the keys."""

    title: str
    puzzle_pages: int
    key_pages: int
    command: str
    """The command that makes the same file again."""
    versions: tuple[tuple[str, ...], ...]
    """The ids of each version's puzzles, as `riddlekit.mark` takes them."""
    pdf: bytes = field(repr=False)

    def write_pdf(self, path: Path) -> None:
        """Writes `pdf` to a file."""
        with open(path, "wb") as file:
            file.write(self.pdf)


class _Sheet(Limits, total=False):
    n: int | None
    grade: Grade | str | None
    rising: bool
    seed: int | None
    list: Path | Iterable[Path] | None
    versions: int | None
    paper: Literal["a4", "letter"] | None
    title: str | None
    instructions: str | None
    worked: bool
    example: bool
    split: Split | None
    shard: Shard | None
    generator: int | None
    sheet: str | None
    encoding: str | None


class _Numbers(_Sheet, _NumbersDeal, total=False):
    table: bool
    numbers: Hand | None


class _Alphametic(_Sheet, _AlphameticDeal, total=False):
    words: Path | Iterable[str] | None
    starters: int | None


class _Board(_Sheet, _BoardPuzzle, total=False):
    start: Position | None
    goal: Position | None
    moves: int | None
    classic: bool


class _Network(_Sheet, _Reading, total=False):
    places: int | None
    routes: int | None
    method: Literal["kruskal", "prim"] | None
    start: int | str | None
    form: Literal["drawing", "matrix"] | None


@described("sheet numbers")
def numbers(**options: "Unpack[_Numbers]") -> Sheet:
    """Hands for the 24 game, Countdown, Krypto or digit puzzles, or a `table` of one hand."""
    return _make("sheet numbers", options)


@described("sheet alphametic")
def alphametic(**options: "Unpack[_Alphametic]") -> Sheet:
    """Sums in letters. `words` is a list of words, or the path of a file of them."""
    return _make("sheet alphametic", options)


@described("sheet board")
def board(**options: "Unpack[_Board]") -> Sheet:
    """Frogs, coins, tiles, pegs or blocks, with a line for each move."""
    return _make("sheet board", options)


@described("sheet network")
def network(**options: "Unpack[_Network]") -> Sheet:
    """Minimum spanning trees, in drawings or matrices."""
    return _make("sheet network", options)


def _make(verb: str, options: Mapping[str, Any]) -> Sheet:
    keywords = dict(options)
    limits = take_limits(keywords)
    reply, pdf = _native.make_sheet(verb, keywords, secrets.randbelow(_SEEDS), limits)
    data = warned(reply, stacklevel=4)
    if "limit" in data:
        raise limit_error("the sheet", data["limit"])
    return build(Sheet, data | {"pdf": pdf})
