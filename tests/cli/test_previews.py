"""A preview unpacks only the start of a file, and gives the rows that a whole reading gives."""

import bz2
import gzip
import io
import json
import lzma
import random
import re
import zipfile

from support import CliTest, main

N_ROWS = 60_000
HEADER = "id,name,age\n"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def name(number):
    return f"Zoë {number} " + "ä" * 50


def lines(count=N_ROWS):
    return HEADER + "".join(f"{n},{name(n)},{n % 90}\n" for n in range(count))


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for member, content in members.items():
            archive.writestr(member, content)
    return packed.getvalue()


def without_end(packed):
    """Only a reader that comes to the end notices."""
    return packed[:-100]


def workbook(strings, sheets, after="", spell=str):
    def relation(identifier, kind, target):
        return f'<Relationship Id="{identifier}" Type="{RELATIONS}/{kind}" Target="{target}"/>'

    numbers = range(len(sheets))
    parts = {f"xl/s{n}.xml": spell(f'<worksheet xmlns="{MAIN}"><sheetData>{sheets[n]}</sheetData>{after}</worksheet>')
             for n in numbers}
    return zipped(**{
        "[Content_Types].xml": "<Types/>",
        "_rels/.rels": f"<Relationships>{relation('w', 'officeDocument', 'xl/workbook.xml')}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets>'
                           + "".join(f'<sheet name="S{n}" r:id="s{n}"/>' for n in numbers) + "</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": "<Relationships>" + relation("t", "sharedStrings", "sharedStrings.xml")
                                      + "".join(relation(f"s{n}", "worksheet", f"s{n}.xml") for n in numbers)
                                      + "</Relationships>",
        "xl/sharedStrings.xml": f'<sst xmlns="{MAIN}">{strings}</sst>',
        **parts})


class Previews(CliTest):
    def names(self, file, count, *flags):
        return [row[1] for row in self.json("read", file, "--rows", count, *flags)["rows"]]

    def assert_starts(self, file, count, *flags):
        self.assertEqual(self.names(file, count, *flags), [name(n) for n in range(count)])


class PackedText(Previews):
    def test_the_end_is_not_unpacked(self):
        text = lines().encode()
        packings = {"gz": gzip.compress(text, 1), "xz": lzma.compress(text, preset=0), "bz2": bz2.compress(text, 1)}
        for ending, packed in packings.items():
            with self.subTest(ending):
                file = self.write(f"in.{ending}", without_end(packed))
                self.assert_starts(file, 5)
                job = self.json("check", self.rules(), file, "--rows", 5)
                self.assertEqual(job["tables"]["people"]["rows"]["accepted"], 5)
                self.refused("check", self.rules(), file, saying="damaged")

    def test_other_encodings_and_json(self):
        objects = [{"id": n, "name": name(n)} for n in range(N_ROWS)]
        for content, *flags in [
            [lines().encode("utf-16"), "--encoding", "utf-16"],
            [lines().encode("utf-16-be"), "--encoding", "utf-16be"],
            [json.dumps(objects).encode()],
            ["".join(json.dumps(each) + "\n" for each in objects).encode()],
        ]:
            with self.subTest(content[:20]):
                self.assert_starts(self.write("in.gz", without_end(gzip.compress(content, 1))), 5, *flags)

    def test_more_is_unpacked_when_more_is_wanted(self):
        self.assert_starts(self.write("in.zip", zipped(a=lines(), b="x\n")), 50_000, "--member", "a")
        self.write("in.gz", gzip.compress(lines().encode(), 1))
        self.assertEqual(len(self.names("in.gz", 2 * N_ROWS, "--footer-rows", 2)), N_ROWS - 2)

    def test_the_start_has_no_footer(self):
        self.write("in.gz", gzip.compress(lines().encode(), 1))
        done = self.cli("read", "in.gz", "--rows", 5, "--footer-rows", 2)
        self.assertEqual(done.stderr, "Note: Only the start of the file was unpacked for this preview.\n")

    def test_what_would_fill_the_disk_is_refused(self):
        mebibyte = (b"1,Ada,36" + b" " * 1015 + b"\n") * 1024
        self.write("in.gz", gzip.compress(HEADER.encode()) + gzip.compress(mebibyte) * 2000)
        self.write("in.xz", lzma.compress(HEADER.encode()) + lzma.compress(mebibyte) * 2000)
        for file in ("in.gz", "in.xz"):
            with self.subTest(file):
                self.assertEqual(self.names(file, 2), ["Ada", "Ada"])
                self.refused("check", self.rules(), file, saying="limit of 250 times its size")


