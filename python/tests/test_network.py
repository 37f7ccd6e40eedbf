"""Networks."""

import gzip
import math
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from riddlekit import network

ROUTES = [
    ("BOS", "JFK", 187),
    ("JFK", "BWI", 184),
    ("BWI", "ORD", 621),
    ("BOS", "ORD", 867),
    ("ORD", "JFK", 740),
    ("ORD", "DFW", 802),
]
TREE = [("BWI", "JFK", 184), ("BOS", "JFK", 187), ("BWI", "ORD", 621), ("DFW", "ORD", 802)]
TEXT = "from,to,miles\n" + "".join(f"{a},{b},{miles}\n" for a, b, miles in ROUTES)


def triples(report):
    return [tuple(edge) for edge in report.edges]


@pytest.mark.parametrize("source", [ROUTES, iter(ROUTES), np.array(ROUTES), TEXT])
def test_every_form_of_routes_gives_the_same_tree(source):
    report = network.solve(source)
    assert (report.total, report.nodes, report.components) == (1794, 5, 1)
    assert triples(report) == TREE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_files_are_read_as_spreadsheets_save_them(tmp_path, encoding, pack):
    file = tmp_path / "my routes.csv"
    file.write_bytes(pack("from;to;km;toll\r\nKöln;Bonn;30,5;2\r\n".encode(encoding)))
    for path in (file, str(file)):
        assert triples(network.solve(path, cost="km")) == [("Bonn", "Köln", Fraction(61, 2))]


def test_a_file_past_the_memory_limit_is_incomplete(tmp_path):
    file = tmp_path / "routes.gz"
    file.write_bytes(gzip.compress(b"A B 1\n" * 100_000))
    report = network.solve(file, max_memory="64K")
    assert (report.status, report.limit, report.total) == ("incomplete", "memory", None)


def test_a_large_file_is_solved_in_less_memory_than_its_text(tmp_path):
    file, remark = tmp_path / "large.csv", "remark " * 80
    rows = (f"n{place},n{place // 2},1,{remark}\n" for place in range(1, 60_000))
    file.write_text("from,to,cost,note\n" + "".join(rows))
    assert file.stat().st_size > 32 << 20
    assert network.solve(file, max_memory="30M", threads=2).total == 59_999


def test_a_missing_file_is_not_read_as_text():
    with pytest.raises(FileNotFoundError):
        network.solve("no-such-routes.csv")


def test_costs_of_every_type_add_exactly():
    costs = [1, 0.1, Decimal("0.2"), Fraction(1, 3), "2.5", np.float32(0.7), 10**30]
    report = network.solve((place, place + 1, cost) for place, cost in enumerate(costs))
    assert report.total == Fraction(9, 2) + Fraction(1, 3) + 10**30


def test_parallel_arrays_keep_integer_names():
    report = network.solve(
        from_=np.array([0, 1, 0]), to=[1, 2, 2], cost=np.array([0.1, 0.2, 0.4], dtype=np.float32)
    )
    assert triples(report) == [(0, 1, Fraction(1, 10)), (1, 2, Fraction(1, 5))]


@pytest.mark.parametrize("places", ["int8", "uint32", ">i8", "uint64"])
@pytest.mark.parametrize("costs", ["int16", ">f8"])
def test_numpy_arrays_are_read_as_their_items_are(places, costs):
    from_, to, cost = np.random.default_rng(1).integers(40, size=(200, 3)).T
    arrays = {"from_": from_.astype(places), "to": to.astype(places)[::-1], "cost": cost / 8}
    arrays["cost"] = arrays["cost"].astype(costs)
    lists = {name: array.tolist() for name, array in arrays.items()}
    assert network.solve(**arrays) == network.solve(**lists)


def test_a_masked_cost_is_not_read_as_its_filler():
    with pytest.raises(ValueError, match="a cost must be a number"):
        network.solve(from_=[0, 1], to=[1, 2], cost=np.ma.array([1, 2], mask=[False, True]))


@pytest.mark.parametrize("places", [(7, 8, 9), ("a", "b", "c")])
def test_edges_are_a_sequence_with_columns(places):
    a, b, c = places
    routes = [(a, b, 0.5), (b, c, 2), (a, c, 3)]
    edges = network.solve(routes).edges
    assert edges == (network.Edge(a, b, Fraction(1, 2)), network.Edge(b, c, 2))
    assert (edges[-1], edges[1:]) == (edges[1], (edges[1],))
    with pytest.raises(IndexError):
        edges[2]
    for alike in (edges, pickle.loads(pickle.dumps(edges)), network.explain(routes).edges):
        assert [list(column) for column in alike.columns()] == [[a, b], [b, c], [0.5, 2.0]]


