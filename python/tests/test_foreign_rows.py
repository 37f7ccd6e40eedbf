"""The rows of reasoning-gym and Enigmata, and audits of another scorer."""

import json
import random
from fractions import Fraction
from functools import cache

import datasets
import numpy as np
import pandas
import pytest
import reasoning_gym
from reasoning_gym.factory import DATASETS

from riddlekit import board, sets
from riddlekit.rewards import compute_score, mark, score, trl_reward

TASKS = ["countdown", "puzzle24", "cryptarithm", "rush_hour"]


@cache
def gym_set(task, size, **config):
    puzzles = reasoning_gym.create_dataset(task, size=size, seed=7, **config)
    return puzzles, list(puzzles)


def right_answer(entry):
    """The set's own answer, or else a solution of the board that its prompt draws."""
    if entry["answer"]:
        return entry["answer"]
    drawn = "/".join(entry["question"].split("Board:")[1].split())
    return " ".join(move.text for move in board.solve(drawn, rules="rush").moves)


@pytest.mark.parametrize(
    ("task", "size", "config"),
    [
        ("countdown", 150, {}),
        ("countdown", 10, {"min_numbers": 9, "max_numbers": 12, "max_target": 10_000}),
        ("countdown", 30, {"operators": ("-", "*"), "min_target": 1, "max_value": 9}),
        ("puzzle24", 20, {}),
        ("puzzle24", 30, {"operators": ("+", "*")}),
        ("cryptarithm", 500, {}),
        ("cryptarithm", 500, {"allow_leading_zero": True}),
        ("cryptarithm", 100, {"min_words": 20, "max_words": 50}),
        ("rush_hour", 100, {"max_moves": 12}),
    ],
)
def test_reasoning_gyms_right_answers_score_1_and_spoiled_ones_0(task, size, config):
    puzzles, entries = gym_set(task, size, **config)
    for entry in entries:
        answer = right_answer(entry)
        assert puzzles.score_answer(answer, entry) == 1
        for row in entry, entry["metadata"]:
            assert score(row, answer) == score(row, f"<answer>{answer}</answer>") == 1, entry
        spoiled = {
            "cryptarithm": answer[:-1] + answer[2:3],  # Two letters share a digit.
            "rush_hour": answer.rpartition(" ")[0],
        }.get(task, f"-({answer})")
        assert score(entry, f"<answer>{spoiled}</answer>") == 0, entry


def test_a_leading_minus_is_for_reasoning_gyms_rows_alone():
    negated = [entry for entry in gym_set("countdown", 150)[1] if entry["answer"][0] == "-"]
    assert negated
    for entry in negated:
        plain = {name: entry["metadata"][name] for name in ("numbers", "target")}
        for row in plain, {"data_source": "countdown", "ground_truth": plain}:
            assert mark(row, entry["answer"]).reason == "forbidden_operation"
        named = {"data_source": "reasoning_gym/countdown", "ground_truth": plain}
        assert score(named, entry["answer"]) == 1


def test_puzzle24_keeps_to_the_operators_of_its_prompt():
    entry = gym_set("puzzle24", 30, operators=("+", "*"))[1][0]
    metadata = entry["metadata"] | {"numbers": [6, 5, 1, 1]}
    chat = [{"role": "user", "content": entry["question"]}]
    for wording in {"question": entry["question"]}, {"prompt": chat}:
        assert mark({"metadata": metadata} | wording, "6*(5-1)*1").reason == "forbidden_operation"
    assert trl_reward([chat], ["6*(5-1)*1"], metadata=[metadata]) == [0]
    assert compute_score("mix", "6*(5-1)*1", metadata, {"question": entry["question"]}) == 0
    assert score(metadata, "6*(5-1)*1") == 1


def test_leading_zeros_are_as_the_prompt_says():
    metadata = gym_set("cryptarithm", 3)[1][0]["metadata"]
    metadata = metadata | {"words_letters": ["AB", "AB"], "result_letters": "AC"}
    assert score(metadata | {"allow_leading_zero": True}, "A=0,B=1,C=2") == 1
    assert score(metadata | {"allow_leading_zero": False}, "A=0,B=1,C=2") == 0


def test_every_other_task_of_reasoning_gym_is_refused():
    for task in ["gcd", "lcm", "sudoku", "mini_sudoku", "number_sorting", "tower_of_hanoi"]:
        assert task in DATASETS
        entry = reasoning_gym.create_dataset(task, size=1, seed=1)[0]
        with pytest.raises(ValueError, match=f"does not have the rules of the task `{task}`"):
            score(entry, "1")


