"""A report's first page, and the workbook for the supplier."""

import gzip
import hashlib
import zipfile

import openpyxl

import support
from support import AGED, ALL_OLDER, CLEAN, PEOPLE, PROJECT, TEAMS

ORDERS = {
    "name": "orders", "key": ["id"],
    "columns": [{"name": "id"}, {"name": "state", "required": True}, {"name": "fee", "type": "decimal"}],
    "rules": [{"code": "small", "name": "Fees are small", "kind": "range", "column": "fee", "max": 99},
              {"code": "some", "name": "Fees are not nil", "kind": "range", "column": "fee", "min": 1,
               "impact": "warning"},
              {"code": "word", "name": "States are words", "kind": "pattern", "column": "state",
               "pattern": "^[A-Z][a-z]+$"}],
    "fixes": [{"code": "spelt", "kind": "value", "column": "state", "from": ["opn"], "to": "Open"}],
    "waivers": [{"code": "bulk", "rule": "small", "key": ["2"],
                 "reason": "Agreed <bulk> order", "until": "2999-01-01"}]}
SENT = "Orders for May\n\nNr,Zustand,Betrag,Notiz\n1,opn,5.5,a\n2,Shut,500,b\n3,,7,c\n4,Open,0,d\n5,Open,x,e\n"
MAP = ("--map", "Nr=id", "--map", "Zustand=state", "--map", "Betrag=fee")


class EvidenceTest(support.CliTest):
    def sha256(self, name):
        return hashlib.sha256((self.folder / name).read_bytes()).hexdigest()

    def pages(self, name="r.html"):
        return self.text(name).split("</style>")[1].split("</section>")


class FirstPageTest(EvidenceTest):
    def test_it_has_all_that_a_manager_asks(self):
        self.project(ORDERS)
        user = self.load(SENT, "save_changes", *MAP, "--comment", "For <May>", status=1)["user"]
        self.cli("report", PROJECT, 1, "r.html")
        self.assert_in_order(
            self.pages()[0], "2 of 5 rows were rejected", "UTC", user, "For &lt;May&gt;",
            "in.csv", self.sha256("in.csv"),
            "Sums", "505.5", "Rules that were broken", "state has no value", "Fixes", "opn", "Waivers",
            "are small”: “500”",
            "Agreed &lt;bulk&gt; order (until 2999-01-01)", "Rules that passed", "States are words", "Could not run")
        passed = self.pages()[0].split("Rules that passed")[1].split("</ul>")[0]
        self.assertNotIn("Fees are", passed)

    def test_an_override_comes_with_its_reason(self):
        self.project(PEOPLE | {"guards": [AGED]})
        self.load(CLEAN, "save_changes")
        job = self.load(ALL_OLDER, "simulation_mode", "--override", "aged", "--reason", "New year")["job"]
        self.cli("report", PROJECT, self.json("commit", PROJECT, job)["job"], "r.html")
        self.assert_in_order(self.pages()[0], self.sha256("in.csv"), "Overridden", "Age changed", "New year")

    def test_a_long_list_goes_on_among_the_details(self):
        fixes = [{"code": f"f{i}", "kind": "value", "column": "name", "from": [f"n{i}"], "to": "N"} for i in range(30)]
        rows = "id,name,age\n" + "".join(f"{i},n{min(i, 29)},1\n" for i in range(32))
        self.cli("check", self.rules(PEOPLE | {"fixes": fixes}), self.write("in.csv", rows), "--findings", "r.html")
        first, details = self.pages()
        self.assert_in_order(first, "“n29”", "“n0”", "“n16”", "and 12 more")
        self.assertNotIn("“n28”", first)
        self.assertIn("“n28”", details)

    def test_comments(self):
        self.project()
        self.load(CLEAN, "test_mode", "--comment", "The job’s")
        self.cli("report", PROJECT, 1, "r.xlsx", "--comment", "Later")
        facts = {row[0]: row[1] for row in openpyxl.load_workbook(self.folder / "r.xlsx")["Summary"].values}
        self.assertEqual((facts["Comment"], facts["SHA-256"]), ("Later", self.sha256("in.csv")))
        self.cli("check", PROJECT, "in.csv", "--findings", "r.html", "--comment", "Checked")
        self.assert_in_order(self.pages()[0], "Checked", self.sha256("in.csv"))
        self.refused("check", PROJECT, "in.csv", "--comment", "Lost", saying="--findings")
        self.refused("report", PROJECT, 1, "r.csv", "--comment", "Lost", saying=".html")

    def test_the_sha256_is_of_the_bytes_that_came(self):
        def sha256s(*arguments, **options):
            return [table.get("sha256") for table in self.json(*arguments, **options)["tables"].values()]

        self.project(PEOPLE, TEAMS)
        packed = self.write("in.csv.gz", gzip.compress(CLEAN.encode()))
        with zipfile.ZipFile(self.folder / "in.zip", "w") as both:
            both.writestr("people.csv", CLEAN)
            both.writestr("teams.csv", "id,size\n1,2\n")
        self.assertEqual(sha256s("run", PROJECT, f"people={packed}"), [self.sha256(packed)])
        self.assertEqual(sha256s("run", PROJECT, "in.zip"), [self.sha256("in.zip")] * 2)
        self.assertEqual(sha256s("run", PROJECT, "people=-", input=CLEAN), [hashlib.sha256(CLEAN.encode()).hexdigest()])
        self.assertEqual(sha256s("check", PROJECT, f"people={packed}", "--findings", "r.csv"), [None])


