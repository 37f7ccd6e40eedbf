"""Generating, loading and auditing sets."""

import io
import json
import pickle
import subprocess
import sys
from collections import Counter

import datasets
import pandas
import pyarrow.parquet
import pytest

from riddlekit import alphametic, board, network, numbers, rewards, sets


@pytest.mark.parametrize("family", [numbers, alphametic])
def test_rows_are_the_commands(family):
    options = "-n 30 --seed 5 --split train --shard 1/2 --unsolvable 0.2 --json"
    name = family.__name__.removeprefix("riddlekit.")
    command = [sys.executable, "-m", "riddlekit", name, "generate", *options.split()]
    lines = subprocess.run(command, capture_output=True, check=True, text=True).stdout.splitlines()
    rows = list(family.generate(30, seed=5, split="train", shard=(1, 2), unsolvable=0.2))
    assert rows == [json.loads(line) for line in lines]
    assert rows[0].keys() == family.Row.__required_keys__


def test_a_short_set_says_how_many_exist():
    with pytest.warns(sets.ShortSetWarning, match="only 1,362"):
        assert len(list(numbers.generate(5000))) == 1362


def test_an_endless_set_streams_and_stops_at_its_timeout():
    assert next(numbers.generate(rules="countdown"))["solvable"]
    with pytest.raises(TimeoutError):
        list(numbers.generate(rules="countdown", timeout=0.1))


@pytest.mark.parametrize(
    "options",
    [
        {"n": -1},
        {"shard": (2, 2)},
        {"split": "dev"},
        {"unsolvable": 2},
        {"size": 0},
        {"threads": 0},
    ],
)
def test_bad_options_are_refused_at_the_call(options):
    with pytest.raises(ValueError, match="."):
        numbers.generate(**options)


def test_a_data_set_keeps_its_types_when_the_first_rows_have_nulls():
    rows = [*numbers.generate(3, unsolvable=1), *numbers.generate(3)]
    dataset = sets.to_dataset(rows, chat=False)
    assert dataset.to_list() == rows
    assert dataset.features["score"].dtype == "float64"
    columns = dataset.to_dict()
    answers = [solution or "no solution" for solution in columns["solution"]]
    assert rewards.trl_reward(columns.pop("prompt"), answers, **columns) == [1.0] * 6


def test_json_lines_load(tmp_path):
    path = tmp_path / "set.jsonl"
    options = ["numbers", "generate", "-n", "50", "--unsolvable", "0.5", "-o", path]
    subprocess.run([sys.executable, "-m", "riddlekit", *options], check=True)
    loaded = datasets.Dataset.from_json(str(path), cache_dir=str(tmp_path))
    assert loaded.to_list() == list(numbers.generate(50, unsolvable=0.5))


@pytest.mark.parametrize(
    "rows", [numbers.generate(20, rules="countdown", unsolvable=0.25), alphametic.generate(20)]
)
def test_parquet_is_what_verl_reads(rows, tmp_path):
    path = tmp_path / "train.parquet"
    assert sets.to_parquet(rows, path) == 20
    table = pyarrow.parquet.read_table(path)
    assert table.column_names == ["data_source", "prompt", "ability", "reward_model", "extra_info"]
    # Through pandas, lists come as arrays.
    for row in table.to_pylist() + table.to_pandas().to_dict("records"):
        answer = f"<answer>{row['extra_info']['solution'] or 'no solution'}</answer>"
        truth = row["reward_model"]["ground_truth"]
        assert rewards.compute_score(row["data_source"], answer, truth, row["extra_info"]) == 1
        assert row["prompt"][0]["role"] == "user"
    loaded = datasets.Dataset.from_parquet(str(path), cache_dir=str(tmp_path))
    assert sets.audit(loaded).rows == 20


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "train.parquet"
    path.write_text("old")
    with pytest.raises(TimeoutError):
        sets.to_parquet(numbers.generate(rules="countdown", timeout=0.3), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_audit():
    rows = [
        {"nums": [3, 3, 8, 8], "target": 24, "reply": "8/(3-8/3)"},
        {"nums": [8, 3, 8, 3], "target": 24.0, "reply": None},
        {"nums": [1, 1], "target": 24, "solvable": True, "reply": "no solution"},
        {"puzzle": "TWO+TWO=FOUR", "reply": "1+1=2"},
    ]
    found = sets.audit(rows, against=["numbers:24:1,1=24"], answers="reply")
    assert (found.repeated, found.overlap, found.ambiguous) == ({1: 0}, {2: 0}, [3])
    assert (found.unsolvable, found.mislabelled, found.needs_fractions) == ([2], [2], [0, 1])
    assert (found.accuracy, found.reasons) == (0.5, {"no_answer": [1], "wrong_shape": [3]})
    assert pickle.loads(pickle.dumps(found)) == found
    with pytest.raises(ValueError, match=r"rows\[1\]"):
        sets.audit([{"nums": [1], "target": 1}, {"question": "?"}])


def test_rows_come_back_whole_from_pandas_and_csv():
    rows = list(numbers.generate(6, unsolvable=0.5))
    frame = pandas.DataFrame(rows)
    for source in (frame, pandas.read_csv(io.StringIO(frame.to_csv(index=False)))):
        assert sets.to_dataset(source, chat=False).to_list() == rows


def test_a_fraction_is_not_cut_off():
    with pytest.raises(ValueError, match="whole numbers"):
        sets.to_dataset([{"numbers": [1.5, 3], "target": 4}])


def test_a_column_is_typed_by_all_its_rows(tmp_path):
    weights = [1, 0.5, 0.5]
    rows = [
        {**row, "weight": weight} for row, weight in zip(numbers.generate(3), weights, strict=True)
    ]
    assert list(sets.to_dataset(rows)["weight"]) == weights
    sets.to_parquet(rows, tmp_path / "set.parquet")
    stored = pyarrow.parquet.read_table(tmp_path / "set.parquet").to_pylist()
    assert [row["extra_info"]["weight"] for row in stored] == weights


@pytest.mark.parametrize(
    ("family", "deal"),
    [(numbers, {}), (alphametic, {}), (board, {"preset": "eight"}), (network, {})],
)
@pytest.mark.parametrize(
    ("grade", "counts"),
    [
        (("easy", "hard"), {"easy": 2, "medium": 2, "hard": 2}),
        (["easy", "hard"], {"easy": 3, "hard": 3}),
        ({"easy": 2, "medium": 1.0}, {"easy": 4, "medium": 2}),
        ("medium..hard", {"medium": 3, "hard": 3}),
    ],
)
def test_a_set_has_a_range_or_a_mix_of_grades(family, deal, grade, counts):
    rows = list(family.generate(n=6, grade=grade, **deal))
    assert Counter(row["grade"] for row in rows) == counts
    assert len({row["id"] for row in rows}) == 6
