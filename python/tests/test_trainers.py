"""What TRL and verl are given and get back. python/integrations runs the tools themselves."""

import json

import numpy as np
import pandas
import pytest
import reasoning_gym
from pyarrow import parquet

from riddlekit import numbers, sets
from riddlekit.rewards import compute_score, make_trl_reward, trl_reward

PUZZLE = "numbers:24:4,6=24"
ROW = {"id": PUZZLE, "prompt": "Make 24."}
UNCLOSED, CLOSED = "So <answer>4*6</answer>", "So</think><answer>4*6</answer>"


def said(role, content):
    return {"role": role, "content": content}


ASKED, BRIEF = said("user", "Make 24."), said("system", "Be brief.")


@pytest.mark.parametrize(
    ("prompt", "options", "expected"),
    [
        ("Make 24.", {}, [ASKED]),
        ("Make 24.", {"system": "Be brief."}, [BRIEF, ASKED]),
        ("Make 24.", {"chat": False}, "Make 24."),
        ("Make 24.", {"chat": False, "system": "Be brief."}, "Be brief.\n\nMake 24."),
        ([BRIEF, ASKED], {}, [BRIEF, ASKED]),
        ([said("system", "Be long."), ASKED], {"system": "Be brief."}, [BRIEF, ASKED]),
    ],
)
def test_the_form_of_a_prompt(prompt, options, expected):
    assert sets.to_dataset([ROW | {"prompt": prompt}], **options)[0]["prompt"] == expected


@pytest.mark.parametrize("prompt", ["Go. <think>\n", [ASKED, said("assistant", "<think>")]])
def test_reasoning_that_a_prompt_opens_must_be_closed(prompt):
    prompts, replies = [prompt, prompt, [ASKED]], [UNCLOSED, CLOSED, UNCLOSED]
    assert trl_reward(prompts, replies, id=[PUZZLE] * 3) == [0, 1, 1]
    extras = [{"prompt": np.array(prompt)}, {"raw_prompt": prompt}, {"question": "Go."}]
    pairs = zip(replies, extras, strict=True)
    assert [compute_score("", reply, PUZZLE, extra) for reply, extra in pairs] == [0, 1, 1]


@pytest.mark.parametrize(
    ("option", "earned"),
    [
        ("require_tags", [1, 1, 0]),
        ("require_boxed", [0, 0, 1]),
        ("require_closed_reasoning", [0, 1, 0]),
    ],
)
def test_requirements_reach_every_reward(option, earned):
    replies, options = [UNCLOSED, CLOSED, r"\boxed{4*6}"], {option: True}
    assert make_trl_reward(**options)([""] * 3, replies, id=[PUZZLE] * 3) == earned
    assert [compute_score("", reply, PUZZLE, **options) for reply in replies] == earned
    batch = {"data_sources": [""] * 3, "solution_strs": replies, "ground_truths": [PUZZLE] * 3}
    assert compute_score(**batch, extra_infos=np.array([{}] * 3), **options) == earned


def test_a_misspelt_requirement_is_refused():
    with pytest.raises(ValueError, match="require_tag is none of"):
        compute_score("", CLOSED, PUZZLE, require_tag=True)
    with pytest.raises(TypeError, match="require_tag"):
        make_trl_reward(require_tag=True)


@pytest.mark.parametrize("truth", ["72", None, '{"numbers": [4, 6'])
def test_outside_verl_a_row_with_no_puzzle_is_an_error(truth):
    with pytest.raises(ValueError, match="."):
        compute_score("openai/gsm8k", "#### 72", truth, {"index": 3})


def test_extra_info_does_not_change_the_puzzle():
    extra = {"index": 7, "numbers": [1, 2], "ops": "+"}
    assert compute_score("", "8/(3-8/3)", {"numbers": [3, 3, 8, 8]}, extra) == 1


@pytest.mark.parametrize("extra", [None, {"index": 0}])
def test_the_data_source_may_name_another_sets_rules(extra):
    truth, reply = {"numbers": [4, 28], "target": 24}, "<answer>-4 + 28</answer>"
    sources = ["reasoning_gym/countdown", "countdown"]
    assert [compute_score(source, reply, truth, extra) for source in sources] == [1, 0]


def stored(rows, folder):
    sets.to_parquet(rows, folder / "set.parquet")
    return parquet.read_table(folder / "set.parquet").to_pylist()


def reward(row, reply):
    truth = row["reward_model"]["ground_truth"]
    return compute_score(row["data_source"], reply, truth, row["extra_info"])


def test_a_gap_among_the_prompts_is_no_prompt(tmp_path):
    frame = pandas.DataFrame([ROW, {"id": PUZZLE}])
    assert list(sets.to_dataset(frame)["prompt"]) == [[ASKED], None]
    with pytest.raises(ValueError, match="no prompt"):
        stored(frame, tmp_path)


def test_ground_truth_is_the_puzzle_as_json(tmp_path):
    rows = [*numbers.generate(2), *numbers.generate(2, rules="digits", size=3)]
    for source in (rows, pandas.DataFrame(rows), pandas.DataFrame(rows).convert_dtypes()):
        for row, kept in zip(rows, stored(source, tmp_path), strict=True):
            truth = json.loads(kept["reward_model"]["ground_truth"])
            assert (truth["id"], truth["numbers"]) == (row["id"], row["numbers"])
            assert "solution" not in truth
            assert reward(kept, row["solution"]) == 1


@pytest.mark.parametrize("name", ["countdown", "puzzle24", "cryptarithm"])
def test_reasoning_gyms_entries_go_to_both_trainers(name, tmp_path):
    entries = list(reasoning_gym.create_dataset(name, size=3, seed=1))
    replies = [f"<answer>{entry['answer']}</answer>" for entry in entries]
    assert list(map(reward, stored(entries, tmp_path), replies)) == [1] * 3
    batch = sets.to_dataset(entries)[:]
    assert batch["prompt"][0] == [said("user", entries[0]["question"])]
    assert trl_reward(batch.pop("prompt"), replies, **batch) == [1] * 3