class SupplierTest(EvidenceTest):
    def workbook(self, job=1):
        self.cli("report", PROJECT, job, "back.xlsx", "--supplier")
        return openpyxl.load_workbook(self.folder / "back.xlsx")

    def test_it_speaks_of_the_suppliers_file(self):
        self.project(ORDERS)
        self.json("run", PROJECT, self.folder / self.write("in.csv", SENT), *MAP, "--comment", "Ours", status=1)
        cover, rows, warnings = (list(sheet.values) for sheet in self.workbook())
        self.assert_in_order(str(cover), "What to correct in in.csv", self.sha256("in.csv"), "“orders”", "Zustand")
        self.assertEqual([row[:5] for row in rows], [
            ("Nr", "Zustand", "Betrag", "Notiz", "loadgate_row"), ("3", None, "7", "c", 6), ("5", "Open", "x", "e", 8)])
        self.assertEqual([row[:4] for row in warnings[1:]], [(None, None, None, "Notiz"), (7, "4", "Betrag", "0")])
        self.assertNotRegex(str([cover, rows, warnings]), f"state|fee|Ours|bulk|{self.folder}")

    def test_it_loads_after_each_round(self):
        self.project(ORDERS)
        self.load(SENT, "save_changes", *MAP, status=1)
        for job, (cell, value, status) in enumerate([("B2", "Open", 1), ("C2", "9", 0)], 1):
            book = self.workbook(job)
            self.assertEqual([title.value for title in book["orders"][1]][4:], ["loadgate_row", "loadgate_reasons"])
            book["orders"][cell] = value
            book.save(self.folder / "mended.xlsx")
            result = self.json("run", PROJECT, "mended.xlsx", *MAP, "--mode", "save_changes", status=status)
            table = result["tables"]["orders"]
            self.assertEqual((table["rows"]["added"], table["unknown_headers"]), (1, ["Notiz"]))

    def test_it_is_not_its_sources_next_delivery(self):
        self.project(sources=[support.source("hr", strategy="replace")])
        month = "id,name,age\n" + "".join(f"{i},N{i},{i or 'x'}\n" for i in range(9))
        self.load(month, "save_changes", "--source", "hr", status=1)
        book = self.workbook()
        book["people"]["C2"] = "1"
        book.save(self.folder / "mended.xlsx")
        run = "run", PROJECT, "mended.xlsx", "--source", "hr", "--mode", "save_changes"
        self.refused(*run, saying="“merge”")
        table = self.json(*run, "--strategy", "merge")["tables"]["people"]
        self.assertEqual((table["rules"]["row_count"]["status"], table["surprises"]), ("not_run", []))
        self.assertEqual(self.sql("SELECT count(*) FROM people"), [[9]])
        self.assertIn("last time’s 9", self.load(CLEAN, "test_mode", "--source", "hr", status=3)["reason"])

    def test_its_guides_are_not_taken_for_the_table(self):
        self.project({"name": "pairs", "key": ["key"],
                      "columns": [{"name": "key"}, {"name": "value", "type": "integer"}]})
        self.load("key,value,more\na,x,\nb,1,z\n", "test_mode", status=1)
        book = self.workbook()
        book["pairs"]["B2"] = "2"
        book.save(self.folder / "mended.xlsx")
        for flags in [], ["--sheet", "*"]:
            self.assertEqual(self.json("check", PROJECT, "mended.xlsx", *flags)["tables"]["pairs"]["rows"]["read"], 1)

    def test_without_headers_nothing_of_ours_lands_in_a_column(self):
        self.project()
        self.load("1,Ada\n2,\n", "save_changes", "--header-row", "0", status=1)
        _, rows, warnings = (list(sheet.values) for sheet in self.workbook())
        self.assertEqual(rows, [("2", None)])
        self.assertEqual(warnings[-1][:2], (2, "2"))


support.main()
