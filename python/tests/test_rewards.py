"""Rewards."""

import json
import pickle

import numpy as np
import pandas
import pytest
import reasoning_gym

from riddlekit.rewards import compute_score, make_trl_reward, mark, score, trl_reward

HAND = {"numbers": [3, 3, 8, 8], "target": 24}
RIGHT = "<answer>8/(3-8/3)</answer>"


@pytest.mark.parametrize(
    "truth",
    [
        HAND,
        json.dumps(HAND),
        "numbers:24:3,3,8,8=24",
        {"numbers": np.array([3, 3, 8, 8]), "target": np.int64(24), "ops": None},
        {"nums": ("3", 3.0, 8, 8), "target": "24"},
    ],
)
def test_verl_passes_the_truth_in_many_forms(truth):
    assert compute_score("countdown", RIGHT, truth, extra_info={"index": 0}, other=1) == 1.0
    assert compute_score(data_source="", solution_str="1*2*3*4", ground_truth=truth) == 0.0


def test_a_rows_rules_hold():
    assert score(HAND | {"rules": "countdown"}, RIGHT) == 0
    assert score(HAND | {"use": "any"}, "Answer: 3*8") == 1


@pytest.mark.parametrize(
    "text",
    ["", None, 24, b"8", "\ud800", "\0", "9**9**9**9", "(" * 10**7, "9" * 10**6, "1e999999999"],
    ids=range(10),
)
def test_no_text_raises(text):
    assert compute_score("", text, HAND) == 0.0
    if isinstance(text, str):
        assert compute_score("", f"<think>{text}</think>{RIGHT}", HAND) == 1.0


@pytest.mark.parametrize("truth", [None, 7, {}, {"numbers": [None]}, {"numbers": []}, "3 3 8 8"])
def test_an_unreadable_puzzle_is_an_error_and_not_a_zero(truth):
    with pytest.raises(ValueError, match="."):
        score(truth, RIGHT)


def test_no_solution():
    assert score({"numbers": [1, 1, 1, 1]}, "Answer: no solution") == 1
    assert mark(HAND, "Answer: no solution").reason == "gave_up"
    assert (
        mark({"numbers": list(range(1, 30)), "target": "1e60"}, "impossible").reason == "undecided"
    )


def test_partial_credit_needs_the_rules_kept():
    responses = [
        RIGHT,
        "<answer>8+8+3*3</answer>",
        "<answer>25</answer>",
        "<answer>?</answer>",
        "25",
    ]
    assert [score(HAND, text, 0.1, 0.5) for text in responses] == [1, 0.25, 0, 0, 0]
    assert compute_score("", responses[1], HAND, format_score=0.1) == 0.1
    assert make_trl_reward(format_score=0.1)(
        [""], responses[1:2], id=["numbers:24:3,3,8,8=24"]
    ) == [0.1]


def test_trl_reads_the_models_last_message():
    def said(role, content):
        return {"role": role, "content": content}

    completions = [
        RIGHT,
        [said("assistant", "hmm"), said("tool", "x"), said("assistant", RIGHT)],
        [said("assistant", [{"type": "text", "text": RIGHT}])],
        [said("assistant", None), said("tool", RIGHT)],
        [],
    ]
    columns = {"nums": [HAND["numbers"]] * 5, "target": [24] * 5, "trainer_state": object()}
    assert trl_reward(prompts=[""] * 5, completions=completions, **columns) == [1, 1, 1, 0, 0]


def test_reasoning_gyms_own_countdown_is_scored():
    entry = reasoning_gym.create_dataset("countdown", size=1, seed=1)[0]
    assert score(entry, entry["answer"]) == 1


def test_partial_credit_pickles_and_any_container_of_a_response_is_read():
    reward = pickle.loads(pickle.dumps(make_trl_reward(format_score=0.1)))
    chat = np.array([{"role": "assistant", "content": "Answer: 4 + 6"}])
    responses = [chat, b"Answer: 4 * 6", ["Answer: 4 + 6"]]
    columns = {"nums": [[4, 6]] * 3, "targets": [10] * 3, "use": [pandas.NA] * 3}
    assert reward([""] * 3, responses, **columns) == [1.0, 0.1, 1.0]


@pytest.mark.parametrize(
    "row",
    [
        {"target": 22, "metadata": {"numbers": [3, 3, 8, 8]}},
        {"numbers": [3, 3, 8, 8], "target": 22, "metadata": "{'not': 'JSON'}"},
        {"NUMS": [3, 3, 8, 8], "Goal": 22},
        {"numbers": [3, 3, 8, 8], "id": "numbers:24:3,3,8,8=22"},
        {"reward_model": {"ground_truth": '{"nums": [3, 3, 8, 8], "target_number": 22}'}},
    ],
)
def test_columns_are_found_in_any_case_and_in_nests(row):
    assert trl_reward([""], ["3+3+8+8"], **{name: [cell] for name, cell in row.items()}) == [1.0]


def test_reasoning_in_a_part_of_its_own_earns_nothing():
    def message(kind):
        return [{"role": "assistant", "content": [{"type": kind, "text": "Answer: 4*6"}]}]

    assert [score("numbers:24:4,6=24", message(it)) for it in ("text", "reasoning")] == [1.0, 0.0]


@pytest.mark.parametrize("options", [{"rules": "countdown"}, {"format_score": 2}])
def test_options_that_would_pay_wrongly_are_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        compute_score("", "4*6", "numbers:24:4,6=24", **options)