def test_a_matrix_has_gaps_and_names():
    matrix = [[0, 0, 4], [None, 0, 7], [math.inf, 7, 0]]
    report = network.solve(matrix, format="matrix", names=["A", "B", "C"])
    assert triples(report) == [("A", "B", 0), ("A", "C", 4)]
    assert "0" in report.reading
    assert network.solve(matrix, format="matrix", zero_is_none=True).total == 11


def test_points_agree_with_the_matrix_of_their_distances():
    points = np.random.default_rng(1).random((60, 2))
    by_points = network.solve(points)
    by_matrix = network.solve(np.linalg.norm(points[:, None] - points, axis=2))
    assert isinstance(by_points.total, float)
    assert by_points.total == pytest.approx(float(by_matrix.total))
    assert network.check(points, answer=by_matrix.edges).correct


def test_options_change_the_tree():
    assert network.solve(ROUTES, require=[("BOS", "ORD")]).total == 2040
    assert network.solve(ROUTES, clusters=3).total == 371
    assert network.solve(ROUTES, max=True).total == 3030
    apart = {"source": ROUTES, "forbid": [("ORD", "DFW")]}
    assert network.solve(**apart).components == 2
    assert network.solve(**apart, connected=True).status == "impossible"


def test_a_wrong_answer_has_a_reason():
    verdict = network.check(ROUTES, answer="BOS-JFK, JFK-BWI, JFK-ORD, ORD-DFW")
    assert (verdict.reason, verdict.total, verdict.add) == ("not_best", 1913, ("BWI", "ORD"))
    assert network.check(ROUTES, answer=[("BOS", "\ud800")]).status == "wrong"


def test_explain_gives_margins_and_cycles():
    explanation = network.explain(ROUTES, limit=1)
    assert [edge.margin for edge in explanation.edges] == [556, 680, 119, None]
    assert (explanation.unique, explanation.unlisted) == (True, 1)
    (rejected,) = network.explain(ROUTES, route=("ORD", "BOS")).rejected
    assert (rejected.cycle, rejected.rival.cost) == (("BOS", "JFK", "BWI", "ORD"), 621)


def test_exercises_differ_and_are_solved():
    rows = list(network.generate(5, places=6, seed=3))
    assert len({row["id"] for row in rows}) == 5
    assert all(network.solve(row["routes"]).total == int(row["total"]) for row in rows)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "no network"),
        ({"source": []}, "no places"),
        ({"source": [("A", "B")]}, "from, to, cost"),
        ({"source": [("A", None, 1)]}, "a place"),
        ({"source": [("A", "B", True)]}, "a cost"),
        ({"source": [("A", "B", math.nan)]}, "NaN"),
        ({"source": "A B 1\nB C x\n"}, "line 2"),
        ({"source": np.ones((3, 3))}, "give format"),
        ({"source": ROUTES, "format": "dimacs"}, "format of an array"),
        ({"source": ROUTES, "require": [("BOS", "LAX")]}, "no place"),
        ({"from_": [1], "to": [2], "cost": []}, "length"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        network.solve(**arguments)


def test_advice_names_keywords_and_not_flags():
    with pytest.raises(ValueError, match='give format="points"'):
        network.solve("0 0\n3 4\n6 0")


def test_a_generated_row_checks_by_its_id():
    row = next(network.generate())
    assert network.check(row["id"], answer=row["solution"])


def test_a_list_that_could_be_a_matrix_is_not_read_as_routes():
    with pytest.raises(ValueError, match="give format"):
        network.solve([[0, 1, 5], [1, 0, 2], [5, 2, 0]])


def test_a_working_passes_its_own_check():
    routes = [(1, 2, 1), (2, 3, 2), (1, 3, 3), (3, 4, 4)]
    kruskal = network.explain(routes, method="kruskal")
    assert [step.cycle for step in kruskal.working if not step.accepted] == [(1, 2, 3, 1)]
    for answer in [kruskal.working, kruskal.text]:
        assert network.check(routes, answer=answer, method="kruskal")
    prim = network.explain(routes, method="prim", start=4, matrix=True)
    assert [tuple(step)[:2] for step in prim.working] == [(4, 3), (3, 2), (2, 1)]
    assert "(4)" in prim.matrix
    assert network.check(routes, answer=prim.working, method="kruskal").step == 1


def test_best_trees_are_counted_past_the_digits_that_int_reads():
    triangles = [(3 * at + a, 3 * at + (a + 1) % 3, 1) for at in range(10_000) for a in range(3)]
    chain = [(3 * at, 3 * at + 3, 2) for at in range(9_999)]
    assert network.solve(triangles + chain, count=True).count == 3**10_000
    listed = network.solve(triangles[:3], all=True).solutions
    assert len({solution.edges for solution in listed}) == 3
