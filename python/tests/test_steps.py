import pickle
import random

import pytest

import riddlekit
from riddlekit.steps import Label, label

HAND = "numbers:24:4,4,6,8=24"
DEALS = [
    ("numbers", {}),
    ("numbers", {"rules": "countdown"}),
    ("alphametic", {"theme": "animals"}),
    ("board", {"preset": "eight", "grade": "easy"}),
    ("board", {"preset": "toads", "moves": 5}),
    ("board", {"preset": "rush", "grade": "easy"}),
    ("network", {"places": 6}),
]


def test_a_tree_of_thoughts_prefix_is_labelled_whatever_is_wrong_with_it():
    labels = label(HAND, "4 + 8 = 12 (left: 6 4 12)\n6 - 4 = 2 (left: 2 4 12)\n12 - 6 = 6\n\ud800")
    assert labels.steps[0] == Label(
        "4 + 8 = 12 (left: 6 4 12)", "move", True, None, None, True, 2, False, "4 6 12"
    )
    assert labels.steps[1].message == "what is left is 2 and 12, not 2, 4 and 12"
    assert [step.reason for step in labels.steps] == [None, "false_step", None, "unreadable"]
    assert (labels.first_illegal, labels.first_losing, labels.solved) == (2, None, False)
    assert (labels.start_reachable, labels.start_distance, labels.limit) == (True, 3, None)
    assert pickle.loads(pickle.dumps(labels)) == labels


@pytest.mark.parametrize(("family", "options"), DEALS)
def test_a_rows_own_solution_solves_it(family, options):
    for row in getattr(riddlekit, family).generate(2, seed=3, **options):
        labels = label(row, row["solution"])
        assert (labels.solved, labels.first_illegal, labels.first_losing) == (True, None, None)
        assert labels == label(row["id"], row["solution"])
        if family in ("board", "network"):
            left = [step.distance for step in labels.steps]
            assert left == list(reversed(range(labels.start_distance)))


def test_reachability_agrees_with_the_solver():
    dice = random.Random(1)
    for _ in range(200):
        first, second, *rest = (dice.randint(1, 13) for _ in range(4))
        row = {"nums": [first, second, *rest], "target": 24}
        (step,) = label(row, iter([f"{first} - {second} = {first - second}"])).steps
        solved = riddlekit.numbers.solve([first - second, *rest], 24).status == "solved"
        assert (step.legal, step.reachable) == (True, solved)


def test_a_step_may_be_a_pair():
    assert label("board:coins,1:[1,0,10]", [(1, 2), [3, 1], (2, 3)]).solved
    assert label(
        "network:Hull-New_York=3,Hull-Leeds=1", [("New York", "Hull"), "Hull-Leeds"]
    ).solved


def test_a_limit_leaves_labels_unknown():
    labels = label("numbers:countdown:3,6,25,50,75,100=962", ["3 + 6 = 9", "dead end"], timeout=0)
    assert labels.limit == "time"
    assert [(step.legal, step.reachable) for step in labels.steps] == [(True, None), (None, None)]


@pytest.mark.parametrize(
    ("puzzle", "steps"), [("nonsense", []), (HAND, None), (HAND, [None]), (HAND, [(1, 2, 3)])]
)
def test_bad_input_is_refused(puzzle, steps):
    with pytest.raises(ValueError, match=r"nonsense|step"):
        label(puzzle, steps)
