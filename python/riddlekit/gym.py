"""Data sets for reasoning-gym, which the extra `gym` installs.

Importing this module registers `riddlekit_numbers` and `riddlekit_alphametic`. Each takes
reasoning-gym's `size` and `seed`, and the options of its family's `generate`; the size of a hand is
`hand_size`.

>>> import reasoning_gym, riddlekit.gym
>>> puzzles = reasoning_gym.create_dataset("riddlekit_numbers", size=10, seed=1, split="test")
>>> puzzles.score_answer(puzzles[0]["answer"], puzzles[0])
1.0
"""

import warnings
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any, ClassVar, Literal

from riddlekit import alphametic, numbers, rewards
from riddlekit._common import Grade, Range, Shard, Split, require
from riddlekit._verbs import ShortSetWarning

require("reasoning_gym", "gym")

from reasoning_gym.dataset import ProceduralDataset  # noqa: E402
from reasoning_gym.factory import DATASETS, register_dataset  # noqa: E402

__all__ = ["AlphameticConfig", "AlphameticDataset", "NumbersConfig", "NumbersDataset"]


@dataclass
class _Config:
    seed: int | None = None
    size: int = 500
    grade: Grade | None = None
    split: Split | None = None
    shard: Shard | None = None
    unsolvable: float = 0.0
    format_score: float = 0.0
    closeness_score: float = 0.0

    def validate(self) -> None:
        """reasoning-gym calls this. The other options are checked when the data set is made."""
        if self.size < 0:
            raise ValueError(f"size must be 0 or more, not {self.size}")


@dataclass
class NumbersConfig(_Config):
    """The options of `riddlekit_numbers`."""

    rules: numbers.Game = "24"
    use: numbers.Use | None = None
    steps: numbers.Steps | None = None
    ops: str | None = None
    pool: Range | Literal["tiles"] | None = None
    large: Range | None = None
    hand_size: Range | None = None
    targets: Range | None = None
    allow: tuple[numbers.Extra, ...] | str | None = None
    in_order: bool = False
    no_brackets: bool = False
    bound: int | str | None = None


@dataclass
class AlphameticConfig(_Config):
    """The options of `riddlekit_alphametic`."""

    words: tuple[str, ...] | None = None
    theme: alphametic.Theme | None = None
    addends: Range | None = None
    operation: alphametic.Operation = "sum"
    base: int = 10


class _Dataset(ProceduralDataset):
    name: ClassVar[str]
    # So many rows are made at the start, where a deal too small for the size is best refused.
    _made_at_once: ClassVar[int]

    def __init__(self, config: _Config) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)
        self._rows: list[Mapping[str, Any]] = []
        self._rest: Iterator[Mapping[str, Any]] | None = None
        self._make(min(self.size, self._made_at_once))

    def _generate(self, **options: Any) -> Iterator[Mapping[str, Any]]:
        raise NotImplementedError

    def _make(self, count: int) -> None:
        if self._rest is None:
            options = asdict(self.config) | {"seed": self.seed}
            del options["format_score"], options["closeness_score"]
            rows = self._generate(n=options.pop("size"), **options)
            self._rest = islice(rows, len(self._rows), None)
        with warnings.catch_warnings():
            warnings.simplefilter("error", ShortSetWarning)
            try:
                self._rows += islice(self._rest, count - len(self._rows))
            except ShortSetWarning as shortfall:
                self._rest = None
                raise ValueError(str(shortfall)) from None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_rest": None}

    def __getitem__(self, idx: int) -> dict[str, Any]:
        """An entry. Rows are made in order and kept, so a far one takes time when first asked."""
        idx = range(self.size)[idx]
        if idx >= len(self._rows):
            self._make(idx + 1)
        row = dict(self._rows[idx])
        return {
            "question": row.pop("prompt"),
            "answer": row["solution"] or "no solution",
            "metadata": {"source_dataset": self.name, "source_index": idx} | row,
        }

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        """The reward for an answer, or for a whole response."""
        config = self.config
        return rewards.score(entry["metadata"], answer, config.format_score, config.closeness_score)


class NumbersDataset(_Dataset):
    """Number puzzles, none of them twice."""

    name = "riddlekit_numbers"
    _made_at_once = 10_000

    def _generate(self, **options: Any) -> Iterator[Mapping[str, Any]]:
        return numbers.generate(size=options.pop("hand_size"), **options)


class AlphameticDataset(_Dataset):
    """Alphametics with one solution, none of them twice."""

    name = "riddlekit_alphametic"
    _made_at_once = 50

    def _generate(self, **options: Any) -> Iterator[Mapping[str, Any]]:
        return alphametic.generate(**options)


for _dataset, _config in [(NumbersDataset, NumbersConfig), (AlphameticDataset, AlphameticConfig)]:
    if _dataset.name not in DATASETS:
        register_dataset(_dataset.name, _dataset, _config)
