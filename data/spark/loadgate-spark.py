"""Judges CSV or Parquet files on Spark by Loadgate's rules, and prints the result as JSON.

    loadgate-cli compile RULES --table T --dialect spark --produce verdict --json > compiled.json
    spark-submit loadgate-spark.py compiled.json [TABLE=]PATH...

The compiled SQL decides every count and status. The exit status is that of `loadgate-cli check`.
"""

import argparse
import json
import re
import sys
import time
from pathlib import Path
from typing import Any, Iterable

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, Row, SparkSession

Json = dict[str, Any]

EXITS = {"passed": 0, "partial": 1, "failed": 3}
SEPARATORS = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}
SETTINGS = {
    "spark.sql.session.timeZone": "UTC",
    # Otherwise a row with too many or too few cells could go unnoticed.
    "spark.sql.csv.parser.columnPruning.enabled": "false",
}


class Refusal(Exception):
    """It cannot run as asked."""


def header_key(header: str) -> str:
    return re.sub(r"[\s_-]+", "_", header.strip().casefold())


def read_csv(spark: SparkSession, path: str, table: Json) -> DataFrame:
    read = table.get("read", {})
    separator = read.get("separator", ",")
    quote = "" if read.get("quote", "").lower() == "none" else read.get("quote", '"')
    unknown = [key for key in ("footer_rows", "time_zone") if read.get(key) not in (None, 0, "UTC")]
    unknown += ["header_row"] * (read.get("header_row", 1) != 1)
    for column in table.get("columns", []):
        if "format" in column or column.get("decimal_mark") == ",":
            unknown.append(f"the spelling of {column['name']}")
    if unknown:
        raise Refusal(f"{path}: Spark cannot apply {', '.join(unknown)}. Give it typed Parquet.")

    # No cell is this text, so only an unquoted empty one is null.
    return spark.read.csv(
        path, header=True, multiLine=True, mode="FAILFAST", enforceSchema=False, nullValue="\0",
        sep=SEPARATORS.get(separator.lower(), separator), quote=quote, escape=quote,
        encoding=read.get("encoding"),
    )


def name_columns(rows: DataFrame, table: Json) -> DataFrame:
    names = {header_key(column["name"]): column["name"] for column in table["columns"]}
    names.update({header_key(header): name for header, name in table.get("map", {}).items()})
    return rows.toDF(*(names.get(header_key(header)) or f"lg_unused_{number}"
                       for number, header in enumerate(rows.columns)))


def open_tables(spark: SparkSession, query: Json, arguments: argparse.Namespace) -> None:
    tables = {query["judges"]: query["table"]} | {table["name"]: table for table in query["also_reads"]}
    paths = {}
    for argument in arguments.files:
        name, _, path = argument.partition("=")
        paths.update({name: path} if name in tables else {query["judges"]: argument})
    if len(paths) < len(arguments.files) or paths.keys() != tables.keys():
        raise Refusal("Name each of these once: " + " ".join(f"{name}=PATH" for name in tables))
    for name, path in paths.items():
        is_csv = re.search(r"\.(csv|tsv|txt)\b[^/]*/?$", path, re.IGNORECASE) is not None
        if arguments.format == "csv" or (arguments.format is None and is_csv):
            rows = read_csv(spark, path, tables[name])
        else:
            rows = spark.read.parquet(path)
        quoted = "`" + name.replace("`", "``") + "`"
        name_columns(rows, tables[name]).createOrReplaceTempView(quoted)


def fill(result: Json, table: Json, lines: Iterable[Row]) -> None:
    """Puts a query's lines into its table's part of the result."""
    for code, count, threshold, status in lines:
        # Only built-in codes have a colon. A user's rule may well be called "rows".
        kind, name = code.split(":", 1) if ":" in code else (None, code)
        if kind == "rows":
            table["rows"][name] = count
        elif kind == "changed":
            table["changed_cells"].update({name: count} if count else {})
        elif count is None:
            table["rules"][code].update(status="not_run", reason="An earlier SQL rule stopped the job.")
        elif count == 0 and kind in ("type", "key"):
            del table["rules"][code]
        else:
            table["rules"][code].update(status="violated" if count else "passed", count=count)
            table["rules"][code].update({"threshold": threshold} if threshold else {})
        if kind == "type" and count:
            table["notes"].append(f"Only plain spellings are read in “{name}”. Loadgate itself reads more.")
        if status == "failed" and "reason" not in result:
            result["reason"] = "No row was accepted." if kind == "rows" else f"“{code}” fails the job."
        result["status"] = max(result["status"], status, key=EXITS.__getitem__)
    if not result["has_changes"]:
        table["rows"]["unmatched"] = table["rows"]["accepted"]


def judge(arguments: argparse.Namespace) -> Json:
    started = time.monotonic()
    compiled = json.loads(Path(arguments.compiled).read_bytes())
    if compiled.get("dialect") != "spark" or compiled.get("produces") not in ("verdict", "changes"):
        raise Refusal("Compile with --dialect spark --json, and --produce verdict or changes.")
    if len(compiled["queries"]) != 1:
        raise Refusal("It judges one table at a time. Compile with --table.")
    query = compiled["queries"][0]
    result: Json = query["result"]
    table = result["tables"][query["table"]["name"]]
    table["notes"] += [f"Left out: {part['code']}: {part['reason']}" for part in query["left_out"]]
    with SparkSession.builder.appName("Loadgate").config(map=SETTINGS).getOrCreate() as spark:
        open_tables(spark, query, arguments)
        fill(result, table, spark.sql(query["sql"]).collect())
    return {**result, "seconds": time.monotonic() - started}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("compiled", help="what `loadgate-cli compile --json` printed")
    parser.add_argument("files", nargs="+", metavar="[TABLE=]PATH", help="a file, folder or glob")
    parser.add_argument("--format", choices=("csv", "parquet"), help="by default, as the name ends")
    try:
        result = judge(parser.parse_args())
    except (Refusal, OSError, ValueError, PySparkException, Py4JJavaError) as error:
        causes = [line for line in str(error).splitlines() if not line.startswith(("\t", "+-", " "))]
        print("loadgate-spark:", *causes[:8], sep="\n", file=sys.stderr)
        return 2
    print(json.dumps(result, indent=2))
    return EXITS[result["status"]]


if __name__ == "__main__":
    sys.exit(main())
