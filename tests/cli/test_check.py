"""check, and the flags that it shares with run."""

import json
import os

import support
from support import AGED, ALL_OLDER, CLEAN, FAULTY, PEOPLE, PROJECT, TEAMS


class CheckTest(support.CliTest):
    def test_exit_statuses(self):
        for content, status, name in ((CLEAN, 0, "passed"), (FAULTY, 1, "partial"), ("id,name,age\n", 3, "failed")):
            self.assertEqual(self.json("check", self.rules(), "-", input=content, status=status)["status"], name)
        self.refused("check", "rules.json", "nowhere.csv", saying="nowhere.csv")
        self.refused("check", "rules.json", saying="Name a file")

    def test_people_get_the_verdict_then_examples(self):
        name = self.write("in.csv", CLEAN + "".join(f"{i},X,old{i}\n" for i in range(3, 8)))
        text = self.cli("check", self.rules(PEOPLE | {"guards": [AGED]}), name, status=1).stdout
        self.assertEqual(text.splitlines()[0], "5 of 7 rows would be rejected.")
        self.assert_in_order(text, "age is not a whole number: 5 rows", "type:age", "in.csv:4  “old3”", "in.csv:6",
                             "and 2 more", "nothing", "aged")

    def test_groups_and_notes_are_shown(self):
        rule = {"code": "young", "kind": "sql", "invalid_when": "age < 18", "group_by": ["name"]}
        text = self.cli("check", self.rules(PEOPLE | {"rules": [rule]}), "-", input=CLEAN.replace(",", ";"),
                        status=1).stdout
        self.assert_in_order(text, "name = “Bo”: 1", "Notes")

    def test_changes_runs_the_guards_and_records_nothing(self):
        self.project(PEOPLE | {"guards": [AGED]})
        self.load(CLEAN, "save_changes")
        self.assertNotIn("Changes", self.cli("check", PROJECT, "-", input=ALL_OLDER, status=3).stdout)
        self.assert_in_order(self.cli("check", PROJECT, "-", "--changes", input=ALL_OLDER, status=3).stdout,
                             "Guards", "2 rows, against a threshold of 2", "Changes", "age: 2 cells", "“36” → “37”: 1")
        self.assertEqual(len(self.json("jobs", PROJECT)), 1)

    def test_rows_previews(self):
        self.assertIn("first", self.cli("check", self.rules(), "-", "--rows", 1, input=FAULTY).stdout)

    def test_tables_are_named_before_their_files(self):
        rules = self.rules(PEOPLE, TEAMS)
        tables = self.json("check", rules, "people=" + self.write("a=b.csv", CLEAN), "teams=-", input="id,size\n1,2\n")["tables"]
        self.assertEqual({name: table["rows"]["read"] for name, table in tables.items()}, {"people": 2, "teams": 1})
        self.refused("check", rules, "nobody=a=b.csv", saying="nobody")
        self.cli("check", self.rules(), "a=b.csv")

    def test_map(self):
        content = "id,a=b,age,junk\n1,Ada,36,x\n"
        self.cli("check", self.rules(), "-", input=content, status=3)
        rules = self.json("check", "rules.json", "-", "--map", "a=b=name", "--map", "junk=", input=content)["tables"]["people"]["rules"]
        self.assertNotIn("violated", [rule["status"] for rule in rules.values()])

    def test_now_and_time_zone(self):
        rule = {"code": "past", "kind": "range", "column": "at", "max": "${Now.TimeUtc}"}
        rules = self.rules({"name": "t", "columns": [{"name": "at", "type": "datetime"}], "rules": [rule]})
        name = self.write("in.csv", "at\n2024-01-01 00:30\n2020-01-01 00:00\n")
        self.cli("check", rules, name, "--now", "2024-01-01T01:00:00Z", "--threads", 1)
        self.cli("check", rules, name, "--now", "2024-01-01", status=1)
        self.cli("check", rules, name, "--now", "2024-01-01", "--time-zone", "Europe/Berlin")

    def test_bad_flags_are_named(self):
        for flag, value in (("--now", "noon"), ("--threads", "0"), ("--map", "name"), ("--strategy", "upsert"),
                            ("--only", "types"), ("--override", "aged"), ("--reason", "why"), ("--table", "people")):
            self.refused("check", self.rules(), "-", flag, value, saying=flag)
        self.refused("check", "rules.json", "-", "--override", "not_empty", "--reason", " ", saying="needs a reason")
        self.refused("check", "rules.json", "-", "--as-sent", saying="--accepted")

    def test_stored_rows_by_table_and_kind(self):
        self.project(PEOPLE, TEAMS)
        self.cli("run", PROJECT, "people=-", "--mode", "save_changes", input=CLEAN)
        self.project(PEOPLE | {"rules": [{"code": "young", "kind": "sql", "invalid_when": "age < 18"}]})
        self.assertIn("key 2", self.cli("check", PROJECT, status=1).stdout)
        self.cli("check", PROJECT, "--only", "required", "--only", "lookups")
        self.assertEqual(list(self.json("check", PROJECT, "--only", "sql", "--table", "people", status=1)["tables"]), ["people"])
        job = self.json("run", PROJECT, "--table", "people", status=1)["job"]
        self.assertEqual(self.sql(f"SELECT rule FROM lg_findings WHERE job = {job}"), [["young"]])


