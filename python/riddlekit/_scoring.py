"""Marking and scoring one response, which every trainer's adapter rests on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from riddlekit import _native

Puzzle: TypeAlias = Mapping[str, Any] | str
Response: TypeAlias = str | Sequence[Mapping[str, Any]] | None


@dataclass(frozen=True)
class Mark:
    """What `mark` made of a response. It is true if the final answer is right."""

    correct: bool
    reason: str | None
    """The checker's reason, or `no_answer`, `several_answers`, `gave_up` or `undecided`."""
    well_formed: bool
    """Whether it is an attempt, and is marked as the answer by tags, a box or a label."""
    distance: float | None
    """How far from the target an answer lands that keeps all the rules."""
    attempted: bool
    """Whether it is right, or is wrong but really works the puzzle."""

    def __bool__(self) -> bool:
        return self.correct


def mark(puzzle: Puzzle, response: Response) -> Mark:
    r"""Marks a response, which is a string or a list of chat messages.

    >>> mark("numbers:24:3,3,8,8=24", r"So it is \boxed{1*2*3*4}").reason
    'wrong_numbers'
    """
    return Mark(*_native.mark_response(puzzle, text_of(response)))


def score(
    puzzle: Puzzle, response: Response, format_score: float = 0.0, closeness_score: float = 0.0
) -> float:
    """The reward for a response.

    >>> score({"numbers": [3, 3, 8, 8], "target": 24}, "<think>…</think> Answer: 8/(3-8/3)")
    1.0
    >>> score({"numbers": [3, 3, 8, 8], "target": 24}, "<answer>8+8+3*3</answer>", 0.1, 0.5)
    0.25
    """
    text = response if type(response) is str else text_of(response)
    return _native.score_response(puzzle, text, format_score, closeness_score)


def text_of(response: object) -> str:
    """The text of a string, of the model's last message, or of a message's parts."""
    if isinstance(response, str):
        return response
    if isinstance(response, bytes):
        return response.decode(errors="replace")
    if unwrap := getattr(response, "tolist", None) or getattr(response, "as_py", None):
        return text_of(unwrap())
    if isinstance(response, Mapping):
        content = response.get("content")
        if isinstance(content, list | tuple):
            parts = [part for part in content if isinstance(part, Mapping)]
            # A part of another type, such as `reasoning`, is not said.
            said = [part for part in parts if part.get("type") in (None, "text", "output_text")]
            return "".join(text_of(part.get("text")) for part in said)
        return content if isinstance(content, str) else ""
    if isinstance(response, Sequence):
        if len(response) == 1 and isinstance(response[0], str):
            return response[0]
        messages = [message for message in response if isinstance(message, Mapping)]
        own = [message for message in messages if message.get("role", "assistant") == "assistant"]
        return text_of(own[-1]) if own else ""
    return ""
