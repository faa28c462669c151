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
import unicodedata
from pathlib import Path
from typing import Any, Iterable

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import Column, DataFrame, Row, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import StringType, StructField, StructType

Json = dict[str, Any]

EXITS = {"passed": 0, "partial": 1, "failed": 3}
SEPARATORS = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}
SETTINGS = {
    "spark.sql.session.timeZone": "UTC",
    # Otherwise a row with too many or too few cells could go unnoticed.
    "spark.sql.csv.parser.columnPruning.enabled": "false",
    # Otherwise a number that overflows would wrap around, or be null and pass its rule.
    "spark.sql.ansi.enabled": "true",
    # Spark by itself takes only a few encodings.
    "spark.sql.legacy.javaCharsets": "true",
    "spark.sql.legacy.codingErrorAction": "false",
    "spark.sql.parser.escapedStringLiterals": "false",
}
SPACE = r"\p{IsWhite_Space}"
# Text without any of these is in NFC: marks, Korean letters that join, and characters that have a twin.
MAY_CHANGE_IN_NFC = "[\\p{M}\u1161-\u11c2%s]" % "".join(
    character for character in map(chr, range(0x30000)) if not unicodedata.is_normalized("NFC", character))


class Refusal(Exception):
    """It cannot run as asked."""


def header_key(header: str) -> str:
    return re.sub(r"[\s_-]+", "_", header.strip().casefold())


def literal(text: str) -> str:
    """A Java pattern that matches just this text."""
    return "".join(rf"\x{{{ord(character):x}}}" for character in text)


def any_matches(cells: Iterable[Column], pattern: str) -> Column:
    return F.concat_ws(" ", *cells).rlike(pattern)


def check_text(spark: SparkSession, path: str, encoding: str, escaped_quote: str) -> None:
    """The CSV reader would put U+FFFD for bytes that it cannot decode, and keep an escaping backslash."""
    is_wide = re.match(r"(utf|ucs)\W?(16|32|2|4)", encoding, re.IGNORECASE) is not None
    lines = spark.read.text(path, wholetext=is_wide).select(F.decode(F.col("value").cast("binary"), encoding))
    try:
        odd = lines.where(lines[0].contains("\0") | lines[0].rlike(escaped_quote)).first()
        if odd is not None and "\0" not in odd[0]:
            raise Refusal(f"{path}: Spark cannot apply escape, and a backslash seems to escape a quote. "
                          "Give it typed Parquet, or set the table's escape to none.")
        is_text = odd is None
    except (PySparkException, Py4JJavaError) as error:
        if "MALFORMED_CHARACTER_CODING" not in str(error):
            raise
        is_text = False
    if not is_text:
        raise Refusal(f"{path} is not {encoding} text. Set the table's encoding to the one that it is written in.")


def drop_non_records(rows: DataFrame, headers: list[str], path: str, marks: str) -> DataFrame:
    """Skips blank rows and repeated headers, as a job does. The last column has a broken row's text."""
    *cells, broken = (F.col(name) for name in rows.columns)
    is_bare = ~broken.rlike("[^%s%s]" % (SPACE, literal(marks)))
    complaint = F.concat(F.lit(f"{path}: a row has too many or too few cells: "), F.left(broken, F.lit(200)))
    repeats_header = F.array(*(F.lower(F.regexp_replace(F.coalesce(cell, F.lit("")), "^\ufeff|^ +| +$", ""))
                               for cell in cells)) == F.array(*(F.lit(header.strip().lower()) for header in headers))
    return rows.where(F.when(broken.isNull(), any_matches(cells, f"[^{SPACE}]") & ~repeats_header)
                      .when(is_bare, False).otherwise(F.raise_error(complaint).isNull())).select(*cells)