class OutputsTest(support.CliTest):
    def test_findings_accepted_and_rejected(self):
        name = self.write("in.csv", "ID;Name;Age\n1;Ada;36.0\n2;Bo;old\n")
        self.cli("check", self.rules(), name, "--findings", "f.jsonl", "--accepted", "a.csv", "--rejected", "r.csv", status=1)
        self.assertEqual(json.loads(self.text("f.jsonl"))["value"], "old")
        self.assertEqual(self.csv("a.csv"), [["id", "name", "age"], ["1", "Ada", "36"]])
        self.assertIn("2;Bo;old", self.text("r.csv"))
        self.cli("check", "rules.json", name, "--accepted", "a.csv", "--as-sent", status=1)
        self.assertEqual(self.text("a.csv"), "ID;Name;Age\n1;Ada;36.0\n")

    def test_accepted_rows_load_as_the_extract_would(self):
        table = {"name": "t", "key": ["id"], "read": {"time_zone": "Europe/Berlin", "encoding": "ISO-8859-1"},
                 "columns": [{"name": "id"}, {"name": "at", "type": "datetime"}, {"name": "note"}]}
        (self.folder / "in.csv").write_bytes("id;at\né;2024-01-31 10:00\n".encode("latin-1"))
        self.cli("check", self.rules(table), "in.csv", "--accepted", "a.csv")
        self.cli("check", "rules.json", "a.csv", "--accepted", "b.csv")
        first = (self.folder / "a.csv").read_bytes()
        self.assertEqual(first.decode("latin-1").split(), ["id,at", "é,2024-01-31T09:00:00Z"])
        self.assertEqual((self.folder / "b.csv").read_bytes(), first)

    def test_an_accepted_fraction_is_never_read_as_thousands(self):
        table = {"name": "t", "key": ["id"], "columns": [{"name": "id"}, {"name": "n", "type": "decimal", "decimal_mark": ","}]}
        self.cli("check", self.rules(table), self.write("in.csv", "id;n\na;1,234\n"), "--accepted", "a.csv")
        self.assertEqual(self.csv("a.csv")[1], ["a", "1.2340"])
        self.assertIn("decimal_mark", self.cli("check", "rules.json", "-", input=self.text("a.csv"), status=3).stdout)

    def test_accepted_rows_do_not_go_through_the_settings_twice(self):
        try:
            os.setxattr(self.folder, "user.test", b"")
        except OSError:
            self.skipTest("the file system has no extended attributes")
        table = {"name": "t", "key": ["id"], "read": {"footer_rows": 1}, "map": {"a": "b", "b": "a"},
                 "columns": [{"name": "id"}, {"name": "a", "lookup": "l"}, {"name": "b", "type": "date", "format": "%d/%m/%Y"}]}
        self.write("rules.json", json.dumps({"format": 1, "tables": [table], "lookups": [
            {"name": "l", "values": ["2", "3"], "map": {"1": "2", "2": "3"}}]}))
        self.write("in.csv", "id,a,b\nx,03/04/2024,1\ny,,2\nend\n")
        for flags in [], ["--as-sent"]:
            self.cli("check", "rules.json", "in.csv", "--accepted", "a.csv", *flags)
            self.cli("check", "rules.json", "a.csv", "--accepted", "b.csv")
            self.assertEqual(self.csv("b.csv")[1:], [["x", "2", "2024-04-03"], ["y", "3", ""]])
        with open(self.folder / "a.csv", "a") as edited:
            edited.write("end\n")
        self.assertEqual(self.json("check", "rules.json", "a.csv")["tables"]["t"]["rows"]["read"], 2)

    def test_a_job_that_cannot_start_leaves_no_earlier_accepted_rows(self):
        for rules, extract in ("none.json", self.write("in.csv", CLEAN)), (self.rules(), "none.csv"):
            self.write("a.csv", "yesterday's rows")
            self.refused("check", rules, extract, "--accepted", "a.csv", saying="none.")
            self.assertFalse(self.exists("a.csv"))

    def test_a_failed_job_leaves_no_accepted_rows(self):
        self.write("a.csv", "yesterday's rows")
        done = self.cli("check", self.rules(), "-", "--accepted", "a.csv", input="id,name,age\n", status=3)
        self.assertIn("“a.csv” was not written", done.stderr)
        self.assertFalse(self.exists("a.csv"))

    def test_bad_outputs_are_refused_before_the_job(self):
        self.project()
        self.write("in.csv", CLEAN)
        os.symlink("in.csv", self.folder / "link.csv")
        for flags, words in ((["--rejected", "./in.csv"], "overwrite"), (["--findings", "link.csv"], "overwrite"),
                             (["--accepted", PROJECT], "overwrite"), (["--findings", "f.txt"], ".jsonl"),
                             (["--accepted", "nowhere/a.csv"], "folder"), (["--rejected", "r.xlsx"], "CSV"),
                             (["--accepted", "a.csv", "--rejected", "./a.csv"], "Two outputs")):
            self.refused("run", PROJECT, "in.csv", "--mode", "save_changes", *flags, saying=words)
        self.assertEqual((self.json("jobs", PROJECT), self.text("in.csv")), ([], CLEAN))

    def test_a_sources_file_is_no_output(self):
        self.project(sources=[{"name": "feed", "inputs": [{"table": "people", "file": "feed-*.csv"}]}])
        name = self.write("feed-1.csv", CLEAN)
        self.refused("run", PROJECT, "--source", "feed", "--rejected", name, saying="overwrite")
        self.refused("run", PROJECT, "--all", "--findings", name, saying="overwrite")

    def test_mended_rows_of_several_tables_are_no_output(self):
        rules = self.rules(PEOPLE, TEAMS)
        self.cli("check", rules, "people=" + self.write("in.csv", FAULTY), "teams=-", "--rejected", "r.csv",
                 input="id,size\n1,x\n", status=1)
        self.refused("check", rules, "people=r.people.csv", "teams=r.teams.csv", "--rejected", "r.csv", saying="r.people.csv")
        self.refused("check", rules, "people=" + self.write("r.txt.people.csv", CLEAN), "teams=r.teams.csv",
                     "--rejected", "r.txt", saying="“r.txt.people.csv” would overwrite")

    def test_rows_of_one_table_need_no_room_for_those_of_others(self):
        name = "a" * 250 + ".csv"  # The longest name has 255 bytes.
        self.cli("check", self.rules(PEOPLE, TEAMS), "people=" + self.write("in.csv", CLEAN), "--accepted", name)
        self.assertEqual(len(self.text(name).splitlines()), len(CLEAN.splitlines()))

    def test_a_sources_file_is_known_wherever_the_job_finds_it(self):
        (self.folder / "a [1]").mkdir()
        self.project(sources=[{"name": "feed", "inputs": [{"table": "people", "file": "feed-*.csv"}]}])
        for name in PROJECT, "rules.json":
            (self.folder / name).rename(self.folder / "a [1]" / name)
        for rules, name in (PROJECT, "a [1]/feed-1.csv"), ("rules.json", "feed-1.csv"):
            with self.subTest(rules):
                self.refused("check", "a [1]/" + rules, "--source", "feed", "--rejected", self.write(name, CLEAN), saying="overwrite")

    def test_no_output_of_several_tables_replaces_another(self):
        files = ["people=" + self.write("in.csv", FAULTY), "teams=" + self.write("t.csv", "id,size\n1,2\n")]
        for flags in ["--accepted", "a", "--rejected", "a.csv"], ["--findings", "r.teams.csv", "--rejected", "r.csv"]:
            with self.subTest(flags):
                self.refused("check", self.rules(PEOPLE, TEAMS), *flags, *files, saying="Two outputs")
        rules = self.rules(PEOPLE | {"name": "a:b"}, TEAMS | {"name": "a_b"})
        done = self.cli("check", rules, "a:b=in.csv", "a_b=t.csv", "--rejected", "r.csv", status=2)
        self.assertIn("“a:b” and “a_b” would both go to “r.a_b.csv”", done.stderr)
        self.assertFalse(self.exists("r.a_b.csv"))


support.main()
