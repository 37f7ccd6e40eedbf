"""A task set for verifiers v1, which the extra `verifiers` installs.

    vf-eval riddlekit-verifiers --env.taskset.family board --env.taskset.split test ...

verifiers finds a task set by the name of a top-level package, so `riddlekit_verifiers` exports
this module's classes.
"""

from collections.abc import Iterator
from typing import Any

from riddlekit import rewards
from riddlekit._adapters import Family, deal, right_answer, scoring_in
from riddlekit._common import AnswerStyle, Split, require

require("verifiers.v1", "verifiers")

import verifiers.v1 as vf  # noqa: E402
from openai import AsyncOpenAI  # noqa: E402
from openai.types.chat import ChatCompletionMessageParam  # noqa: E402

__all__ = [
    "PuzzleData",
    "PuzzleHarness",
    "PuzzleTask",
    "PuzzleTaskConfig",
    "PuzzleTaskset",
    "PuzzleTasksetConfig",
]


class PuzzleData(vf.TaskData):
    """A puzzle, as a trace records it."""

    row: dict[str, Any]
    """The generated row, without its prompt."""


class PuzzleTaskConfig(vf.TaskConfig):
    """The options of `rewards.score`."""

    format_score: float = 0.0
    """Partial credit for a wrong attempt that is marked as the answer."""
    closeness_score: float = 0.0
    """Partial credit for a wrong attempt that keeps the rules and lands near the target."""
    require_tags: bool = False
    """Pay only for an answer in `<answer>` tags."""
    require_boxed: bool = False
    r"""Pay only for an answer in `\boxed{}`."""
    require_closed_reasoning: bool = False
    """Pay only for a response that closes its reasoning."""


class PuzzleTask(vf.Task[PuzzleData, vf.State, PuzzleTaskConfig]):
    """One puzzle, whose reward goes to the model's last reply."""

    @property
    def key(self) -> str:
        """The puzzle's id, which is the same in every set that has the puzzle."""
        return str(self.data.row["id"])

    @vf.reward
    async def solved(self, trace: vf.Trace[Any]) -> float:
        """The reward."""
        prompt, response = _exchange(trace)
        scoring = scoring_in(dict(self.config))
        return rewards.score(self.data.row, response, prompt=prompt, **scoring)

    @vf.metric
    async def correct(self, trace: vf.Trace[Any]) -> float:
        """1 if the answer is right. Why it is not goes to the trace's `info`, as `reason`."""
        prompt, response = _exchange(trace)
        requirements = {name: value for name, value in self.config if name.startswith("require_")}
        mark = rewards.mark(self.data.row, response, prompt=prompt, **requirements)
        trace.info["reason"] = mark.reason
        return float(mark.correct)

    async def validate(self, runtime: vf.Runtime) -> bool:
        """Whether the row's own answer is right, for `vf-validate`."""
        return rewards.mark(self.data.row, right_answer(self.data.row)).correct


def _exchange(trace: vf.Trace[Any]) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """The messages before the model's last reply, and that reply with its reasoning."""
    replies = trace.assistant_messages
    reasoning = replies[-1].reasoning_content if replies else None
    reply = {"role": "assistant", "content": trace.last_reply, "reasoning_content": reasoning}
    messages = trace.messages[:-1] if replies else trace.messages
    return [message.model_dump() for message in messages], [reply]


class PuzzleTasksetConfig(vf.TasksetConfig):
    """Which puzzles to deal."""

    family: Family = "numbers"
    """The family of puzzle. Boards are the 8-puzzle unless `options` has another `preset`."""
    n: int = 1000
    """How many puzzles there are, unless the deal has fewer."""
    seed: int = 0
    """The same seed gives the same puzzles."""
    split: Split | None = "train"
    """No puzzle is in both `train` and `test`."""
    grade: str | list[str] | dict[str, float] | None = None
    """A grade, a range such as `easy..hard`, or a mix such as `easy:3,hard:1`."""
    answer_style: AnswerStyle | None = None
    """Whether the prompt asks for `tags` or a `boxed` answer."""
    options: dict[str, Any] = {}  # noqa: RUF012
    """Any other options of the family's `generate`, such as `{"rules": "countdown"}`."""
    task: PuzzleTaskConfig = PuzzleTaskConfig()
    """The options of the reward."""


class PuzzleTaskset(vf.Taskset[PuzzleTask, PuzzleTasksetConfig]):
    """Puzzles of one family, none of them twice."""

    def load(self) -> Iterator[PuzzleTask]:
        """The tasks, which are made as they are read."""
        config = self.config
        # Bad options of the reward are refused before a model is paid for.
        scoring_in(dict(config.task))
        order = config.model_dump(include={"seed", "split", "grade", "answer_style"})
        for row in deal(config.family, config.n, order | config.options):
            rest = {name: cell for name, cell in row.items() if name != "prompt"}
            data = {"id": row["id"], "prompt": row["prompt"], "row": rest}
            yield PuzzleTask(PuzzleData.model_validate(data), config.task)


class PuzzleHarness(vf.Harness[vf.HarnessConfig]):
    """Asks the model once, with no tools. verifiers' own default gives the model a shell."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace[Any],
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> vf.ProgramResult:
        """Sends the prompt to verifiers' endpoint, which records the reply in the trace."""
        messages: list[ChatCompletionMessageParam] = []
        if data.system_prompt is not None:
            messages.append({"role": "system", "content": data.system_prompt})
        messages.append({"role": "user", "content": data.prompt_text})
        # verifiers has its own limits on time and retries.
        client = AsyncOpenAI(base_url=endpoint, api_key=secret, timeout=None, max_retries=0)
        async with client:
            await client.chat.completions.create(model=ctx.model, messages=messages)
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")
