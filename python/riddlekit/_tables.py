"""Rows as Arrow tables: a Hugging Face data set, or a Parquet file for verl."""

import json
import math
import os
import pickle
import tempfile
import uuid
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from riddlekit import _native
from riddlekit._common import Path, require
from riddlekit._scoring import prompt_text

if TYPE_CHECKING:
    import datasets
    import pyarrow

Row: TypeAlias = Mapping[str, Any]
_Item = TypeVar("_Item", bound=Row | str)

# The columns of generated rows, in Spark's words. They settle a column that has only nulls.
TYPES = {
    name: kind
    for kind, names in {
        "string": "id use steps ops allow bound puzzle start goal rules metric preset routes "
        "total solution grade prompt",
        "bigint": "target base pieces_left length solution_count generator",
        "array<bigint>": "numbers size",
        "boolean": "solvable needs_fractions in_order no_brackets forward_only",
        "double": "score",
    }.items()
    for name in names.split()
}
# A table with gaps gives these back as floats, and a CSV file as text.
_WHOLE = {"target", "base", "pieces_left", "solution_count", "generator"}
_ROWS_A_GROUP = 20_000


def records(rows: Iterable[_Item]) -> Iterable[_Item]:
    """The rows of any iterable, a pandas DataFrame or an Arrow table."""
    if isinstance(rows, str | os.PathLike):
        raise ValueError("give the rows themselves: `riddlekit audit FILE` reads a file")
    table: Any = rows
    if hasattr(table, "itertuples"):
        return list(table.to_dict("records"))
    return list(table.to_pylist()) if hasattr(table, "to_pylist") else rows


def to_dataset(
    rows: Iterable[Row], *, chat: bool = True, system: str | None = None
) -> "datasets.Dataset":
    """The rows as a Hugging Face data set in memory, ready for TRL.

    Each prompt becomes a list of messages, since TRL applies the model's chat template only to
    those. With `chat=False` it stays a string, for a base model. `system` is a system prompt.
    A row that lacks a column, as one of another family does, has `None` in it.
    """
    datasets, pyarrow = require("datasets", "datasets"), require("pyarrow", "datasets")
    tables = list(_tables(_with_prompt(row, chat, system) for row in records(rows)))
    schema = _common_schema([table.schema for table in tables])
    return datasets.Dataset(pyarrow.concat_tables(_fitted(table, schema) for table in tables))


def to_parquet(
    rows: Iterable[Row],
    path: Path,
    *,
    data_source: str = "riddlekit",
    split: str | None = None,
    system: str | None = None,
) -> int:
    """Writes the rows in verl's columns, and gives their number.

    `ground_truth` is the puzzle's columns as JSON in a string, since other sets have a string
    there. The other columns go to `extra_info`, where `split` is only a label. `system` is a system
    prompt. The rows are streamed, and the file appears only once it is whole.
    """
    parquet = require("pyarrow.parquet", "parquet")
    whole = os.path.realpath(path)
    draft, count = f"{whole}.{uuid.uuid4().hex}.tmp", 0
    # A column's type is known only after the last row, so the rows wait on disk until then.
    with tempfile.TemporaryFile(dir=os.path.dirname(whole)) as spool:
        schemas = []
        for table in _tables(_with_truth(_with_prompt(row, True, system)) for row in records(rows)):
            pickle.dump(table, spool)
            schemas.append(table.schema)
        schema = _common_schema(schemas)
        nested = _for_verl(schema.empty_table(), data_source, split, 0).schema
        spool.seek(0)
        try:
            with open(draft, "xb") as file:
                with parquet.ParquetWriter(file, nested) as writer:
                    for _ in schemas:
                        table = _fitted(pickle.load(spool), schema)
                        writer.write_table(_for_verl(table, data_source, split, count))
                        count += len(table)
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, whole)
        finally:
            if os.path.exists(draft):
                os.remove(draft)
    return count


def _with_prompt(row: Row, chat: bool, system: str | None) -> Row:
    """The row with its prompt in the form that is asked for. reasoning-gym's is its `question`."""
    prompt = _plain(row.get("prompt"))
    if prompt is None:
        prompt = _plain(row.get("question"))
    if prompt is None:
        return row
    if isinstance(prompt, str) and not chat:
        return {**row, "prompt": prompt if system is None else f"{system}\n\n{prompt}"}
    messages = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else list(prompt)
    if system is not None:
        others = (message for message in messages if message["role"] != "system")
        messages = [{"role": "system", "content": system}, *others]
    return {**row, "prompt": messages}


