"""Making and scoring sets on Apache Spark, which the extra `spark` installs.

Both work on classic Spark and on Spark Connect. riddlekit, with that extra, must be installed on
every executor. Each task uses one thread.
"""

import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from riddlekit import _native, rewards
from riddlekit._adapters import Family, checked_scoring, generator
from riddlekit._common import require
from riddlekit._scoring import Scoring
from riddlekit._tables import TYPES, arrow_type
from riddlekit._verbs import ShortSetWarning

if TYPE_CHECKING:
    import pyarrow
    from pyspark.sql import DataFrame, Row, SparkSession
    from typing_extensions import Unpack

__all__ = ["generate", "score"]

_ROWS_A_BATCH = 10_000


def generate(
    spark: "SparkSession",
    family: Family,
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
    make = generator(family)
    if "shard" in options or "file" in options:
        raise ValueError(
            "give `shards` in place of `shard`, and `words` or an id in place of `file`"
        )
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

    def batches_of(partition: Iterable["pyarrow.RecordBatch"]) -> Iterator["pyarrow.RecordBatch"]:
        pyarrow = require("pyarrow", "spark")
        schema = pyarrow.schema((name, arrow_type(name)) for name in columns)
        with warnings.catch_warnings():
            warnings.filterwarnings("error", category=ShortSetWarning)
            for shard in (shard for batch in partition for shard in batch["id"].to_pylist()):
                rows = make(len(range(shard, n, shards)), shard=(shard, shards), **options)
                while group := list(islice(rows, _ROWS_A_BATCH)):
                    yield pyarrow.RecordBatch.from_pylist(group, schema)

    types = ", ".join(f"`{name}` {TYPES[name]}" for name in columns)
    return spark.range(0, shards, 1, shards).mapInArrow(batches_of, types)


def score(
    frame: "DataFrame",
    response: str = "response",
    *,
    output: str = "reward",
    prompt: str | None = None,
    **scoring: "Unpack[Scoring]",
) -> "DataFrame":
    """The frame with one more column, which has `rewards.score` for each row's `response`.

    `prompt` names the column of prompts. By default it is the column `prompt`, if there is one.
    """
    functions = require("pyspark.sql.functions", "spark")
    checked_scoring(scoring)
    columns = [name for name in frame.columns if _native.is_puzzle_column(name)]
    if not columns or response not in frame.columns:
        raise ValueError(f"the frame needs a puzzle's columns or its id, and {response!r}")
    if prompt is not None and prompt not in frame.columns:
        raise ValueError(f"the frame has no column {prompt!r}")
    integers = [name for name, kind in frame.dtypes if kind.endswith("int")]
    columns += filter(_native.is_unknown_column, integers)
    sources = {name: name for name in columns} | {"_response": response}
    if (prompt := prompt or "prompt") in frame.columns:
        sources["prompt"] = prompt

    def reward(row: "Row") -> float:
        cells = row.asDict(recursive=True)
        return rewards.score(cells, cells.pop("_response"), prompt=cells.get("prompt"), **scoring)

    row = functions.struct(*(frame[_quoted(name)].alias(key) for key, name in sources.items()))
    return frame.withColumn(output, functions.udf(reward, "double", useArrow=False)(row))


def _quoted(column: str) -> str:
    """A column's name, in which Spark will not take a dot for a field."""
    return "`" + column.replace("`", "``") + "`"
