"""Connections through ODBC, made without typing an address."""

import os
import sqlite3
import subprocess
import unittest
from contextlib import closing
from pathlib import Path
from unittest import mock

import driver
from driver import containing
from jobs_project import JobsTest, configuration

HAS_ODBC = "#define LG_HAVE_ODBC" in (driver.BUILD / "config.h").read_text()


@unittest.skipUnless(HAS_ODBC, "this build has no unixODBC")
class OdbcTest(JobsTest):
    def address(self):
        return self.sql("SELECT json_extract(json, '$.connections[0].address') FROM lg_config")[0][0]

    def test_a_driver_or_a_data_source_is_chosen_from_a_list(self):
        drivers = subprocess.check_output([Path(__file__).parents[3] / "support/with-odbc", "sh", "-c",
                                           'cat "$ODBCSYSINI/odbcinst.ini"'], text=True)
        (self.folder / "odbcinst.ini").write_text(drivers)
        (self.folder / "odbc.ini").write_text(f"[Staff]\nDriver = SQLite3\nDatabase = {self.folder}/hr.db\n")
        self.enterContext(mock.patch.dict(os.environ, ODBCSYSINI=str(self.folder),
                                          ODBCINI=str(self.folder / "odbc.ini")))
        with closing(sqlite3.connect(self.folder / "hr.db")) as database:
            database.executescript("CREATE TABLE staff (id integer, name text); INSERT INTO staff VALUES (7, 'Ada')")
        self.cli("init", self.project)
        self.configure(configuration(inputs=[{"table": "person", "connection": "hr", "query": "SELECT * FROM staff"}])
                       | {"connections": [{"name": "hr"}]})
        self.start(self.project, size=(1024, 700))
        self.go("Sources")
        self.press("Edit the Connection “hr”")
        self.choose("Kind of Database", "Another Database (ODBC)")
        self.press("Save")
        self.find("Choose a data source or a driver.")
        self.screenshot("sources-odbc-empty")
        self.choose("Data Source or Driver", "MariaDB Unicode (driver)")
        self.fill("Server", "db.example")
        self.fill(self.find("Database", "text"), "a;b")
        self.fill("User", "reader")
        self.fill("Other Settings, Such as Encrypt=yes", "PWD=sesame")
        self.press("Save")
        self.find(containing("holds a password"))
        self.fill("Other Settings, Such as Encrypt=yes", "SSLVERIFY=1")
        self.assert_accessible()
        self.screenshot("sources-odbc-driver")
        self.answer("Save")
        self.wait_equal(self.address,
                        "odbc:Driver=MariaDB Unicode;Server=db.example;Database={a;b};UID=reader;SSLVERIFY=1")

        self.press("Edit the Connection “hr”")
        self.fill("User", "analyst")
        self.answer("Save")
        self.wait_equal(self.address,
                        "odbc:Driver=MariaDB Unicode;Server=db.example;Database={a;b};UID=analyst;SSLVERIFY=1")

        self.press("Edit the Connection “hr”")
        self.choose("Data Source or Driver", "Staff (data source)")
        self.answer("Save")
        self.wait_equal(self.address, "odbc:DSN=Staff;SSLVERIFY=1")
        self.press("Validate “crm”")
        self.find("The source is valid, on a sample of 1 row.")
        self.quit()


if __name__ == "__main__":
    driver.main()
