"""Search traces."""

import json
import subprocess
import sys

import pytest

from riddlekit import alphametic, board, numbers, rewards, steps


@pytest.mark.parametrize(
    ("family", "deal"),
    [(numbers, {"unsolvable": 0.3}), (alphametic, {}), (board, {"preset": "eight", "moves": 6})],
)
def test_every_trace_passes_and_is_the_commands(family, deal):
    rows = list(family.generate(n=8, seed=3, **deal))
    traces = [steps.trace(row, seed=4, wrong_turns=3) for row in rows]
    for row, trace in zip(rows, traces, strict=True):
        labels = steps.label(row, trace.text)
        assert labels.solved
        assert [step.legal for step in labels.steps] == [True] * (len(trace.steps) + 1)
        assert trace.steps.count("undo") >= trace.wrong_turns == 3
        assert rewards.score(row, trace.text, require_tags=True) == 1
    name = family.__name__.removeprefix("riddlekit.")
    options = f"{name} trace --seed 4 --wrong-turns 3 --batch -".split()
    lines = "\n".join(map(json.dumps, rows))
    command = [sys.executable, "-m", "riddlekit", *options]
    run = subprocess.run(command, input=lines, capture_output=True, check=True, text=True)
    assert [json.loads(line)["text"] for line in run.stdout.splitlines()] == [
        trace.text for trace in traces
    ]


def test_what_has_no_trace_is_refused():
    with pytest.raises(ValueError, match="needs no search"):
        steps.trace({"routes": "A B 1"})
    with pytest.raises(ValueError, match="wrong_turns"):
        steps.trace("numbers:24:4,6=24", wrong_turns=101)
