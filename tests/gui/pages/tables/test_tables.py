"""The Tables page: its lists, its dialogs, and edits of stored rows."""

import driver
from driver import containing
from editing import EditingTest


class TablesTest(EditingTest):
    def test_columns_keep_their_stored_values(self):
        self.open_tables()
        self.click("name")
        self.choose("Type", "Whole number")
        self.click("Save")
        self.find(containing("Person 1"))
        self.choose("Type", "Text")
        self.fill("Name", "full_name")
        self.click("Save")
        self.set_text(self.find("Rule “Not called X” of table “person”", "text"), "full_name = 'X'")
        self.submit("Save")
        self.assertEqual(self.sql("SELECT full_name FROM person WHERE id = 2"), [("Person 2",)])
        self.assertEqual(self.table("person")["map"], {"name": "full_name"})
        self.click("Undo")
        self.find("Menu for name")
        self.assertEqual(self.sql("SELECT name FROM person WHERE id = 2"), [("Person 2",)])

        self.choose("Menu for score", "Delete…")
        self.find("It is still used in table “person” › rule “Score fits”. Change that first.")
        self.submit("Close")
        self.choose("Menu for bonus", "Delete…")
        self.find(containing("would drop 36 stored values"))
        self.submit("Delete with Its Data")
        self.wait_gone("Menu for bonus")
        self.assertEqual(self.sql("SELECT object FROM lg_audit WHERE action = 'drop'"),
                         [("person.bonus",)])
        self.quit()

    def test_a_lossy_type_is_asked_about_and_comes_after_a_copy(self):
        self.cli("init", self.project)
        self.configure({"format": 1, "tables": [
            {"name": "place", "key": ["id"], "columns": [{"name": "id"}, {"name": "zip"}]}]}, self.project)
        self.cli("run", self.project, self.write("zips.csv", "id,zip\n1,02134\n"), "--mode", "save_changes")
        self.start(self.project)
        self.go("Tables")
        self.click("zip")
        self.choose("Type", "Whole number")
        self.click("Save")
        self.find("Convert the Stored Values?")
        self.find(containing("“02134” would become “2134”"))
        self.assertEqual(self.sql("SELECT zip FROM place"), [("02134",)])
        self.click("Copy and Convert")
        self.wait_equal(lambda: self.sql("SELECT zip FROM place"), [(2134,)])
        self.wait_gone("Save")
        self.assertEqual(self.sql("SELECT zip FROM place", project=f"{self.project}.before-conversion"), [("02134",)])
        self.quit()

    def test_makes_a_table_with_a_lookup(self):
        self.cli("init", self.project)
        self.start(self.project)
        self.go("Tables")
        self.click("Type Its Columns…")
        self.fill("Name", "person")
        self.fill("Column Names", "id, <b>land")
        self.submit("Create")

        self.click("Add List")
        self.fill("Name", "lands")
        self.click("Import…")
        self.choose_file(self.write("lands.csv", "US,States\nCA,Canada\n"))
        self.wait_equal(lambda: self.text(self.find("Values", "text")), "US\nCA\n")
        self.set_text(self.find("Codes", "text"), "USA = US\nCAN\tCA")
        self.submit("Add")
        self.click("<b>land")
        self.choose("List of Values", "lands")
        self.key("Escape")
        self.find("Discard Your Changes?")
        self.click("Cancel")
        self.wait_gone("Discard Your Changes?")
        self.submit("Save")

        self.click("Table Settings")
        self.fill("Name", "a slip")
        self.click("Cancel")
        self.submit("Discard")
        self.click("Table Settings")
        self.fill("Name", "people")
        self.choose("When a Key Repeats", "Keep the last")
        self.submit("Save")
        self.assertEqual(self.config()["lookups"], [
            {"name": "lands", "values": ["US", "CA"], "map": {"USA": "US", "CAN": "CA"}}])
        self.assertEqual(self.table("people"), {
            "name": "people", "key": ["id"], "duplicates": "keep_last",
            "guards": [{"code": "rows_deleted", "name": "Rows deleted", "message": "A stored row is deleted.",
                        "threshold": "5%, min. 10", "when": {"op": "deleted"}}],
            "columns": [{"name": "id"}, {"name": "<b>land", "lookup": "lands"}]})
        self.choose("Table Menu", "Show XML")
        self.assertIn("&lt;b&gt;land", self.text(self.find("XML", "text")))
        self.key("Escape")
        self.wait_gone("XML", "text")
        self.choose("Table Menu", "Delete Table…")
        self.submit("Delete")
        self.find("No Tables Yet")
        self.quit()

    def person(self, number):
        return self.sql("SELECT name, status, score FROM person WHERE id = ?", number)

    def test_hand_edits_face_rules_and_guards(self):
        self.open_tables("Data")
        self.click("Person 3", within=self.grid("Stored Rows"), times=2)
        self.fill("score", "101")
        self.click("Save")
        self.find("101 is no score.", within=self.find("score", "list item"))
        self.find("This change is refused, and nothing was saved.")
        self.assertEqual(self.person(3), [("Person 3", "Active", 3)])
        self.fill("score", "100")
        self.fill("status", "Retired")
        self.click("Save")
        self.fill("Reason for Overriding", "She told us")
        self.submit("Save Anyway")
        self.assertEqual(self.person(3), [("Person 3", "Retired", 100)])
        self.find("100", within=self.grid("Stored Rows"))
        self.click("Undo")
        self.find("The edit was undone")
        self.assertEqual(self.person(3), [("Person 3", "Active", 3)])

        self.click("Add Row")
        self.fill("id", "3")
        self.fill("name", "X")
        self.click("Add")
        self.find(containing("already has this key"))
        self.fill("id", "41")
        self.click("Add")
        self.submit("Add Anyway")
        self.assertEqual(self.person(41), [("X", None, None)])

        self.find("41 rows")
        self.click("Person 2", within=self.grid("Stored Rows"))
        self.click("Delete Row")
        self.submit("Delete")
        self.assertEqual(self.person(2), [])

        # What another program saves meanwhile is not overwritten with the values that were shown.
        self.find("40 rows")
        self.click("Person 4", within=self.grid("Stored Rows"), times=2)
        self.fill("score", "44")
        self.cli("run", self.project, self.write("late.csv", "id,name\n4,Fay\n"), "--mode", "save_changes")
        self.click("Save")
        self.find(containing("Another program has changed the project meanwhile."))
        self.assertEqual(self.person(4), [("Fay", "Active", 4)])
        self.click("Cancel")
        self.submit("Discard")
        self.find("Fay", within=self.grid("Stored Rows"))
        self.quit()


driver.main()
