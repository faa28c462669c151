"""The page that compiles a table's rules to SQL."""

import json
import sqlite3

import driver
from driver import containing

RULES = {"format": 1, "tables": [
    {"name": "order", "key": ["id"], "columns": [{"name": "id"}, {"name": "code"}], "rules": [
        {"code": "doubled", "kind": "pattern", "column": "code", "pattern": r"(.)\1"},
        {"code": "ahead", "kind": "pattern", "column": "code", "pattern": "^(?!x)"},
        {"code": "given", "kind": "not_empty", "column": "code"}]},
    {"name": "loose", "columns": [{"name": "note"}]}]}


class CompileTest(driver.GuiTest):
    def query(self):
        return self.text(self.find("Compiled Query"))

    def test_choosing_copying_and_saving(self):
        project = self.folder / "rules.loadgate"
        self.cli("init", project)
        self.start(project, size=(1024, 700))
        self.go("Compile to SQL")
        self.find("No Rules to Compile")
        self.quit()

        self.cli("import", project, self.write("rules.json", json.dumps(RULES)))
        self.start(project, size=(1024, 700))
        self.go("Compile to SQL")
        self.find("2 parts cannot be expressed in SQLite, and are left out.")
        self.find(containing(r"Its pattern uses \1,"))
        self.assert_accessible()
        self.screenshot("compile")
        self.click("Save…")
        self.choose_file(self.folder / "counts.sql")
        self.wait((self.folder / "counts.sql").exists, "the saved query")
        database = sqlite3.connect(":memory:")
        database.execute("""CREATE TABLE "order" AS SELECT '1' AS id, ' ' AS code""")
        self.assertEqual(dict(database.execute((self.folder / "counts.sql").read_text()))["given"], 1)

        self.choose("Database", "Spark SQL")
        self.find("1 part cannot be expressed in Spark SQL, and is left out.")
        self.choose("Produce", "Guards and changes")
        self.fill("Staging table", "arrivals")
        self.wait(lambda: "FROM `arrivals`" in self.query(), "the staging table")
        self.screenshot("compile-changes")
        self.click("Save for spark-submit…")
        self.choose_file(self.folder / "spark.json")
        self.wait((self.folder / "spark.json").exists, "the saved file")
        self.assertEqual(json.loads((self.folder / "spark.json").read_text()), json.loads(self.cli(
            "compile", project, "--dialect=spark", "--produce=changes", "--table=order",
            "--staging=arrivals", "--json")))

        shown = self.query()
        self.click("Copy")
        self.choose("Table", "loose")
        self.find(containing("It has no key to join the staging table by."))
        self.go("SQL Console")
        self.click("Query")
        self.key("ctrl+v")
        self.wait_equal(lambda: self.text(self.find("Query", "text")), shown)

    def test_the_clock_is_written_as_on_the_command_line(self):
        project = self.folder / "clock.loadgate"
        rules = {"format": 1, "tables": [
            {"name": "visit", "columns": [{"name": "at", "type": "datetime"}], "rules": [
                {"code": "recent", "kind": "range", "column": "at",
                 "min": "${Yesterday.DateUtc}", "max": "${Now.TimeUtc}"}]}]}
        self.cli("init", project)
        self.cli("import", project, self.write("rules.json", json.dumps(rules)))
        wanted = self.cli("compile", project, "--dialect=sqlite").strip()
        self.assertIn("-1 day", wanted)
        self.start(project)
        self.go("Compile to SQL")
        self.wait_equal(lambda: self.query().strip(), wanted)


driver.main()
