"""An exact puzzle engine.

Each family of puzzle is a module, and a verb means the same in every family that has it. `sets`
and `rewards` serve those who train and test models, as do `riddlekit.gym`, `riddlekit.inspect`,
`riddlekit.verifiers` and `riddlekit.spark`. `steps` labels each step of a solution, and
`riddlekit.env` has an environment that pays by those labels. `mark` marks a class's answers.

>>> import riddlekit
>>> print(riddlekit.numbers.solve([3, 3, 8, 8]).solutions[0])
8 / (3 - 8 / 3)
>>> riddlekit.numbers.check([3, 3, 8, 8], answer="8/(3-8/3)").correct
True

Results are frozen dataclasses, and exact values are `Fraction`. Bad input raises `ValueError`.

A search releases the GIL, obeys Ctrl-C, and takes these limits:

- `timeout`: seconds. There is none by default.
- `max_memory`: bytes, or a size such as `"512M"`. The default is 2 GB.
- `threads`: one for each core by default. A complete result is the same for any number.

Its `status` is `"solved"`, `"impossible"` if that was proved, or `"incomplete"` if it stopped at
its `limit`. What an incomplete search found is true, and nothing is claimed about the rest.
"""

from riddlekit import (
    _native,
    alphametic,
    board,
    marking,
    network,
    numbers,
    rewards,
    sets,
    sheets,
    steps,
)
from riddlekit._common import Grade, Grading, Limit, Status, VerdictStatus
from riddlekit._verbs import ReadingWarning
from riddlekit.marking import mark

__all__ = [
    "Grade",
    "Grading",
    "Limit",
    "ReadingWarning",
    "Status",
    "VerdictStatus",
    "alphametic",
    "board",
    "mark",
    "marking",
    "network",
    "numbers",
    "rewards",
    "sets",
    "sheets",
    "steps",
]
__version__ = _native.VERSION
