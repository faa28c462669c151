"""The project file beside other tools, and what is made from it."""

import os
import shutil
import sqlite3
import stat
import zipfile
from contextlib import closing

from support import AGED, ALL_OLDER, CLEAN, FAULTY, PEOPLE, PROJECT, TEAMS, CliTest, main, source

SAVE = "save_changes"


class ProjectTest(CliTest):
    def edit(self, script):
        with closing(sqlite3.connect(self.folder / PROJECT)) as project:
            project.executescript(script)

    def people(self):
        return self.sql("SELECT * FROM people ORDER BY id")


class Conversions(ProjectTest):
    def retype(self, values, kind):
        (self.folder / PROJECT).unlink(missing_ok=True)
        table = {"name": "t", "key": ["id"], "columns": [{"name": "id"}, {"name": "code"}]}
        self.project(table)
        self.load("id,code\n" + "".join(f'{i},"{value}"\n' for i, value in enumerate(values)), SAVE)
        return self.rules({"name": "t", "columns": [{"name": "code", "type": kind}]})

    def test_a_conversion_that_loses_something_is_refused(self):
        for values, kind, saying in (
                (["12", "02134"], "integer", "“02134” would become “2134”"),
                (["-007.5"], "decimal", "“-007.5” would become “-7.5”"),
                (["+4930123"], "integer", "“+4930123” would become “4930123”"),
                (["1.1", "1.10"], "decimal", "“1.1” and “1.10” would both become “1.1”"),
                (["Y", "yes"], "boolean", "“Y” and “yes” would both become “true”"),
                (["2024-01-31", "31.01.2024"], "date", "would both become “2024-01-31”")):
            with self.subTest(values):
                rules = self.retype(values, kind)
                self.refused("import", PROJECT, rules, "--dry-run", saying=saying)
                self.refused("import", PROJECT, rules, saying=saying)
                self.assertEqual(self.sql("SELECT code FROM t"), [[value] for value in values])

    def test_one_that_loses_nothing_is_made(self):
        self.cli("import", PROJECT, self.retype(["0", "0.05", "-0.5", "1,200.50", "7", "7"], "decimal"))
        self.assertEqual(self.sql("SELECT code FROM t"), [[0], [0.05], [-0.5], [1200.5], [7], [7]])


class Pruning(ProjectTest):
    def pruned(self):
        return [job for job, in self.sql("SELECT id FROM lg_jobs WHERE pruned")]

    def test_tests_take_neither_saves_nor_the_latest_simulation(self):
        self.project(PEOPLE, settings={"keep_jobs": 2})
        for content in (CLEAN, ALL_OLDER, CLEAN):
            self.load(content, SAVE)
        self.load(ALL_OLDER, "simulation_mode")
        for _ in range(4):
            self.load(CLEAN, "test_mode")
        self.assertEqual(self.pruned(), [1, 5, 6])
        self.cli("undo", PROJECT, self.json("commit", PROJECT, 4)["job"])
        self.cli("undo", PROJECT, 3)
        self.assertEqual(self.people(), [["1", "Ada", 37], ["2", "Bo", 8]])

    def test_what_is_pruned_is_gone_from_the_file(self):
        self.project(PEOPLE, settings={"keep_jobs": 1, "guard_adhoc_jobs": False})
        self.load("id,name\n" + "".join(f"{i},Forgotten {i}\n" for i in range(3, 3000)), SAVE)
        self.load(CLEAN, SAVE, "--strategy", "replace")
        # History is compressed, so the search is also for pieces of its largest block.
        with closing(sqlite3.connect(self.folder / PROJECT)) as database:
            (block,) = database.execute("SELECT data FROM lg_block_contents ORDER BY length(data) DESC").fetchone()
        traces = [b"Forgotten", *(block[at:at + 64] for at in range(64, len(block) - 64, 256))]

        def count_traces():
            content = (self.folder / PROJECT).read_bytes()
            return sum(trace in content for trace in traces)

        self.assertGreater(count_traces(), 2)
        self.load(ALL_OLDER, SAVE)
        self.assertEqual(count_traces(), 0)

    def test_a_run_of_all_sources_keeps_its_own_jobs(self):
        self.project(PEOPLE, settings={"keep_jobs": 1}, sources=[source(name) for name in "abc"])
        for name in "abc":
            self.write(f"{name}.csv", f"id,name\n{name},Ann\n")
        self.cli("run", PROJECT, "--all", "--mode", "simulation_mode")
        self.load(CLEAN, "test_mode")
        self.cli("commit", PROJECT, 1)
        self.assertEqual(len(self.people()), 3)


