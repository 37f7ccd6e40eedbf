"""The data sets and curricula, inside reasoning-gym's own machinery."""

import pickle
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
from reasoning_gym import create_dataset, get_score_answer_fn
from reasoning_gym.coaching.curriculum_config import (
    CurriculumAttributeConfig,
    CurriculumExperimentConfig,
)
from reasoning_gym.coaching.experiment import CurriculumExperiment, Experiment
from reasoning_gym.composite import CompositeConfig, CompositeDataset, DatasetSpec
from reasoning_gym.dataset import ReseedingDataset
from reasoning_gym.version_manager import DatasetVersionManager

import riddlekit.gym  # noqa: F401
from riddlekit import alphametic, board, network, numbers, sets

NAMES = [f"riddlekit_{family}" for family in ["numbers", "alphametic", "board", "network"]]
FAR = 10**9


def ids(puzzles, indices):
    return [puzzles[index]["metadata"]["id"] for index in indices]


@pytest.mark.parametrize(
    ("name", "family", "options", "renamed"),
    [
        (NAMES[0], numbers, {"unsolvable": 0.25, "size": 5}, "hand_size"),
        (NAMES[1], alphametic, {"unsolvable": 0.25}, None),
        (NAMES[2], board, {"preset": "coins", "size": 4, "moves": 9}, "board_size"),
        (NAMES[3], network, {"grade": {"easy": 3, "hard": 1}, "answer_style": "boxed"}, None),
    ],
)
def test_entries_are_the_rows_of_generate(name, family, options, renamed):
    rows = list(family.generate(12, seed=42, **options))
    options = {renamed if key == "size" else key: value for key, value in options.items()}
    puzzles = create_dataset(name, size=12, seed=42, **options)
    entries, scorer = list(puzzles), get_score_answer_fn(name)
    assert [entry["question"] for entry in entries] == [row["prompt"] for row in rows]
    assert [scorer(entry["answer"], entry) for entry in entries] == [1.0] * 12
    assert [puzzles.score_answer(None, entry) for entry in entries] == [0.0] * 12
    assert pickle.loads(pickle.dumps(puzzles))[11] == puzzles[-1] == entries[11]


@pytest.mark.parametrize("name", NAMES)
def test_an_entry_follows_from_its_index_and_keeps_to_its_split(name):
    indices = [*range(6), *range(FAR, FAR + 6)]
    train, again, test = (
        create_dataset(name, size=2 * FAR, seed=1, split=split)
        for split in ["train", "train", "test"]
    )
    assert ids(train, indices) == ids(again, reversed(indices))[::-1]
    assert sets.audit(ids(train, indices), against=ids(test, indices)).overlap == {}
    assert len(set(ids(train, indices))) > 9


def test_a_small_deal_starts_again_with_a_warning():
    puzzles = create_dataset(NAMES[0], size=20_000, seed=1)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        first = ids(puzzles, range(1362))
    assert len(set(first)) == 1362
    with pytest.warns(sets.ShortSetWarning, match="only 1,362"):
        assert ids(puzzles, range(1362, 2724)) == first


def test_threads_get_the_same_entries():
    alone, shared = (create_dataset(NAMES[0], seed=1, rules="countdown") for _ in range(2))
    with ThreadPoolExecutor(8) as pool:
        entries = list(pool.map(shared.__getitem__, range(0, 400, 25)))
    assert entries == [alone[index] for index in range(0, 400, 25)]


def test_changing_an_entry_does_not_change_the_set():
    puzzles = create_dataset(NAMES[0], seed=1)
    puzzles[0]["metadata"]["numbers"].clear()
    assert len(puzzles[0]["metadata"]["numbers"]) == 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ops": "+", "pool": "1..2"}, "no such puzzle"),
        ({"split": "dev"}, "not a split"),
        ({"format_score": 2}, "format_score"),
        ({"hand_size": 0}, "at least one number"),
        ({"distinct": -1}, "distinct"),
    ],
)
def test_bad_options_are_refused_when_the_set_is_made(options, message):
    with pytest.raises(ValueError, match=message):
        create_dataset(NAMES[0], **options)


def test_the_options_and_the_question_reach_the_reward():
    puzzles = create_dataset(NAMES[0], seed=1, require_tags=True)
    entry = puzzles[0]
    tagged = f"<answer>{entry['answer']}</answer>"
    assert [puzzles.score_answer(text, entry) for text in (tagged, entry["answer"])] == [1, 0]
    entry["question"] += "\n<think>"
    assert [puzzles.score_answer(text, entry) for text in (tagged, f"</think>{tagged}")] == [0, 1]


@pytest.mark.parametrize("name", NAMES)
def test_reseeding_goes_past_the_size(name):
    endless = ReseedingDataset(create_dataset(name, size=2, seed=1), chunk_size=5)
    entries = [next(endless) for _ in range(12)]
    assert [endless.score_answer(entry["answer"], entry) for entry in entries] == [1] * 12
    assert len({entry["question"] for entry in entries}) > 9


@pytest.mark.filterwarnings("ignore::riddlekit.sets.ShortSetWarning")
def test_an_experiment_on_a_large_composite_scores_by_id():
    members = [DatasetSpec(name, 1.0, {}) for name in [*NAMES, "chain_sum"]]
    config = CompositeConfig(size=20_000, seed=1, datasets=members)
    # `Experiment.create` fails in reasoning-gym 0.1.25, whatever the data sets.
    experiment = Experiment("all", CompositeDataset(config, DatasetVersionManager()))
    entries = [experiment.get_dataset_entry(index) for index in range(20)]
    numbers_only = create_dataset("composite", size=20_000, seed=1, datasets=members[:1])
    assert numbers_only.score_answer(numbers_only[19_999]["answer"], numbers_only[19_999]) == 1
    for entry in entries:
        entry_id = entry["metadata"]["entry_id"]
        assert experiment.score_answer_with_id(entry["answer"], entry_id) == 1
        assert experiment.score_answer_with_id("?", entry_id) == 0
    groups = experiment.score_board.aggregate()
    assert groups.keys() == {*NAMES, "chain_sum"}
    own = [entry["metadata"] for entry in entries if "numbers" in entry["metadata"]]
    assert {dict(key)["grade"] for key in groups[NAMES[0]].scores} == {row["grade"] for row in own}


@pytest.mark.parametrize("name", NAMES)
def test_a_curriculum_climbs_through_the_grades(name):
    config = CurriculumExperimentConfig({name: CurriculumAttributeConfig({"*": 0})})
    experiment, seen = CurriculumExperiment("climb", config, size=20_000, seed=1), []
    experiment.composite.update_dataset_config(name, {"seed": 1})
    for _ in range(4):
        entries = [experiment.get_dataset_entry(index) for index in range(4)]
        seen.append({entry["metadata"]["grade"] for entry in entries})
        last = entries[-1]
        assert experiment.score_answer_with_id(last["answer"], last["metadata"]["entry_id"]) == 1
        experiment.update_difficulty(name, "increment")
    assert seen == [{"easy"}, {"easy", "medium"}, {"medium", "hard"}, {"hard", "expert"}]
    assert experiment.composite.datasets[name].config.split == "train"
