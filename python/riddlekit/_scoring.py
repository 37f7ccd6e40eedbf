"""Marking and scoring one response, which every trainer's adapter rests on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypedDict

from riddlekit import _native

Puzzle: TypeAlias = Mapping[str, Any] | str
Response: TypeAlias = str | Sequence[Mapping[str, Any]] | None
Prompt: TypeAlias = Response

# The keys under which servers and trainers put reasoning that they have taken out of a message.
_REASONING = ("reasoning_content", "reasoning", "thinking")


class Requirements(TypedDict, total=False):
    """What a response must have, besides a right answer, to earn anything."""

    require_tags: bool
    """The final answer stands between `<answer>` and `</answer>`."""
    require_boxed: bool
    r"""The final answer stands in a `\boxed{}`."""
    require_closed_reasoning: bool
    """It closes its reasoning, with `</think>` or the like, and leaves none open."""


class Scoring(Requirements, total=False):
    """The options of every reward."""

    format_score: float
    closeness_score: float


@dataclass(frozen=True)
class Mark:
    """What `mark` made of a response. It is true if the final answer is right."""

    correct: bool
    reason: str | None
    """The checker's reason; `no_answer`, `several_answers`, `gave_up` or `undecided`; or, for a
    requirement that is not met, `untagged`, `unboxed` or `unclosed_reasoning`."""
    well_formed: bool
    """Whether it is an attempt, and is marked as the answer by tags, a box or a label."""
    distance: float | None
    """How far from the target an answer lands that keeps all the rules."""
    attempted: bool
    """Whether it is right, or is wrong but really works the puzzle."""

    def __bool__(self) -> bool:
        return self.correct


def mark(
    puzzle: Puzzle,
    response: Response,
    *,
    require_tags: bool = False,
    require_boxed: bool = False,
    require_closed_reasoning: bool = False,
    prompt: Prompt = None,
) -> Mark:
    r"""Marks a response, which is a string or a list of chat messages.

    If `prompt` ends inside reasoning that it has opened, the response must close that.

    >>> mark("numbers:24:3,3,8,8=24", r"So it is \boxed{1*2*3*4}").reason
    'wrong_numbers'
    >>> mark("numbers:24:4,6=24", "I could say <answer>4*6</answer>", prompt="… <think>").reason
    'unclosed_reasoning'
    """
    terms = _terms(response, prompt, require_tags, require_boxed, require_closed_reasoning)
    return Mark(*_native.mark_response(puzzle, text_of(response), terms))


def score(
    puzzle: Puzzle,
    response: Response,
    format_score: float = 0.0,
    closeness_score: float = 0.0,
    *,
    require_tags: bool = False,
    require_boxed: bool = False,
    require_closed_reasoning: bool = False,
    prompt: Prompt = None,
) -> float:
    """The reward for a response. The keywords are those of `mark`.

    >>> score({"numbers": [3, 3, 8, 8], "target": 24}, "<think>…</think> Answer: 8/(3-8/3)")
    1.0
    >>> score({"numbers": [3, 3, 8, 8], "target": 24}, "<answer>8+8+3*3</answer>", 0.1, 0.5)
    0.25
    >>> score({"numbers": [4, 6], "target": 24}, "Answer: 4*6", require_tags=True)
    0.0
    """
    text = response if type(response) is str else text_of(response)
    if prompt is None and not (require_tags or require_boxed or require_closed_reasoning):
        return _native.score_response(puzzle, text, format_score, closeness_score)
    terms = _terms(response, prompt, require_tags, require_boxed, require_closed_reasoning)
    return _native.score_response(puzzle, text, format_score, closeness_score, terms)


def opens_reasoning(prompt: Prompt) -> bool:
    r"""Whether a prompt, or its last message, ends inside reasoning that it has opened.

    >>> opens_reasoning("Assistant: <think>\n"), opens_reasoning("Think in <think></think> tags.")
    (True, False)
    """
    return _native.opens_reasoning(prompt_text(prompt))


def text_of(response: object) -> str:
    """The text of a string, of the model's last message, or of a message's parts."""
    return _said(_last(response, "assistant"))


def prompt_text(prompt: object) -> str:
    """The text with which a prompt ends."""
    return _said(_last(prompt, None))


def _terms(
    response: Response, prompt: Prompt, tags: bool, boxed: bool, closed_reasoning: bool
) -> tuple[str, bool, bool, bool]:
    # Whatever took the reasoning out of a message took its closing mark too.
    if has_reasoning_apart(response):
        return "", bool(tags), bool(boxed), False
    return prompt_text(prompt), bool(tags), bool(boxed), bool(closed_reasoning)


def _last(chat: object, role: str | None) -> str | Mapping[str, Any]:
    """A string as it is, or the last message that has this role, if one is given."""
    if isinstance(chat, str | Mapping):
        return chat
    if isinstance(chat, bytes):
        return chat.decode(errors="replace")
    if unwrap := getattr(chat, "tolist", None) or getattr(chat, "as_py", None):
        return _last(unwrap(), role)
    if not isinstance(chat, Sequence):
        return ""
    if len(chat) == 1 and isinstance(chat[0], str):
        return chat[0]
    messages = (message for message in reversed(chat) if isinstance(message, Mapping))
    return next((last for last in messages if role in (None, last.get("role", role))), "")


def _parts(message: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    content = message.get("content")
    if isinstance(content, list | tuple):
        return [part for part in content if isinstance(part, Mapping)]
    return [{"text": content}] if isinstance(content, str) else []


def _said(message: str | Mapping[str, Any]) -> str:
    if isinstance(message, str):
        return message
    # A part of another type, such as `reasoning`, is not said.
    said = [part for part in _parts(message) if part.get("type") in (None, "text", "output_text")]
    return "".join(text_of(part.get("text")) for part in said)


def has_reasoning_apart(response: Response) -> bool:
    """Whether the model's last message keeps its reasoning in a field or a part of its own."""
    message = _last(response, "assistant")
    if isinstance(message, str):
        return False
    in_parts = any(part.get("type") in _REASONING for part in _parts(message))
    return in_parts or any(message.get(key) for key in _REASONING)
