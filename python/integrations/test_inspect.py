"""Inspect, with a scripted model."""

from pathlib import Path

import inspect_ai
import pytest
from inspect_ai.log import list_eval_logs, read_eval_log
from inspect_ai.model import (
    ChatMessageAssistant,
    ChatMessageUser,
    ContentReasoning,
    ContentText,
    ModelOutput,
    ModelUsage,
    get_model,
)

import riddlekit.inspect
from riddlekit import numbers

ROW = next(numbers.generate(1))
RIGHT = f"<answer>{ROW['solution']}</answer>"


def evaluate(task, reply, **settings):
    """The log of a run in which the model replies to each sample by script."""
    samples = {question_of(sample): sample for sample in task.dataset}

    def generate(messages, *_):
        question = next(message.text for message in messages if message.role == "user")
        output = ModelOutput.from_content("mockllm", reply(samples[question]))
        # Without it, the mock downloads a tokenizer to count with.
        output.usage = ModelUsage()
        return output

    model = get_model("mockllm/model", custom_outputs=generate, memoize=False)
    (log,) = inspect_ai.eval(task, model=model, display="none", ctl_server=False, **settings)
    assert log.status == "success", log.error
    return log


def question_of(sample):
    if isinstance(sample.input, str):
        return sample.input
    return next(message.text for message in sample.input if message.role == "user")


def metrics(log):
    scores = log.results.scores
    return {name: metric.value for score in scores for name, metric in score.metrics.items()}


def test_the_recipe_finds_the_task_by_its_entry_point(recipe, shell):
    command = Path(__file__).with_name("scripted_inspect.py")
    script = 'inspect() { python "$COMMAND" "$@"; }\n' + recipe("Inspect", "sh")
    shell(script, COMMAND=str(command), MODEL="scripted/any")
    logs = {log.eval.task: log for log in map(read_eval_log, list_eval_logs("logs"))}
    assert logs.keys() == {"riddlekit/numbers", "riddlekit/board"}
    for log in logs.values():
        found = metrics(log)
        assert (found["accuracy"], found["gave_up"]) == (0, log.eval.task_args["n"])
    grades = [sample.metadata["grade"] for sample in logs["riddlekit/board"].samples]
    assert grades.count("easy") == 3 * grades.count("hard")


@pytest.mark.parametrize("family", ["numbers", "alphametic", "board", "network"])
def test_accuracy_by_grade_and_counts_of_reasons(family):
    def reply(sample):
        answer = {"easy": sample.target, "medium": "no solution"}.get(sample.metadata["grade"])
        return f"<answer>{answer}</answer>" if answer else ""

    task = getattr(riddlekit.inspect, family)(n=6, grade="easy..hard", system="Be brief.")
    log = evaluate(task, reply, epochs=2)
    found = metrics(log)
    assert [found[grade] for grade in ("easy", "medium", "hard")] == [1, 0, 0]
    assert (found["gave_up"], found["no_answer"]) == (4, 4)
    assert found["accuracy"] == found["mean_reward"] == pytest.approx(1 / 3)
    assert log.samples[0].messages[0].text == "Be brief."


def test_a_task_deals_the_test_split_under_its_options():
    options = {"unsolvable": 0.5, "answer_style": "boxed", "seed": 3}
    task = riddlekit.inspect.numbers(n=12, require_boxed=True, **options)
    rows = numbers.generate(12, split="test", **options)
    assert [(sample.id, sample.input) for sample in task.dataset] == [
        (row["id"], row["prompt"]) for row in rows
    ]

    def reply(sample):
        return sample.target if sample.metadata["solvable"] else r"\boxed{no solution}"

    found = metrics(evaluate(task, reply))
    solvable = sum(sample.metadata["solvable"] for sample in task.dataset)
    assert (found["unsolvable"], found["unboxed"]) == (1, solvable)


@pytest.mark.parametrize(
    ("prefill", "options", "content", "reason", "reward"),
    [
        ("<think>", {}, RIGHT, "unclosed_reasoning", 0),
        ("<think>", {}, f"Hm</think>{RIGHT}", None, 1),
        ("<think>", {}, [ContentReasoning(reasoning="Hm"), ContentText(text=RIGHT)], None, 1),
        ("Well", {}, [ContentReasoning(reasoning=RIGHT)], "no_answer", 0),
        ("Well", {"require_closed_reasoning": True}, RIGHT, "unclosed_reasoning", 0),
        ("Well", {"require_tags": True}, ROW["solution"], "untagged", 0),
        (
            "Well",
            {"format_score": 0.25},
            f"<answer>{'*'.join(map(str, ROW['numbers']))}</answer>",
            "wrong_value",
            0.25,
        ),
    ],
)
def test_the_scorer_sees_the_prompt_and_the_reasoning(prefill, options, content, reason, reward):
    sample = riddlekit.inspect.to_sample(ROW)
    sample.input = [ChatMessageUser(content=ROW["prompt"]), ChatMessageAssistant(content=prefill)]
    task = inspect_ai.Task([sample], scorer=riddlekit.inspect.puzzle_scorer(**options))
    (score,) = evaluate(task, lambda _: content).samples[0].scores.values()
    assert score.metadata == {"reason": reason, "reward": reward}
    assert score.value == ("I" if reason else "C")


@pytest.mark.parametrize("options", [{"format_score": 2}, {"grade": "easyish"}, {"colour": 1}])
def test_bad_options_are_refused_before_the_model_is_asked(options):
    with pytest.raises((ValueError, TypeError), match=next(iter(options))):
        riddlekit.inspect.numbers(**options)