def enigmata_row(task, question, answer, **more):
    meta = {"id": f"{task}_0", "question": question, "answer": answer, "dataset_name": task} | more
    return {
        "prompt": "Solve it.",
        "answer": answer if isinstance(answer, str) else json.dumps(answer),
        "task_name": task,
        "meta": json.dumps(meta),
    }


def fenced(answer):
    return f"Here it is:\n```\n{answer}\n```\nTo check it, take the moves or steps one by one."


EIGHT = [[1, 2, 3], [4, 0, 6], [7, 5, 8]]
FIFTEEN = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 0, 11], [13, 14, 15, 12]]
SWAPPED = [[2, 1, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 0]]
ENIGMATA = [
    (enigmata_row("game24", [8, 3, 8, 3], "8/(3-8/3) = 24"), "8 / (3 - 8 / 3)"),
    (enigmata_row("game24", [1, 1, 1, 1, 1], "cannot form 24"), "cannot form 24"),
    (enigmata_row("countdown", [2, 9, 4, 7, 1], "9*7+4-2+1 = 66", target=66), "9*7+4-2+1"),
    (enigmata_row("eight_puzzle", EIGHT, EIGHT, inversion=2), "UL"),
    (enigmata_row("fifteen_puzzle", FIFTEEN, FIFTEEN), "LU"),
    (enigmata_row("fifteen_puzzle", SWAPPED, SWAPPED), "No feasible move path exists."),
]


def solved_rows(source):
    """Rows of each of a source's tasks, each with a right response, and the heading of its nest."""
    if source == "enigmata":
        return [(row, fenced(answer)) for row, answer in ENIGMATA], "meta"
    entries = [entry for task in TASKS[:3] for entry in gym_set(task, 3)[1]]
    entries += [entry for entry in gym_set("countdown", 150)[1] if entry["answer"][0] == "-"]
    entries += gym_set("rush_hour", 100, max_moves=12)[1][:6]
    return [(entry, right_answer(entry)) for entry in entries], "metadata"


def as_text(nest):
    return nest if isinstance(nest, str) else json.dumps(nest)


def as_mapping(nest):
    return json.loads(as_text(nest))


def through_parquet(rows, nest, folder):
    """One table for all the tasks, so that each row has nulls in the columns of the others."""
    # Enigmata's `question` has no one type, so it can only be kept as text.
    cells = [{nest: row[nest]} if nest == "meta" else row for row in rows]
    pandas.DataFrame(cells).to_parquet(folder / "set.parquet")
    return pandas.read_parquet(folder / "set.parquet").to_dict("records")


def verl_row(truth, extra):
    return {"data_source": "mix", "reward_model": {"ground_truth": truth}, "extra_info": extra}


SHAPES = {
    "whole": lambda row, nest: row,
    "nest alone": lambda row, nest: as_mapping(row[nest]),
    "nest as text": lambda row, nest: row | {nest: as_text(row[nest])},
    "nest as mapping": lambda row, nest: row | {nest: as_mapping(row[nest])},
    "verl, in truth": lambda row, nest: verl_row(as_text(row[nest]), {"index": 3}),
    "verl, in extra": lambda row, nest: verl_row(row["answer"], {nest: as_text(row[nest])}),
    "verl, as extra": lambda row, nest: verl_row(row["answer"], as_mapping(row[nest])),
}


@pytest.mark.parametrize("source", ["reasoning-gym", "enigmata"])
@pytest.mark.parametrize("shape", [*SHAPES, "parquet", "datasets"])
def test_rows_are_read_in_every_shape(source, shape, tmp_path):
    solved, nest = solved_rows(source)
    rows, responses = map(list, zip(*solved, strict=True))
    if shape == "parquet":
        rows = through_parquet(rows, nest, tmp_path)
    elif shape == "datasets":
        rows = list(datasets.Dataset.from_list(rows))
    else:
        rows = [SHAPES[shape](row, nest) for row in rows]
    assert list(map(score, rows, responses)) == [1] * len(rows)
    assert list(map(score, rows, responses[3:] + responses[:3])).count(1) == 0
    names = {name for row in rows for name in row} - {"prompt"}
    columns = {name: [row.get(name) for row in rows] for name in names}
    assert trl_reward([""] * len(rows), responses, **columns) == [1] * len(rows)
    if shape.startswith("verl"):
        for row, reply in zip(rows, responses, strict=True):
            truth = row["reward_model"]["ground_truth"]
            assert compute_score(row["data_source"], reply, truth, row["extra_info"]) == 1
    replied = [row | {"reply": reply} for row, reply in zip(rows, responses, strict=True)]
    found = sets.audit(replied, answers="reply", against=[solved[0][0]])
    assert (found.correct, found.overlap) == (len(rows), {0: 0})
    if source == "enigmata":
        assert (found.unsolvable, found.mislabelled, found.needs_fractions) == ([1, 5], [5], [0])
    else:
        assert found.unsolvable == found.mislabelled == []


