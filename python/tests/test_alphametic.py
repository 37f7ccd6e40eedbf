"""Alphametics."""

from fractions import Fraction

import pytest

from riddlekit import alphametic, rewards

MONEY = "SEND+MORE=MONEY"


def test_dudeneys_puzzle_has_one_solution():
    report = alphametic.solve(MONEY.lower())
    assert (report.status, report.count, report.unique) == ("solved", 1, True)
    assert report.solutions[0].letters == dict(
        zip("SENDMORY", [9, 5, 6, 7, 1, 0, 8, 2], strict=True)
    )


def test_limit_lists_some_and_gives_no_count():
    report = alphametic.solve("TWO+TWO=FOUR", limit=2)
    assert (len(report.solutions), report.count, report.unique) == (2, None, False)


def test_brute_force_tries_every_assignment():
    report = alphametic.solve("TO+GO=OUT", method="brute-force", count=True)
    assert (report.count, report.tried) == (1, 5040)


def test_rules_change_the_solutions():
    assert alphametic.solve("A+A=BC", base=3).status == "impossible"
    report = alphametic.solve("?+?=4", hidden_digits="2357")
    assert [solution.hidden for solution in report.solutions] == [(2, 2)]


def test_a_stacked_file_is_read(tmp_path):
    file = tmp_path / "games.txt"
    file.write_text("  B A S E\r\n+ B A L L\r\n---------\r\nG A M E S\r\n", encoding="utf-16")
    assert str(alphametic.solve(file=file).solutions[0]) == "7483+7455=14938"


def test_solutions_stop_at_the_memory_limit():
    report = alphametic.solve("AB+CD=EF", max_memory="16K")
    assert (report.status, report.limit, report.count) == ("incomplete", "memory", None)
    assert 0 < len(report.solutions) < alphametic.solve("AB+CD=EF", count=True).count


def test_a_solution_is_a_correct_answer_in_every_form():
    solution = alphametic.solve(MONEY).solutions[0]
    assert all(
        alphametic.check(MONEY, answer=it) for it in (solution, solution.text, solution.letters)
    )


def test_a_wrong_answer_has_a_reason():
    verdict = alphametic.check(MONEY, answer="9567 + 1035 = 10652")
    assert (verdict.status, verdict.reason, verdict.column) == ("wrong", "wrong_value", 2)
    assert alphametic.check(MONEY, answer="\udc80").reason == "unreadable"


def test_hints_withhold_the_later_steps():
    explanation = alphametic.explain(MONEY, hint=1)
    assert (explanation.steps[0].technique, explanation.steps[0].facts["M"]) == ("carry", (1,))
    assert explanation.withheld == len(alphametic.explain(MONEY).steps) - 1


def test_false_given_digits_are_impossible():
    assert alphametic.explain(MONEY, given={"M": 2}).status == "impossible"


def test_grades_rise_with_difficulty():
    easy, hard = alphametic.grade("TO+GO=OUT"), alphametic.grade("DONALD+GERALD=ROBERT")
    assert (easy.grade, hard.grade) == ("easy", "hard")
    assert easy.score < hard.score


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "there is no puzzle"),
        ({"puzzle": 12}, "string"),
        ({"puzzle": "A+B=C\nA+=B"}, "line 2"),
        ({"puzzle": "ABCDEF+GHIJK=A"}, "letters"),
        ({"puzzle": MONEY, "base": 37}, "base"),
        ({"puzzle": MONEY, "limit": 0}, "limit"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        alphametic.solve(**arguments)


def test_conditions_and_looser_rules():
    assert alphametic.solve("AB+CD=EF; A<=C; B!=5", digits=range(1, 9), count=True).count == 68
    assert alphametic.solve("SEND+MORE=MONEY", leading_zeros=True, count=True).count == 25
    assert alphametic.solve("AB*C=DE", repeats=True, count=True).count == 196
    assert alphametic.solve("A<B", base=16, digits=[1, 10, 11], count=True).count == 3
    for clue in ({"T": 9}, "T=9"):
        assert alphametic.solve("TWO+TWO=FOUR", clue=clue).count == 2


def test_questions_have_exact_answers():
    report = alphametic.solve("A+B=3", value="A/B")
    assert (report.values, report.best) == ((0, Fraction(1, 2), 2), None)
    report = alphametic.solve("ABC>DE", digits="1,3,5,7,9", minimize="ABC*DE")
    assert (report.values, report.best, report.count) == (None, 5685, 1)
    assert alphametic.check("TO+GO=OUT", value="OUT", answer=102)
    assert alphametic.check("A+B=3", maximize="A", answer="2+1=3").reason == "wrong_value"
    with pytest.raises(ValueError, match="only one"):
        alphametic.solve("A<B", maximize="A", minimize="B")


def test_a_reward_follows_the_question_of_its_row():
    teaser = "alphametic:10,value=TEN-NET:square(TEN);square(NET);TEN>NET"
    assert rewards.score(teaser, "<answer>792</answer>") == 1
    assert rewards.score(teaser, "<answer>793</answer>") == 0
    for row in (
        {"puzzle": "A<B", "maximize": "A"},
        {"puzzle": "A<B", "id": "alphametic:10,maximize=A:A<B"},
    ):
        assert rewards.score(row, "<answer>A=8, B=9</answer>") == 1
        assert rewards.score(row, "<answer>A=7, B=9</answer>") == 0


def test_steps_carry_their_tables_and_pictures():
    steps = alphametic.explain("BASE+BALL=GAMES").steps
    table = next(step.table for step in steps if step.table)
    assert table.headings == ("A", "M", "B", "Result")
    assert ("4", "9", "7", "works") in table.rows
    assert "1 A M E S" in steps[0].picture