def _with_truth(row: Row) -> Row:
    """The row with its puzzle's columns joined in `ground_truth`, and its messages in `_chat`."""
    if not isinstance(row.get("prompt"), list):
        raise ValueError("a row has no prompt")
    truth = {name: _stored(name, row[name]) for name in filter(_native.is_puzzle_column, row)}
    if not truth:
        raise ValueError("a row has no puzzle")
    rest = {name: cell for name, cell in row.items() if name not in truth or name == "id"}
    return rest | {
        "ground_truth": json.dumps(_plain(truth), ensure_ascii=False, default=str),
        "_chat": row["prompt"],
        # This goes to `extra_info`, which is all that verl shows a reward function of the prompt.
        "prompt": prompt_text(row["prompt"]),
    }


def _plain(cell: Any) -> Any:
    """A cell in the types of JSON. pandas has arrays for lists, and NaN for a gap."""
    if hasattr(cell, "tolist"):
        cell = cell.tolist()
    if isinstance(cell, Mapping):
        return {name: _plain(item) for name, item in cell.items()}
    if isinstance(cell, list | tuple):
        return [_plain(item) for item in cell]
    return None if isinstance(cell, float) and math.isnan(cell) else cell


def _for_verl(
    table: "pyarrow.Table", data_source: str, split: str | None, first_index: int
) -> "pyarrow.Table":
    pyarrow = require("pyarrow", "parquet")

    def repeated(text: str | None) -> Any:
        return pyarrow.array([text] * len(table), pyarrow.string())

    def struct(columns: dict[str, Any]) -> Any:
        return pyarrow.StructArray.from_arrays(list(columns.values()), list(columns))

    extra = {name: table[name].combine_chunks() for name in table.column_names}
    prompt, truth = extra.pop("_chat"), extra.pop("ground_truth")
    indices = pyarrow.array(range(first_index, first_index + len(table)), pyarrow.int64())
    return pyarrow.table(
        {
            "data_source": repeated(data_source),
            "prompt": prompt,
            "ability": repeated("math"),
            "reward_model": struct({"style": repeated("rule"), "ground_truth": truth}),
            "extra_info": struct(extra | {"split": repeated(split), "index": indices}),
        }
    )


def _tables(rows: Iterable[Row]) -> Iterator["pyarrow.Table"]:
    """The rows in groups, each with the types that its own cells need."""
    pyarrow, rest = require("pyarrow", "parquet"), iter(rows)
    while group := list(islice(rest, _ROWS_A_GROUP)):
        columns = {}
        for name in dict.fromkeys(name for row in group for name in row):
            try:
                columns[name] = pyarrow.array([_stored(name, row.get(name)) for row in group])
            except (pyarrow.ArrowException, OverflowError) as error:
                raise ValueError(f"the column {name!r} has no one type: {error}") from error
        yield pyarrow.table(columns)


def _common_schema(schemas: list["pyarrow.Schema"]) -> "pyarrow.Schema":
    pyarrow = require("pyarrow", "parquet")
    if not schemas:
        raise ValueError("there are no rows")
    try:
        schema = pyarrow.unify_schemas(schemas, promote_options="permissive")
    except pyarrow.ArrowException as error:
        raise ValueError(f"a column has no one type: {error}") from error
    return pyarrow.schema(
        field.with_type(arrow_type(field.name))
        if field.type == pyarrow.null() and field.name in TYPES
        else field
        for field in schema
    )


def arrow_type(column: str) -> "pyarrow.DataType":
    """The type of a column of generated rows."""
    pyarrow = require("pyarrow", "parquet")
    types = {
        "string": pyarrow.string(),
        "bigint": pyarrow.int64(),
        "array<bigint>": pyarrow.list_(pyarrow.int64()),
        "boolean": pyarrow.bool_(),
        "double": pyarrow.float64(),
    }
    return types[TYPES[column]]


def _fitted(table: "pyarrow.Table", schema: "pyarrow.Schema") -> "pyarrow.Table":
    """A table with all the columns, in their common types. A lossy cast fails."""
    pyarrow = require("pyarrow", "parquet")
    return pyarrow.concat_tables([schema.empty_table(), table], promote_options="permissive")


def _stored(name: str, cell: Any) -> object:
    if name not in TYPES or cell is None:
        return cell
    if isinstance(cell, float) and math.isnan(cell):
        return None
    if name == "numbers":
        if isinstance(cell, str):
            # Outside brackets, a comma may group thousands.
            is_list = cell.startswith(("[", "("))
            cell = (cell.strip("[]()").replace(",", " ") if is_list else cell).split()
        return [_whole(name, item) for item in cell]
    # pandas reads a bound from CSV or JSON as a number, and other rows may have it as text.
    if name == "bound" and not isinstance(cell, str):
        return str(_whole(name, cell))
    if name == "allow" and not isinstance(cell, str):
        return ",".join(cell) or "none"
    return _whole(name, cell) if name in _WHOLE else cell


def _whole(name: str, cell: Any) -> int:
    value = cell if type(cell) is int else Fraction(str(cell))
    if value.denominator != 1:
        raise ValueError(f"{name} is stored as whole numbers, and {cell} is none")
    return int(value)
