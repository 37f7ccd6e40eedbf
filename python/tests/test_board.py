"""Board puzzles."""

import json
from typing import get_args

import numpy as np
import pytest
from pyarrow import parquet

from riddlekit import board, rewards, sets


def test_gardners_coins_take_eight_moves():
    report = board.solve(preset="coins")
    assert (report.length, report.moves[0]) == (8, board.Move(2, 3, "1", None))
    assert (report.positions[0], report.positions[-1]) == ("[1,1,0,10,10]", "[10,10,0,1,1]")


@pytest.mark.parametrize(("size", "length"), [(4, 24), ((2, 3), 11)])
def test_toads_take_the_published_moves(size, length):
    assert board.solve(preset="toads", size=size).length == length


def test_the_triangle_has_29760_solutions():
    report = board.solve(preset="triangle", limit=3)
    assert (report.count, report.length, len(set(report.solutions))) == (29_760, 13, 3)
    assert all(board.check(preset="triangle", answer=it, shortest=True) for it in report.solutions)


def test_solutions_stop_at_the_memory_limit():
    report = board.solve(preset="triangle", all=True, max_memory="4M")
    assert (report.status, report.limit) == ("incomplete", "memory")
    assert 0 < len(report.solutions) < 29_760


def test_rows_may_be_lists_or_arrays():
    start = np.array([[8, 6, 7], [2, 5, 4], [3, 0, 1]])
    assert board.solve(start, [[1, 2, 3], [4, 5, 6], [7, 8, "_"]], rules="tiles").length == 31


def test_a_capture_names_its_cell():
    (move,) = board.solve("o o _", pieces_left=1, rules="pegs").moves
    assert (str(move), move.captured) == ("1x3", 2)


def test_a_file_states_its_own_rules(tmp_path):
    file = tmp_path / "slides.toml"
    file.write_text(
        'version = 1\nstart = "a _ b"\ngoal = "b _ a"\n[[slide]]\ndirections = ["left", "right"]'
    )
    assert board.solve(file=file).status == "impossible"
    assert str(board.solve(goal="_ a b", file=str(file)).solutions[0]) == "1-2"


def test_a_long_way_is_correct_unless_the_shortest_is_asked_for():
    puzzle = {"start": "a _ b", "goal": "b _ a", "answer": "1-2 2-1 1-2 3-1 2-3"}
    verdict = board.check(**puzzle)
    assert (verdict.correct, verdict.length, verdict.shortest) == (True, 5, 3)
    assert board.check(**puzzle, shortest=True).reason == "not_shortest"


def test_a_wrong_answer_has_a_reason():
    moves = board.solve(preset="coins").moves
    verdict = board.check(preset="coins", answer=moves[:5])
    assert (verdict.reason, verdict.remaining) == ("unfinished", 3)
    assert board.check(preset="coins", answer="2-3 \ud800").status == "wrong"


def test_explain_weighs_each_choice():
    choices = board.explain(preset="toads", given=[(3, 4)]).choices
    outlooks = {str(choice.move): choice.status for choice in choices}
    assert outlooks == {"1-3": "impossible", "2-3": "impossible", "5-3": "solved"}


def test_the_eight_puzzle_has_181440_positions():
    survey = board.survey("1 2 3 / 4 5 6 / 7 8 _", rules="tiles")
    assert (survey.states, survey.farthest, len(survey.hardest)) == (181_440, 31, 2)


