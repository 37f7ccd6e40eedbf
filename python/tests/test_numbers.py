"""Number puzzles."""

import itertools
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from riddlekit import numbers


@pytest.mark.parametrize(
    "hand",
    [
        "3 3 8 8",
        "[3, 3, 8, 8]",
        ("3", 3.0, Fraction(8), Decimal(8)),
        np.array([3, 3, 8, 8], dtype=np.uint8),
        [np.int64(3), np.float32(3), np.float64(8), 8],
    ],
)
def test_every_form_of_a_hand_is_the_same_hand(hand):
    report = numbers.solve(hand)
    assert (report.status, report.count) == ("solved", 1)
    assert [str(solution) for solution in report.solutions] == ["8 / (3 - 8 / 3)"]


@pytest.mark.parametrize(("distinct", "count"), [("tree", 33), ("text", 25), ("formula", 3)])
def test_published_counts(distinct, count):
    report = numbers.solve(["A", 2, 3, "q"], distinct=distinct, count=True)
    assert (report.count, report.solutions) == (count, ())


def test_all_hands_have_3017_ideas_and_each_is_correct():
    hands = itertools.combinations_with_replacement(range(1, 14), 4)
    solved = [(hand, it) for hand in hands for it in numbers.solve(hand).solutions]
    assert len(solved) == 3017
    assert all(numbers.check(hand, answer=solution, strict=True) for hand, solution in solved)


def test_values_are_exact():
    assert numbers.solve([0.1, 0.2], 0.3).solutions[0].value == Fraction(3, 10)
    assert numbers.check([-1, 3], "-1/3", answer="(-1)/3").value == Fraction(-1, 3)


def test_a_value_may_have_more_digits_than_python_reads_at_once():
    card = 10**999 - 7
    verdict = numbers.check([-card] * 5, answer="*".join([f"({-card})"] * 5))
    assert verdict.value == -(card**5)


def test_an_impossible_puzzle_says_what_comes_close():
    report = numbers.solve([3, 3, 8, 8], 24, rules="krypto", notation="prefix")
    assert (report.status, report.count, report.nearest.value) == ("impossible", 0, 23)
    assert str(report.with_fractions) == "/(8,-(3,/(8,3)))"


def test_rules_can_be_overridden():
    assert numbers.solve([3, 8, 100], use="any").solutions[0].expression == "8 * 3"
    assert numbers.solve([3, 8], ops="+-").status == "impossible"
    assert numbers.check([3, 3, 8, 8], answer="8/(3-8/3)", steps="whole").reason == "forbidden_step"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("", "unreadable"),
        ("8/(3-8/3)\ud800", "unreadable"),
        ("8+" * 600_000, "too_long"),
        ("8**3+3+8", "forbidden_operation"),
        ("8/(3-3)+8", "division_by_zero"),
        ("8+8+3+3", "wrong_value"),
    ],
    ids=range(6),
)
def test_a_wrong_answer_has_a_reason(answer, reason):
    verdict = numbers.check([3, 3, 8, 8], answer=answer)
    assert (verdict.status, verdict.reason, bool(verdict)) == ("wrong", reason, False)


@pytest.mark.parametrize("pool", ["1..10", (1, 10), range(1, 11)])
def test_survey_of_ten_cards(pool):
    survey = numbers.survey(pool=pool, by="hand")
    assert (survey.hands, survey.solvable, survey.unsettled) == (715, 566, 0)
    assert (survey.by_hand[3, 3, 8, 8], survey.by_hand[1, 1, 1, 1]) == (1, 0)


def test_a_stopped_survey_says_what_is_unsettled():
    survey = numbers.survey(rules="countdown", pool="tiles", timeout=0)
    assert (survey.status, survey.limit) == ("incomplete", "time")
    assert survey.hands + survey.unsettled == 13_243


@pytest.mark.parametrize(
    "card",
    [True, np.True_, None, float("nan"), Decimal("inf"), 1j, "Joker", "\ud800"],
    ids=ascii,
)
def test_a_bad_card_is_refused(card):
    with pytest.raises(ValueError, match="number|surrogate"):
        numbers.solve([3, 3, 8, card])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"numbers": []}, "at least one"),
        ({"numbers": itertools.count()}, "at most"),
        ({"numbers": 3388}, "list"),
        ({"numbers": b"3388"}, "list"),
        ({"rules": "countdown"}, "no fixed target"),
        ({"rules": "poker"}, "choose from"),
        ({"range": (1, 7)}, "outside the range"),
        ({"all": True, "count": True}, "only one"),
        ({"timeout": -1}, "timeout"),
        ({"max_memory": "lots"}, "max_memory"),
        ({"threads": 0}, "threads"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        numbers.solve(**{"numbers": [3, 3, 8, 8], **arguments})


def test_an_id_takes_no_other_target():
    assert numbers.solve("numbers:countdown:3,7,100=97").count == 1
    with pytest.raises(ValueError, match="disagree"):
        numbers.solve("numbers:countdown:3,7,100=97", 24)