class Undo(ProjectTest):
    def setUp(self):
        super().setUp()
        self.project(PEOPLE)
        self.load("id,name,age\ngone,Al,1\nchanged,Bo,2\nsame,Cy,3\nlast,Ed,5\n", SAVE)
        self.before = self.people()
        self.load("id,name,age\nchanged,Bo,20\nsame,Cy,3\nnew,Di,4\n", SAVE, "--strategy", "replace")

    def test_each_kind_of_later_edit_is_named(self):
        shutil.copy(self.folder / PROJECT, self.folder / "kept")
        for edit, key in (("UPDATE people SET name = 'Bob' WHERE id = 'changed'", "changed"),
                          ("UPDATE people SET age = NULL WHERE id = 'new'", "new"),
                          ("DELETE FROM people WHERE id = 'changed'", "changed"),
                          ("INSERT INTO people VALUES ('gone', 'Other', 9)", "gone")):
            with self.subTest(edit):
                shutil.copy(self.folder / "kept", self.folder / PROJECT)
                self.edit(edit)
                edited = self.people()
                self.refused("undo", PROJECT, 2, saying=f"since the job: “{key}”.")
                self.assertEqual(self.people(), edited)

    def test_edits_of_other_rows_stay_and_rowids_do_not_matter(self):
        self.edit("UPDATE people SET age = 30 WHERE id = 'same'; UPDATE people SET rowid = rowid + 100;"
                  "INSERT INTO people (rowid, id, name) VALUES (1, 'z', 'Zed')")
        self.cli("undo", PROJECT, 2)
        self.assertEqual(self.people(), self.before[:3] + [["same", "Cy", 30], ["z", "Zed", None]])

    def test_an_edit_is_found_in_a_load_that_kept_only_keys(self):
        self.load("id,name\n" + "".join(f"{i},n\n" for i in range(100_001)), SAVE)
        self.edit("UPDATE people SET age = 1 WHERE id = '77777'")
        self.refused("undo", PROJECT, 3, saying="since the job: “77777”.")
        self.edit("UPDATE people SET age = NULL WHERE id = '77777'")
        self.cli("undo", PROJECT, 3)
        self.assertEqual(len(self.people()), 3)


class OtherTools(ProjectTest):
    def setUp(self):
        super().setUp()
        self.project(PEOPLE)

    def rows_in_a_copy(self):
        shutil.copy(self.folder / PROJECT, self.folder / "copy")
        return self.json("sql", "copy", "SELECT count(*) FROM people")["rows"]

    def test_wal_mode_is_left(self):
        self.edit("PRAGMA journal_mode = WAL")
        self.load(CLEAN, SAVE)
        with closing(sqlite3.connect(self.folder / PROJECT)) as project:
            self.assertEqual(project.execute("PRAGMA journal_mode").fetchone(), ("delete",))

    def test_a_save_is_in_the_file_while_a_tool_holds_it_in_wal_mode(self):
        with closing(sqlite3.connect(self.folder / PROJECT)) as tool:
            tool.executescript("PRAGMA journal_mode = WAL; SELECT * FROM people")
            self.load(CLEAN, SAVE)
            self.assertEqual(self.rows_in_a_copy(), [[2]])

    def test_a_view_in_place_of_a_table_is_refused(self):
        shutil.copy(self.folder / PROJECT, self.folder / "kept")
        for table, columns in (("lg_config", "NULL AS json"), ("lg_meta", "i AS revision"),
                               ("lg_job_records", "i AS id"), ("people", "i AS id, i AS name, i AS age")):
            with self.subTest(table):
                shutil.copy(self.folder / "kept", self.folder / PROJECT)
                self.edit(f"DROP TABLE {table}; CREATE VIEW {table.upper()} AS WITH RECURSIVE"
                          f" n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT {columns} FROM n")
                self.refused("run", PROJECT, self.write("in.csv", CLEAN), saying=f"the table “{table.upper()}”")

    def test_a_unique_index_of_the_users_own_is_named(self):
        self.load("id,name\n1,Al\n2,Bo\n", SAVE)
        self.edit("CREATE UNIQUE INDEX one_name ON people (name)")
        before = self.people()
        for row in ("3,Al", "2,Al"):
            self.refused("run", PROJECT, self.write("in.csv", f"id,name\n{row}\n"), "--mode", SAVE,
                         saying="a unique index that another program added to “people” (one_name)")
            self.assertEqual(self.people(), before)

    def test_a_view_of_the_users_own_is_no_obstacle(self):
        self.edit("CREATE VIEW lg_mine AS SELECT * FROM people; CREATE VIEW meta AS SELECT 1")
        self.load(CLEAN, SAVE)
        self.assertEqual(len(self.sql("SELECT * FROM lg_mine")), 2)


