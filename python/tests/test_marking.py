"""`riddlekit.mark`."""

import csv
import pickle

import pytest

import riddlekit

PUZZLES = ["numbers:24:1,5,7,9=24", "alphametic:10:TO+GO=OUT"]
ROWS = [["Zoë", "=(7-1)*(9-5)", "21+81=102"], ["Ben", "7+9+5+1", None]]
RECORDS = [{"Q2": second, "Name": name, "Q1": first} for name, first, second in ROWS]


def scores(marks):
    return [(pupil.name, pupil.score) for pupil in marks.pupils]


@pytest.mark.parametrize(
    "answers",
    [ROWS, [["Name", "Q1", "Q2"], *ROWS], RECORDS, {name: rest for name, *rest in ROWS}],
)
def test_answers_in_each_shape(answers):
    marks = riddlekit.mark(PUZZLES, answers)
    assert scores(marks) == [("Zoë", 2), ("Ben", 0)]
    assert [mark.status for mark in marks.pupils[1].marks] == ["wrong", "not_answered"]
    assert [question.slip and question.slip.reason for question in marks.questions] == [
        "wrong_value",
        None,
    ]
    assert pickle.loads(pickle.dumps(marks)) == marks


def test_data_frames():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(RECORDS)
    for answers in frame, frame.set_index("Name"), pandas.DataFrame(ROWS):
        assert scores(riddlekit.mark(PUZZLES, answers)) == [("Zoë", 2), ("Ben", 0)]
    rows = [
        *riddlekit.numbers.generate(1),
        *riddlekit.alphametic.generate(1, theme="animals"),
        *riddlekit.network.generate(1),
    ]
    key = {"Key": [row["solution"] for row in rows]}
    assert scores(riddlekit.mark(pandas.DataFrame(rows), key)) == [("Key", 3)]


def test_files_in_and_out(tmp_path):
    puzzles, answers = tmp_path / "ids.txt", tmp_path / "answers.csv"
    puzzles.write_text("\n".join(PUZZLES))
    answers.write_bytes("Name;Q1;Q2\r\nZoë;=(7-1)*(9-5);2/3\r\n".encode("cp1252"))
    riddlekit.mark(puzzles, str(answers), encoding="cp1252").write_csv(tmp_path / "marks.csv")
    with open(tmp_path / "marks.csv", encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert [row[key] for key in ("Name", "Score", "Q2 answer")] == ["Zoë", "1", "'2/3"]
    with pytest.raises(FileNotFoundError):
        riddlekit.mark(puzzles, tmp_path / "missing.csv")


def test_generated_rows_and_versions():
    first, second = riddlekit.numbers.generate(2, rules="countdown")
    answers = [["Name", "Version", "Q1"], ["Ada", "B", second["solution"]]]
    for puzzles in [[first], [second]], {"versions": [[first["id"]], [second["id"]]]}:
        [pupil] = riddlekit.mark(puzzles, answers).pupils
        assert (pupil.version, pupil.score) == ("B", 1)


def test_bad_input_names_its_row():
    with pytest.raises(ValueError, match="3 columns of answers for 2 puzzles") as caught:
        riddlekit.mark(PUZZLES, [*ROWS, ["Cleo", "1", "2", "3"]])
    assert caught.value.line == 3
    with pytest.raises(ValueError, match="must be a list"):
        riddlekit.mark(PUZZLES, {"Ada": "(7-1)*(9-5)"})
    with pytest.raises(ValueError, match="puzzle 2"):
        riddlekit.mark([PUZZLES[0], "nonsense"], ROWS)


def test_a_mark_that_is_not_known_is_neither_right_nor_wrong():
    with pytest.warns(riddlekit.ReadingWarning, match="#NAME"):
        [lost, _] = riddlekit.mark(PUZZLES, [["Ada", "#NAME?", ""]]).pupils[0].marks
    assert (lost.status, lost.correct) == ("lost", None)
    marks = riddlekit.mark(PUZZLES, ROWS, timeout=0)
    assert (marks.status, marks.limit) == ("incomplete", "time")
    assert marks.pupils[0].marks[0].correct is None
