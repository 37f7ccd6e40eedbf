"""Puzzles as a text environment, with Gymnasium's `reset` and `step`.

It needs nothing else. Where Gymnasium is installed, as by the extra `gymnasium`, `PuzzleEnv` is a
`gymnasium.Env`, and `gymnasium.make("riddlekit.env:riddlekit/Numbers-v0")` makes one.

>>> env = PuzzleEnv(rows=["numbers:24:1,5,7,9=24"], dense=True)
>>> observation, info = env.reset(seed=7)
>>> [round(env.step(step)[1], 2) for step in ["7 - 1 = 6", "undo", "7 - 1 = 6", "9 - 5 = 4"]]
[0.17, 0.0, 0.0, 0.17]
>>> env.step("Now I multiply.\\n6 * 4 = 24")[2]
True
"""

import random
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, get_args

from riddlekit import _native
from riddlekit._adapters import Family, generator
from riddlekit._common import AnswerStyle
from riddlekit._gymnasium import TextEnv, register
from riddlekit._scoring import Puzzle, Response, has_reasoning_apart, text_of
from riddlekit._tables import records
from riddlekit.steps import Label

__all__ = ["Family", "PuzzleEnv"]


class PuzzleEnv(TextEnv):
    """Deals a puzzle for each episode, and takes one step for each action.

    Give a `family` with any options of its `generate`, such as `split` or `grade`; or give `rows`,
    which are ids or rows as for the rewards, of any families.

    - `dense`: pay half of the reward along the way, for each step that comes nearer to the goal
      than any before it. Either way a solved episode earns 1 in all.
    - `max_steps`: truncate the episode after so many actions, legal or not.
    - `labels`: put each step's `steps.Label` in the info, as `label`.
    - `legal_actions`: put the list of them in the info.
    - `repeat_rules`: put the rules in every observation, for a player that sees only the last.
    - `require_closed_reasoning`: find no step in a reply unless it closes its reasoning. Set it
      if the chat template opens `<think>`.
    - `answer_style`: whether the rules ask for a final answer in tags or in a box.
    - `step_timeout`: seconds for the searches of one step. A distance that is unknown pays nothing.
    """

    def __init__(
        self,
        family: Family | None = None,
        *,
        rows: Iterable[Puzzle] | None = None,
        dense: bool = False,
        max_steps: int = 100,
        labels: bool = False,
        legal_actions: bool = False,
        repeat_rules: bool = False,
        require_closed_reasoning: bool = False,
        answer_style: AnswerStyle = "tags",
        step_timeout: float | None = 10.0,
        render_mode: Literal["ansi"] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(render_mode)
        if rows is not None and (family is not None or options):
            raise ValueError("give rows, or else a family and its options")
        if rows is None and family not in get_args(Family):
            raise ValueError(f"give rows, or a family: one of {', '.join(get_args(Family))}")
        if isinstance(rows, str | Mapping):
            raise ValueError("rows must be a list of rows or ids")
        if isinstance(max_steps, bool) or not isinstance(max_steps, int) or max_steps < 1:
            raise ValueError(f"max_steps must be a whole number, 1 or more, not {max_steps!r}")
        self._rows = None if rows is None else list(records(rows))
        if self._rows == []:
            raise ValueError("there are no rows")
        self._family, self._options = family, options
        self._dense, self._max_steps, self._labels = dense, max_steps, labels
        self._lists_actions, self._repeat_rules = legal_actions, repeat_rules
        self._requires_closed_reasoning, self._answer_style = require_closed_reasoning, answer_style
        self._step_timeout = step_timeout
        self._random = random.Random()
        self._order: list[int] = []
        self._episode: _native.Episode | None = None
        # A bad timeout and bad options are refused now, and not at the first episode.
        self._limits()
        if family is not None:
            self._deal(family, options, 0)

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        """Starts an episode, and gives the rules with the position. A seed fixes all that follow.

        `options` hold for this episode: `{"puzzle": row_or_id}`, `{"index": 3}` among the rows, or
        options of `generate`, such as `{"grade": "hard"}`.
        """
        super().reset(seed=seed)
        if seed is not None:
            self._random, self._order = random.Random(seed), []
        self._episode = None
        puzzle, may_be_unsolvable = self._next_puzzle(dict(options or {}))
        switches = (
            self._dense,
            self._labels,
            may_be_unsolvable,
            self._repeat_rules,
            self._requires_closed_reasoning,
        )
        self._episode = _native.Episode(
            puzzle, self._max_steps, switches, self._answer_style, self._limits()
        )
        return self._episode.observation(), self._info()

    def step(self, action: Response) -> tuple[str, float, bool, bool, dict[str, Any]]:
        """Takes a step, or a model's whole reply. An illegal one is only told so.

        It gives the observation, the reward, `terminated`, `truncated` and the info.
        """
        closing = "</think>" if has_reasoning_apart(action) else ""
        made = self._current().step(closing + text_of(action), self._limits())
        observation, reward, terminated, truncated, solved, step, kind, legal, reason, label = made
        info = self._info(step=step, kind=kind, legal=legal, reason=reason, solved=solved)
        if label is not None:
            info["label"] = Label(*label)
        return observation, reward, terminated, truncated, info

    def legal_actions(self) -> list[str]:
        """Each single move that is legal now, and `undo` if a move stands."""
        return self._current().legal_actions()

    def render(self) -> Any:
        """The rules and the position as text, if `render_mode` is `"ansi"`."""
        return self._current().observation() if self.render_mode == "ansi" else None

    def _current(self) -> _native.Episode:
        if self._episode is None:
            raise ValueError("there is no episode: call reset first")
        return self._episode

    def _limits(self) -> _native.Limits:
        return _native.Limits(self._step_timeout, None, 1)

    def _info(self, **more: object) -> dict[str, Any]:
        episode = self._current()
        if self._lists_actions:
            more["legal_actions"] = tuple(episode.legal_actions())
        return {"id": episode.id, "position": episode.position(), **more}

    def _next_puzzle(self, options: dict[str, Any]) -> tuple[Puzzle, bool]:
        """A puzzle, and whether its rules offer "no solution". Those of any given puzzle do, so
        that the offer gives nothing away."""
        if options.keys() == {"puzzle"}:
            return options["puzzle"], True
        if self._family is not None:
            options = self._options | options
            row = next(self._deal(self._family, options, self._random.getrandbits(63)), None)
            if row is None:
                raise ValueError(f"no puzzle fits the options {options}")
            return row["id"], bool(options.get("unsolvable"))
        assert self._rows is not None
        if options.keys() == {"index"}:
            return self._rows[options["index"]], True
        if options:
            raise ValueError("with rows, the options of reset are either puzzle or index")
        if not self._order:
            self._order = self._random.sample(range(len(self._rows)), len(self._rows))
        return self._rows[self._order.pop()], True

    @staticmethod
    def _deal(family: Family, options: dict[str, Any], seed: int) -> Iterator[Mapping[str, Any]]:
        if "n" in options or "seed" in options:
            raise ValueError("an episode has one puzzle, and its seed is given to reset")
        return generator(family)(1, seed=seed, **options)


for _family in get_args(Family):
    register(f"riddlekit/{_family.title()}-v0", f"{__name__}:PuzzleEnv", family=_family)
