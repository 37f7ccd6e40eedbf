"""The laws that hold in every family, and in every host."""

import dataclasses
import json
import os
import subprocess
import sys
from fractions import Fraction

import pytest
import wasmtime
from pyarrow import parquet

import riddlekit
from riddlekit import rewards, sets

# A family, and options that choose its puzzles. Each deal is small, so that its splits could meet.
DEALS = [
    ("numbers", {}),
    ("numbers", {"rules": "countdown", "size": 3, "pool": "1..12", "targets": "10..60"}),
    ("numbers", {"rules": "digits", "size": 3}),
    ("numbers", {"allow": "join,factorial", "in_order": True, "targets": "1..60"}),
    ("alphametic", {"theme": "animals"}),
    ("board", {"preset": "eight", "moves": 8}),
    ("board", {"preset": "triangle", "grade": "easy"}),
    ("board", {"start": "a b _ c d", "goal": "d c _ b a", "moves": 5}),
    ("board", {"preset": "rush", "metric": "step", "moves": 7}),
    ("network", {"places": 5}),
]
ROWS = 8


def command(*words, lines=()):
    arguments = [sys.executable, "-m", "riddlekit", *map(str, words), "--json"]
    done = subprocess.run(
        arguments, check=False, input="\n".join(lines), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def batch(family, verb, rows):
    """The results, without the ids that they repeat."""
    results = command(family, verb, "--batch", "-", lines=map(json.dumps, rows))
    assert [result.pop("id") for result in results] == [row["id"] for row in rows]
    return results


@pytest.fixture(scope="module")
def page():
    """Asks the page's engine, which `cargo xtask test python` has built."""
    store = wasmtime.Store()
    module = wasmtime.Module.from_file(store.engine, os.environ["PAGE_ENGINE"])
    linker = wasmtime.Linker(store.engine)
    linker.define_unknown_imports_as_traps(module)
    engine = linker.instantiate(store, module).exports(store)

    def ask(verb, **settings):
        request = json.dumps({"verb": verb, "settings": settings}).encode()
        engine["memory"].write(store, request, engine["riddlekit_reserve"](store, len(request)))
        length = engine["riddlekit_respond"](store, len(request))
        start = engine["riddlekit_reply"](store)
        return json.loads(engine["memory"].read(store, start, start + length))["value"]

    return ask


@dataclasses.dataclass
class Deal:
    family: str
    options: dict

    def __post_init__(self):
        self.verbs = getattr(riddlekit, self.family)
        self.rows = self.generate(ROWS)

    def generate(self, count, **more):
        return list(self.verbs.generate(count, seed=5, **self.options, **more))


@pytest.fixture(scope="module", params=DEALS, ids=lambda deal: deal[0])
def deal(request):
    return Deal(*request.param)


def test_every_row_is_whole(deal):
    assert len({row["id"] for row in deal.rows}) == ROWS
    for row in deal.rows:
        assert row["id"].startswith(f"{deal.family}:")
        assert "<answer>" in row["prompt"]
        assert row["grade"] == deal.verbs.grade(row["id"]).grade


def test_an_id_reads_back_as_the_puzzle_of_its_row(deal):
    ids = [row["id"] for row in deal.rows]
    without_ids = [{**row, "id": None} for row in deal.rows]
    assert sets.audit(ids, against=without_ids).overlap == dict(enumerate(range(ROWS)))


def test_a_rows_solution_passes(deal):
    for row in deal.rows:
        assert deal.verbs.check(row["id"], answer=row["solution"]).correct
        for puzzle in (row, row["id"]):
            assert rewards.score(puzzle, f"<answer>{row['solution']}</answer>") == 1
            assert rewards.score(puzzle, "<answer>no solution</answer>") == 0
            assert rewards.score(puzzle, row["prompt"]) == 0
    answered = [{**row, "answer": row["solution"]} for row in deal.rows]
    assert [verdict["correct"] for verdict in batch(deal.family, "check", answered)] == [
        True
    ] * ROWS


@pytest.mark.filterwarnings("ignore::riddlekit.sets.ShortSetWarning")
def test_splits_and_shards_do_not_meet(deal):
    for first, second in [
        ({"split": "train"}, {"split": "test"}),
        ({"shard": (0, 2)}, {"shard": (1, 2)}),
    ]:
        rows, others = deal.generate(60, **first), deal.generate(60, **second)
        assert min(len(rows), len(others)) > 0
        found = sets.audit(rows, against=others)
        # Shards share no puzzle, but only splits promise to share no solution.
        assert found.overlap == (found.leaked if "shard" in first else {})
        assert (found.repeated, found.unsolvable, found.ambiguous) == ({}, [], [])


def test_the_command_deals_the_rows_that_python_does(deal):
    words = []
    for name, value in deal.options.items():
        flag = [] if name == "start" else [f"--{name.replace('_', '-')}"]
        words += flag if value is True else [*flag, value]
    assert command(deal.family, "generate", "-n", ROWS, "--seed", 5, *words) == deal.rows


def assert_agrees(value, printed):
    """Python's value has all that it shares with the command's JSON alike."""
    if dataclasses.is_dataclass(value):
        fields = {field.name.rstrip("_"): field.name for field in dataclasses.fields(value)}
        assert fields.keys() & printed.keys()
        for key in fields.keys() & printed.keys():
            assert_agrees(getattr(value, fields[key]), printed[key])
    elif isinstance(printed, dict):
        assert_agrees(list(value.items()), [list(pair) for pair in printed.items()])
    elif isinstance(printed, list):
        for item, printed_item in zip(value, printed, strict=True):
            assert_agrees(item, printed_item)
    else:
        assert value == (Fraction(printed) if isinstance(value, Fraction) else printed)


@pytest.mark.parametrize("verb", ["solve", "explain", "grade"])
def test_every_host_gives_the_same_result(deal, verb):
    ids = [row["id"] for row in deal.rows]
    results = batch(deal.family, verb, [{"id": id} for id in ids])
    assert command(deal.family, verb, ids[0]) == results[:1]
    for id, printed in zip(ids, results, strict=True):
        assert printed["status"] == "solved"
        assert_agrees(getattr(deal.verbs, verb)(id), printed)


def test_the_page_solves_as_the_command_does(deal, page):
    ids = [row["id"] for row in deal.rows]
    for id, printed in zip(
        ids, batch(deal.family, "solve", [{"id": id} for id in ids]), strict=True
    ):
        if deal.family == "network":
            # The page's verb for a network gives what it shows, and adds an explanation.
            tree = page("network tree", puzzle=id)["tree"]
            edges = [
                {key: route[key] for key in ("from", "to", "cost")} for route in tree["listed"]
            ]
            assert (tree["total"], edges) == (printed["total"], printed["edges"])
        else:
            option = "start" if deal.family == "board" else "puzzle"
            shown = page(f"{deal.family} solve", **{option: id})
            assert {key: shown[key] for key in printed} == printed


def test_one_set_may_mix_the_families(tmp_path):
    rows = [row for family, options in DEALS for row in Deal(family, options).rows[:2]]
    (found,) = command("audit", "-", "--answers", "solution", lines=map(json.dumps, rows))
    assert (found["rows"], found["correct"]) == (len(rows), len(rows))

    batch = sets.to_dataset(rows)[:]
    assert rewards.trl_reward(batch.pop("prompt"), batch["solution"], **batch) == [1] * len(rows)

    sets.to_parquet(rows, tmp_path / "mixed.parquet")
    for row, stored in zip(
        rows, parquet.read_table(tmp_path / "mixed.parquet").to_pylist(), strict=True
    ):
        truth = stored["reward_model"]["ground_truth"]
        assert rewards.compute_score(stored["data_source"], row["solution"], truth) == 1
