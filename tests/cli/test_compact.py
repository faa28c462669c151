"""What a project keeps, how much room that takes, and getting the room back."""

import contextlib
import io
import json
import os
import shutil
import sqlite3
import zipfile

import support
from support import ALL_OLDER, CLEAN, PEOPLE, PROJECT, ROOT

SAVE, SIMULATE = "save_changes", "simulation_mode"
REPLACE = "--strategy", "replace", "--override", "mass_delete", "--reason", "asked for"
WATCH = {"code": "watch", "threshold": 1000, "when": {"column": "name", "op": "changed"}}


def people(count, age):
    return "id,name,age\n" + "".join(f"{i},Name {i * 7919 % 10007},{age}\n" for i in range(count))


class Case(support.CliTest):
    def size(self, name=PROJECT):
        return (self.folder / name).stat().st_size

    def inside(self, query, name=PROJECT):
        with contextlib.closing(sqlite3.connect(self.folder / name)) as database:
            return database.execute(query).fetchall()

    def outputs(self):
        return sorted(path.name.rpartition("Z-")[2] for path in self.folder.glob("outbound/*/*"))

    def simulate_and_commit(self, content, status=0):
        self.cli("commit", PROJECT, self.load(content, SIMULATE, status=status)["job"], status=status)


class History(Case):
    def test_a_commit_shares_the_changes_of_its_simulation(self):
        self.project()
        self.load(people(20000, 1), SAVE)
        kept = "SELECT sum(length(data)) FROM lg_block_contents"
        [[loaded]] = self.inside(kept)
        self.load(people(20000, 2), SIMULATE)
        [[simulated]] = self.inside(kept)
        self.cli("commit", PROJECT, 2)
        self.assertEqual(self.inside(kept), [(simulated,)])
        self.assertLess(simulated - loaded, len(people(20000, 2)) / 2)
        self.assertEqual(self.sql("SELECT job, old_value, new_value, count(*) FROM lg_changes"
                                  " WHERE job > 1 GROUP BY 1"),
                         [[2, "1", "2", 20000], [3, "1", "2", 20000]])

    def test_many_old_rows_are_fetched_alike_by_one_thread_and_by_two(self):
        self.project()
        self.load(people(12000, 1), SAVE)
        for threads in (1, 2):
            self.load(people(12000, 2).replace("7,2\n", "7,1\n"), SIMULATE, "--threads", threads)
        one, two = (self.sql(f"SELECT key, old_value, new_value FROM lg_changes WHERE job = {job}") for job in (2, 3))
        self.assertEqual(one, two)
        self.assertEqual(len(one), 12000 - people(12000, 2).count("7,2\n"))

    def test_a_commit_can_be_undone_once_its_simulation_is_pruned(self):
        self.project(settings={"keep_jobs": 1})
        self.load(CLEAN, SAVE)
        self.simulate_and_commit("id,name,age\n1,Ida,\n2,Bo,8\n")
        self.assertEqual(self.sql("SELECT pruned FROM lg_jobs ORDER BY id"), [[1], [1], [0]])
        self.assertEqual(self.inside("SELECT count(*) FROM lg_block_contents"),
                         self.inside("SELECT count(*) FROM lg_job_blocks"))
        self.cli("undo", PROJECT, 3)
        self.assertEqual(self.sql("SELECT * FROM people"), [["1", "Ada", 36], ["2", "Bo", 7]])

    def test_findings_and_changes_join_as_plain_tables_do(self):
        self.project(PEOPLE | {"rules": [
            {"code": "old", "kind": "range", "column": "age", "max": 5, "impact": "warning"}]})
        for rows in ("1,a,7\n2,b,1\n007,c,9\n7.0,D,2\n", "1,A,7\n2,b,9\n007,c,7\n7.0,d,\n9,e,9\n"):
            self.load("id,name,age\n" + rows, SAVE)
        changes = self.json("sql", PROJECT, "SELECT * FROM lg_changes")
        with contextlib.closing(sqlite3.connect(self.folder / PROJECT)) as plain:
            columns = ", ".join(f'"{name}" {"INTEGER" if name == "job" else "TEXT"}' for name in changes["columns"])
            plain.execute(f"CREATE TEMP TABLE lg_changes ({columns})")
            plain.executemany(f"INSERT INTO lg_changes VALUES ({', '.join('?' * len(changes['columns']))})",
                              changes["rows"])
            queries = ["SELECT * FROM lg_findings"]
            for match in ("c.job = f.job AND c.key = f.key", "c.key_text = f.key_text", "c.new_value = f.value",
                          "c.job = f.job - 1 AND c.key = f.key", 'c."column" IS f."column" AND c.key = f.key',
                          "c.old_value IS f.old_value", "c.key = f.key OR c.new_value = f.value",
                          "c.job IN (1, 2) AND c.key = f.key AND c.change IN ('added', 'updated')"):
                queries += [f"SELECT f.job, f.key, c.job, c.key FROM {tables} ON {match}"
                            for tables in ("lg_findings f JOIN lg_changes c", "lg_findings f LEFT JOIN lg_changes c",
                                           "lg_changes c LEFT JOIN lg_findings f")]
                queries.append(
                    f"SELECT job, key FROM lg_changes c WHERE EXISTS (SELECT 1 FROM lg_findings f WHERE {match})")
            queries += [f"SELECT p.id, c.key FROM people p LEFT JOIN lg_changes c ON {match}"
                        for match in ("c.key_text = p.age", "c.new_value = p.name COLLATE NOCASE")]
            for query in queries:
                wanted = [list(row) for row in plain.execute(query)]
                self.assertTrue(wanted, query)
                self.assertCountEqual(self.sql(query), wanted, query)

    def test_a_long_lookup_is_audited_by_its_difference(self):
        values = [f"code {i}" for i in range(2000)]
        for each in (values, [*values[1:], "new"], ["new", *values[1:]]):
            self.project(lookups=[{"name": "codes", "values": each}])
        _, changed, moved = self.json("audit", PROJECT, "--object", "codes")
        self.assertEqual([changed["before"]["values"], changed["after"]["values"]], [["code 0"], ["new"]])
        self.assertEqual(changed["after"]["unchanged"], {"values": {"count": 1999}})
        self.assertEqual(changed["weakening"], "It allows 1 more value.")
        self.assertEqual(moved["after"]["unchanged"], {"values": {"count": 2000, "reordered": True}})

    def test_huge_cells_are_shortened_in_findings_but_kept_whole(self):
        self.project(PEOPLE | {"guards": [WATCH], "rules": [
            {"code": "z", "kind": "pattern", "column": "name", "pattern": "^z", "impact": "warning",
             "context": ["name"]}]})
        huge = "ä" * 100000
        for letter in "ab":
            job = self.load(f"id,name,age\n1,{letter}{huge}!,1\n2,Bo,{huge}\n", SAVE,
                            "--rejected", "rejected.csv", status=1)
        self.assertLess(len(json.dumps(job, ensure_ascii=False)), 20000)
        [[value, context]] = self.sql("SELECT value, context FROM lg_findings WHERE job = 2 AND rule = 'z' AND row = 2")
        self.assertRegex(value, r"^bä+… \[99,401 characters left out\] …ä+!$")
        self.assertEqual(json.loads(context), {"name": value})
        for kind in ("csv", "jsonl", "xml", "html"):
            self.cli("report", PROJECT, 2, f"report.{kind}")
            self.assertLess(self.size(f"report.{kind}"), 80000, kind)
        self.assertIn(huge, self.text("rejected.csv"))
        self.assertEqual(self.sql("SELECT length(old_value), length(new_value) FROM lg_changes WHERE job = 2"),
                         [[100002] * 2])
        self.cli("undo", PROJECT, 2)
        self.assertEqual(self.sql("SELECT name FROM people"), [[f"a{huge}!"]])


