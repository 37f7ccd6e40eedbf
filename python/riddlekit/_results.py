"""Making the package's dataclasses from the JSON that the command prints too."""

import dataclasses
import types
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeAlias, TypeVar, Union, get_args, get_origin, get_type_hints

Reader: TypeAlias = Callable[[Any], Any]
_Result = TypeVar("_Result")


@lru_cache(maxsize=256)
def fraction(text: str) -> Fraction:
    """An exact value. It may have more digits than `int` reads at once."""
    top, _, bottom = text.partition("/")
    return Fraction(Decimal(top)) / int(Decimal(bottom or 1))


class Leaves(NamedTuple):
    """The types of a network's costs and places, which depend on how it was given."""

    cost: Reader = fraction
    place: Reader = str


_USUAL = Leaves()


def build(kind: type[_Result], data: dict[str, Any], leaves: Leaves = _USUAL) -> _Result:
    """A dataclass from a JSON object. A field whose key is missing is `None`, or empty."""
    result: _Result = _reader(kind, leaves)(data)  # type: ignore[arg-type]
    return result


@cache
def _reader(kind: Any, leaves: Leaves) -> Reader:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, types.UnionType):
        options = [part for part in parts if part is not types.NoneType]
        if len(options) == 1:
            read = _reader(options[0], leaves)
        else:
            read = leaves.cost if Fraction in options else leaves.place
        return lambda value: None if value is None else read(value)
    if origin is tuple:
        read_item = _reader(parts[0], leaves)
        if parts[-1] is Ellipsis:
            return lambda items: tuple(map(read_item, items or ()))
        return lambda route: (read_item(route["from"]), read_item(route["to"]))
    if origin is dict:
        read_value = _reader(parts[1], leaves)
        return lambda pairs: {key: read_value(value) for key, value in (pairs or {}).items()}
    if kind is Fraction:
        return fraction
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        fields = [(name, _reader(hint, leaves)) for name, hint in get_type_hints(kind).items()]
        keyed = [(name, name.rstrip("_"), read) for name, read in fields]
        return lambda data: kind(**{name: read(data.get(key)) for name, key, read in keyed})
    if kind is int:
        # An integer that JSON's readers might round comes as text.
        return lambda value: int(Decimal(value)) if isinstance(value, str) else value or 0
    if kind in (bool, str) or origin is list:
        return lambda value: kind() if value is None else value
    return lambda value: value
