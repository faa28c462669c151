"""Related records: setting them up, mapping a code, and the entity tree."""

import json

import driver
from driver import containing
from editing import WIDE, EditingTest

CONFIG = {
    "format": 1,
    "lookups": [{"name": "kinds", "table": "kind", "column": "code"}],
    "tables": [
        {"name": "site", "key": ["id"], "parent": "firm", "columns": [
            {"name": "id"}, {"name": "firm", "references": {"table": "firm"}}, {"name": "street"},
            {"name": "open", "type": "boolean"},
            {"name": "rank", "type": "integer",
             "ordinal": {"active_when": {"column": "open", "op": "is_true"}}}]},
        {"name": "firm", "key": ["id"], "columns": [
            {"name": "id"}, {"name": "name"}, {"name": "street"},
            {"name": "kind", "lookup": "kinds"}, {"name": "land"}]},
        {"name": "kind", "key": ["code"], "columns": [{"name": "code"}, {"name": "name"}]},
    ],
}
STORED = {
    "kind": "code,name\nshop,Shop\nworks,Works\n",
    "firm": "id,name,street,kind,land\nF-01,Acme,Mill Road,shop,US\nF-02,Bolt,Quay,works,CA\n",
    "site": "id,firm,open\nS1,F-01,yes\nS2,F-01,yes\nS3,F-02,yes\n",
}


class RelatedTest(EditingTest):
    def setUp(self):
        super().setUp()
        self.cli("init", self.project)
        self.cli("import", self.project, self.write("rules.json", json.dumps(CONFIG)))
        self.cli("run", self.project, "--mode", "save_changes",
                 *(f"{name}={self.write(name + '.csv', rows)}" for name, rows in STORED.items()))

    def open_table(self, name):
        self.click(name, "list item", self.find("Table List"))

    def test_setting_up_tables_and_a_source(self):
        self.write("erp.csv", "Account,id\n7,F-01\n")
        self.start(self.project, size=WIDE)
        self.go("Tables")
        listed = self.find_all(None, "list item", self.find("Table List"))
        self.assertEqual([row.name for row in listed], ["firm", "kind", "site"])
        self.click("Relations", "push button")
        self.click("Custom Keys", "check box")
        self.find("firm_key", "list item")
        self.assertEqual(self.table("firm")["custom_keys"], "firm_key")

        self.click("Columns by Country")
        self.choose("Country Column", "land")
        self.choose("Add Column", "kind")
        self.fill(self.find("Countries with kind", "text"), "US, CA")
        self.submit("Save")
        self.find(containing("“kind” is only for US, CA."))

        self.click("Reference Data")
        self.choose("Reference Table", "kind")
        self.choose("Add Column", "name")
        self.submit("Save")
        self.assertEqual(self.table("firm")["reference_data"],
                         {"table": "kind", "match": {"name": "name"}, "link": "reference_id"})

        self.open_table("kind")
        self.click("Parent")
        self.choose("Parent Table", "site")
        self.submit("Save")
        self.assertEqual(self.table("kind")["columns"][-1],
                         {"name": "site", "references": {"table": "site", "column": "id"}})
        self.find("Each row belongs to a row of “site”.")
        self.click("Undo")
        self.wait(lambda: "parent" not in self.table("kind"), "the parent to go")

        self.open_table("site")
        self.click("Inheritance")
        self.choose("Inherit from Table", "firm")
        self.click("Save", "push button")
        self.find("Add at least one column.")
        self.choose("Add Column", "street")
        self.assert_accessible()
        self.submit("Save")
        self.assertEqual(self.table("site")["inherit"],
                         {"from": "firm", "columns": {"street": "street"}, "status": "sync_status"})
        self.find("Copies street from “firm”.")

        self.go("Sources")
        self.click("New Source", "push button")
        self.fill(self.find("Name", "text"), "erp")
        self.fill(self.find("File or Pattern", "text"), "erp.csv")
        self.find(containing("which has 2 headers"))
        self.click("Matching", "label")
        self.choose("Header with the Source’s Own Key", "Account")
        self.find(containing("Custom Key: A custom key belongs to a system. Fill in System That"))
        self.fill(self.find(containing("System"), "text"), "ERP")
        self.click("Transforms", "label")
        self.click("Add Transform", "push button")
        self.choose("Column to Set", "street")
        self.fill("Expression", "old.street")
        self.find(containing("old.street"), "label")
        self.choose("When It Runs", "After the update")
        self.wait_gone(containing("old.street"), "label")
        self.click("Acceptance Tests", "label")
        self.click("Add Test", "push button")
        self.fill(self.find_all("Expression")[-1], "new.name <> 'X'")
        self.fill(self.find("Reason for Dropping a Row", "text"), "No name")
        self.assert_accessible()
        self.click("Save", "push button")
        self.wait_equal(lambda: self.config()["sources"][0]["inputs"], [{
            "table": "firm", "file": "erp.csv", "custom_key": {"header": "Account"},
            "transforms": [{"column": "street", "expression": "old.street", "at": "updated"}],
            "accept": [{"expression": "new.name <> 'X'", "reason": "No name"}]}])
        self.cli("run", self.project, "--source", "erp", "--mode", "save_changes")
        self.assertEqual(self.sql("SELECT * FROM firm_key"), [("ERP", "id", "7", "F-01")])

        self.choose("File Holds", "Rows to Delete")
        self.click("Choose Rows by a Condition", "check box")
        self.wait_gone("File or Pattern")
        self.click("name", within=self.find("Palette"))
        self.type("Bolt")
        self.click("Save", "push button")
        self.wait(lambda: "where" in self.config()["sources"][0]["inputs"][0], "the condition")
        self.cli("run", self.project, "--source", "erp", "--mode", "save_changes")
        self.assertEqual(self.sql("SELECT name FROM firm"), [("Acme",)])
        self.quit()

    def test_mapping_a_code_and_the_entity_tree(self):
        firms = self.write("firms.csv", STORED["firm"].replace("works", "W"))
        self.start(self.project, firms, size=WIDE)
        self.click("Map This Code…", "push button")
        self.choose("Our Value", "works")
        self.submit("Map")
        self.find(containing("All 2 rows would be accepted."))
        self.assertEqual(self.config()["lookups"][0]["map"], {"W": "works"})
        self.assertRegex(self.cli("audit", self.project).splitlines()[-1], "edit +lookup +kinds")

        self.key("ctrl+o")
        self.choose_file(self.write("sites.csv", "id,firm,street,open\nS1,F-01,,no\n"))
        self.find(containing("1 addition or update follows from a related row."))
        self.click("Changes", "page tab")
        self.click("Show Entity", "push button")
        tree = self.find("Rows of the Entity")
        for row in "firm F-01: Unchanged", "site S1: Updated", "site S2: Updated, derived":
            self.find(row, within=tree)
        self.find("rank: 2 → 1", within=tree)
        self.assertEqual(self.find_all(containing("S3"), within=tree), [])
        self.key("Escape")
        self.wait(lambda: len(self.windows()) == 1, "the tree to close")

        # A file of pairs is known by its headers.
        self.key("ctrl+o")
        self.choose_file(self.write("pairs.csv", "from,to\nS1,S9\nS2,S3\n"))
        self.find(containing("References to 1 row would be repointed. 1 of the 2 listed would be rejected."))
        self.find("Pairs to Repoint")
        self.quit()


driver.main()
