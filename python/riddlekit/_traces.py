"""Search traces, for supervised training."""

import json
from dataclasses import dataclass

from riddlekit import _native
from riddlekit._common import AnswerStyle, Searched
from riddlekit._results import build
from riddlekit._scoring import Puzzle


@dataclass(frozen=True)
class Trace(Searched):
    """A search for a solution, as lines that are each true. An incomplete one has no lines."""

    text: str
    """The steps and then the answer, a line each."""
    steps: tuple[str, ...]
    """Moves, `dead end` and `undo`."""
    answer: str | None
    """The final answer, in tags or a box."""
    wrong_turns: int


def trace(
    puzzle: Puzzle,
    *,
    seed: int = 0,
    wrong_turns: int | None = None,
    answer_style: AnswerStyle = "tags",
    timeout: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
) -> Trace:
    """A search with wrong turns, each of which is taken back. The puzzle is a row or an id.

    It takes `wrong_turns` of them (2 by default), if the puzzle has so many, and `seed` says where.

    >>> print(trace("numbers:24:4,6=24", wrong_turns=0).text)
    4 * 6 = 24 (left: 24)
    <answer>6 * 4</answer>
    """
    options = {"seed": seed, "wrong_turns": wrong_turns, "answer_style": answer_style}
    limits = _native.Limits(timeout, max_memory, threads)
    return build(Trace, json.loads(_native.trace_search(puzzle, options, limits)))
