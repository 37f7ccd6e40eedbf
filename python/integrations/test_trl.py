"""Real steps of TRL's GRPOTrainer, on the CPU, with a tiny random model."""

import re

import pytest
import torch
import trl
from transformers import LlamaConfig, LlamaForCausalLM

from riddlekit import alphametic, board, network, numbers, rewards, sets

Config = trl.GRPOConfig
ONE_SMALL_STEP = {
    "bf16": False,
    "gradient_checkpointing": False,
    "logging_steps": 1,
    "max_completion_length": 8,
    "max_steps": 1,
    "num_generations": 2,
    "output_dir": "run",
    "per_device_train_batch_size": 2,
    "report_to": "none",
    "save_strategy": "no",
    "use_cpu": True,
}


def tiny_model(tokenizer):
    config = LlamaConfig(
        vocab_size=len(tokenizer),
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        pad_token_id=tokenizer.pad_token_id,
        eos_token_id=tokenizer.eos_token_id,
    )
    return LlamaForCausalLM(config)


def train(tokenizer, dataset, reply, reward=rewards.trl_reward, **settings):
    """One step in which the model replies by script. Gives the mean reward and the prompts."""
    model, seen = tiny_model(tokenizer), []

    def generate(input_ids, **_):
        prompts = tokenizer.batch_decode(input_ids, skip_special_tokens=True)
        seen.extend(prompts)
        replies = [reply(prompt) + tokenizer.eos_token for prompt in prompts]
        encoded = tokenizer(replies, padding=True, padding_side="right", return_tensors="pt")
        return torch.cat([input_ids, encoded.input_ids], dim=1)

    model.generate = generate
    trainer = trl.GRPOTrainer(
        model=model,
        processing_class=tokenizer,
        reward_funcs=reward,
        train_dataset=dataset,
        args=Config(**ONE_SMALL_STEP | settings),
    )
    trainer.train()
    return trainer.state.log_history[0]["reward"], seen


def test_the_recipe_trains(recipe, make_tokenizer, monkeypatch):
    code, tokenizer = recipe("TRL", "python"), make_tokenizer()
    # A folder of the model's name is loaded in place of the model on the hub.
    folder = re.search(r'model="(.+?)"', code)[1]
    tiny_model(tokenizer).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    monkeypatch.setattr(trl, "GRPOConfig", lambda **given: Config(**given | ONE_SMALL_STEP))
    names = {}
    exec(code, names)
    state = names["trainer"].state
    assert state.global_step == 1
    assert state.log_history[0]["rewards/trl_reward/mean"] == 0


def test_every_family_is_templated_and_rewarded(make_tokenizer):
    rows = [*numbers.generate(1), *alphametic.generate(1), *network.generate(1)]
    rows += board.generate(1, preset="eight", moves=4)

    def reply(prompt):
        (row,) = [row for row in rows if row["prompt"] in prompt]
        return f"<answer>{'1 + 1' if 'numbers' in row else row['solution']}</answer>"

    dataset = sets.to_dataset(rows, system="Be brief.")
    reward, prompts = train(make_tokenizer(), dataset, reply, per_device_train_batch_size=8)
    assert reward == 0.75
    assert set(prompts) == {f"[system] Be brief.[user] {row['prompt']}[assistant] " for row in rows}


ROW = {"id": "numbers:24:4,6=24", "prompt": "Make 24 from 4 and 6."}
UNCLOSED, CLOSED = "So <answer>4*6</answer>", "So</think><answer>4*6</answer>"


@pytest.mark.parametrize(
    ("opening", "template_options", "text", "earned"),
    [
        ("", {}, UNCLOSED, 1),
        ("<think>", {}, UNCLOSED, 0),
        ("<think>", {}, CLOSED, 1),
        ("<think>", {"enable_thinking": False}, UNCLOSED, 1),
        ("<think></think>", {}, UNCLOSED, 1),
    ],
)
def test_reasoning_that_the_template_opens_must_be_closed(
    make_tokenizer, opening, template_options, text, earned
):
    tokenizer, dataset = make_tokenizer(opening), sets.to_dataset([ROW])
    reward, _ = train(tokenizer, dataset, lambda _: text, chat_template_kwargs=template_options)
    assert reward == earned


@pytest.mark.parametrize(("text", "earned"), [(UNCLOSED, 0), (CLOSED, 1)])
def test_a_closing_mark_counts_though_it_is_a_special_token(make_tokenizer, text, earned):
    tokenizer = make_tokenizer("<think>")
    tokenizer.add_tokens(["<think>", "</think>"], special_tokens=True)
    assert train(tokenizer, sets.to_dataset([ROW]), lambda _: text)[0] == earned


@pytest.mark.parametrize(("text", "earned"), [(UNCLOSED, 0), (CLOSED, 1), ("</think>4*6", 0)])
def test_a_base_model_gets_the_string_as_it_is(make_tokenizer, text, earned):
    prompt = f"User: {ROW['prompt']}\nAssistant: <think>"
    dataset = sets.to_dataset([ROW | {"prompt": prompt}], chat=False)
    strict = rewards.make_trl_reward(require_tags=True)
    assert train(make_tokenizer(), dataset, lambda _: text, strict) == (earned, [prompt] * 2)