class Compact(Case):
    def test_compact_and_copy_keep_what_can_be_committed_and_undone(self):
        self.project(settings={"keep_jobs": 2})
        self.load(people(30000, 1), SAVE)
        self.load("id,name,age\n7,a,1\n29000,b,1\n", SAVE, *REPLACE)
        self.load("id,name,age\n7,c,1\n", SAVE)
        self.load("id,name,age\n29000,b,2\n", SAVE)
        self.load("id,name,age\n29000,b,3\n", SIMULATE)
        before = self.size()
        self.cli("copy", PROJECT, "copy.loadgate")
        self.assertEqual(self.size(), before)
        done = self.json("compact", PROJECT, "--reason", "tidy")
        self.assertEqual([done["bytes_before"], done["bytes_after"]], [before, self.size()])
        for name in (PROJECT, "copy.loadgate"):
            self.assertLess(self.size(name), before * 0.7)
            self.cli("commit", name, 5)
            self.assertEqual(self.inside("SELECT * FROM people", name), [("7", "c", 1), ("29000", "b", 3)])
            self.cli("undo", name, 6)
            self.cli("undo", name, 4)
            self.assertEqual(self.inside("SELECT * FROM people", name), [("7", "c", 1), ("29000", "b", 1)])
        self.assertEqual(self.sql("SELECT reason FROM lg_audit WHERE action = 'compact'"), [["tidy"]])
        self.refused("copy", PROJECT, "copy.loadgate", saying="already exists")

    def test_another_programs_change_is_still_noticed(self):
        self.project()
        self.load(CLEAN, SIMULATE)
        self.inside("CREATE INDEX mine ON people (age)")
        self.cli("compact", PROJECT)
        self.refused("commit", PROJECT, 1, saying="Simulate again")

    def test_history_of_format_2_is_compressed_and_still_works(self):
        with contextlib.closing(sqlite3.connect(self.folder / PROJECT)) as database:
            database.executescript((ROOT / "tests/fixtures/format-2.sql").read_text())
        changes = self.sql("SELECT * FROM lg_changes")
        self.cli("compact", PROJECT)
        self.assertEqual(self.inside("SELECT sum(length(data)) FROM lg_job_blocks"), [(0,)])
        self.assertEqual(self.sql("SELECT * FROM lg_changes"), changes)
        self.cli("commit", PROJECT, 2)
        self.assertEqual(self.json("compact", PROJECT, "--forget-history")["left"],
                         [f"{self.folder / PROJECT}.format-2"])

    def leave_outputs(self):
        self.project(PEOPLE | {"guards": [WATCH]}, settings={"keep_jobs": 1})
        self.load(CLEAN, SIMULATE)
        self.simulate_and_commit(CLEAN)
        self.load("id,name,age\n1,Ida,36\n", SAVE)
        self.load(ALL_OLDER, SIMULATE, "--out", self.folder / "elsewhere")
        self.load(ALL_OLDER, SIMULATE)

    def test_only_the_projects_own_old_outputs_are_removed(self):
        self.leave_outputs()
        self.write("outbound/data_load_simulation/my-job1.zip", "")
        self.load(ALL_OLDER, SAVE)
        everything = self.outputs()
        shutil.copy(self.folder / PROJECT, self.folder / "twin.loadgate")
        self.assertEqual(self.json("compact", "twin.loadgate", "--forget-history")["removed_files"], 0)
        self.assertEqual(self.json("compact", PROJECT)["removed_files"], 3)
        self.assertEqual(set(everything) - set(self.outputs()), {"job1.zip", "job6.zip"})
        self.assertEqual(list(self.folder.glob("elsewhere/outbound/data_load_simulation/*")), [])
        self.cli("compact", PROJECT, "--outputs")
        self.assertEqual(self.outputs(), ["job-7.zip", "my-job1.zip"])

    def test_a_renamed_project_keeps_its_outputs_and_names_no_other_file(self):
        self.leave_outputs()
        victim = self.folder / self.write("letter-job1.zip", "")
        with contextlib.closing(sqlite3.connect(self.folder / PROJECT)) as database, database:
            database.execute("UPDATE lg_job_records SET result = json_set(result, '$.files.simulation', ?)"
                             " WHERE id = 1", [str(victim)])
        self.cli("compact", PROJECT)
        os.rename(self.folder / PROJECT, self.folder / "new.loadgate")
        self.cli("compact", "new.loadgate", "--forget-history")
        self.assertTrue(victim.exists())
        self.assertEqual(self.outputs(), ["job1.zip"])

    def test_a_copy_of_an_earlier_format_leaves_the_originals_outputs(self):
        (self.folder / "outbound/data_load_simulation").mkdir(parents=True)
        (self.folder / "far").mkdir()
        output = self.folder / self.write("outbound/data_load_simulation/old-job2.zip", "")
        with contextlib.closing(sqlite3.connect(self.folder / PROJECT)) as database, database:
            database.executescript((ROOT / "tests/fixtures/format-2.sql").read_text())
            database.execute("UPDATE lg_job_records SET result = json_set(result, '$.files.simulation', ?)"
                             " WHERE id = 2", [str(output)])
        for copy in ("far/copy.loadgate", "twin.loadgate"):
            shutil.copy(self.folder / PROJECT, self.folder / copy)
            self.cli("compact", copy, "--forget-history")
            self.assertTrue(output.exists(), copy)
            os.remove(self.folder / copy)
        self.cli("compact", PROJECT, "--forget-history")
        self.assertFalse(output.exists())

    def test_a_key_that_another_program_deleted_is_forgotten(self):
        self.project()
        self.load(CLEAN + "secret,Cy,1\n", SAVE)
        with contextlib.closing(sqlite3.connect(self.folder / PROJECT)) as database, database:
            database.execute("DELETE FROM people WHERE id = 'secret'")
        self.cli("compact", PROJECT, "--forget-history")
        self.assertEqual(self.find("secret"), set())
        self.assertEqual(self.load(ALL_OLDER, SAVE)["tables"]["people"]["rows"]["updated"], 2)

    def find(self, secret):
        """Returns the files that have it, looking inside zips too."""
        found = set()
        for path in [*self.folder.glob(PROJECT + "*"), *self.folder.glob("outbound/*/*")]:
            data = path.read_bytes()
            if path.suffix == ".zip":
                with zipfile.ZipFile(io.BytesIO(data)) as members:
                    data = b"".join(members.read(name) for name in members.namelist())
            if secret.encode() in data:
                found.add(path.parent.name if path.suffix == ".zip" else path.name)
        return found

    def test_forgotten_values_are_nowhere(self):
        table = PEOPLE | {"guards": [WATCH],
                          "columns": [*PEOPLE["columns"], {"name": "pay", "type": "decimal"}],
                          "rules": [{"code": "plain", "kind": "pattern", "column": "name", "pattern": "^[A-Z][a-z]+$",
                                     "impact": "warning", "context": ["id"]},
                                    {"code": "paid", "kind": "sql", "invalid_when": "pay > 9", "impact": "warning",
                                     "group_by": ["name"]}]}
        waiver = {"code": "w", "rule": "plain", "value": "secret-waived", "reason": "known"}
        self.project(table | {"waivers": [waiver]},
                     lookups=[{"name": "codes", "values": ["secret-listed"]}])
        header = "id,name,age,pay\n"
        rows = "".join(f"secret-key{i},secret-name{i % 2},1,918273645.5\n" for i in range(60))
        self.simulate_and_commit(header + rows + "2,Bo,secret-rejected,\n", status=1)
        self.simulate_and_commit(header + "secret-key1,secret-other,1,918273645.5\n")
        self.load("secret-header,b\n1,2\n", "test_mode", status=3)
        self.load(header + "1,Ada,36,1\n", SAVE, *REPLACE)
        self.load(header + "1,secret-simulated,36,1\n", SIMULATE)
        self.project(table | {"waivers": [waiver | {"value": "other"}]},
                     lookups=[{"name": "codes", "values": ["a"]}])
        self.cli("compact", PROJECT)
        self.assertEqual(self.find("secret"), {PROJECT, "data_load_simulation", "job_validation_rules"})
        self.assertEqual(self.find("918273645"), {PROJECT, "data_load_simulation"})
        entries = len(self.json("audit", PROJECT))

        self.assertIn("The details of 7 jobs were forgotten.", self.cli("compact", PROJECT, "--forget-history").stdout)
        self.assertEqual(self.find("secret") | self.find("918273645"), set())
        # A search cannot see into these.
        self.assertEqual(self.inside("SELECT count(*) FROM lg_block_contents"), [(0,)])
        self.assertEqual(self.sql("SELECT * FROM people"), [["1", "Ada", 36, 1]])
        self.assertEqual([job["job"] for job in self.json("jobs", PROJECT)], list(range(1, 8)))
        self.assertEqual(len(self.json("audit", PROJECT)), entries + 1)
        self.refused("undo", PROJECT, 6, saying="no longer kept")
        self.assertEqual(self.load(header + "1,Ada,37,1\n", SAVE)["tables"]["people"]["rows"]["updated"], 1)


if __name__ == "__main__":
    support.main()
