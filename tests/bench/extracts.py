"""Made-up extracts of many shapes, and their rules."""
import zipfile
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


def write_large_workbook(path: Path, count: int, *, shared: bool) -> Path:
    """Written as XML, since openpyxl takes minutes. Excel shares its strings, in the order of their first use."""
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    strings: dict[str, int] = {}

    def relations(**targets: str) -> str:
        return '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">' + "".join(
            f'<Relationship Id="{kind}" Type="{kinds}/{kind}" Target="{target}"/>' for kind, target in targets.items()
        ) + "</Relationships>"

    def xml_row(number: int, cells: Row) -> bytes:
        return (f'<row r="{number}">' + "".join(
            f'<c r="{column}{number}" t="s"><v>{strings.setdefault(text, len(strings))}</v></c>' if shared
            else f'<c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c>'
            for column, text in zip("ABCDEFGHIJ", cells)) + "</row>").encode()

    if path.exists():
        return path
    with zipfile.ZipFile(path.with_suffix(".part"), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("[Content_Types].xml",
                      '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>')
        book.writestr("_rels/.rels", relations(officeDocument="xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", relations(worksheet="sheet.xml", sharedStrings="sharedStrings.xml"))
        book.writestr("xl/workbook.xml", f'<workbook xmlns="{main}" xmlns:r="{kinds}"><sheets>'
                                         '<sheet name="t" sheetId="1" r:id="worksheet"/></sheets></workbook>')
        with book.open("xl/sheet.xml", "w") as sheet:
            sheet.write(f'<worksheet xmlns="{main}"><sheetData>'.encode() + xml_row(1, HEADER))
            sheet.writelines(xml_row(number, cells) for number, cells in enumerate(rows(count), 2))
            sheet.write(b"</sheetData></worksheet>")
        book.writestr("xl/sharedStrings.xml",
                      f'<sst xmlns="{main}">' + "".join(f"<si><t>{text}</t></si>" for text in strings) + "</sst>")
    return path.with_suffix(".part").rename(path)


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