def test_generated_starts_are_as_far_as_was_asked():
    starts = [row["start"] for row in board.generate(4, preset="eight", moves=9, seed=1)]
    assert [board.solve(start, preset="eight").length for start in set(starts)] == [9] * 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "no puzzle"),
        ({"start": "a _ b"}, "no goal"),
        ({"start": [1, None], "goal": [0, 1]}, "a value is missing"),
        ({"start": "a _", "goal": "_ a", "pieces_left": 1}, "only one"),
        ({"start": "a _", "goal": "_ a", "size": 2}, "size"),
        ({"preset": "chess"}, "choose from"),
        ({"preset": "coins", "rules": "pegs"}, "only one"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        board.solve(**arguments)


def test_a_generated_row_has_its_rules():
    row = next(board.generate(1, preset="coins", grade="medium"))
    assert board.solve(row["start"], preset=row["preset"], size=row["size"]).length == row["length"]


def test_forward_only_takes_away_the_moves_back():
    assert board.solve("a _ b", "b _ a", forward_only=True).length == 3
    assert board.check(preset="coins", answer="2-3 3-2").reason == "unfinished"
    assert board.check(preset="coins", forward_only=True, answer="2-3 3-2").reason == "illegal_move"
    assert next(board.generate(1, preset="coins", forward_only=True, moves=5))["forward_only"]


@pytest.mark.parametrize(
    "puzzle", [{"preset": "eight"}, {"start": "a _", "goal": "_ a", "rules": "tiles"}]
)
def test_only_a_row_goes_forward(puzzle):
    with pytest.raises(ValueError, match="only a row"):
        board.solve(**puzzle, forward_only=True)


def test_an_id_is_a_puzzle():
    assert board.solve("board:coins,2:[1,1,0,10,10]").length == 8


@pytest.mark.parametrize("preset", get_args(board.Preset))
def test_every_typed_preset_exists(preset):
    assert board.check(preset=preset, answer="?", timeout=5).reason == "unreadable"


@pytest.mark.parametrize(("metric", "length"), [(None, 81), ("slide", 90), ("step", 116)])
def test_klotski_takes_the_published_moves(metric, length):
    report = board.solve(preset="klotski", metric=metric)
    assert report.length == length
    for answer in (report.solutions[0], report.moves):
        assert board.check(preset="klotski", metric=metric, answer=answer).length == length


def test_a_cars_move_prints_as_it_is_written():
    rows = [list("...B"), list("AA.B"), list("...."), list("....")]
    first = board.solve(rows, rules="rush").moves[0]
    assert (first, str(first)) == (board.Move(4, 12, "B", None, "B+2"), "B+2")
    assert str(board.explain(rows, rules="rush", given=[first]).best) == "A+2"
    assert board.check(rows, rules="rush", answer="B down 2").moves == (first,)


def test_only_blocks_have_a_metric():
    with pytest.raises(ValueError, match="metric"):
        board.solve(preset="eight", metric="step")


def test_a_row_of_cars_keeps_its_metric(tmp_path):
    rows = list(board.generate(2, preset="rush", metric="step", moves=7, seed=1))
    sets.to_parquet(rows, tmp_path / "cars.parquet")
    for row, stored in zip(
        rows, parquet.read_table(tmp_path / "cars.parquet").to_pylist(), strict=True
    ):
        truth = json.loads(stored["reward_model"]["ground_truth"])
        assert (truth["metric"], truth["goal"]) == ("step", None)
        assert board.solve(row["id"]).length == 7
        for puzzle in (truth, truth | {"id": None}):
            assert rewards.score(puzzle, row["solution"]) == 1
            assert rewards.score(puzzle, row["solution"].rpartition(" ")[0]) == 0


def test_frogs_count_their_slides_and_jumps():
    report = board.solve(preset="frogs", size=3)
    assert (report.slides, report.jumps, report.is_shortest) == (6, 9, None)


def test_explain_names_the_wrong_turn():
    explanation = board.explain(preset="frogs", given="3-4 2-3 1-2")
    assert (explanation.wrong_turn, explanation.take_back) == (2, 2)


def test_a_large_board_of_tiles_has_a_quick_solution():
    goal = np.append(np.arange(1, 49), 0).reshape(7, 7)
    puzzle = {"start": goal[::-1, ::-1], "goal": goal, "rules": "tiles"}
    stopped = board.solve(**puzzle, max_memory="8M", timeout=0.5)
    assert (stopped.status, stopped.has_quick_solution) == ("incomplete", True)
    report = board.solve(**puzzle, quick=True)
    assert (report.is_shortest, report.length) == (False, len(report.moves))
    assert board.check(**puzzle, answer=report.moves, timeout=0.5).correct
