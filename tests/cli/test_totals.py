"""The check kind `total`, figures that are asked for, and TABLE__in."""

import sqlite3

from support import PROJECT, CliTest, main, source
from kinds_support import KindTest, columns

ROWS = "id,journal,amount,day\n1,J1,0.1,2024-01-02\n2,J1,0.2,2024-01-31\n3,J2,0.2,\n4,,,\n"


def ledger(function="sum", column="amount", **rest):
    check = {"code": "c", "kind": "total", "function": function, **({"column": column} if column else {}), **rest}
    return {"name": "t", "key": ["id"], "columns": columns(id="text", journal="text", amount="decimal", day="date"),
            "checks": [check]}


class Totals(KindTest, CliTest):
    def test_every_function(self):
        for function, column, right, wrong in (
                ("sum", "amount", "0.5", "0.50001"), ("count", None, 4, 3), ("count", "amount", 3, 4),
                ("distinct", "amount", 2, 3),
                ("min", "amount", "0.1", 0), ("max", "day", "2024-01-31", "2024-01-02")):
            self.assertEqual(self.findings(ledger(function, column, equals=right), ROWS), [], function)
            self.assertEqual([each["value"] for each in self.findings(ledger(function, column, equals=wrong), ROWS)],
                             [str(right)])
        self.assertEqual(self.findings(ledger("mean", equals="0.1667", tolerance="0.0001"), ROWS), [])
        self.assertEqual(len(self.findings(ledger("mean", equals="0.1667"), ROWS)), 1)

    def test_a_finding_has_both_figures_and_the_difference(self):
        self.assertEqual(self.messages(ledger(equals=1), ROWS + "5,J2,99999999999999999999,\n6,J2,much,\n")[0],
                         "The sum of amount is 99999999999999999999.5, but should be 1. "
                         "It is 99999999999999999998.5 too high. "
                         "1 cell could not be read, and is left out.")

    def test_limits_by_group_with_a_tolerance(self):
        self.assertEqual(self.messages(ledger(group_by=["journal"], min="0.1", max="0.15", tolerance="0.05"), ROWS), [
            "For journal “J1”, the sum of amount is 0.3, but should be at most 0.15.",
            "For an empty journal, the sum of amount is 0, but should be at least 0.1."])
        self.assertEqual(len(self.findings(ledger("distinct", group_by=["journal"], equals=1), ROWS)), 2)

    def test_no_values_equal_nothing(self):
        self.assertIn("no values", self.messages(ledger("max", equals=1), "id,journal,amount,day\n1,,,\n")[0])

    def test_groups_span_batches(self):
        rows = "id,journal,amount\n" + "".join(f"{i},J{i % 3},0.01\n" for i in range(60_000))
        self.assertEqual([each["value"]
                          for each in self.findings(ledger(group_by=["journal"], equals=0), rows, "--threads", "2")
                          if each["rule"] == "c"], ["200"] * 3)

    def test_a_given_figure_is_not_met_by_a_missing_column(self):
        self.assertIn("The sum of amount is 0, but should be 5. It is 5 too low.",
                      self.messages(ledger(equals="ask"), "id,journal\n1,J1\n", "--expect", "c=5"))
        self.assertEqual(self.status, "failed")

    def test_a_figure_that_is_asked_for(self):
        self.project(ledger(equals="ask"))
        self.load("id,amount\n1,1234.5\n", "save_changes", "--expect", "c=1,234.50")
        self.load("id,amount\n2,1\n", "save_changes", "--expect", "t.c=1235.5", status=3)
        for flags, saying in (((), "--expect c="), (("--expect", "c=1,234"), "1,234"), (("--expect", "x=1"), "“x”"),
                              (("--expect", "c"), "CODE=VALUE"),
                              (("--expect", "c=1", "--expect", "c=2"), "two figures")):
            self.refused("run", PROJECT, "in.csv", "--mode", "save_changes", *flags, saying=saying)
        for arguments in (("in.csv", "--rows", 1), (), ("in.csv", "--override", "c", "--reason", "None came")):
            self.assertEqual(self.json("check", PROJECT, *arguments)["tables"]["t"]["rules"]["c"]["status"], "not_run")

    def test_a_count_may_have_a_thousands_separator(self):
        self.findings(ledger("count", None, equals="ask"), "id\n" + "".join(f"{i}\n" for i in range(1204)), "--expect",
                      "c=1,204")
        self.assertEqual(self.results["c"]["status"], "passed")

    def test_run_all_takes_figures(self):
        self.project(ledger(equals="ask"), sources=[source("daily", "t")])
        self.write("daily.csv", ROWS)
        self.cli("run", PROJECT, "--all", "--expect", "c=0.5")

    def test_refusals(self):
        for table, saying in ((ledger(), "“equals”"), (ledger(column="journal", equals=1), "cannot be added up"),
                              (ledger(column=None, equals=1), "column"), (ledger(equals="lots"), "lots"),
                              (ledger("max", "day", min="2024-01-01", tolerance=1), "Only numbers")):
            self.refused("check", self.rules(table), self.write("in.csv", ROWS), saying=saying)

    def test_wider_limits_are_a_weakening(self):
        self.project(ledger(min=1, max=9))
        for limits, is_weaker in (({"min": 1}, True), ({"min": 0, "max": 9}, True), ({"min": 2, "max": 8}, False)):
            self.assertEqual("allows totals" in self.cli("import", PROJECT, self.rules(ledger(**limits)),
                                                         "--dry-run").stdout, is_weaker)

    def test_compile_writes_counts_and_names_the_rest(self):
        flags = "--dialect", "sqlite", "--produce", "verdict"
        database = sqlite3.connect(":memory:")
        self.addCleanup(database.close)
        database.executescript("CREATE TABLE t (id, journal, amount, day); "
                               "INSERT INTO t (id, journal) VALUES ('1', 'a'), ('2', 'a')")
        for figure, count in ((1, 0), (2, 1)):
            rows = database.execute(self.cli("compile", self.rules(ledger("distinct", "journal", equals=figure)),
                                             *flags).stdout)
            self.assertIn(count, next(row for row in rows if "c" in row))
        self.assertIn("each job", self.cli("compile", self.rules(ledger(equals="ask")), *flags, status=1).stderr)


