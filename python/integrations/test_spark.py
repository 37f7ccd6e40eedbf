"""Classic Spark in local mode, and a local server of Spark Connect, against one process."""

import os
import socket

import pytest
from pyspark.sql import SparkSession, functions

import riddlekit.spark
from riddlekit import alphametic, board, network, numbers, rewards


@pytest.fixture(scope="module")
def server():
    """A classic session that also serves Spark Connect, all on loopback, and that port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": str(port),
    }
    session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    yield session, port
    session.stop()


@pytest.fixture(scope="module", params=["classic", "connect"])
def spark(request, server):
    classic, port = server
    if request.param == "classic":
        yield classic
        return
    client = SparkSession.builder.remote(f"sc://127.0.0.1:{port}").create()
    assert type(client).__module__ == "pyspark.sql.connect.session"
    # By this pyspark's functions know which kind of session they serve.
    os.environ["SPARK_CONNECT_MODE_ENABLED"] = "1"
    yield client
    client.stop()
    os.environ.pop("SPARK_CONNECT_MODE_ENABLED", None)


def test_the_recipe_runs(spark, recipe):
    names = {"spark": spark}
    exec(recipe("Spark", "python"), names)
    (total,) = names["scored"].agg(functions.sum("reward"), functions.count("id")).collect()
    assert tuple(total) == (1000, 1000)


@pytest.mark.parametrize(
    ("name", "family", "options"),
    [
        ("numbers", numbers, {"rules": "countdown", "count": True, "unsolvable": 0.2}),
        ("numbers", numbers, {"allow": ["join", "root"], "in_order": True, "targets": "1..99"}),
        ("numbers", numbers, {"rules": "digits", "size": 3}),
        ("alphametic", alphametic, {"unsolvable": 0.2}),
        ("board", board, {"preset": "eight", "moves": 12}),
        ("board", board, {"preset": "rush", "metric": "step", "moves": 10}),
        ("network", network, {"grade": "easy..hard", "answer_style": "boxed"}),
    ],
)
def test_shards_and_rewards_are_those_of_one_process(spark, name, family, options):
    options = options | {"seed": 3, "split": "train"}
    frame = riddlekit.spark.generate(spark, name, 20, shards=3, **options)
    shards = [family.generate(n, shard=(k, 3), **options) for k, n in enumerate([7, 7, 6])]
    rows = [row for shard in shards for row in shard]
    assert [row.asDict() for row in frame.collect()] == rows
    assert len({row["id"] for row in rows}) == 20

    is_odd = functions.crc32("id") % 2 == 1
    response = functions.when(is_odd, functions.col("solution")).otherwise("Answer: no solution")
    scored = riddlekit.spark.score(frame.withColumn("response", response)).collect()
    alone = [rewards.score(row, got.response) for row, got in zip(rows, scored, strict=True)]
    assert [row.reward for row in scored] == alone
    assert set(alone) == {0.0, 1.0}


def test_a_short_shard_fails_the_job(spark):
    with pytest.raises(Exception, match="such puzzles exist"):
        riddlekit.spark.generate(spark, "numbers", 5000, shards=2).count()
    with pytest.raises(ValueError, match="not a split"):
        riddlekit.spark.generate(spark, "numbers", 5, shards=2, split="dev")


def test_a_digit_row_is_marked_under_its_own_rules(spark):
    rows = [([1, 2], 3, "none", in_order, "2 + 1") for in_order in (True, False, None)]
    rows += [([1, 2], 12, allow, True, "12") for allow in ("join", "root")]
    columns = "numbers array<int>, target int, allow string, in_order boolean, response string"
    scored = riddlekit.spark.score(spark.createDataFrame(rows, columns))
    assert [row.reward for row in scored.collect()] == [0, 1, 1, 1, 0]


@pytest.mark.parametrize(
    ("column", "options", "earned"),
    [
        ("prompt", {}, [0, 1, 1]),
        ("asked", {}, [1, 1, 1]),
        ("asked", {"prompt": "asked"}, [0, 1, 1]),
        ("asked", {"require_tags": True}, [1, 1, 0]),
    ],
)
def test_the_prompt_and_the_options_reach_the_reward(spark, column, options, earned):
    exchanges = [
        ("Go. <think>", "<answer>4*6</answer>"),
        ("Go. <think>", "Hm</think><answer>4*6</answer>"),
        ("Go.", "4*6"),
    ]
    rows = [("numbers:24:4,6=24", [("user", prompt)], reply) for prompt, reply in exchanges]
    types = f"id string, {column} array<struct<role string, content string>>, `model.text` string"
    scored = riddlekit.spark.score(spark.createDataFrame(rows, types), "model.text", **options)
    assert [row.reward for row in scored.collect()] == earned
