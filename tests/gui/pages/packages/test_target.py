"""Rules from the table that extracts are loaded into."""

import json
import sqlite3
from contextlib import closing

import driver
from driver import containing
from jobs_project import JobsTest


class TargetTest(JobsTest):
    def tables(self):
        stored = json.loads(self.sql("SELECT json FROM lg_config")[0][0])
        return {table["name"]: [rule["kind"] for rule in table.get("rules", [])] for table in stored.get("tables", [])}

    def test_tables_come_from_a_connection_and_from_pasted_statements(self):
        with closing(sqlite3.connect(self.folder / "hr.db")) as database:
            database.executescript("CREATE TABLE teams (code text);"
                                   "CREATE TABLE staff (id integer PRIMARY KEY, name varchar(40), photo blob)")
        self.cli("init", self.project)
        self.start(self.project, size=(1024, 700))
        self.go("Tables")
        self.screenshot("target-no-tables")
        self.press("From a Database Table…")
        self.press("Preview")
        self.find("Choose a connection and a table.")
        self.press("New Connection…")
        self.fill(self.find("Name", "text"), "hr")
        self.fill("Address", "hr.db")
        self.press("Add")
        self.wait_gone("Address")
        self.find("Choose…")
        self.choose("Table", "staff")
        self.assert_accessible()
        self.screenshot("target-connection")
        self.answer("Preview")
        self.find(containing("photo (blob)"))
        self.screenshot("target-preview")
        self.press("Import Ticked")
        self.wait_equal(self.tables, {"staff": ["length"]})
        self.assertEqual([guard["code"] for guard in self.saved()["tables"][0]["guards"]],
                         ["name_cleared", "rows_deleted"])

        self.press("From a Database Table…")
        self.choose("Take the Rules From", "CREATE TABLE Statements")
        self.find("Statements", "text").set_text("CREATE TABLE [dbo].[pay] (\n  [sum] [decimal](9, 2)")
        self.press("Preview")
        self.find(containing("the brackets do not pair up"))
        self.assert_accessible()
        self.screenshot("target-statements")
        self.find("Statements", "text").set_text("CREATE TABLE [dbo].[pay] ([sum] [decimal](9, 2))")
        self.answer("Preview")
        self.press("Import Ticked")
        self.wait_equal(self.tables, {"staff": ["length"], "pay": ["digits"]})

        (self.folder / "grades.sql").write_text("CREATE TABLE grades (step smallint)")
        self.press("From a Database Table…")
        self.choose("Take the Rules From", "CREATE TABLE Statements")
        self.press(self.find("Choose File…", within=self.windows()[-1]))
        self.choose_file(self.folder / "grades.sql")
        self.press("Import Ticked")
        self.wait_equal(lambda: self.tables().get("grades"), ["range"])
        self.quit()


driver.main()
