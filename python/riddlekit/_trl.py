"""The reward functions for TRL."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from riddlekit import _native
from riddlekit._adapters import checked_scoring
from riddlekit._scoring import Prompt, Response, Scoring, mark, opens_reasoning, score

if TYPE_CHECKING:
    from typing_extensions import Unpack


def trl_reward(
    prompts: Sequence[Prompt], completions: Sequence[Response], **columns: Any
) -> list[float]:
    """The reward function for TRL's trainers, which pass each column of the data set as a list.

    If a prompt, or the trainer's chat template, opens `<think>`, the completion must close it.

    >>> chat = [{"role": "assistant", "content": "Answer: 4 * 6"}]
    >>> trl_reward(["", ""], [chat, "Answer: 4 + 6"], numbers=[[4, 6], [4, 6]], target=[24, 24])
    [1.0, 0.0]
    """
    return _score_batch(prompts, completions, columns, {})


def make_trl_reward(**scoring: "Unpack[Scoring]") -> Callable[..., list[float]]:
    """A function like `trl_reward`, with the options of `score`."""
    return _TrlReward(checked_scoring(scoring))


class _TrlReward:
    """A class, since a trainer may pickle it for a worker. TRL logs it under its `__name__`."""

    def __init__(self, scoring: Scoring) -> None:
        self.__name__ = "riddlekit_reward"
        self._scoring = scoring

    def __call__(
        self, prompts: Sequence[Prompt], completions: Sequence[Response], **columns: Any
    ) -> list[float]:
        return _score_batch(prompts, completions, columns, self._scoring)


def _score_batch(
    prompts: Sequence[Prompt] | None,
    completions: Sequence[Response],
    columns: Mapping[str, Any],
    scoring: Scoring,
) -> list[float]:
    count = len(completions)
    # A trainer passes its own state beside the columns.
    known = {name: cells for name, cells in columns.items() if _native.is_puzzle_column(name)}
    if prompts is not None and len(prompts):
        known["prompt"] = prompts
    if wrong := [name for name, cells in known.items() if len(cells) != count]:
        raise ValueError(f"the column {wrong[0]} does not have one cell for each completion")
    known |= {
        name: cells
        for name, cells in columns.items()
        if _native.is_unknown_column(name) and isinstance(cells, list) and len(cells) == count
    }
    trainer = _trainer_of(columns)
    rewards = []
    for index, completion in enumerate(completions):
        row = {name: cells[index] for name, cells in known.items()}
        prompt = row.get("prompt")
        if trainer is not None:
            prompt = _left_open(trainer, row, columns["completion_ids"][index])
        rewards.append(score(row, completion, prompt=prompt, **scoring))
    return rewards


def _trainer_of(columns: Mapping[str, Any]) -> Any:
    """The trainer that calls. It does not pass itself, but passes one of its methods."""
    trainer = getattr(columns.get("log_metric"), "__self__", None)
    return trainer if hasattr(trainer, "processing_class") and "completion_ids" in columns else None


def _left_open(trainer: Any, row: Mapping[str, Any], completion_ids: Sequence[int]) -> Prompt:
    """The prompt as the model saw it, if it opens reasoning that the model did not close."""
    tokenizer = trainer.processing_class
    prompt: Prompt = row.get("prompt")
    if isinstance(prompt, list) and not opens_reasoning(prompt):
        prompt = tokenizer.apply_chat_template(
            prompt,
            chat_template=getattr(trainer, "chat_template", None),
            add_generation_prompt=True,
            tokenize=False,
            **(getattr(trainer, "chat_template_kwargs", None) or {}),
        )
    if not opens_reasoning(prompt):
        return None
    # The closing mark may be a special token, which TRL has left out of the completion's text.
    written = tokenizer.decode(completion_ids, skip_special_tokens=False)
    return prompt if mark(row, written, prompt=prompt).reason == "unclosed_reasoning" else None
