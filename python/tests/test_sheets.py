"""Sheets."""

import shlex
import subprocess
import sys

import pytest

import riddlekit
from riddlekit import network, sheets


@pytest.mark.parametrize(
    ("family", "options"),
    [
        ("numbers", {"rules": "countdown", "large": 2, "n": 2}),
        ("alphametic", {"theme": "animals", "n": 2, "starters": 1, "worked": True}),
        ("board", {"preset": "frogs", "n": 2}),
        ("network", {"method": "prim", "form": "matrix", "grade": "easy..medium"}),
    ],
)
def test_the_command_on_the_key_makes_the_same_file(family, options, tmp_path):
    sheet = getattr(sheets, family)(**options)
    subprocess.run([sys.executable, "-m", *shlex.split(sheet.command)], cwd=tmp_path, check=True)
    assert (tmp_path / "sheet.pdf").read_bytes() == sheet.pdf


def test_a_class_is_marked_by_a_sheet_of_a_teachers_own(tmp_path):
    towns = tmp_path / "towns.txt"
    towns.write_text("A B 1\nB C 2\nA C 3\n")
    sheet = sheets.network(list=[towns], method="kruskal")
    key = network.explain(sheet.versions[0][0]).text
    marks = riddlekit.mark(sheet.versions, {"Ada": [key], "Ben": ["BC, AB"]})
    assert [pupil.marks[0].reason for pupil in marks.pupils] == [None, "wrong_order"]


def test_a_refusal_names_its_keyword_and_a_limit_raises():
    with pytest.raises(ValueError, match='method="prim"'):
        sheets.network(start="A")
    with pytest.raises(TimeoutError):
        sheets.numbers(rules="countdown", n=1000, timeout=1e-6)
