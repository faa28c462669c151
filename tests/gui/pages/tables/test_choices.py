"""Choices that rest on the choice of a table."""

import driver
from editing import WIDE, EditingTest

# Both have the columns “code” and “name”, but only the key of “land” is “code”.
CONFIG = {"format": 1, "lookups": [{"name": "known", "table": "land", "column": "code"}], "tables": [
    {"name": "site", "key": ["id"], "reference_data": {"table": "land", "match": {"name": "label"}, "link": "link"},
     "columns": [{"name": "id"}, {"name": "place", "references": {"table": "land"}}, {"name": "label"},
                 {"name": "link"}, {"name": "region_id"}]},
    {"name": "land", "key": ["code"], "columns": [{"name": "code"}, {"name": "name"}]},
    {"name": "region", "key": ["id"], "columns": [{"name": "id"}, {"name": "code"}, {"name": "name"}]}]}


class ChoicesTest(EditingTest):
    def setUp(self):
        super().setUp()
        self.cli("init", self.project)
        self.configure(CONFIG)
        self.start(self.project, size=WIDE)
        self.go("Tables")

    def column(self, name):
        return next(column for column in self.table("site")["columns"] if column["name"] == name)

    def test_another_table_does_not_keep_the_old_ones_columns(self):
        self.click("place")
        self.choose("Refers to Table", "region")
        self.submit("Save")
        self.assertEqual(self.column("place")["references"], {"table": "region", "column": "id"})

        self.click("known")
        self.choose("Values Come From", "region")
        self.find("Choose…")
        self.choose("Column", "name")
        self.submit("Save")
        self.assertEqual(self.config()["lookups"], [{"name": "known", "table": "region", "column": "name"}])

        self.click("Relations", "push button")
        self.click("Reference Data")
        self.choose("Reference Table", "region")
        self.click("Save")
        self.find("Choose the other table’s column for “label”.")

    def test_the_parent_is_named_by_an_existing_column(self):
        self.click("Relations", "push button")
        self.click("Parent")
        self.choose("Parent Table", "region")
        self.find("region_id", within=self.find("Parent Column"))
        self.choose("Parent Column", "label")
        self.submit("Save")
        self.assertEqual(self.table("site")["parent"], "label")
        self.assertEqual(self.column("label")["references"], {"table": "region", "column": "id"})
        self.assertEqual(len(self.table("site")["columns"]), 5)


driver.main()
