"""The Rules page: what it lists, its switches and menus, and the ways to it."""

import driver
from driver import containing, has_state
from editing import CONFIG, EditingTest, people

SMALL = (1024, 700)


class RulesTest(EditingTest):
    def row(self, title):
        return self.find(title, "list item", self.find("Rule List"))

    def row_says(self, title, text):
        self.wait(lambda: self.find_all(text, within=self.row(title)), f"{title!r} to say {text!r}")

    def column(self, name):
        return next(column for column in self.table()["columns"] if column["name"] == name)

    def test_copy_apply_delete_and_search(self):
        def names():
            return [rule["name"] for rule in self.table()["rules"]]
        self.open_rules()
        self.assert_accessible()
        self.choose("Menu for Score fits", "Copy")
        self.wait_equal(lambda: self.text(self.find("Name", "text")), "Score fits_Copy")
        self.click("Back to the Rules")
        self.wait(lambda: has_state(self.row("Score fits_Copy"), "focused"), "the copy to be selected")
        self.choose("Menu for Score fits", "Apply to Other Columns…")
        self.click("bonus")
        self.assertEqual(self.find_all("born"), [])
        self.submit("Apply")
        self.assertEqual(self.saved("rules", "score_fits_bonus")["column"], "bonus")

        self.choose("Menu for Score fits", "Delete…")
        self.submit("Cancel")
        self.assertIn("Score fits", names())
        self.choose("Menu for Score fits", "Delete…")
        self.submit("Delete")
        self.wait_gone("Menu for Score fits")
        self.assertEqual(names(), ["Not called X", "Score fits_Copy", "Score fits (bonus)"])
        self.key("ctrl+z")
        self.find("Menu for Score fits")
        self.click("Redo")
        self.wait_gone("Menu for Score fits")

        self.fill("Search Rules", "CALLED")
        self.wait_gone("Menu for Score fits_Copy")
        self.click("Not called X")
        self.click("Back to the Rules")
        self.click("Enable Not called X")
        self.wait_equal(lambda: self.saved("rules", "named_x").get("enabled"), False)
        self.assertEqual(self.find_all("Menu for Score fits_Copy"), [])
        self.quit()

    def test_constraints_and_built_in_guards_are_switched_off_and_back(self):
        self.open_rules()
        before = self.table()
        row = self.row("Score fits")
        for title in "name is required", "status is one of statuses", "Mass deletion", "Mass clearing":
            self.click(f"Enable {title}")
        self.wait_equal(lambda: [guard.get("enabled") for guard in self.table()["guards"]], [None, False, False])
        self.assertEqual([self.column("name"), self.column("status")], [{"name": "name"}, {"name": "status"}])
        self.row_says("name is required", containing("Taken off the column"))
        self.assertEqual(self.row("Score fits"), row, "a row that is made anew swallows a click")
        self.choose("Kind to Show", "Switched Off")
        self.wait_gone("Score fits")
        for title in "name is required", "status is one of statuses", "Mass deletion", "Mass clearing":
            self.click(f"Enable {title}")
            self.wait_gone(f"Enable {title}")
        self.find("Nothing here is switched off.")
        self.assertEqual(self.table(), before)
        self.quit()

    def test_file_rules(self):
        self.open_rules()
        self.choose("Kind to Show", "File Rules")
        self.click("For Each Column…")
        self.click("No duplicates: name")
        self.submit("Save")
        self.assertEqual(self.saved("checks", "no_duplicates_name")["columns"], ["name"])
        self.choose("Menu for No duplicates", "Copy")
        self.submit("Save")
        self.assertEqual(self.saved("checks", "no_duplicates_copy")["columns"], ["name"])
        self.click("Enable Row count")
        self.assertIs(self.saved("checks", "row_count")["enabled"], False)
        self.quit()

    def test_counts_come_from_each_tables_last_job(self):
        person = CONFIG["tables"][0]
        self.cli("init", self.project)
        self.configure(CONFIG | {"tables": [
            person | {"guards": [person["guards"][0] | {"reject_below_threshold": True}]},
            {"name": 'pet "x"', "key": ["id"], "columns": [{"name": "id"}, {"name": "kind", "required": True}]}]})
        for n_wrong in 5, 3:
            rows = self.write("people.csv", people(lambda n: "Odd" if n <= n_wrong else "Active"))
            self.cli("run", self.project, f"person={rows}")
        pets = self.write("pets.csv", "id,kind\n1,\n2,cat\n")
        self.cli("run", self.project, f'pet "x"={pets}')
        self.start(self.project, size=SMALL)
        self.go("Rules")
        self.row_says("status is one of statuses", "3 findings in job 2")
        self.row_says("Score fits", "0 findings in job 2")
        self.row_says("born has the type “Date”", "0 findings in job 2")
        self.row_says("kind is required", "1 finding in job 3")
        self.row_says("Retires", "Stops the job at 1\nRejects below the threshold")
        self.quit()

    def test_edit_rule_opens_the_constraint_of_a_finding(self):
        self.open_people()
        self.go("Check")
        self.click("Choose a File…", "push button")
        self.choose_file(self.write("next.csv", people(lambda n: "Odd" if n < 3 else "Active")))
        self.click(containing("status"), "list item", self.find("Findings by Rule"))
        self.click("Edit Rule")
        self.assertEqual(self.text(self.find("Values", "text")), "Active\nInactive\nRetired\n")
        self.submit("Cancel")
        self.wait(lambda: has_state(self.row("status is one of statuses"), "focused"), "it to be selected")
        self.quit()

    def test_thousands_of_rules(self):
        self.cli("init", self.project)
        self.configure({"format": 1, "tables": [
            {"name": f"t{t}", "key": ["id"], "columns": [{"name": "id"}, {"name": "n", "type": "integer"}],
             "rules": [{"code": f"r{r}", "name": f"Limit {t}.{r}.", "kind": "range", "column": "n", "max": r}
                       for r in range(15)]} for t in range(200)]})
        self.start(self.project, size=SMALL)
        self.go("Rules")
        self.row("Limit 0.0.")
        self.assertEqual(self.find_all("Limit 2.0."), [])
        self.click("Show More")
        self.row("Limit 2.0.")
        self.click("t1", "list item", self.find("Table List"))
        self.fill("Search Rules", "199.14.")
        self.find("Nothing here matches the search.")
        self.click("Search All Tables")
        self.click("Enable Limit 199.14.")
        self.wait_equal(lambda: self.table("t199")["rules"][14].get("enabled"), False)
        self.quit()


driver.main()
