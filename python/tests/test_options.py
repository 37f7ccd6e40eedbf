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


def typed_keywords(module, name):
    parameters = dict(inspect.signature(getattr(module, name)).parameters)
    typed = getattr(
        module, re.fullmatch(r"Unpack\[(\w+)\]", parameters.pop("options").annotation)[1]
    )
    return {*parameters, *typed.__annotations__} - OWN


def described(verb):
    return {keyword for keyword, _ in _native.describe(verb)}


@pytest.mark.parametrize(("family", "verb"), FUNCTIONS)
def test_every_option_has_a_typed_keyword(family, verb):
    typed = typed_keywords(getattr(riddlekit, family), verb)
    assert typed - UNTYPED == described(f"{family} {verb}") - UNTYPED


@pytest.mark.parametrize("family", ["numbers", "alphametic", "board", "network"])
def test_so_has_every_option_of_a_sheet(family):
    assert typed_keywords(riddlekit.sheets, family) == described(f"sheet {family}")
