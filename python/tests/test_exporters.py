"""One seeded network, as pandas, networkx, SciPy and openpyxl hold it and write it."""

import random

import networkx
import openpyxl
import pandas
import pytest
import scipy.io
import scipy.sparse

from riddlekit import network

TOWNS = ["Ayr", "Bath", "Cork", "Derby", "Ely", "Fife", "Goole", "Hull"]


@pytest.fixture(params=[(seed, names) for seed in range(4) for names in (TOWNS, range(8))])
def graph(request):
    seed, names = request.param
    dice = random.Random(seed)
    graph = networkx.connected_watts_strogatz_graph(len(names), 4, 0.3, seed=seed)
    for *_, data in graph.edges(data=True):
        data["weight"] = dice.randrange(4, 400) / (4 if seed % 2 else 1)
    return networkx.relabel_nodes(graph, dict(enumerate(names)))


def assert_is_its_tree(report, graph):
    assert report.total == networkx.minimum_spanning_tree(graph).size("weight")
    assert (report.nodes, report.components) == (len(graph), 1)


def workbook(graph, path):
    book = openpyxl.Workbook()
    for row in [["Roads of the county"], [], ["From", "To", "Miles"], *graph.edges(data="weight")]:
        book.active.append(row)
    book.save(path)


def routes(graph):
    return networkx.to_pandas_edgelist(graph)


def sparse(graph):
    return networkx.to_scipy_sparse_array(graph)


WRITERS = {
    "csv": lambda graph, path: routes(graph).to_csv(path),
    "csv without row numbers": lambda graph, path: routes(graph).to_csv(path, index=False),
    "csv without headings": lambda graph, path: routes(graph).to_csv(
        path, index=False, header=False
    ),
    "european csv": lambda graph, path: routes(graph).to_csv(path, sep=";", decimal=","),
    "utf-16 tabs": lambda graph, path: routes(graph).to_csv(path, sep="\t", encoding="utf-16"),
    "gzip": lambda graph, path: routes(graph).to_csv(path, compression="gzip"),
    "excel": lambda graph, path: routes(graph).to_excel(path, engine="openpyxl"),
    "adjacency": lambda graph, path: networkx.to_pandas_adjacency(graph).to_csv(path),
    "adjacency in excel": lambda graph, path: networkx.to_pandas_adjacency(graph).to_excel(
        path, engine="openpyxl"
    ),
    "edge list": networkx.write_edgelist,
    "weighted edge list": networkx.write_weighted_edgelist,
    "graphml": networkx.write_graphml,
    "matrix market": lambda graph, path: scipy.io.mmwrite(path, sparse(graph)),
    "workbook with a title": workbook,
}


@pytest.mark.parametrize("writer", WRITERS)
def test_a_written_file_gives_the_same_tree(graph, writer, tmp_path):
    with (tmp_path / "network").open("wb") as file:
        WRITERS[writer](graph, file)
    assert_is_its_tree(network.solve(tmp_path / "network"), graph)


@pytest.mark.parametrize(
    "convert",
    [
        lambda graph: graph,
        networkx.DiGraph,
        networkx.MultiGraph,
        routes,
        networkx.to_pandas_adjacency,
        networkx.to_numpy_array,
        sparse,
        lambda graph: scipy.sparse.triu(sparse(graph)).tolil(),
        lambda graph: scipy.sparse.csc_matrix(sparse(graph)),
        lambda graph: sparse(graph).todia(),
    ],
)
def test_a_value_gives_the_same_tree(graph, convert):
    assert_is_its_tree(network.solve(convert(graph)), graph)


@pytest.mark.parametrize(
    ("write", "name"),
    [(networkx.write_gml, "GML"), (networkx.write_pajek, "Pajek"), (networkx.write_gexf, "GEXF")],
)
def test_another_format_is_refused_by_name(write, name, tmp_path):
    write(networkx.path_graph(TOWNS), tmp_path / "network")
    with pytest.raises(ValueError, match=name):
        network.solve(tmp_path / "network")


def test_places_with_no_route_and_stored_zeros_are_kept():
    graph = networkx.Graph([("a", "b", {"km": 2})])
    graph.add_node("c")
    assert network.solve(graph).components == 2
    matrix = scipy.sparse.coo_array(([0, 5, 7], ([0, 1, 0], [1, 2, 2])), shape=(4, 4))
    report = network.solve(matrix, names=list("abcd"))
    assert (report.total, report.components) == (5, 2)
    assert network.solve(matrix, zero_is_none=True).total == 12


def test_a_doubt_names_its_keyword_and_an_inference_is_told():
    frame = pandas.DataFrame({"a": ["x", "y"], "b": ["y", "z"], "miles": [1, 2], "minutes": [5, 4]})
    with pytest.raises(ValueError, match="cost="):
        network.solve(frame)
    report = network.solve(frame.drop(columns="minutes").assign(road="A1"))
    assert report.total == 3
    assert "`miles`" in report.reading
