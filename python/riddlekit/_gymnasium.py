"""The base of a text environment: Gymnasium's where that is installed, and else a plain class."""

import importlib
import importlib.util
from typing import TYPE_CHECKING, Any

_gymnasium: Any = importlib.util.find_spec("gymnasium") and importlib.import_module("gymnasium")

_SAMPLE_LETTERS = "0123456789+-*/= ABCDEFGH"
_SAMPLE_LENGTH = 12


class _PlainEnv:
    def reset(self, *, seed: int | None = None) -> Any:
        """Gymnasium's seeds its own generator here."""

    def close(self) -> None:
        """There is nothing to release."""


if TYPE_CHECKING or not _gymnasium:
    _Env, _Space = _PlainEnv, object
else:
    _Env, _Space = _gymnasium.Env, _gymnasium.Space


class AnyText(_Space):  # type: ignore[misc,valid-type]
    """The space of all strings. Gymnasium's `Text` has a fixed alphabet and length, and neither a
    model's reply nor a puzzle's names keep to one."""

    is_np_flattenable = False

    def contains(self, text: object) -> bool:
        return isinstance(text, str)

    def sample(self, mask: None = None, probability: None = None) -> str:
        """Random characters, which are almost never a legal step."""
        return "".join(self.np_random.choice(list(_SAMPLE_LETTERS), _SAMPLE_LENGTH))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyText)

    def __repr__(self) -> str:
        return "AnyText()"


class TextEnv(_Env):  # type: ignore[misc,valid-type]
    """An environment whose observations and actions are strings."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode must be 'ansi' or None, not {render_mode!r}")
        self.render_mode = render_mode
        if _gymnasium:
            self.observation_space, self.action_space = AnyText(), AnyText()


def register(name: str, entry_point: str, **keywords: object) -> None:
    """Lets `gymnasium.make` find an environment by its name."""
    if _gymnasium:
        _gymnasium.register(name, entry_point, kwargs=keywords)
