"""Writes Delta tables with delta-rs. After each step it copies the lake to OUT/HISTORY/STEP/lake,
with the rows that delta-rs reads beside it. See delta-tables."""

import json
import shutil
import sys
from datetime import date, datetime, timezone
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
from deltalake import DeltaTable, QueryBuilder, write_deltalake

LAKE = Path("/tmp/lake")
TABLE = str(LAKE / "t")


def history(name):
    shutil.rmtree(LAKE, ignore_errors=True)
    steps = []

    def step(title):
        folder = Path(sys.argv[1], name, f"{len(steps):02}-{title}")
        steps.append(folder)
        shutil.copytree(LAKE, folder / "lake")
        read = QueryBuilder().register("t", table()).execute("SELECT * FROM t").read_all()
        rows = [json.dumps(row, default=as_json) + "\n" for row in pa.table(read).to_pylist()]
        (folder / "rows.jsonl").write_text("".join(rows))

    return step


def as_json(value):
    return float(value) if isinstance(value, Decimal) else value.isoformat()


def table():
    return DeltaTable(TABLE)


def people(*rows):
    return pa.Table.from_pylist([dict(zip(["n", "name", "team", "note"], row)) for row in rows])


def changes():
    step = history("rs-changes")
    first = people((1, "ann", "red"), (2, "bob", "red"), (3, "cy", "blue"), (4, "dee", "green"))
    DeltaTable.create(TABLE, first.schema, partition_by=["team"])
    step("empty")
    write_deltalake(TABLE, first, mode="append")
    step("append")
    table().delete("team = 'green'")
    step("only-deletes")
    table().delete("name = 'bob'")
    step("delete-by-rewriting")
    table().update(new_values={"name": "cyril"}, predicate="n = 3")
    step("update")
    merge = table().merge(people((1, "anna", "red"), (5, "eve", "blue")), "t.n = s.n", "s", "t")
    merge.when_matched_update_all().when_not_matched_insert_all().execute()
    step("merge")
    write_deltalake(TABLE, people((6, "fay", "red", "new")), mode="append", schema_mode="merge")
    step("add-column")
    table().optimize.compact()
    table().create_checkpoint()
    step("compact-and-checkpoint")
    table().restore(1)
    step("restore")
    DeltaTable.create(TABLE, first.schema, mode="overwrite", partition_by=["name"])
    write_deltalake(TABLE, first, mode="append")
    step("repartition")
    table().vacuum(retention_hours=0, enforce_retention_duration=False, dry_run=False)
    step("vacuum")
    table().alter.set_table_properties({"delta.logRetentionDuration": "interval 0 seconds"})
    table().create_checkpoint()
    table().cleanup_metadata()
    assert not Path(TABLE, "_delta_log", f"{0:020}.json").exists()
    step("clean-up-log")
    table().delete()
    step("only-deletes-all")


def made_again():
    step = history("rs-made-again")
    for name in ["ann", "bob"]:
        shutil.rmtree(LAKE, ignore_errors=True)
        write_deltalake(TABLE, people((1, name, "red")))
        step(name)


def names():
    step = history("rs-names")
    teams = ["a b", "50%", "%41", "a+b", "12:30", "żółw 猫", "a/b=c", "#?[x]", "", None]
    rows = people(*[(n, "ann", team) for n, team in enumerate(teams)])
    write_deltalake(TABLE, rows, partition_by=["team"])
    step("create")


def partition_types():
    step = history("rs-types")
    values = {
        "flag": (True, pa.bool_()),
        "tiny": (-8, pa.int8()),
        "small": (300, pa.int16()),
        "whole": (70000, pa.int32()),
        "big": (5000000000, pa.int64()),
        "ratio": (0.5, pa.float32()),
        "exact": (-2.25, pa.float64()),
        "price": (Decimal("9.25"), pa.decimal128(9, 2)),
        "day": (date(2024, 2, 29), pa.date32()),
        "seen": (datetime(2024, 3, 31, 2, 30, 0, 123456, timezone.utc), pa.timestamp("us", "UTC")),
        "wall": (datetime(2024, 3, 31, 2, 30), pa.timestamp("us")),
    }
    columns = {name: pa.array([value, None], kind) for name, (value, kind) in values.items()}
    write_deltalake(TABLE, pa.table({"name": ["ann", "bob"], **columns}), partition_by=list(values))
    step("create")


changes()
made_again()
names()
partition_types()
