"""`check --each` and `diff`."""

import json
import unittest

from support import CliTest

SPEND = {"name": "spend", "key": ["id"], "columns": [{"name": "id"}, {"name": "fee", "type": "decimal"}]}
TEAMS = {"name": "teams", "key": ["team"], "columns": [{"name": "team"}, {"name": "size"}]}
BANK = {"name": "bank", "inputs": [{"table": "spend", "file": "bank.csv", "map": {"Ref": "id", "Pence": "fee"},
                                    "transforms": [{"column": "fee", "expression": "fee / 100.0"}]}]}


class Each(CliTest):
    def setUp(self):
        super().setUp()
        (self.folder / "in/deeper").mkdir(parents=True)
        self.write("rules.json", {"format": 1, "tables": [SPEND, TEAMS], "sources": [BANK]})
        for name, content in {"m10.csv": "id,fee\n1,1.5\n1,2\n", "m9.csv": "Ref,Pence\n1,250\n",
                              "t.csv": "team,size\na,1\n", "~$m9.xlsx": "", "a.pdf": "", ".hidden.csv": ""}.items():
            self.write(f"in/{name}", content)

    def jobs(self, *arguments, status):
        return json.loads(self.cli("check", "rules.json", "--each", *arguments, "--json", status=status).stdout)["jobs"]

    def test_each_file_finds_its_table_and_source(self):
        jobs = self.jobs("in", "in/t.csv", status=1)
        self.assertEqual([(job["file"], job["source"], *job["tables"], job["status"]) for job in jobs], [
            ("in/m9.csv", "bank", "spend", "passed"), ("in/m10.csv", None, "spend", "partial"),
            ("in/t.csv", None, "teams", "passed")])
        self.assertEqual(jobs[0]["tables"]["spend"]["sums"]["fee"]["accepted"], "2.5")

    def test_people_get_findings_and_a_table(self):
        done = self.cli("check", "rules.json", "--each", "in", "--findings", "out.csv", status=1)
        self.assertRegex(done.stdout,
                         r"(?s)══ m10.csv ══.*key:duplicate.*m10.csv\W+Partial\W+2\W+1\W+0\W+0\W+1.5\W+2\W+spend")
        self.assertIn("Files passed: 2, partial: 1, stopped: 0, failed: 0.", done.stdout)
        self.assertIn("a.pdf", done.stderr)
        self.assertIn("key:duplicate", self.text("out.m10.csv.csv"))

    def test_a_file_that_cannot_be_checked_fails_alone(self):
        jobs = self.jobs("gone.csv", self.write("odd.csv", "a,b\n1,2\n"), "in/t.csv", status=3)
        self.assertEqual([job["status"] for job in jobs], ["failed", "passed", "failed"])
        self.assertIn("fit none", jobs[2]["reason"])

    def test_a_table_can_be_named(self):
        self.assertEqual([job["status"] for job in self.jobs("teams=in", status=3)], ["failed", "failed", "passed"])

    def test_misuse(self):
        for arguments in (["in/deeper"], ["in", "--source", "x"], ["x=in"], ["in", "--accepted", "a.csv"],
                          ["teams=in", "t.csv"]):
            with self.subTest(arguments):
                self.cli("check", "rules.json", "--each", *arguments, status=2)


class Diff(CliTest):
    def diff(self, earlier, later, *arguments, status=1):
        files = self.write("a.csv", earlier), self.write("b.csv", later)
        return self.cli("diff", *files, *arguments, status=status).stdout

    def test_differences_are_in_the_order_of_numbers(self):
        files = "id,fee,who\n100,1,a\n9,2.50,b\n10,3,c\n", "id,fee,who\n20,4,d\n10,3,C\n9,2,b\n"
        self.assertEqual(self.diff(*files, "--csv").lstrip("\ufeff").splitlines(), [
            "change,id,column,earlier,later,difference", "updated,9,fee,2.5,2,-0.5", "updated,10,who,c,C,",
            "added,20,,,,", "deleted,100,,,,"])
        self.assertIn("Total of fee: 6.5 → 9 (+2.5)", self.diff(*files))
        result = json.loads(self.diff(*files, "--json"))
        self.assertEqual((result["same"], result["key"], result["totals"]["fee"]["difference"]), (False, ["id"], "2.5"))
        self.assertEqual(result["differences"][0]["difference"], "-0.5")

    def test_what_is_ignored_is_no_difference(self):
        flags = [["--ignore-case"], ["--tolerance", "0.01"], ["--ignore", "seen"]]
        files = "id,who,fee,seen\n1,ann,1.00,x\n", "id,who,fee\n1,ANN,1.01\n"
        self.diff(*files, "--key", "ID", *sum(flags, []), status=0)
        for left_out in flags:
            self.diff(*files, "--key", "ID", *sum((flag for flag in flags if flag != left_out), []))

    def test_rows_that_are_left_out_must_be_the_same_too(self):
        self.diff("id,v\n1,a\n1,b\n", "v,id\na,1\nb,1\n", "--key", "id", status=0)
        self.diff("id,v\n1,a\n1,b\n", "id,v\n1,a\n1,c\n", "--key", "id")

    def test_without_a_key_whole_rows_are_matched(self):
        self.assertIn("whole rows", self.diff("v,w\na,x\na,x\na,x\nb,x\n", "v,w\nb,x\na,x\na,x\na,x\n", status=0))
        self.diff("v,w\na,x\na,x\na,x\n", "v,w\na,x\na,x\n")

    def test_an_unknown_key_is_refused(self):
        self.diff("id\n1\n", "id\n1\n", "--key", "code", status=2)


if __name__ == "__main__":
    unittest.main(verbosity=2)
