"""The reward function for verl."""

import importlib
import sys
from collections.abc import Iterable, Mapping
from typing import Any, overload

from riddlekit import _native
from riddlekit._scoring import Puzzle, Scoring, score

_SCORING = frozenset(Scoring.__annotations__)
# The keys of `extra_info` under which data sets keep the prompt.
_PROMPTS = ("raw_prompt", "prompt", "question")
# verl scores these by running the response, on this machine unless it is given a sandbox.
_CODE_SOURCES = ("apps", "codecontests", "codeforces", "taco")


@overload
def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: Puzzle,
    extra_info: Mapping[str, Any] | None = None,
    **kwargs: Any,
) -> float: ...
@overload
def compute_score(
    *,
    data_sources: Iterable[str],
    solution_strs: Iterable[str],
    ground_truths: Iterable[Puzzle],
    extra_infos: Iterable[Mapping[str, Any] | None] | None = None,
    **kwargs: Any,
) -> list[float]: ...
def compute_score(
    data_source: str = "",
    solution_str: str | None = None,
    ground_truth: Puzzle | None = None,
    extra_info: Mapping[str, Any] | None = None,
    **kwargs: Any,
) -> float | list[float]:
    """The reward function for verl, for one response or, from its `batch` manager, for many.

    `ground_truth` is a row, its id, or a row as JSON. Another set may keep its puzzle, or the name
    of its task, in `data_source` and `extra_info`. The options of `score` come as verl's
    `reward_kwargs`. Inside verl, a row that has no puzzle goes to verl's own scorer.

    >>> compute_score("countdown", "<answer>44+19+5</answer>", {"nums": [44, 19, 5], "target": 68})
    1.0
    >>> compute_score(
    ...     data_sources=["riddlekit"] * 2,
    ...     solution_strs=["<answer>4*6</answer>", "Answer: 4*6"],
    ...     ground_truths=["numbers:24:4,6=24"] * 2,
    ...     require_tags=True,
    ... )
    [1.0, 0.0]
    """
    # A plain call takes a few microseconds, so it skips what it does not need.
    if not kwargs and not extra_info and type(solution_str) is str:
        row = ground_truth
        if type(row) is not dict or "source_dataset" not in row:
            row = {"ground_truth": ground_truth, "data_source": data_source}
        try:
            return _native.score_response(row, solution_str, 0.0, 0.0)
        except ValueError:
            pass
    if "solution_strs" in kwargs:
        return _score_batch(**kwargs)
    scoring = _take_scoring(kwargs)
    return _score_row(data_source, solution_str, ground_truth, extra_info, scoring, kwargs)


def _score_batch(
    data_sources: Iterable[str],
    solution_strs: Iterable[str],
    ground_truths: Iterable[Puzzle],
    extra_infos: Iterable[Mapping[str, Any] | None] | None = None,
    **kwargs: Any,
) -> list[float]:
    scoring, responses = _take_scoring(kwargs), list(solution_strs)
    extras = [None] * len(responses) if extra_infos is None else extra_infos
    rows = zip(data_sources, responses, ground_truths, extras, strict=True)
    return [_score_row(*row, scoring, kwargs) for row in rows]


def _take_scoring(kwargs: dict[str, Any]) -> dict[str, Any]:
    """Takes the reward's options out of keywords among which verl has some of its own."""
    scoring = {name: kwargs.pop(name) for name in _SCORING.intersection(kwargs)}
    for name in kwargs:
        if name.startswith("require_"):
            raise ValueError(f"{name} is none of the options {', '.join(sorted(_SCORING))}")
        if _native.is_puzzle_column(name):
            raise ValueError(f"{name} belongs in ground_truth")
    return scoring


def _score_row(
    data_source: str,
    response: str | None,
    ground_truth: Puzzle | None,
    extra_info: Mapping[str, Any] | None,
    scoring: Mapping[str, Any],
    verl_options: Mapping[str, Any],
) -> float:
    prompt = _prompt_in(extra_info or {})
    row = {
        "ground_truth": ground_truth,
        "data_source": data_source,
        "extra_info": extra_info,
        "prompt": prompt,
    }
    try:
        return score(row, response, prompt=prompt, **scoring)
    except ValueError as error:
        if "verl" not in sys.modules:
            raise
        try:
            return _verl_score(data_source, response, ground_truth, extra_info, verl_options)
        except NotImplementedError:
            raise ValueError(f"{error}; nor has verl a scorer for {data_source!r}") from None


def _prompt_in(extra_info: Mapping[str, Any]) -> Any:
    for key in _PROMPTS:
        if (prompt := extra_info.get(key)) is not None:
            return prompt
    return None


def _verl_score(
    data_source: str,
    response: str | None,
    ground_truth: object,
    extra_info: Mapping[str, Any] | None,
    options: Mapping[str, Any],
) -> float:
    # verl does not tell a custom reward function of the sandbox in its config.
    if data_source in _CODE_SOURCES and not options.get("sandbox_fusion_url"):
        raise ValueError(
            f"rows of {data_source!r} are scored by running code: "
            "give sandbox_fusion_url in reward_kwargs"
        )
    scorer = importlib.import_module("verl.utils.reward_score").default_compute_score
    result = scorer(data_source, response, ground_truth, extra_info, **options)
    # verl needs the same keys from every row of a batch, so only the score is kept.
    return float(result["score"] if isinstance(result, Mapping) else result)