class ExtractAlone(KindTest, CliTest):
    def tables(self, clause):
        return [{"name": "t", "key": ["id"], "columns": columns(id="text", amount="decimal"),
                 "rules": [{"code": "r", "kind": "sql", "invalid_when": clause}]},
                {"name": "other", "key": ["id"], "columns": columns(id="text")}]

    def count(self, *files):
        return self.json("check", PROJECT, *files, status=1)["tables"]["t"]["rules"]["r"]["count"]

    def test_it_has_no_stored_rows_and_adds_exactly(self):
        self.project(*self.tables("id = '3' AND (SELECT sum(amount) FROM \"T__in\") = 0.3"))
        self.cli("run", PROJECT, "t=" + self.write("a.csv", "id,amount\n1,5\n"), "--mode", "save_changes")
        self.assertEqual(self.count("t=" + self.write("a.csv", "id,amount\n2,0.1\n3,0.2\n")), 1)

    def test_another_tables_is_empty_without_its_extract(self):
        self.project(*self.tables("id = '1' AND id NOT IN (SELECT id FROM other__in)"))
        self.cli("run", PROJECT, "other=" + self.write("b.csv", "id\n1\n"), "--mode", "save_changes")
        self.assertEqual(self.count("t=" + self.write("a.csv", "id\n1\n2\n")), 1)
        self.cli("check", PROJECT, "t=a.csv", "other=b.csv")

    def test_mistakes_are_refused_on_saving(self):
        self.cli("init", PROJECT)
        self.refused("import", PROJECT, self.rules(*self.tables("id IN (SELECT id FROM nope__in)")), saying="nope__in")
        self.refused("import", PROJECT, self.rules(*self.tables("id IN (SELECT cost FROM t__in)")), saying="cost")


if __name__ == "__main__":
    main()
