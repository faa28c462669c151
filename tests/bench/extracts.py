"""Made-up extracts of many shapes, and their rules."""
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Row = list[str]
HEADER = "id name email city status born score seen note parent".split()
CITIES = ["Lyon", "Köln", "Porto", "Leeds", "Gdańsk", "Turin", "Oslo"]


def row(number: int, count: int) -> Row:
    mixed = number * 7919
    return [f"K{mixed % count:09}", f"Name {mixed % 9973}", f"user{mixed}@example.org",
            CITIES[number % 7], "Active", f"19{50 + number % 50}-0{1 + number % 9}-1{number % 10}",
            f"{number % 100}.{number % 89:02}", f"2024-03-1{number % 10}T0{number % 10}:15:30",
            f"Visited room {number % 400} on floor {number % 12}", f"K{number * 31 % count:09}"]


def rows(count: int, **changed: str) -> Iterator[Row]:
    places = [(HEADER.index(column), value) for column, value in changed.items()]
    for number in range(count):
        cells = row(number, count)
        for place, value in places:
            cells[place] = value
        yield cells


def write(path: Path, header: Row, body: Iterator[Row], line: Callable[[Row], str] = ",".join) -> Path:
    """Keeps a file from an earlier run, since making it takes longer than checking it."""
    if not path.exists():
        partial = path.with_suffix(".part")
        with partial.open("w", encoding="utf-8") as out:
            out.write(line(header) + "\n")
            out.writelines(line(cells) + "\n" for cells in body)
        partial.rename(path)
    return path


def quoted(cells: Row) -> str:
    return '"' + '","'.join(cells) + '"'


def write_workbook(path: Path, count: int) -> Path:
    import openpyxl

    if not path.exists():
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        sheet.append(HEADER)
        for cells in rows(count):
            sheet.append([*cells[:6], float(cells[6]), *cells[7:]])
        book.save(path)
    return path


def table(name: str = "t", *more_rules: dict[str, Any], **parent: Any) -> dict[str, Any]:
    return {
        "name": name, "key": ["id"],
        "columns": [{"name": "id"}, {"name": "name", "required": True}, {"name": "email"},
                    {"name": "city"}, {"name": "status"}, {"name": "born", "type": "date"},
                    {"name": "score", "type": "decimal"}, {"name": "seen", "type": "datetime"},
                    {"name": "note"}, {"name": "parent", **parent}],
        "rules": [{"code": "mail", "kind": "pattern", "column": "email", "pattern": r"^[^@ ]+@\S+$"},
                  {"code": "scored", "kind": "range", "column": "score", "min": 0, "max": 100,
                   "impact": "warning"},
                  {"code": "sane", "kind": "row", "invalid_when": {"all": [
                      {"column": "status", "op": "equals", "value": "closed"},
                      {"column": "city", "op": "in", "values": ["Oslo", "Leeds"]}]}}, *more_rules],
        "guards": [{"code": "off", "threshold": "1%", "when": {
            "column": "status", "new": {"op": "equals", "value": "Inactive"}}}],
    }


def wide_table(n_columns: int) -> dict[str, Any]:
    return {"name": "t", "key": ["c0"], "columns": [
        {"name": f"c{i}", "type": "integer" if i % 2 else "text"} for i in range(n_columns)]}


def wide_rows(count: int, n_columns: int) -> Iterator[Row]:
    rest = [str(i * 7919) for i in range(1, n_columns)]
    return ([f"K{number}", *rest] for number in range(count))
