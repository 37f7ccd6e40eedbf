"""Sets of puzzles: loading them into other tools, and auditing those of others.

Each family's `generate` makes the rows, and one set may mix families. `to_dataset` needs the extra
`datasets`, and `to_parquet` the extra `parquet`.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from riddlekit import _native
from riddlekit._common import Limits, Number, Searched
from riddlekit._results import build
from riddlekit._scoring import text_of
from riddlekit._tables import Row, records, to_dataset, to_parquet
from riddlekit._verbs import ShortSetWarning, take_limits
from riddlekit.numbers import Rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Findings", "ShortSetWarning", "WrongReward", "audit", "to_dataset", "to_parquet"]


@dataclass(frozen=True)
class WrongReward:
    """What another scorer paid for an answer, and what the answer deserves."""

    reward: float
    reason: str | None
    """Why the answer is wrong, or `None` if it is right."""
    message: str
    """The checker's verdict in words."""


@dataclass(frozen=True)
class Findings(Searched):
    """What `audit` found. Rows are named by their index, from 0."""

    rows: int
    """How many were examined."""
    unsolvable: list[int] = field(hash=False)
    ambiguous: list[int] = field(hash=False)
    """The alphametics with more than one solution, and the networks with several best trees."""
    needs_fractions: list[int] = field(hash=False)
    mislabelled: list[int] = field(hash=False)
    """The rows whose `solvable` is wrong."""
    undecided: list[int] = field(hash=False)
    """The rows that are too large to settle."""
    repeated: dict[int, int] = field(hash=False)
    """For each repeat, the first row with that puzzle."""
    overlap: dict[int, int] = field(hash=False)
    """For each row that the other set has too or gives away, its first row there."""
    leaked: dict[int, int] = field(hash=False)
    """Those of them that are another puzzle, with the same solution."""
    correct: int
    accuracy: float | None
    reasons: dict[str, list[int]] = field(hash=False)
    """The rows of the wrong answers, by reason."""
    compared: int
    """How many of another scorer's rewards were compared with a settled mark."""
    overpaid: dict[int, WrongReward] = field(hash=False)
    """The wrong answers for which that scorer paid in full."""
    underpaid: dict[int, WrongReward] = field(hash=False)
    """The right answers for which it did not."""
    unscored: list[int] = field(hash=False)
    """The rows whose reward is blank, or is no number."""


class _Audit(Rules, Limits, total=False):
    target: Number | None


def audit(
    rows: Iterable[Row | str],
    *,
    against: Iterable[Row | str] = (),
    answers: str | None = None,
    rewards: str | None = None,
    full_reward: float | None = None,
    **options: "Unpack[_Audit]",
) -> Findings:
    """Finds the unsolvable, repeated and ambiguous rows, and those that `against` has too.

    The rows may be a pandas DataFrame or an Arrow table.
    `answers` names a column of answers or responses to mark. The target and the rules hold for
    rows that do not state their own.

    >>> found = audit([{"nums": [4, 6]}, {"nums": [6, 4]}, {"nums": [1, 1]}], target=24)
    >>> found.repeated, found.unsolvable
    ({1: 0}, [2])

    `rewards` names a column of what another scorer paid for those answers, to find where it was
    wrong. A reward under `full_reward`, which is 1 by default, is not paid in full.

    >>> row = {"nums": [3, 3, 8, 8], "reply": "3 * 8", "paid": 1.0}
    >>> audit([row], answers="reply", rewards="paid").overpaid[0].reason
    'wrong_numbers'
    """

    def answered(row: Row | str) -> tuple[Row | str, str | None, object]:
        if answers is None:
            return row, None, None
        if isinstance(row, str) or answers not in row:
            raise ValueError(f"a row has no column {answers!r}")
        if rewards is not None and rewards not in row:
            raise ValueError(f"a row has no column {rewards!r}")
        answer, reward = row[answers], None if rewards is None else row[rewards]
        is_list = isinstance(answer, list) and all(isinstance(text, str) for text in answer)
        if is_list and len(answer) > 1:
            raise ValueError(f"{answers!r} holds a list of responses: give each a row")
        # A whole number among the results is not to be suspected of being the target.
        puzzle = {name: cell for name, cell in dict(row).items() if name not in dropped}
        return puzzle, text_of(answer), reward

    dropped = [name for name in (answers, rewards) if name and _native.is_unknown_column(name)]
    defaults = dict(options)
    limits = take_limits(defaults)
    own = map(answered, records(rows))
    others = ((row, None, None) for row in records(against))
    results = answers, rewards, full_reward
    data = json.loads(_native.audit(own, others, results, defaults, limits))
    places = data.get("where", {})
    data["reasons"] = {reason: places[f"answer_{reason}"] for reason in data.get("reasons", ())}
    for name in ("overpaid", "underpaid"):
        places[name] = {found["row"]: found for found in places.get(name, ())}
    for name in ("repeated", "overlap", "leaked"):
        places[name] = {found["row"]: found["first"] for found in places.get(name, ())}
    return build(Findings, data | places)