class LargeSheets(Previews):
    def setUp(self):
        super().setUp()
        chance = random.Random(1)
        self.texts = ["id", "name", *(chance.randbytes(200).hex() for _ in range(8000))]
        self.strings = "".join(f"<si><t>{text}</t></si>" for text in self.texts)

    @staticmethod
    def rows(numbers):
        return '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>' + "".join(
            f'<row><c><v>{n}</v></c><c t="s"><v>{n + 2}</v></c></row>' for n in numbers)

    def test_neither_the_later_rows_nor_their_strings_are_parsed(self):
        file = self.write("in.xlsx", workbook(self.strings + "<broken", [self.rows(range(8000)) + "<broken"]))
        self.assertEqual(self.names(file, 5), self.texts[2:7])
        self.assertIn("Only the start of the sheet", self.cli("read", file, "--rows", 5).stderr)
        self.refused("read", file, saying="damaged")

    def test_strings_in_any_order_and_on_any_sheet(self):
        file = self.write("in.xlsx", workbook(self.strings, [self.rows(range(4000)), self.rows(range(7999, 3999, -1))]))
        self.assertEqual(self.names(file, 5), self.texts[2:7])
        self.assertEqual(self.names(file, 5, "--sheet", "S1"), self.texts[:-6:-1])
        self.assertEqual(self.names(file, 4002, "--sheet", "*"), [*self.texts[2:4002], *self.texts[:-3:-1]])

    def test_a_packed_workbook_is_unpacked_whole(self):
        book = workbook(self.strings * 3, [self.rows(range(8000))])
        self.assertGreater(len(book), 4 << 20)
        self.assertEqual(self.names(self.write("in.gz", gzip.compress(book, 1)), 5), self.texts[2:7])


class MergedCells(Previews):
    PAGE = '<printOptions headings="false" gridLines="false"/><pageMargins left="0.7" right="0.7"/>'
    TABLE = {"name": "t", "key": ["id"], "columns": [{"name": "id"}, {"name": "name", "required": True}, {"name": "x"}]}

    @staticmethod
    def text(value):
        return f'<c t="inlineStr"><is><t>{value}</t></is></c>'

    def book(self, ranges, spell=str, word=""):
        """Rows 3 to 5 have a covered cell as openpyxl, Excel and LibreOffice can leave it."""
        chance = random.Random(1)
        names = {2: self.text("Ada"), 3: "", 4: '<c s="0"/>', 5: self.text("covered"), 6: ""}
        rows = f"<row>{self.text('id')}{self.text('x')}{self.text('name')}</row>" + "".join(
            f'<row hidden="false" ht="12"><c><v>{n}</v></c>{self.text(word + chance.randbytes(300).hex())}'
            f"{names.get(n, names[2])}</row>"
            for n in range(2, 4000))
        merges = "".join(f'<mergeCell ref="{each}"/>' for each in ranges)
        book = workbook("", [rows], (merges and f"<mergeCells>{merges}</mergeCells>") + self.PAGE, spell)
        self.assertGreater(len(book), 1 << 20)
        return book

    def test_a_preview_fills_them_in_as_the_whole_reading_does(self):
        def prefixed(xml):
            return re.sub("<(/?)", r"<\1x:", xml).replace("xmlns=", "xmlns:x=")

        for case, book in {
            "plain": self.book(["A3990:B3990", "C2:C5"]),
            "prefixed": self.book(["C2:C5"], prefixed),
            "UTF-16": self.book(["C2:C5"], lambda xml: xml.encode("utf-16")),
            "named in cells": self.book(["C2:C5"], word="&lt;mergeCells x:mergeCells mergeCell "),
            "a long list": self.book(["C2:C5", *(f"D{n}:E{n}" for n in range(9, 99_999))]),
        }.items():
            with self.subTest(case):
                file = self.write("in.xlsx", book)
                self.assertEqual([row[2] for row in self.json("read", file, "--rows", 5)["rows"]], ["Ada"] * 4 + [None])
                for flags in (["--rows", 9], []):
                    job = self.json("check", self.rules(self.TABLE), file, *flags, status=1)
                    self.assertEqual(job["tables"]["t"]["rows"]["rejected"], 1)

    def test_a_sheet_without_any_is_not_unpacked_despite_its_empty_cells(self):
        book = bytearray(self.book([], word="Main Street "))
        book[len(book) // 2:len(book) // 2 + 99] = bytes(99)
        file = self.write("in.xlsx", bytes(book))
        self.assertEqual([row[2] for row in self.json("read", file, "--rows", 4)["rows"]],
                         ["Ada", None, None, "covered"])
        self.refused("read", file, saying="damaged")


if __name__ == "__main__":
    main()
