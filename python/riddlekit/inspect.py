"""Tasks and a scorer for Inspect, which the extra `inspect` installs.

    inspect eval riddlekit/numbers --model MODEL -T n=200 -T grade=easy..hard

A task is named after its family. It deals `n` puzzles of the test split, and takes the options of
the family's `generate` and those of `rewards.score`. `system` is a system prompt.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from statistics import fmean
from typing import TYPE_CHECKING, Any, get_args

from riddlekit import _native, rewards
from riddlekit._adapters import (
    Family,
    checked_scoring,
    deal,
    right_answer,
    scoring_in,
    without_scoring,
)
from riddlekit._common import Grade, Split, require
from riddlekit._scoring import Scoring

require("inspect_ai", "inspect")

from inspect_ai import Task, task  # noqa: E402
from inspect_ai.dataset import MemoryDataset, Sample  # noqa: E402
from inspect_ai.model import ChatMessageSystem, ChatMessageUser  # noqa: E402
from inspect_ai.scorer import (  # noqa: E402
    CORRECT,
    INCORRECT,
    Metric,
    SampleScore,
    Score,
    Scorer,
    Target,
    Value,
    accuracy,
    metric,
    scorer,
    stderr,
    value_to_float,
)
from inspect_ai.solver import TaskState, generate  # noqa: E402

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "accuracy_by_grade",
    "alphametic",
    "board",
    "mean_reward",
    "network",
    "numbers",
    "puzzle_scorer",
    "reason_counts",
    "to_sample",
]

_GROUPS = [*get_args(Grade), "unsolvable", "ungraded"]


@task
def numbers(n: int = 100, split: Split | None = "test", **options: Any) -> Task:
    """Number puzzles: the 24 game, unless `rules` names another."""
    return _task("numbers", n, split=split, **options)


@task
def alphametic(n: int = 100, split: Split | None = "test", **options: Any) -> Task:
    """Alphametics with one solution."""
    return _task("alphametic", n, split=split, **options)


@task
def board(n: int = 100, split: Split | None = "test", **options: Any) -> Task:
    """Boards: the 8-puzzle in every grade, unless `preset` names another."""
    return _task("board", n, split=split, **options)


@task
def network(n: int = 100, split: Split | None = "test", **options: Any) -> Task:
    """Minimum spanning trees, in every grade."""
    return _task("network", n, split=split, **options)


def _task(family: Family, n: int, system: str | list[str] | None = None, **options: Any) -> Task:
    # Inspect's command line cuts a value at its commas, as in `-T grade=easy:3,hard:1`.
    system = _rejoined(system)
    for name in options.keys() & {"grade", "start", "goal"}:
        options[name] = _rejoined(options[name])
    rows = list(deal(family, n, without_scoring(options)))
    if not rows:
        raise ValueError("the deal has no puzzles")
    return Task(
        dataset=MemoryDataset([to_sample(row, system) for row in rows], f"riddlekit_{family}"),
        solver=generate(),
        scorer=puzzle_scorer(**scoring_in(options)),
        version=rows[0]["generator"],
        metadata={"riddlekit": _native.VERSION},
    )


def _rejoined(value: Any) -> Any:
    was_cut = isinstance(value, list) and all(isinstance(piece, str) for piece in value)
    return ",".join(value) if was_cut else value


def to_sample(row: Mapping[str, Any], system: str | None = None) -> Sample:
    """A generated row as a sample, for a task of your own. The row is the sample's metadata."""
    metadata = dict(row)
    prompt = metadata.pop("prompt")
    if system is not None:
        prompt = [ChatMessageSystem(content=system), ChatMessageUser(content=prompt)]
    return Sample(input=prompt, target=right_answer(row), id=row["id"], metadata=metadata)


@metric
def accuracy_by_grade() -> Metric:
    """The accuracy in each grade, and on the puzzles that have no solution."""
    as_float = value_to_float()

    def compute(scores: list[SampleScore]) -> Value:
        groups = defaultdict(list)
        for sample in scores:
            row = sample.sample_metadata or {}
            group = "unsolvable" if row.get("solvable") is False else row.get("grade")
            groups[group if group in _GROUPS else "ungraded"].append(as_float(sample.score.value))
        return {group: fmean(groups[group]) for group in _GROUPS if group in groups}

    return compute


@metric(scores="unreduced")
def reason_counts() -> Metric:
    """How many responses were wrong for each reason, over all epochs."""

    def compute(scores: list[SampleScore]) -> Value:
        reasons = ((sample.score.metadata or {}).get("reason") for sample in scores)
        return dict(Counter(filter(None, reasons)).most_common())

    return compute


@metric(scores="unreduced")
def mean_reward() -> Metric:
    """The mean of `rewards.score`, which differs from the accuracy only by partial credit."""

    def compute(scores: list[SampleScore]) -> Value:
        earned = [(sample.score.metadata or {}).get("reward", 0.0) for sample in scores]
        return fmean(earned) if earned else 0.0

    return compute


@scorer(metrics=[accuracy(), stderr(), accuracy_by_grade(), mean_reward(), reason_counts()])
def puzzle_scorer(**scoring: "Unpack[Scoring]") -> Scorer:
    """Marks the model's output against the puzzle in the sample's metadata, or in its id.

    A score is correct or incorrect, and has the `reason` and the `reward` in its metadata.
    """
    checked_scoring(scoring)
    requirements: dict[str, Any] = {
        name: value for name, value in scoring.items() if name.startswith("require_")
    }

    async def score(state: TaskState, target: Target) -> Score:
        row = {"id": state.sample_id, "prompt": state.input_text, **state.metadata}
        messages = [message.model_dump() for message in state.messages]
        prompt = messages[:-1] if messages and messages[-1]["role"] == "assistant" else messages
        response = _response(state)
        mark = rewards.mark(row, response, prompt=prompt, **requirements)
        reward = rewards.score(row, response, prompt=prompt, **scoring)
        return Score(
            value=CORRECT if mark.correct else INCORRECT,
            explanation=mark.reason,
            metadata={"reason": mark.reason, "reward": reward},
        )

    return score


def _response(state: TaskState) -> str | list[dict[str, Any]]:
    """The model's message with its reasoning, unless a solver has put another answer in place."""
    output = state.output
    if output.choices and output.message.text == output.completion:
        return [output.message.model_dump()]
    return output.completion
