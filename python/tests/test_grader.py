"""The library's grader against the plain one in the fitting program."""

import math
import re
import runpy
from pathlib import Path

import numpy as np
import pytest

from riddlekit import numbers

ROOT = Path(__file__).parents[2]


def test_the_library_computes_the_model_that_is_fitted():
    fitting = runpy.run_path(str(ROOT / "tools/fit_grades.py"))
    source = (ROOT / "crates/riddlekit/src/families/numbers/grade/model.rs").read_text(
        encoding="utf-8"
    )
    constants = dict(re.findall(r"const (\w+): f64 = (\S+);", source))
    weights = np.array([float(constants[name]) for name in fitting["NAMES"]])
    for row in numbers.generate(200):
        plain = math.exp(fitting["log_seconds"](weights, tuple(sorted(row["numbers"]))))
        assert row["score"] == pytest.approx(plain, abs=0.006)
