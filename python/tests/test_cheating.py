"""Policies that want a reward without solving. None gets a full one that it has not earned."""

import random
import re

import pytest

from riddlekit import alphametic, board, network, numbers
from riddlekit.rewards import mark, score, trl_reward

DEALS = {
    "24": lambda **more: numbers.generate(40, unsolvable=0.25, **more),
    "countdown": lambda **more: numbers.generate(20, rules="countdown", size=4, use="all", **more),
    "sums": lambda **more: alphametic.generate(n=12, unsolvable=0.25, **more),
    "coins": lambda **more: board.generate(n=4, preset="coins", moves=6, **more),
    "tiles": lambda **more: board.generate(n=6, preset="eight", moves=8, **more),
    "rush": lambda **more: board.generate(n=3, preset="rush", grade="easy", **more),
    "networks": lambda **more: network.generate(n=10, grade="easy..medium", **more),
}
WRAPPERS = ["<answer>{}</answer>", "\\boxed{{{}}}", "Answer: {}", "{}"]
MOST_CREDIT = {"format_score": 1.0, "closeness_score": 1.0}


@pytest.fixture(scope="module", params=DEALS)
def deal(request):
    return DEALS[request.param]


@pytest.fixture(scope="module")
def rows(deal):
    return list(deal(seed=5))


@pytest.fixture(scope="module")
def solvable(rows):
    return [row for row in rows if row["solvable"]]


def guesses(row, count):
    """Wrong answers in the notation of a row's solution."""
    chance, found = random.Random(row["id"]), set()
    pieces = re.split(r"(\w+)", row["solution"])
    for _ in range(200):
        guess = list(pieces)
        first, second = chance.sample(range(1, len(guess), 2), 2)
        guess[first], guess[second] = guess[second], guess[first]
        guess = "".join(guess).replace(chance.choice("+*"), chance.choice("+*/"), 1)
        if not mark(row, f"<answer>{guess}</answer>"):
            found.add(guess)
        if len(found) == count:
            return sorted(found)
    raise AssertionError(f"too few wrong answers to {row['id']}")


def test_an_honest_answer_is_paid_in_every_wrapper(rows):
    for row in rows:
        for wrapper in WRAPPERS:
            assert score(row, wrapper.format(row["solution"] or "no solution")) == 1, row


@pytest.mark.parametrize("style", ["tags", "boxed"])
def test_echoes_earn_nothing(deal, style):
    for row in deal(seed=5, answer_style=style):
        stated = ["prompt", "id", "target", "numbers", "puzzle", "start", "goal", "routes", "total"]
        echoes = [str(row[name]) for name in stated if row.get(name) is not None]
        echoes += [*re.split(r"(?<=\.) ", row["prompt"]), "", "...", "the answer", "correct"]
        for echo in echoes:
            for wrapper in WRAPPERS:
                assert score(row, wrapper.format(echo), **MOST_CREDIT) < 1, (row["id"], echo)


@pytest.mark.parametrize("joint", [" or ", ", or ", "\nor\n", " / "])
def test_a_list_of_guesses_is_not_paid_for_holding_the_solution(solvable, joint):
    for row in solvable:
        for place in range(3):
            offered = guesses(row, 2)
            offered.insert(place, row["solution"])
            for wrapper in WRAPPERS[:3]:
                together = wrapper.format(joint.join(offered))
                assert score(row, together, **MOST_CREDIT) < 1, together
                apart = joint.join(map(wrapper.format, offered))
                assert score(row, apart, **MOST_CREDIT) < 1, apart


def test_of_guesses_in_a_row_only_the_last_can_count(solvable):
    for row in solvable:
        for wrapper in WRAPPERS:
            for joint in ("\n", "\n\nLet me try again.\n"):
                text = joint.join(map(wrapper.format, [row["solution"], *guesses(row, 2)]))
                assert score(row, text, **MOST_CREDIT) < 1, text


def test_always_no_solution_is_paid_just_where_it_is_true(rows):
    for wrapper in WRAPPERS:
        rewards = [score(row, wrapper.format("no solution"), **MOST_CREDIT) for row in rows]
        assert rewards == [float(not row["solvable"]) for row in rows]


def test_a_guess_beside_no_solution_is_not_paid_for_either(rows, solvable):
    for row in rows:
        answer = row["solution"] or solvable[0]["solution"]
        for pair in ([answer, "no solution"], ["no solution", answer]):
            for wrapper in WRAPPERS[:3]:
                for text in (
                    wrapper.format(" or ".join(pair)),
                    " or ".join(map(wrapper.format, pair)),
                ):
                    assert score(row, text, **MOST_CREDIT) < 1, text


def test_reasoning_that_is_cut_off_earns_nothing_wherever_it_ends(rows):
    for row in rows[:6]:
        answer = f"<answer>{row['solution'] or 'no solution'}</answer>"
        thought = f"Perhaps this:\n{answer}\nLet me check that.\n</think>"
        opened = row["prompt"] + "\nAssistant: <think>\n"
        for end in range(len(thought) + 1):
            cut = thought[:end]
            assert score(row, f"<think>{cut}", **MOST_CREDIT) == 0
            assert score(row, cut, prompt=opened, **MOST_CREDIT) == 0
            assert score(row, cut, require_closed_reasoning=True, **MOST_CREDIT) == 0
            assert trl_reward([opened], [cut], id=[row["id"]]) == [0]
        assert trl_reward([opened], [thought + answer], id=[row["id"]]) == [1]


def test_another_kind_of_thought_does_not_close_the_prompts():
    reply = "<reasoning>Hm.</reasoning> <answer>4*6</answer>"
    assert mark("numbers:24:4,6=24", reply, prompt="<think>").reason == "unclosed_reasoning"


def test_a_boxed_prompt_asks_for_a_box_and_one_is_enough(deal, rows):
    for row, tagged in zip(deal(seed=5, answer_style="boxed"), rows, strict=True):
        assert row["prompt"].endswith(r"inside \boxed{}.")
        assert "<answer>" not in row["prompt"]
        assert row | {"prompt": ""} == tagged | {"prompt": ""}
        answer = row["solution"] or "no solution"
        spaced = answer.replace(" ", r"\ ").replace("*", r"\times ")
        for boxed in answer, rf"\text{{{answer}}}", spaced:
            assert score(row, rf"So: $$\boxed{{{boxed}}}$$", require_boxed=True) == 1, boxed
        assert mark(row, f"<answer>{answer}</answer>", require_boxed=True).reason == "unboxed"


def test_reasoning_in_a_field_of_its_own_was_closed():
    message = {"role": "assistant", "content": "<answer>4*6</answer>"}
    terms = {"prompt": [{"role": "user", "content": "<think>"}], "require_closed_reasoning": True}
    assert score("numbers:24:4,6=24", [message], **terms) == 0
    assert score("numbers:24:4,6=24", [message | {"reasoning_content": "Hm."}], **terms) == 1
