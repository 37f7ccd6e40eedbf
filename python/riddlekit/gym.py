"""Data sets and curricula for reasoning-gym, which the extra `gym` installs.

Importing this module registers `riddlekit_numbers`, `riddlekit_alphametic`, `riddlekit_board` and
`riddlekit_network`. Each takes reasoning-gym's `size` and `seed`, the options of its family's
`generate`, and those of `rewards.score`. A puzzle's own size is `hand_size` or `board_size`.

>>> import reasoning_gym, riddlekit.gym
>>> puzzles = reasoning_gym.create_dataset("riddlekit_numbers", size=10, seed=1, split="test")
>>> puzzles.score_answer(puzzles[0]["answer"], puzzles[0])
1.0

As in reasoning-gym's own sets, every index has an entry, whatever the `size`. The first `distinct`
entries are the rows of `generate`, so none comes twice; a deal that has fewer starts again, with a
`ShortSetWarning`. Later entries are drawn a few at a time, so a far one is as quick as a near one,
and may repeat another. All keep to the `split` and the `shard`.
"""

import threading
import warnings
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import asdict, dataclass
from functools import lru_cache
from itertools import islice
from operator import index
from random import Random
from typing import Any, ClassVar, Literal

from riddlekit import alphametic, board, numbers, rewards
from riddlekit._adapters import Family, deal, right_answer, scoring_in, without_scoring
from riddlekit._common import AnswerStyle, Grades, Path, Range, Shard, Split, require
from riddlekit._verbs import ShortSetWarning

require("reasoning_gym", "gym")

from reasoning_gym.coaching import BaseCurriculum, ScalarAttributeDefinition  # noqa: E402
from reasoning_gym.dataset import ProceduralDataset  # noqa: E402
from reasoning_gym.factory import DATASETS, register_dataset  # noqa: E402

__all__ = [
    "AlphameticConfig",
    "AlphameticCurriculum",
    "AlphameticDataset",
    "BoardConfig",
    "BoardCurriculum",
    "BoardDataset",
    "NetworkConfig",
    "NetworkCurriculum",
    "NetworkDataset",
    "NumbersConfig",
    "NumbersCurriculum",
    "NumbersDataset",
]

_LEVELS = ["easy", "easy..medium", "medium..hard", "hard..expert"]
_ROWS_A_DRAW = 16
_DRAWS_KEPT = 2048


@dataclass
class _Config:
    seed: int | None = None
    size: int = 500
    grade: Grades | None = None
    split: Split | None = None
    shard: Shard | None = None
    answer_style: AnswerStyle | None = None
    generator: int | None = None
    # Making so many takes some seconds, which is the most that any entry should cost.
    distinct: int = 1_000
    format_score: float = 0.0
    closeness_score: float = 0.0
    require_tags: bool = False
    require_boxed: bool = False
    require_closed_reasoning: bool = False

    def validate(self) -> None:
        """reasoning-gym calls this. The other options are checked when the data set is made."""
        for name, count in [("size", self.size), ("distinct", self.distinct)]:
            if count < 0:
                raise ValueError(f"{name} must be 0 or more, not {count}")


@dataclass
class NumbersConfig(_Config):
    """The options of `riddlekit_numbers`."""

    distinct: int = 20_000
    unsolvable: float = 0.0
    rules: numbers.Game | None = None
    use: numbers.Use | None = None
    steps: numbers.Steps | None = None
    ops: str | None = None
    pool: Range | Literal["tiles"] | None = None
    large: Range | None = None
    hand_size: Range | None = None
    targets: Range | None = None
    allow: tuple[numbers.Extra, ...] | str | None = None
    in_order: bool | None = None
    no_brackets: bool | None = None
    bound: int | str | None = None
    count: bool = False


@dataclass
class AlphameticConfig(_Config):
    """The options of `riddlekit_alphametic`."""

    unsolvable: float = 0.0
    words: tuple[str, ...] | None = None
    theme: alphametic.Theme | None = None
    addends: Range | None = None
    operation: alphametic.Operation = "sum"
    base: int = 10
    include: tuple[str, ...] | str | None = None
    doubly_true: bool = False
    random_letters: bool = False
    letters: Range | None = None
    lengths: Range | None = None
    digits: tuple[int, ...] | str | None = None
    leading_zeros: bool = False
    repeats: bool = False


@dataclass
class BoardConfig(_Config):
    """The options of `riddlekit_board`. With none, it deals the 8-puzzle in every grade."""

    preset: board.Preset | None = None
    board_size: board.Size | None = None
    moves: int | None = None
    rules: board.Rules | None = None
    metric: board.Metric | None = None
    forward_only: bool = False
    start: board.Position | None = None
    goal: board.Position | None = None
    pieces_left: int | None = None
    file: Path | None = None


@dataclass
class NetworkConfig(_Config):
    """The options of `riddlekit_network`. With none, it deals every grade."""

    places: int | None = None
    routes: int | None = None


