"""Exact labels for each step of a solution, in every family, and search traces that pass them.

The labels are named tuples, which are several times quicker to make than dataclasses.
"""

from collections.abc import Iterable
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from riddlekit import _native
from riddlekit._common import Limit
from riddlekit._scoring import Puzzle
from riddlekit._traces import Trace, trace

__all__ = ["Kind", "Label", "Labels", "Trace", "label", "trace"]

Kind: TypeAlias = Literal["move", "undo", "dead_end", "answer"]
Step: TypeAlias = str | tuple[object, object]


class Label(NamedTuple):
    """The label of one step. A step that is not legal changes nothing."""

    text: str
    kind: Kind
    legal: bool | None
    """Whether it is true and keeps the rules. `None` for a claim that a limit left open."""
    reason: str | None
    """Why not: the checker's reason, or `nothing_to_undo`, `gave_up` or `finished`."""
    message: str | None
    """The same in words, or the verdict on a final answer."""
    reachable: bool | None
    """Whether the goal can be reached after it. `None` if the search was not finished."""
    distance: int | None
    """The fewest steps that are then left, if the goal can be reached and that is known."""
    losing: bool | None
    """Whether the goal could be reached before it, and cannot after it."""
    position: str
    """The position after it."""


class Labels(NamedTuple):
    """What `label` made of some steps."""

    steps: tuple[Label, ...]
    solved: bool
    """Whether they end in a right final answer, or at the goal with no wrong answer after that."""
    first_illegal: int | None
    """Counted from 1."""
    first_losing: int | None
    """Counted from 1, even if it was taken back. `None` too if a limit left that open."""
    start_reachable: bool | None
    start_distance: int | None
    limit: Limit | None
    """What stopped a search, if that left anything unknown."""


_make_label = partial(tuple.__new__, Label)


def label(
    puzzle: Puzzle,
    steps: str | Iterable[Step],
    *,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
) -> Labels:
    """Labels each step. The puzzle is a row or an id, as for the rewards.

    A list gets one label for each item. A text gets one for each line, and for each step of a line
    that lists several. Besides the family's moves, a step may be `undo`, `dead end` or a final
    answer. A false or unreadable step is a label, and raises nothing.

    >>> labels = label("numbers:24:4,4,6,8=24", ["4 + 8 = 12", "6 - 4 = 3", "6 + 4 = 10"])
    >>> [(step.legal, step.distance) for step in labels.steps]
    [(True, 2), (False, 2), (True, None)]
    >>> labels.first_illegal, labels.first_losing
    (2, 3)
    """
    found = _native.label_steps(puzzle, steps, _native.Limits(timeout, max_memory, threads))
    return tuple.__new__(Labels, (tuple(map(_make_label, found[0])), *found[1:]))
