"""Digit puzzles, whose rules must reach the checker by every route that a row takes."""

import io
import json
import pickle

import pandas
import pytest
import reasoning_gym
from pyarrow import parquet

import riddlekit.gym  # noqa: F401
from riddlekit import numbers, rewards, sets

# Rules, a target, an answer and its reward, for the hand 1 2 3. `{0}` is the first number dealt.
CASES = [
    ({"allow": "join"}, 7, "21 / 3", 1),
    ({"allow": "root"}, 7, "21 / 3", 0),
    ({"allow": "factorial"}, 9, "2 + 1 + 3!", 1),
    ({"in_order": True}, 6, "{0} + {1} + {2}", 1),
    ({"in_order": True}, 6, "{2} + {1} + {0}", 0),
    ({"no_brackets": True}, 4, "2 * (3 - 1)", 0),
    ({"allow": "join", "bound": 30}, 7, "21 / 3", 1),
    ({"allow": "factorial", "bound": 20}, 12, "(1 + 3)! / 2", 0),
    ({"allow": "factorial"}, 12, "(1 + 3)! / 2", 1),
    ({}, 6, "1 + 2 + 3", 1),
    ({}, 7, "21 / 3", 0),
]


def generated(rules, target):
    rows = numbers.generate(pool="1..3", size=3, targets=target, **rules)
    return next(row for row in rows if sorted(row["numbers"]) == [1, 2, 3])


ROWS = [generated(rules, target) for rules, target, *_ in CASES]
ANSWERS = [
    f"<answer>{answer.format(*row['numbers'])}</answer>"
    for row, (_, _, answer, _) in zip(ROWS, CASES, strict=True)
]
REWARDS = [reward for *_, reward in CASES]


@pytest.fixture(scope="module", params=["whole", "without an id", "with only an id"])
def rows(request):
    digit_rules = {"allow", "in_order", "no_brackets", "bound"}
    dropped = {"whole": set(), "without an id": {"id"}}.get(request.param, digit_rules)
    return [{name: row[name] for name in row if name not in dropped} for row in ROWS]


def through_csv(rows):
    return pandas.read_csv(io.StringIO(pandas.DataFrame(rows).to_csv(index=False)))


def through_json_lines(rows):
    return pandas.read_json(io.StringIO("\n".join(map(json.dumps, rows))), lines=True)


ROUTES = {
    "dicts": list,
    "frame": lambda rows: pandas.DataFrame(rows).to_dict("records"),
    "series": lambda rows: [row for _, row in pandas.DataFrame(rows).convert_dtypes().iterrows()],
    "csv": lambda rows: through_csv(rows).to_dict("records"),
    "json lines": lambda rows: through_json_lines(rows).to_dict("records"),
    "data set": lambda rows: list(sets.to_dataset(rows)),
    "data set from csv": lambda rows: list(sets.to_dataset(through_csv(rows))),
    "text": lambda rows: [json.dumps(row) for row in rows],
    "metadata": lambda rows: [{"metadata": row} for row in rows],
}


@pytest.mark.parametrize("route", ROUTES)
def test_a_row_keeps_its_rules(rows, route):
    assert list(map(rewards.score, ROUTES[route](rows), ANSWERS)) == REWARDS


def test_trl_and_verl_mark_under_each_rows_rules(rows, tmp_path):
    batch = sets.to_dataset(rows)[:]
    assert rewards.trl_reward(batch.pop("prompt"), ANSWERS, **batch) == REWARDS

    sets.to_parquet(rows, tmp_path / "rows.parquet")
    for models in [
        parquet.read_table(tmp_path / "rows.parquet")["reward_model"].to_pylist(),
        pandas.read_parquet(tmp_path / "rows.parquet")["reward_model"],
    ]:
        pairs = zip(ANSWERS, models, strict=True)
        scores = [rewards.compute_score("", text, model["ground_truth"]) for text, model in pairs]
        assert scores == REWARDS


def test_an_audit_marks_under_each_rows_rules(rows):
    answered = [{**row, "said": answer} for row, answer in zip(rows, ANSWERS, strict=True)]
    for table in (answered, through_csv(answered)):
        found = sets.audit(table, answers="said")
        wrong = sorted(index for indices in found.reasons.values() for index in indices)
        assert wrong == [index for index, reward in enumerate(REWARDS) if not reward]
        assert (found.unsolvable, found.mislabelled) == ([], [])


def test_an_audit_gives_digit_rules_to_rows_that_have_none():
    rows = [{"nums": [2, 1], "target": 21}, {"nums": [1, 2], "target": 21}]
    assert sets.audit(rows).unsolvable == [0, 1]
    assert sets.audit(rows, rules="digits").unsolvable == []
    assert sets.audit(rows, allow=iter(["join"]), in_order=True).unsolvable == [1]


def test_reasoning_gym_deals_and_marks_digit_puzzles():
    options = {"allow": ("join",), "in_order": True, "hand_size": 2, "pool": "1..9"}
    options |= {"targets": "11..99"}
    puzzles = reasoning_gym.create_dataset("riddlekit_numbers", size=40, seed=1, **options)
    for entry in puzzles:
        first, second = entry["metadata"]["numbers"]
        assert puzzles.score_answer(entry["answer"], entry) == 1
        for sign in ("+", "*", ""):
            assert first == second or puzzles.score_answer(f"{second}{sign}{first}", entry) == 0


@pytest.mark.parametrize("allow", ["join,root", ["join", "root"], {"root", "join"}, "all"])
def test_operations_are_named_in_a_string_or_an_iterable(allow):
    assert numbers.check([4, 4, 4], 22, answer="44 / √4", allow=allow).correct
    assert not numbers.check([4, 4, 4], 22, answer="44 / √4", rules="digits", allow=[]).correct


@pytest.mark.parametrize("bound", [10**20, "10^20", 1e20])
def test_a_proof_gives_its_bound(bound):
    report = numbers.solve([4], 5, rules="digits", bound=bound)
    assert (report.status, report.bound) == ("impossible", 10**20)
    assert "10^20" in report.proviso
    assert numbers.solve([4], 5).bound is None


def test_a_table_has_a_row_for_each_target():
    table = numbers.table("4 4", rules="digits", targets=range(1, 31), notation="print")
    assert [row.target for row in table.targets] == list(range(1, 31))
    assert table.gaps == tuple(row.target for row in table.targets if row.expression is None)
    assert (table.made, table.bound) == (30 - len(table.gaps), 10**18)
    for row in table.targets:
        answer = row.expression or "no solution"
        assert numbers.check("4 4", row.target, answer=answer, rules="digits").correct
    assert pickle.loads(pickle.dumps(table)) == table
    assert numbers.table([2, 3], count=True).made == 3


def test_a_stopped_search_claims_no_gap_and_no_least():
    table = numbers.table(range(1, 10), rules="digits", targets="1..100000", timeout=0.05)
    assert (table.status, table.made, table.gaps) == ("incomplete", None, ())
    result = numbers.fewest(7, 987654321987, timeout=0.05)
    assert (result.status, result.copies) == ("incomplete", None)


def test_the_fewest_copies_pass_the_checker():
    result = numbers.fewest(7, 100)
    assert result.ruled_out == result.copies - 1
    assert numbers.check([7] * result.copies, 100, answer=result.expression, rules="digits").correct
