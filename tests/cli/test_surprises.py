"""history, and surprises and sums as people and reports get them."""

import random

import openpyxl

import support
from support import PROJECT

PAYMENTS = {"name": "payments", "key": [], "columns": [{"name": "team"}, {"name": "amount", "type": "decimal"}]}
LOST = "“<Housing>” is missing from “team”"


def payments(seed, teams=("Parks", "Roads", "<Housing>")):
    dice = random.Random(seed)
    return "team,amount\n" + "".join(f"{teams[i % len(teams)]},{dice.randrange(500, 9000)}.25\n" for i in range(200))


class SurprisesTest(support.CliTest):
    def setUp(self):
        super().setUp()
        self.project(PAYMENTS)
        for month in range(3):
            self.write(f"{month}.csv", payments(month))
        self.write("next.csv", payments(9, ("Parks", "Roads")))

    def surprises(self):
        return self.json("check", PROJECT, "next.csv")["tables"]["payments"]["surprises"]

    def test_old_files_are_kept_all_or_none(self):
        self.write("other.csv", "x,y\n1,2\n")
        self.refused("history", PROJECT, "0.csv", "absent.csv", saying="absent.csv")
        self.refused("history", PROJECT, "0.csv", "other.csv", saying="other.csv")
        self.refused("history", PROJECT, saying="--forget")
        self.refused("history", PROJECT, "0.csv", "--source", "nobody", saying="nobody")
        self.assertEqual(self.surprises(), [])
        self.assertEqual(self.json("history", PROJECT, "0.csv", "1.csv", "2.csv")["added"], 3)
        surprise, = self.surprises()
        self.assertEqual([past["label"] for past in surprise["past"]], ["0.csv", "1.csv", "2.csv"])
        self.assertIn("3 old files", self.cli("history", PROJECT, "--forget").stdout)
        self.assertEqual(self.surprises(), [])

    def test_one_row_is_singular(self):
        self.cli("history", PROJECT, "0.csv")
        self.write("next.csv", "team,amount\nParks,1\n")
        self.assertIn("only one row,", self.surprises()[0]["message"])

    def test_cells_that_slip_or_vanish_together_are_one_surprise(self):
        names = ["ref", "firm", "unit", "mail", "note"]
        dice = random.Random(1)
        rows = [[f"R{i}", dice.choice(["Elm Print Works", "Fir Tool Hire"]), dice.choice(["AB", "CD", "EF"]),
                 f"n{i}@example.org", dice.choice(["", "", "see order"])] for i in range(400)]

        def write(name, lines):
            return self.write(name, "".join(",".join(line) + "\n" for line in [names, *lines]))

        self.cli("import", PROJECT, self.rules({"name": "t", "columns": [{"name": name} for name in names]}))
        self.cli("history", PROJECT, "--table", "t", write("old.csv", rows))
        for damaged, words in (([row[:1] + row[2:] + [""] for row in rows], "Is a cell missing"),
                               ([row[:1] + ["x"] + row[1:4] for row in rows], "a cell too many"),
                               ([row[:1] + [""] * 4 if i % 10 else row for i, row in enumerate(rows)], "“note”")):
            write("new.csv", damaged)
            surprise, = self.json("check", PROJECT, "t=new.csv")["tables"]["t"]["surprises"]
            self.assertIn(words, surprise["message"])

    def test_a_baseline_needs_no_source(self):
        self.cli("run", PROJECT, "0.csv", "--baseline")
        self.assert_in_order(self.cli("check", PROJECT, "next.csv").stdout, "There is 1 surprise.", "Surprises", LOST)

    def test_reports_of_a_recorded_job(self):
        self.cli("history", PROJECT, "0.csv", "1.csv", "2.csv")
        total = self.json("run", PROJECT, "next.csv")["tables"]["payments"]["sums"]["amount"]["accepted"]
        self.cli("report", PROJECT, 1, "job.html")
        self.assert_in_order(self.text("job.html"), "1 surprise", "“&lt;Housing&gt;” is missing", "Sums", total)
        self.cli("report", PROJECT, 1, "job.xlsx")
        book = openpyxl.load_workbook(self.folder / "job.xlsx")
        self.assertIn(LOST, str(list(book["Summary"].values)))
        self.assertEqual(list(book["Sums"].values)[1], ("payments", "amount", int(total), 0))


support.main()
