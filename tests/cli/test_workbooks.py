"""Workbooks from real writers, loaded with nothing set."""

import datetime

import openpyxl
import xlsxwriter
from support import PEOPLE, PROJECT, CliTest, main

HEADER = ["id", "name", "age"]
NORTH = [HEADER, ["1", "Ada", 36], ["2", "Bo", 7]]
SOUTH = [HEADER, ["3", "Cy", 50]]


class Workbooks(CliTest):
    def book(self, hidden=(), **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name in hidden else "visible"
            for row in rows:
                sheet.append(row)
        book.save(self.folder / "in.xlsx")

    def save(self, *flags, status=0):
        result = self.json("run", PROJECT, "in.xlsx", "--mode", "save_changes", *flags, status=status)
        return result["tables"]["people"]

    def stored(self):
        return self.sql("SELECT * FROM people ORDER BY id")

    def test_a_second_sheet_of_the_table_is_refused_by_name(self):
        self.project()
        for south in (SOUTH, [["Title"], [], ["Age", "NAME", "id"], [50, "Cy", "3"]], [["id", "name"], ["3", "Cy"]],
                      [["id", "name", "years"], ["3", "Cy", 50]]):
            with self.subTest(south):
                self.book(Cover=[["About this file"]], North=NORTH, South=south)
                self.refused("run", PROJECT, "in.xlsx", saying="“North”, “South”. Set “sheet”")
        self.save("--sheet", "north")
        self.assertEqual(self.stored(), NORTH[1:])

    def test_sheets_about_other_things_are_passed_over(self):
        self.project()
        self.book(Teams=[["id", "name", "size"], ["t", "Red", 2]], People=NORTH, Ages=[["age", "count"], [7, 1]],
                  Columns=[["column", "meaning"], *([name, "…"] for name in HEADER)],
                  Wide=[[f"day {n}" for n in range(2000)]], Long=[[n, n] for n in range(3000)])
        self.save()
        self.assertEqual(self.stored(), NORTH[1:])

    def test_a_hidden_sheet_is_read_only_by_name(self):
        self.project()
        self.book(North=NORTH, Old=SOUTH, hidden=["Old"])
        self.assertIn("The hidden sheet “Old” was not read.", self.save("--sheet", "*")["notes"])
        self.assertEqual(self.stored(), NORTH[1:])
        self.book(Empty=[], Old=SOUTH, hidden=["Old"])
        self.refused("run", PROJECT, "in.xlsx", saying="“Old”")
        self.assertEqual(self.save("--sheet", "Old")["rows"]["added"], 1)

    def test_every_sheet_has_its_own_header_and_footer(self):
        self.project()
        many = [[f"m{n:04}", "Di", n] for n in range(5000)]
        self.book(North=[*NORTH, ["Printed today"]], None_yet=[HEADER], Many=[HEADER, *many, ["Printed today"]],
                  South=[["Title"], [], [None, "Age", "remark", "NAME", "id"], [None, 50, "new", "Cy", "3"], ["End"]])
        self.save("--sheet", "*", "--footer-rows", 1)
        self.assertEqual(self.stored(), NORTH[1:] + SOUTH[1:] + many)

    def test_every_sheet_may_end_in_totals(self):
        self.project()
        self.book(North=[*NORTH, ["Total", "all", 43]], South=[*SOUTH, ["Total", None, 49]])
        self.assertEqual(self.save("--sheet", "*", status=1)["rows"]["rejected"], 1)
        self.assertEqual(self.stored(), NORTH[1:] + SOUTH[1:])

    def test_each_sheet_has_its_own_head_totals_and_further_tables(self):
        self.project()
        units = [None, None, "[years]"]
        self.book(North=[HEADER, units, *NORTH[1:], ["Total", None, 43], [], ["land", "kg"], ["DE", 2], ["FR", 3]],
                  South=[["Title"], HEADER, units, *SOUTH[1:], ["Grand total", None, 93], [], ["Source: our books"]])
        notes = " ".join(self.save("--sheet", "*", "--skip-rows", 1)["notes"])
        self.assertEqual(self.stored(), NORTH[1:] + SOUTH[1:])
        for said in ("2 rows of totals agree", "begins in row 7", "our books"):
            self.assertIn(said, notes)

    def test_a_column_that_one_sheet_lacks_erases_nothing(self):
        self.project()
        self.book(North=NORTH, South=[["id", "name"], ["3", "Cy"]])
        self.refused("run", PROJECT, "in.xlsx", "--sheet", "*", saying="“South” lacks the column “age”")

    def test_a_record_above_a_later_sheets_header_is_not_skipped(self):
        self.project()
        self.book(North=NORTH, South=[["3", "Cy", 50], HEADER, ["4", "Di", 9], ["5", "Ed", 11]])
        self.refused("run", PROJECT, "in.xlsx", "--sheet", "*", saying="“South”")

    def test_suggested_rules_name_the_sheet_only_among_twins(self):
        for other, wanted in ((SOUTH, "North"), ([["land", "kg"], ["DE", 5]], None)):
            self.book(North=NORTH, South=other)
            rules = self.json("suggest", "in.xlsx")
            self.assertEqual(rules["tables"][0].get("read", {}).get("sheet"), wanted)
            self.cli("check", self.write("rules.json", rules), "in.xlsx")

    def test_a_finding_names_its_sheet(self):
        self.project({**PEOPLE, "columns": [{"name": "id"}, {"name": "name", "unique": True}, PEOPLE["columns"][2]]})
        self.book(North=[*NORTH, HEADER, ["9", "Zoe", "old"]], None_yet=[HEADER], South=[*SOUTH, ["1", "Al", 2]],
                  East=[HEADER, ["5", "Ada", 3]])
        self.save("--sheet", "*", status=1)
        self.assertEqual(self.sql("SELECT row, message FROM lg_findings ORDER BY row"), [
            [2, "Sheet “East”: “Ada” is also in row 2 of “North”."],
            [3, "Sheet “South”: The key “1” is also in row 2 of “North”."],
            [5, "Sheet “North”: “old” is not a whole number. Write it like 1234. "
                "If it stands for no value, add it to the column’s “nulls”."]])

    def test_the_suppliers_workbook_loads_with_every_sheet(self):
        self.project()
        self.book(North=NORTH, South=[*SOUTH, ["4", "Di", "old"]])
        self.save("--sheet", "*", status=1)
        self.cli("report", PROJECT, 1, "mend.xlsx", "--supplier")
        self.assertEqual(self.json("read", "mend.xlsx", "--sheet", "*")["rows"][0][:3], ["4", "Di", "old"])

    def test_a_sheet_that_goes_on_without_a_header_is_refused(self):
        self.project()
        self.book(North=NORTH, More=SOUTH[1:])
        for flags in ([], ["--sheet", "*"]):
            self.refused("run", PROJECT, "in.xlsx", *flags, saying="“More” has no header")
        self.book(More=SOUTH[1:], North=NORTH)
        self.refused("run", PROJECT, "in.xlsx", saying="“More” has no header")
        self.book(North=NORTH, Sums=[["Mean", "all", 21]], Rooms=[["floor", "room", "seats"], [1, "Hall", 9]])
        self.save()
        self.assertEqual(self.stored(), NORTH[1:])

    def test_replace_deletes_no_row_that_another_sheet_has(self):
        self.project()
        self.book(All=NORTH + SOUTH[1:])
        self.save()
        for south in ([["no", "who", "years"], ["3", "Cy", 50]], [["who", "id"], ["Cy", "3"]], [["South"], SOUTH[1]]):
            with self.subTest(south):
                self.book(North=NORTH, South=south)
                self.refused("run", PROJECT, "in.xlsx", "--strategy", "replace", saying="“South” was not read")
        self.book(North=NORTH, Rooms=[["floor", "room", "seats"], [1, "Hall", 9], [2, "Lab", 4], [3, "Attic", 2]])
        self.save("--strategy", "replace")
        self.assertEqual(self.stored(), NORTH[1:])

    def test_a_code_is_written_out_as_its_column_reads_it(self):
        self.project()
        with xlsxwriter.Workbook(self.folder / "in.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, HEADER)
            sheet.write_row(1, 0, [4170001, None, 4170001], book.add_format({"num_format": "00000-0000"}))
        self.save("--rejected", "out.csv", status=3)
        self.assertEqual(self.csv("out.csv"), [HEADER, ["00417-0001", "", "4170001"]])

    def test_codes_are_text_as_shown_and_numbers_as_saved(self):
        self.project()
        with xlsxwriter.Workbook(self.folder / "in.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, HEADER)
            for row, (number, code) in enumerate([(417, "00000"), (4170001, "00000-0000"), (12345, r"00\.000"),
                                                  (4000123412341231, "0")], 1):
                sheet.write_row(row, 0, [number] * 3, book.add_format({"num_format": code}))
        self.save()
        self.assertEqual(self.sql("SELECT name, age FROM people ORDER BY id"), [
            ["00417", 417], ["00417-0001", 4170001], ["12.345", 12345], ["4000123412341231", 4000123412341231]])

    def test_formulas_that_were_never_calculated_are_findings(self):
        self.project()
        for mode in ("auto", "manual"):
            with self.subTest(mode):
                with xlsxwriter.Workbook(self.folder / "in.xlsx") as book:
                    book.set_calc_mode(mode)
                    sheet = book.add_worksheet()
                    for row, cells in enumerate([HEADER, *([str(n), "Ada"] for n in range(1, 6))]):
                        sheet.write_row(row, 0, cells)
                    sheet.write_formula("C2", "=6*7", None, 42)
                    sheet.write_formula("C3", "=6*7")
                    sheet.write_array_formula("C4:C5", "{=A4:A5*2}")
                    sheet.write_number("C6", 0)
                self.save(status=1)
                self.assertEqual(self.stored(), [["1", "Ada", 42], ["5", "Ada", 0]])

    def test_merged_and_hidden_rows(self):
        self.project()
        with xlsxwriter.Workbook(self.folder / "in.xlsx") as book:
            sheet = book.add_worksheet("All")
            for row, cells in enumerate([HEADER, ["1", "Ada"], ["2", "Bo"], ["3", "Cy"]]):
                sheet.write_row(row, 0, cells)
            sheet.merge_range("C2:C3", 36, book.add_format())
            sheet.set_row(2, options={"hidden": True})
        self.assertEqual(self.save()["notes"], ["1 hidden row of “All” was read like the others: row 3."])
        self.assertEqual(self.stored(), [["1", "Ada", 36], ["2", "Bo", 36], ["3", "Cy", None]])

    def test_iso_cells_read_like_counted_ones(self):
        cells = [datetime.datetime(2024, 1, 31, 9, 30, 0, 250000), datetime.time(9, 30), datetime.timedelta(hours=30)]
        for iso_dates in (False, True):
            book = openpyxl.Workbook(iso_dates=iso_dates)
            book.active.append(["moment", "time", "duration"])
            book.active.append(cells)
            book.save(self.folder / "in.xlsx")
            self.assertEqual(self.json("read", "in.xlsx")["rows"], [["2024-01-31T09:30:00.25", "09:30:00", "30:00:00"]])


if __name__ == "__main__":
    main()