def read_csv(spark: SparkSession, path: str, table: Json) -> DataFrame:
    read = table.get("read", {})
    separator = read.get("separator", ",")
    quote = "" if read.get("quote", "").lower() == "none" else read.get("quote", '"')
    unknown = [key for key in ("footer_rows", "time_zone") if read.get(key) not in (None, 0, "UTC")]
    plain = {"header_row": 1, "header_rows": 1, "skip_rows": 0, "short_rows": "reject", "escape": "none", "widths": []}
    unknown += [key for key, value in plain.items() if read.get(key, value) != value]
    unknown += ["separator"] * (separator.lower() in ("spaces", "  "))
    for column in table.get("columns", []):
        if "format" in column or column.get("decimal_mark") == ",":
            unknown.append(f"the spelling of {column['name']}")
    if unknown:
        raise Refusal(f"{path}: Spark cannot apply {', '.join(unknown)}. Give it typed Parquet.")

    separator, encoding = SEPARATORS.get(separator.lower(), separator), read.get("encoding", "UTF-8")
    # Where a backslash is data, the quote after it ends the cell, or is doubled in the middle of it.
    mark, end = literal(quote), f" *(?:{literal(separator)}|$)"
    escaped_quote = rf"(?m)\\{mark}(?:{mark}{end}|(?!{mark}|{end}))" if quote and "escape" not in read else "(?!)"
    check_text(spark, path, encoding, escaped_quote)

    # No cell is this text, so only an unquoted empty one is null.
    options = dict(header=True, multiLine=True, enforceSchema=False, nullValue="\0", sep=separator, quote=quote,
                   escape=quote, encoding=encoding, columnNameOfCorruptRecord="lg_broken")
    headers = spark.read.csv(path, **options).columns
    schema = StructType([StructField(name, StringType()) for name in (*headers, "lg_broken")])
    rows = spark.read.csv(path, schema, **options).toDF(*(f"c{number}" for number in range(len(schema))))
    return drop_non_records(rows, headers, path, separator + quote).toDF(*headers)


def compose(rows: DataFrame) -> DataFrame:
    """Puts text in NFC. Spark has no function for it, and Python is slow, so it first looks for the need."""
    names = rows.columns
    rows = rows.toDF(*(f"c{number}" for number in range(len(names))))
    texts = [field.name for field in rows.schema if isinstance(field.dataType, StringType)]
    if not rows.where(any_matches(map(F.col, texts), MAY_CHANGE_IN_NFC)).isEmpty():
        in_nfc = F.udf(lambda text: text and unicodedata.normalize("NFC", text))
        rows = rows.withColumns({name: in_nfc(name) for name in texts})
    return rows.toDF(*names)


def name_columns(rows: DataFrame, table: Json) -> DataFrame:
    names = {header_key(column["name"]): column["name"] for column in table["columns"]}
    names.update({header_key(header): name for header, name in table.get("map", {}).items()})
    return rows.toDF(*(names.get(header_key(header)) or f"lg_unused_{number}"
                       for number, header in enumerate(rows.columns)))


def open_tables(spark: SparkSession, query: Json, arguments: argparse.Namespace, notes: list[str]) -> None:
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
            notes.append(f"Left out: a row of totals in {path} is judged as a record.")
        else:
            rows = spark.read.parquet(path)
        if not tables[name].get("read", {}).get("verbatim"):
            rows = compose(rows)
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
    spark = SparkSession.builder.appName("Loadgate").config(map=SETTINGS).getOrCreate()
    open_tables(spark, query, arguments, table["notes"])
    fill(result, table, spark.sql(query["sql"]).collect())
    return {**result, "seconds": time.monotonic() - started}


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("compiled", help="what `loadgate-cli compile --json` printed")
    parser.add_argument("files", nargs="+", metavar="[TABLE=]PATH", help="a file, folder or glob")
    parser.add_argument("--format", choices=("csv", "parquet"), help="by default, as the name ends")
    try:
        result = judge(parser.parse_args(words))
    except (Refusal, OSError, ValueError, PySparkException, Py4JJavaError) as error:
        causes = [line for line in str(error).splitlines() if not line.startswith(("\t", "+-", " "))]
        print("loadgate-spark:", *causes[:8], sep="\n", file=sys.stderr)
        return 2
    print(json.dumps(result, indent=2))
    return EXITS[result["status"]]


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    finally:
        if (session := SparkSession.getActiveSession()) is not None:
            session.stop()