class Outputs(ProjectTest):
    def mode(self, path):
        return stat.S_IMODE((self.folder / path).stat().st_mode)

    def test_they_are_as_private_as_the_project(self):
        self.addCleanup(os.umask, os.umask(0o022))
        self.project(PEOPLE | {"guards": [AGED]})
        self.load(CLEAN, SAVE)
        for mode, folder_mode in ((0o644, 0o755), (0o640, 0o750), (0o600, 0o700)):
            (self.folder / PROJECT).chmod(mode)
            result = self.load(FAULTY, "simulation_mode", "--findings", "f.csv", "--accepted", "a.csv",
                               "--rejected", "r.csv", status=1)
            self.cli("check", PROJECT, "in.csv", "--findings", "c.xlsx", status=1)
            self.cli("report", PROJECT, result["job"], "r.html")
            self.cli("report", PROJECT, result["job"], "s.xlsx", "--supplier")
            self.cli("export", PROJECT, "p.lgpkg")
            self.cli("export", PROJECT, "p.json")
            for path in (result["files"]["simulation"], result["files"]["guard_log"], "f.csv", "a.csv", "r.csv",
                         "c.xlsx", "r.html", "s.xlsx", "p.lgpkg", "p.json"):
                self.assertEqual(self.mode(path), mode, path)
            self.assertEqual(self.mode("outbound"), folder_mode)

    def test_reports_name_no_folder(self):
        away = self.folder / "secret place"
        away.mkdir()
        inputs = {"here": ("people", "in.csv"), "away": ("people", f"{away}/a*.csv"),
                  "lost": ("teams", f"{away}/lost.csv"), "unmatched": ("teams", f"{away}/x*.csv")}
        self.project(PEOPLE, TEAMS, sources=[
            {"name": name, "skippable": True, "inputs": [{"table": table, "file": file}]}
            for name, (table, file) in inputs.items()])
        self.write("in.csv", FAULTY)
        self.write("secret place/away.csv", FAULTY)
        for name in ("r.html", "r.xml", "r.xlsx"):
            self.cli("run", PROJECT, "--all", "--findings", name, status=1)
            if name.endswith("xlsx"):
                with zipfile.ZipFile(self.folder / name) as book:
                    text = "".join(book.read(member).decode() for member in book.namelist())
            else:
                text = self.text(name)
            for file in ("in.csv", "away.csv", "lost.csv", "x*.csv"):
                self.assertIn(file, text)
            for folder in (self.folder.name, "secret", "place/"):
                self.assertNotIn(folder, text)


class Validate(ProjectTest):
    def faults(self, content, status, table=PEOPLE, **rest):
        self.project(table, sources=[source("feed", **rest)])
        self.write("feed.csv", content)
        return self.cli("validate", PROJECT, "--json", status=status).stdout

    def test_a_file_that_can_load_no_row_is_a_fault(self):
        self.assertIn("No field gives “name”", self.faults("id,age\n1,2\n", 3))
        self.assertIn("“name” is empty or unreadable", self.faults("id,name\n1,\n2,\n", 3))
        self.assertIn("“age” is empty or unreadable", self.faults("id,name,age\n1,Al,old\n", 3))
        demanding = PEOPLE | {"rules": [{"code": "whole", "kind": "columns_exist", "columns": ["age"]}]}
        self.assertIn("the rule “whole”", self.faults("id,name\n1,Al\n", 3, demanding))

    def test_one_that_can_load_some_is_not(self):
        self.faults("id,name,age\n1,,2\n2,Bo,old\n3,Cy,3\n", 0)
        self.faults("id,age\n1,2\n", 0, strategy="update")
        self.load(CLEAN, SAVE)
        self.faults("id,age\n1,2\n9,2\n", 0)


if __name__ == "__main__":
    main()
