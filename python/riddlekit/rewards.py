r"""Rewards for a language model's whole response to a puzzle of any family.

Only the final answer is marked: see "Responses" in the manual's page on puzzle sets. Reasoning, and
a choice of answers, earn nothing. "No solution" is right for a puzzle that has none. No text
raises, stalls or is run as code; only a puzzle that cannot be read raises `ValueError`.

A puzzle is a row of a set, or its id. Another set's row has `numbers` (or `nums`) and `target`, or
`puzzle` for an alphametic. Four numbers with no target column are a hand of 24. Without `rules`,
`use`, `steps` or `ops`, each number is used once and any step may be a fraction. A digit puzzle is
marked under its row's `allow`, `in_order`, `no_brackets` and `bound`, or else under its id's.

A right answer scores 1.0 and a wrong one 0.0. Partial credit is off unless it is asked for. It goes
only to a real attempt at the puzzle, which gets the greater of these, and never more than 0.5:

- `format_score`, if it is marked as the answer by tags, a box or a label.
- `closeness_score` ÷ (1 + its distance from the target), if it keeps all the rules. A distance
  below 1 counts as 1.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from riddlekit import _native
from riddlekit._scoring import Mark, Puzzle, Response, mark, score

__all__ = ["Mark", "compute_score", "make_trl_reward", "mark", "score", "trl_reward"]


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: Puzzle,
    extra_info: Mapping[str, Any] | None = None,
    **kwargs: Any,
) -> float:
    """The reward function for verl. `ground_truth` may also be a JSON object in a string.

    `format_score` and `closeness_score` may come as verl's `reward_kwargs`.

    >>> compute_score("countdown", "<answer>44+19+5</answer>", {"nums": [44, 19, 5], "target": 68})
    1.0
    """
    if not kwargs and type(solution_str) is str:
        return _native.score_response(ground_truth, solution_str, 0.0, 0.0)
    if misplaced := [name for name in kwargs if _native.is_puzzle_column(name)]:
        raise ValueError(f"{misplaced[0]} belongs in ground_truth")
    partial = kwargs.get("format_score", 0.0), kwargs.get("closeness_score", 0.0)
    return score(ground_truth, solution_str, *partial)


def trl_reward(
    prompts: Sequence[Any], completions: Sequence[Response], **columns: Any
) -> list[float]:
    """The reward function for TRL's trainers, which pass each column of the data set as a list.

    >>> chat = [{"role": "assistant", "content": "Answer: 4 * 6"}]
    >>> trl_reward(["", ""], [chat, "Answer: 4 + 6"], numbers=[[4, 6], [4, 6]], target=[24, 24])
    [1.0, 0.0]
    """
    return _score_batch(completions, columns, 0.0, 0.0)


def make_trl_reward(
    *, format_score: float = 0.0, closeness_score: float = 0.0
) -> Callable[..., list[float]]:
    """A function like `trl_reward` that gives partial credit."""
    return _TrlReward(format_score, closeness_score)


class _TrlReward:
    """A class, since a trainer may pickle it for a worker. TRL logs it under its `__name__`."""

    def __init__(self, format_score: float, closeness_score: float) -> None:
        self.__name__ = "riddlekit_reward"
        self._partial = format_score, closeness_score

    def __call__(
        self, prompts: Sequence[Any], completions: Sequence[Response], **columns: Any
    ) -> list[float]:
        return _score_batch(completions, columns, *self._partial)


def _score_batch(
    completions: Sequence[Response],
    columns: Mapping[str, Any],
    format_score: float,
    closeness_score: float,
) -> list[float]:
    # A trainer passes its own state beside the columns.
    known = {name: cells for name, cells in columns.items() if _native.is_puzzle_column(name)}
    if wrong := [name for name, cells in known.items() if len(cells) != len(completions)]:
        raise ValueError(f"the column {wrong[0]} does not have one cell for each completion")
    known |= {
        name: cells
        for name, cells in columns.items()
        if _native.is_unknown_column(name)
        and isinstance(cells, list)
        and len(cells) == len(completions)
    }
    rows = ({name: cells[i] for name, cells in known.items()} for i in range(len(completions)))
    pairs = zip(rows, completions, strict=True)
    return [score(row, completion, format_score, closeness_score) for row, completion in pairs]
