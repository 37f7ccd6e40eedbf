"""verl's own config, loader and reward managers. Its trainer needs a GPU and Ray, so is not run."""

import asyncio
import shlex
from pathlib import Path

import datasets
import hydra
import pytest
import ray
import torch
import verl
from verl.trainer.ppo.reward import get_custom_reward_fn, load_reward_manager
from verl.utils.dataset.rl_dataset import RLHFDataset, collate_fn
from verl.workers.reward_manager import get_reward_manager_cls

from riddlekit import alphametic, board, network, numbers, rewards, sets

OPTION = "++reward.custom_reward_function.reward_kwargs"


@pytest.fixture(autouse=True)
def without_ray(monkeypatch):
    monkeypatch.setattr(ray, "init", lambda *_, **__: pytest.fail("Ray must not be started"))


@pytest.fixture
def configure(recipe):
    """verl's config under the settings of the guide's command, and some more."""
    words = shlex.split(recipe("verl", "sh").replace("\\\n", " "))
    assert words[:3] == ["python", "-m", "verl.trainer.main_ppo"]

    def compose(*more):
        folder = Path(verl.__file__).parent / "trainer" / "config"
        with hydra.initialize_config_dir(str(folder), version_base=None):
            return hydra.compose("ppo_trainer", [*words[3:], *more])

    return compose


def load(config, tokenizer, files):
    dataset = RLHFDataset(data_files=files, tokenizer=tokenizer, config=config.data)
    return [dataset[index] for index in range(len(dataset))]


def rollout(tokenizer, items, replies):
    """The batch that verl's rollout would hand to a reward manager."""

    def encoded(texts, side):
        return tokenizer(texts, padding=True, padding_side=side, return_tensors="pt")

    chats = [item["raw_prompt"] for item in items]
    texts = tokenizer.apply_chat_template(chats, add_generation_prompt=True, tokenize=False)
    prompts, responses = encoded(texts, "left"), encoded(replies, "right")
    tensors = {
        "prompts": prompts.input_ids,
        "responses": responses.input_ids,
        "attention_mask": torch.cat([prompts.attention_mask, responses.attention_mask], dim=1),
    }
    return verl.DataProto.from_single_dict(collate_fn(items) | tensors)


def loop_rewards(config, tokenizer, batch):
    """The rewards from the manager that the config names, as the trainer gets them."""

    async def run():
        manager = load_reward_manager(config, tokenizer)
        return [await manager.run_single(batch[i : i + 1]) for i in range(len(batch))]

    return [result["reward_score"] for result in asyncio.run(run())]


def worker_rewards(name, config, tokenizer, batch):
    manager = get_reward_manager_cls(name)(tokenizer, 0, get_custom_reward_fn(config))
    return manager(batch).sum(dim=1).tolist()


def write_other_set(path, data_source, truth):
    """A file in the shape that verl's own examples write."""
    row = {
        "data_source": data_source,
        "prompt": [{"role": "user", "content": "What is 8 times 9?"}],
        "ability": "math",
        "reward_model": {"style": "rule", "ground_truth": truth},
        "extra_info": {"split": "train", "index": 0, "answer": truth, "question": "8 times 9?"},
    }
    datasets.Dataset.from_list([row, row]).to_parquet(path)


def test_the_recipe_is_loaded_and_rewarded(recipe, configure, make_tokenizer):
    exec(recipe("verl", "python"), {})
    config, tokenizer = configure(), make_tokenizer()
    for files in (config.data.train_files, config.data.val_files):
        items = load(config, tokenizer, files)[:2]
        first, second = (item["extra_info"]["solution"] for item in items)
        replies = [f"<answer>{first}</answer>", f"Without tags. Answer: {second}"]
        assert loop_rewards(config, tokenizer, rollout(tokenizer, items, replies)) == [1, 0]


@pytest.mark.parametrize("manager", ["loop naive", "loop dapo", "naive", "batch"])
def test_every_family_mixes_with_other_sets(configure, make_tokenizer, manager):
    rows = [*numbers.generate(1), *alphametic.generate(1), *network.generate(1)]
    sets.to_parquet(rows, "three.parquet", system="Be brief.")
    rows += board.generate(1, preset="eight", moves=4)
    sets.to_parquet(rows[3:], "board.parquet")
    write_other_set("gsm8k.parquet", "openai/gsm8k", "72")
    write_other_set("dapo.parquet", "math_dapo", "72")
    kind, _, name = manager.rpartition(" ")
    config = configure(f"reward.reward_manager.name={name}", "data.max_prompt_length=4000")
    tokenizer = make_tokenizer()
    files = [f"{name}.parquet" for name in ("gsm8k", "three", "board", "dapo")]
    replies = ["#### 72", "#### 71", *(f"<answer>{row['solution']}</answer>" for row in rows)]
    replies += ["Answer: 72", "Answer: 71"]
    replies[2] = "<answer>no solution</answer>"
    batch = rollout(tokenizer, load(config, tokenizer, files), replies)
    if kind == "loop":
        earned = loop_rewards(config, tokenizer, batch)
    else:
        earned = worker_rewards(name, config, tokenizer, batch)
    assert earned == [1, 0, 0, 1, 1, 1, 1, -1]


@pytest.mark.parametrize(
    ("ending", "option", "earned"),
    [
        ("", "format_score=0.25", [1, 1, 1, 0.25]),
        ("", "require_tags=true", [1, 1, 0, 0]),
        ("", "require_closed_reasoning=true", [1, 0, 0, 0]),
        (" <think>", "format_score=0", [1, 0, 0, 0]),
    ],
)
def test_options_and_the_prompt_reach_the_reward(configure, make_tokenizer, ending, option, earned):
    replies = ["Hm</think><answer>4*6</answer>", "<answer>4*6</answer>", "Answer: 4*6"]
    replies += ["<answer>4+6</answer>"]
    sets.to_parquet([{"id": "numbers:24:4,6=24", "prompt": f"Make 24.{ending}"}] * 4, "set.parquet")
    config, tokenizer = (
        configure(f"{OPTION}.require_tags=false", f"{OPTION}.{option}"),
        make_tokenizer(),
    )
    batch = rollout(tokenizer, load(config, tokenizer, "set.parquet"), replies)
    assert loop_rewards(config, tokenizer, batch) == earned
    assert worker_rewards("batch", config, tokenizer, batch) == earned


def test_a_struct_in_ground_truth_still_scores(configure, make_tokenizer):
    write_other_set("struct.parquet", "riddlekit", {"numbers": [4, 6], "target": 24, "ops": None})
    config, tokenizer = configure(), make_tokenizer()
    batch = rollout(
        tokenizer,
        load(config, tokenizer, "struct.parquet"),
        ["<answer>4*6</answer>", "<answer>4+6</answer>"],
    )
    assert loop_rewards(config, tokenizer, batch) == [1, 0]


@pytest.mark.parametrize(
    ("source", "advice"), [("riddlekit", "nor has verl a scorer"), ("taco", "sandbox_fusion_url")]
)
def test_a_row_that_cannot_be_scored_is_an_error(source, advice):
    with pytest.raises(ValueError, match=advice):
        rewards.compute_score(source, "print(72)", "72", {"index": 0})
