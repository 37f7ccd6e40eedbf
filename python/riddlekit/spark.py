"""Making and scoring sets on Apache Spark, which the extra `spark` installs.

riddlekit must be installed on every executor. Each task uses one thread.
"""

import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal

from riddlekit import _native, alphametic, board, network, numbers, rewards
from riddlekit._common import require
from riddlekit._tables import TYPES
from riddlekit._verbs import ShortSetWarning

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, Row, SparkSession

__all__ = ["generate", "score"]

_FAMILIES: dict[str, Callable[..., Iterator[Mapping[str, Any]]]] = {
    "numbers": numbers.generate,
    "alphametic": alphametic.generate,
    "board": board.generate,
    "network": network.generate,
}


def generate(
    spark: "SparkSession",
    family: Literal["numbers", "alphametic", "board", "network"],
    n: int,
    *,
    shards: int,
    **options: Any,
) -> "DataFrame":
    """`n` puzzles, none of them twice, with one partition for each of the `shards`.

    The options are those of the family's `generate`. Partition K has the rows that it gives for
    `shard=(K, shards)`, as many as fall to K when `n` is dealt round. A shard with too few puzzles
    fails the job, and says how many it has.
    """
    if family not in _FAMILIES:
        raise ValueError(f"family must be one of {', '.join(_FAMILIES)}, not {family!r}")
    if "shard" in options or "file" in options:
        raise ValueError(
            "give `shards` in place of `shard`, and `words` or an id in place of `file`"
        )
    make = _FAMILIES[family]
    options = {"threads": 1} | options
    # An iterator could be read only once, and every shard reads these.
    for name in ("words", "allow"):
        if not isinstance(options.get(name), str | None):
            options[name] = list(options[name])
    # Bad options are refused here, and not on the executors.
    first = next(make(1, shard=(0, shards), **options), None)
    if first is None:
        raise ValueError("the first shard has no such puzzle")
    columns = list(first)

    def rows_of(shard: int) -> Iterator[list[Any]]:
        with warnings.catch_warnings():
            warnings.filterwarnings("error", category=ShortSetWarning)
            for row in make(len(range(shard, n, shards)), shard=(shard, shards), **options):
                yield [row[name] for name in columns]

    rows = spark.sparkContext.parallelize(range(shards), shards).flatMap(rows_of)
    return spark.createDataFrame(rows, ", ".join(f"`{name}` {TYPES[name]}" for name in columns))


def score(
    frame: "DataFrame",
    response: str = "response",
    *,
    output: str = "reward",
    format_score: float = 0.0,
    closeness_score: float = 0.0,
) -> "DataFrame":
    """The frame with one more column, which has `rewards.score` for each row's `response`."""
    functions = require("pyspark.sql.functions", "spark")
    columns = [name for name in frame.columns if _native.is_puzzle_column(name)]
    if not columns or response not in frame.columns:
        raise ValueError(f"the frame needs a puzzle's columns or its id, and {response!r}")
    integers = [name for name, kind in frame.dtypes if kind.endswith("int")]
    columns += filter(_native.is_unknown_column, integers)

    def reward(row: "Row") -> float:
        cells = row.asDict(recursive=True)
        return rewards.score(cells, cells.pop("_response"), format_score, closeness_score)

    row = functions.struct(*columns, frame[response].alias("_response"))
    return frame.withColumn(output, functions.udf(reward, "double", useArrow=False)(row))
