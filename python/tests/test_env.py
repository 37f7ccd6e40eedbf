import subprocess
import sys
import warnings

import pytest

from riddlekit import numbers
from riddlekit.env import PuzzleEnv
from riddlekit.sets import ShortSetWarning
from riddlekit.steps import label

HAND = "numbers:24:1,5,7,9=24"
DEALS = [
    ("numbers", {"split": "test", "grade": "easy"}),
    ("alphametic", {"theme": "animals"}),
    ("board", {"preset": "coins", "moves": 4}),
    ("network", {"places": 5}),
]


@pytest.mark.parametrize("dense", [False, True])
@pytest.mark.parametrize(("family", "options"), DEALS)
def test_following_the_labels_solves_a_puzzle_of_every_family(family, options, dense):
    env = PuzzleEnv(family, dense=dense, legal_actions=True, **options)
    observation, info = env.reset(seed=1)
    assert "undo" in observation
    assert "<answer>" in observation
    made, rewards, terminated = [], [], False
    while not terminated:
        left = label(info["id"], made).start_distance - len(made)
        nearer = (
            action
            for action in info["legal_actions"]
            if label(info["id"], [*made, action]).steps[-1].distance == left - 1
        )
        made.append(next(nearer))
        reply = [{"role": "assistant", "content": f"<think>Hmm.</think>Here goes.\n{made[-1]}"}]
        _, reward, terminated, truncated, info = env.step(reply)
        assert info["legal"]
        assert not truncated
        rewards.append(reward)
    assert info["solved"]
    assert sum(rewards) == pytest.approx(1)
    assert all((reward > 0) == dense for reward in rewards[:-1])
    with pytest.raises(ValueError, match="over"):
        env.step("undo")


def test_a_seed_fixes_the_episodes_and_the_options_hold():
    def ids(seed, **options):
        env = PuzzleEnv("numbers", split="test", pool=(1, 6))
        return [
            env.reset(seed=None if turn else seed, options=options)[1]["id"] for turn in range(6)
        ]

    assert ids(1) == ids(1) != ids(2)
    with pytest.warns(ShortSetWarning):
        held_out = {row["id"] for row in numbers.generate(1000, split="test", pool=(1, 6))}
    assert len(set(ids(1))) > 1
    assert set(ids(1)) <= held_out
    assert {numbers.grade(id).grade for id in ids(3, grade="easy")} == {"easy"}


def test_each_given_row_comes_once_before_any_comes_again():
    rows = [HAND, {"nums": [4, 6], "target": 24}, "alphametic:10:TO+GO=OUT", "network:AB3,AC1,BC7"]
    env = PuzzleEnv(rows=rows)
    dealt = [env.reset(seed=None if turn else 5)[1]["id"] for turn in range(8)]
    assert len(set(dealt[:4])) == len(set(dealt[4:])) == 4
    assert env.reset(options={"index": 0})[1]["id"] == HAND
    assert env.reset(options={"puzzle": "numbers:24:3,8=24"})[1]["position"] == "3 8"


def test_only_a_deal_with_unsolvable_puzzles_offers_no_solution_and_always_does():
    assert "no solution" not in PuzzleEnv("numbers").reset(seed=0)[0]
    env, rewards = PuzzleEnv("numbers", unsolvable=0.5), set()
    for seed in range(12):
        assert "no solution" in env.reset(seed=seed)[0]
        rewards.add(env.step("<answer>no solution</answer>")[1])
    assert rewards == {0, 1}


def test_an_illegal_action_is_feedback_until_the_steps_run_out():
    env = PuzzleEnv(rows=[HAND], max_steps=2, repeat_rules=True)
    env.reset()
    observation, reward, terminated, truncated, info = env.step("7 - 1 = 5")
    assert "is 6, not 5" in observation
    assert "Make 24" in observation
    assert "1 5 7 9" in observation
    assert (reward, terminated, truncated, info["reason"]) == (0, False, False, "false_step")
    assert env.step(None)[2:4] == (False, True)


def test_the_labels_are_given_only_when_asked_for():
    def after_a_wrong_turn(**options):
        env = PuzzleEnv(rows=[HAND], **options)
        env.reset()
        return env.step("7 * 9 = 63")[4]

    assert set(after_a_wrong_turn()) == {
        "id",
        "position",
        "step",
        "kind",
        "legal",
        "reason",
        "solved",
    }
    assert after_a_wrong_turn(labels=True)["label"] == label(HAND, ["7 * 9 = 63"]).steps[0]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({}, "family"),
        ({"family": "sudoku"}, "family"),
        ({"family": "numbers", "rows": [HAND]}, "or else"),
        ({"family": "numbers", "seed": 1}, "reset"),
        ({"family": "numbers", "split": "dev"}, "dev"),
        ({"rows": []}, "no rows"),
        ({"rows": HAND}, "list"),
        ({"rows": [HAND], "max_steps": 0}, "max_steps"),
        ({"rows": [HAND], "max_steps": 10_001}, "10,000"),
        ({"rows": [HAND], "step_timeout": -1}, "timeout"),
    ],
)
def test_bad_options_are_refused(options, named):
    with pytest.raises(ValueError, match=named):
        PuzzleEnv(**options).reset()


def test_it_works_without_gymnasium():
    script = f"""
import sys
sys.modules["gymnasium"] = None
from riddlekit.env import PuzzleEnv
env = PuzzleEnv(rows=[{HAND!r}])
env.reset(seed=1)
assert env.step("Answer: (7-1)*(9-5)")[1:3] == (1, True)
env.close()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(("family", "options"), DEALS)
def test_gymnasium_accepts_it(family, options):
    gymnasium = pytest.importorskip("gymnasium")
    from gymnasium.utils.env_checker import check_env

    env = gymnasium.make(f"riddlekit.env:riddlekit/{family.title()}-v0", dense=True, **options)
    assert isinstance(env.unwrapped, PuzzleEnv)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped)
        env.reset(seed=2)
        assert env.step(env.unwrapped.legal_actions()[0])[4]["legal"]


def test_gymnasium_runs_several_at_once():
    gymnasium = pytest.importorskip("gymnasium")
    envs = gymnasium.vector.SyncVectorEnv([lambda: PuzzleEnv(rows=[HAND], labels=True)] * 2)
    envs.reset(seed=1)
    observations, rewards, terminated, _, _ = envs.step(("7 - 1 = 6", "Answer: (7-1)*(9-5)"))
    assert "5 6 9" in observations[0]
    assert (list(rewards), list(terminated)) == ([0, 1], [False, True])
    envs.step(("dead end", "undo"))
    envs.step(("9 - 5 = 4", "dead end"))


def test_a_mix_of_grades_holds_across_episodes():
    env = PuzzleEnv("numbers", grade=["easy", "hard"])
    env.reset(seed=1)
    assert {numbers.grade(env.reset()[1]["id"]).grade for _ in range(12)} == {
        "easy",
        "hard",
    }


def test_it_can_ask_for_a_box_and_for_closed_reasoning():
    env = PuzzleEnv(rows=["numbers:24:4,6=24"], answer_style="boxed", require_closed_reasoning=True)
    assert r"\boxed{}" in env.reset()[0]
    assert env.step("4 * 6 = 24")[1] == 0
    assert env.step([{"role": "assistant", "reasoning": "Hm.", "content": "4 * 6 = 24"}])[1] == 1
