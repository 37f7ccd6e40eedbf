"""The keywords that the package types are those that the library describes."""

import inspect
import re

import pytest

import riddlekit
from riddlekit import _native

VERBS = ["solve", "check", "explain", "grade", "generate", "survey", "table", "fewest"]
FUNCTIONS = [
    (family, verb)
    for family in ["numbers", "alphametic", "board", "network"]
    for verb in VERBS
    if hasattr(getattr(riddlekit, family), verb)
]
# These are settled in Python, and never reach the library as options.
OWN = {"timeout", "max_memory", "threads", "names", "source", "solutions"}
# A network's source stands for the first two, and results hold what every notation would print.
UNTYPED = {"routes", "file", "notation"}


@pytest.mark.parametrize(("family", "verb"), FUNCTIONS)
def test_every_option_has_a_typed_keyword(family, verb):
    module = getattr(riddlekit, family)
    parameters = dict(inspect.signature(getattr(module, verb)).parameters)
    typed = getattr(
        module, re.fullmatch(r"Unpack\[(\w+)\]", parameters.pop("options").annotation)[1]
    )
    described = {keyword for keyword, _ in _native.describe(f"{family} {verb}")}
    assert {*parameters, *typed.__annotations__} - OWN - UNTYPED == described - UNTYPED