class _Rows:
    """The row at any index, which follows from the options alone. Threads may share it."""

    def __init__(self, family: Family, distinct: int, options: Mapping[str, Any]) -> None:
        self._family, self._distinct, self._options = family, distinct, options
        self._lock = threading.Lock()
        self._made: list[Mapping[str, Any]] = []
        self._rest: Iterator[Mapping[str, Any]] | None = None
        self._draw = lru_cache(_DRAWS_KEPT)(self._drawn)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Rows, (self._family, self._distinct, self._options)

    def __getitem__(self, position: int) -> Mapping[str, Any]:
        if position < self._distinct:
            rows = self._first(position + 1)
        else:
            draw, position = divmod(position - self._distinct, _ROWS_A_DRAW)
            # A rare kind of puzzle may not turn up with every seed.
            rows = self._draw(draw) or self._first(_ROWS_A_DRAW)[:_ROWS_A_DRAW]
        return rows[position % len(rows)]

    def _first(self, count: int) -> list[Mapping[str, Any]]:
        """The rows of `generate` so far: at least so many, unless the deal has run out."""
        with self._lock:
            if self._rest is None:
                rows = deal(self._family, max(self._distinct, _ROWS_A_DRAW), self._options)
                self._rest = islice(rows, len(self._made), None)
            try:
                self._made.extend(islice(self._rest, max(0, count - len(self._made))))
            except BaseException:
                # A stream that was interrupted must not pass for one that has run out.
                self._rest = None
                raise
        if not self._made:
            raise ValueError("the deal has no puzzles")
        return self._made

    def _drawn(self, draw: int) -> list[Mapping[str, Any]]:
        # reasoning-gym gives its sets seeds that are next to each other, so a sum would not do.
        seed = Random(f"{self._options['seed']} {draw}").getrandbits(32)
        return list(deal(self._family, _ROWS_A_DRAW, {**self._options, "seed": seed}))


class _Dataset(ProceduralDataset):
    family: ClassVar[Family]
    name: ClassVar[str]

    def __init__(self, config: _Config) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)
        self._scoring = scoring_in(asdict(config))
        options = without_scoring(asdict(config)) | {"seed": self.seed}
        options["size"] = options.pop("hand_size", options.pop("board_size", None))
        self._rows = _Rows(self.family, options.pop("distinct"), options)
        # Bad options, and a deal with no puzzles, are refused now.
        with warnings.catch_warnings():
            warnings.simplefilter("error", ShortSetWarning)
            try:
                self._rows[0]
            except ShortSetWarning as shortfall:
                raise ValueError(str(shortfall)) from None

    def __getitem__(self, idx: int) -> dict[str, Any]:
        """An entry. reasoning-gym also asks for those past `size`, in reseeding and curricula."""
        idx = index(idx) if idx >= 0 else range(self.size)[idx]
        row = deepcopy(dict(self._rows[idx]))
        source = {"source_dataset": self.name, "source_index": idx}
        return {
            "question": row.pop("prompt"),
            "answer": right_answer(row),
            # An experiment's score board groups its scores by `difficulty`.
            "metadata": source | row | {"difficulty": {"grade": row["grade"]}},
        }

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        """The reward for an answer, or for a whole response."""
        prompt = entry.get("question")
        return rewards.score(entry["metadata"], answer, prompt=prompt, **self._scoring)


class NumbersDataset(_Dataset):
    """Number puzzles."""

    family = "numbers"
    name = "riddlekit_numbers"


class AlphameticDataset(_Dataset):
    """Alphametics with one solution."""

    family = "alphametic"
    name = "riddlekit_alphametic"


class BoardDataset(_Dataset):
    """Boards of pieces that slide and jump."""

    family = "board"
    name = "riddlekit_board"


class NetworkDataset(_Dataset):
    """Networks with one minimum spanning tree."""

    family = "network"
    name = "riddlekit_network"


class _Curriculum(BaseCurriculum):
    config: ClassVar[type[_Config]]

    def __init__(self) -> None:
        super().__init__(type(self).__name__, self.config)
        grade = ScalarAttributeDefinition(
            name="grade", field_name="grade", levels=_LEVELS, description="The puzzles' grades"
        )
        self._define_attributes(grade)

    def generate_configuration(
        self, defaults: dict[str, Any] | None = None, context: object = None
    ) -> Any:
        """The options at this level. The split is `train` unless `defaults` names another.

        A `CurriculumExperiment` has no way to ask for a split, and must not train on the test set.
        """
        return super().generate_configuration({"split": "train"} | (defaults or {}), context)


class NumbersCurriculum(_Curriculum):
    """Number puzzles, from easy to expert."""

    config = NumbersConfig


class AlphameticCurriculum(_Curriculum):
    """Alphametics, from easy to expert."""

    config = AlphameticConfig


class BoardCurriculum(_Curriculum):
    """Boards, from easy to expert."""

    config = BoardConfig


class NetworkCurriculum(_Curriculum):
    """Networks, from easy to expert."""

    config = NetworkConfig


for _dataset, _curriculum in [
    (NumbersDataset, NumbersCurriculum),
    (AlphameticDataset, AlphameticCurriculum),
    (BoardDataset, BoardCurriculum),
    (NetworkDataset, NetworkCurriculum),
]:
    if _dataset.name not in DATASETS:
        register_dataset(_dataset.name, _dataset, _curriculum.config, _curriculum)