def test_enigmatas_countdown_agrees_with_plain_arithmetic():
    chance = random.Random(1)
    for _ in range(500):
        hand = [chance.randint(1, 9) for _ in range(4)]
        text, value, is_lawful = str(hand[0]), Fraction(hand[0]), True
        for number in hand[1:]:
            sign = chance.choice("+-*/")
            text = f"({text} {sign} {number})"
            steps = [value + number, value - number, value * number, value / number]
            value = steps["+-*/".index(sign)]
            is_lawful &= value > 0 and value.denominator == 1
        row = enigmata_row("countdown", hand, text, target=int(value))
        assert score(row, fenced(text)) == is_lawful


@pytest.mark.parametrize("task", ["nine_puzzle", "sixteen_puzzle", "twiddle", "sudoku"])
def test_every_other_task_of_enigmata_is_refused(task):
    with pytest.raises(ValueError, match=f"does not have the rules of the task `{task}`"):
        score(enigmata_row(task, EIGHT, EIGHT), fenced("UL"))


def test_ambiguous_cryptarithms_are_found_under_their_own_rule_for_zeros():
    row = {"source_dataset": "cryptarithm", "words_letters": ["AB", "AB"], "result_letters": "AC"}
    found = sets.audit([row | {"allow_leading_zero": allowed} for allowed in (False, True)])
    assert (found.unsolvable, found.mislabelled, found.ambiguous) == ([0], [0], [1])


def test_audit_finds_where_reasoning_gyms_scorer_is_wrong():
    puzzles, entries = gym_set("puzzle24", 20)
    entry = next(entry for entry in entries if sorted(entry["metadata"]["numbers"]) != [1, 2, 3, 4])
    replies = [entry["answer"], "1*2*3*4", entry["answer"] + " = 24", "1+1"]
    rows = [entry | {"reply": text, "paid": puzzles.score_answer(text, entry)} for text in replies]
    found = sets.audit(rows, answers="reply", rewards="paid")
    assert (found.compared, list(found.overpaid), found.unscored) == (4, [1], [])
    assert found.overpaid[1].reason == "wrong_numbers"
    assert "dealt" in found.overpaid[1].message
    assert found.underpaid == {2: sets.WrongReward(0.01, None, "it makes 24")}


@pytest.mark.parametrize(
    ("full", "none", "options"),
    [
        (1, 0, {}),
        (1.0, 0.1, {}),
        (np.float32(0.99999994), np.float32(0.05), {}),
        (True, False, {}),
        (np.True_, np.False_, {}),
        ("1", "-1", {}),
        (100, 99, {"full_reward": 100}),
        (2.1, 1.1, {"full_reward": 2}),
        (0, -1, {"full_reward": 0}),
    ],
)
def test_rewards_on_any_scale(full, none, options):
    right, wrong = "8/(3-8/3)", "3*8"
    results = [(right, full), (wrong, full), (right, none), (wrong, none)]
    results += [(right, blank) for blank in (None, float("nan"), "", "error", pandas.NA)]
    rows = [{"nums": [3, 3, 8, 8], "reply": reply, "paid": paid} for reply, paid in results]
    found = sets.audit(rows, answers="reply", rewards="paid", **options)
    assert (list(found.overpaid), list(found.underpaid)) == ([1], [2])
    assert (found.compared, found.unscored) == (4, [4, 5, 6, 7, 8])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"answers": "reply", "rewards": "paid"}, "full_reward="),
        ({"answers": "reply", "rewards": "other"}, "no column 'other'"),
        ({"rewards": "paid"}, "answers="),
        ({"answers": "reply", "full_reward": 100}, "rewards="),
        ({"answers": "reply", "rewards": "paid", "full_reward": float("nan")}, "finite"),
    ],
)
def test_a_comparison_that_cannot_be_made_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        sets.audit([{"nums": [4, 6], "target": 24, "reply": "4*6", "paid": 100}], **options)
