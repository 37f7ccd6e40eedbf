"""Calling the library's verbs with a caller's keywords."""

import inspect
import json
import textwrap
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from riddlekit import _native

_Function = TypeVar("_Function", bound=Callable[..., Any])

_LIMITS = ("timeout", "max_memory", "threads")


class ShortSetWarning(UserWarning):
    """Fewer puzzles exist than were asked for. The message says how many do."""


class ReadingWarning(UserWarning):
    """Something was inferred or left out when a file was read. The message says what."""


def described(verb: str) -> Callable[[_Function], _Function]:
    """Adds the library's description of a verb's options to a function's docstring."""

    def describe(function: _Function) -> _Function:
        lines = [
            textwrap.fill(f"- `{keyword}`: {text}", 96, subsequent_indent="  ")
            for keyword, text in _native.describe(verb)
        ]
        own = inspect.cleandoc(function.__doc__ or "")
        heading = f"Options, besides {', '.join(_LIMITS)}:"
        function.__doc__ = "\n".join([own, "", heading, "", *lines])
        return function

    return describe


def documented(function: _Function) -> _Function:
    """The same for a function that is named as its verb, in the module of its family."""
    family = function.__module__.removeprefix("riddlekit.")
    return described(f"{family} {function.__name__}")(function)


def limit_error(work: str, limit: str) -> Exception:
    """The exception for some work that is of no use once it has met a limit."""
    error = {"time": TimeoutError, "memory": MemoryError}.get(limit, OverflowError)
    return error(f"{work} is incomplete: it met the limit on {limit}")


def take_limits(options: dict[str, Any]) -> _native.Limits:
    """The limits among some keywords, which are taken out of them."""
    return _native.Limits(*[options.pop(name, None) for name in _LIMITS])


def call(verb: str, options: Mapping[str, Any], **more: object) -> dict[str, Any]:
    """A verb's result, as the command's JSON has it."""
    keywords = {**options, **more}
    limits = take_limits(keywords)
    return warned(_native.call(verb, keywords, limits), stacklevel=4)


def warned(reply: str, stacklevel: int) -> dict[str, Any]:
    """A result, whose notes on the input have become warnings."""
    data: dict[str, Any] = json.loads(reply)
    for note in filter(None, [data.get("reading"), *data.get("warnings", ())]):
        warnings.warn(note, ReadingWarning, stacklevel=stacklevel)
    return data


def stream(verb: str, options: Mapping[str, Any], **more: object) -> Iterator[Any]:
    """A set's rows, one at a time. Bad options are refused now, and not at the first row."""
    keywords = {**options, **more}
    timeout, max_memory, threads = (keywords.get(name) for name in _LIMITS)
    rows, notes = _native.Rows.start(verb, keywords, take_limits(keywords))
    warned(notes, stacklevel=4)

    def read(seconds_left: float | None) -> Iterator[Any]:
        while True:
            started = time.monotonic()
            piece, limit, shortfall = rows.take(_native.Limits(seconds_left, max_memory, threads))
            if piece is None:
                break
            # The time that the reader spends between rows is its own.
            if seconds_left is not None:
                seconds_left = max(0.0, seconds_left - (time.monotonic() - started))
            yield from json.loads(piece)
        if limit is not None:
            raise limit_error("the set", limit)
        if shortfall is not None:
            warnings.warn(shortfall, ShortSetWarning, stacklevel=2)

    return read(timeout)
