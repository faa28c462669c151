"""The SQL console."""

import driver
from driver import containing, has_state
from sample_project import NEXT_DAY, SampleProjectTest

NUMBERS = "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n %s) "


class ConsoleTest(SampleProjectTest):
    def run_query(self, sql):
        self.find("Query", "text").set_text(sql)
        self.click("Run")

    def test_complete_run_save_and_export(self):
        self.open_page("SQL Console")
        self.find("lg_jobs")
        self.assert_accessible()
        editor = self.find("Query", "text")
        self.type("select sum(score) from mem")
        self.find("member", within=editor)
        self.key("Return")
        self.wait_equal(lambda: self.text(editor), "select sum(score) from member")
        self.key("ctrl+Return")
        self.wait_rows("Query Result", [["60"]])
        self.key("Tab")
        self.wait(lambda: has_state(self.find("Run", "push button"), "focused"), "Tab to move on")

        self.click("Save Query…")
        self.fill("Name", "Total <score>")
        self.key("Return")
        self.wait_equal(lambda: self.sql("select name from lg_saved_queries"), [("Total <score>",)])
        self.click("member")
        self.wait(lambda: len(self.grid_rows("Query Result")) == 3, "the members")
        self.click("Total <score>")
        self.wait_rows("Query Result", [["60"]])

        self.choose("Sort, Copy and Export", containing("CSV"))
        self.choose_file(self.folder / "total.csv")
        self.find(containing("Exported"))
        self.assertEqual((self.folder / "total.csv").read_text("utf-8-sig"), "sum(score)\n60\n")

        self.click("Delete “Total <score>”")
        self.click("Delete")
        self.wait_equal(lambda: self.sql("select name from lg_saved_queries"), [])
        self.quit()

    def test_tree_compares_a_simulation_and_inserts_columns(self):
        self.load(NEXT_DAY)
        self.open_page("SQL Console")
        self.find(containing("crm · job 2 · "))
        self.click("Columns of clinic")
        self.assertGreater(self.find("post town", "label").box.x, self.find("clinic", "label").box.x)
        self.click("post town")
        self.wait_equal(lambda: self.text(self.find("Query", "text")), '"post town"')
        self.click("Compare with stored member")
        self.wait_equal(lambda: sorted(row[:2] + row[5:6] for row in self.grid_rows("Query Result")),
                        [["1", "updated", "Left"], ["2", "updated", "Left"],
                         ["4", "added", "Active"]])

    def test_errors_long_results_and_cancel(self):
        self.open_page("SQL Console")
        self.run_query("select nope from member")
        self.find(containing("no such column: nope"))
        self.run_query(NUMBERS % "WHERE i < 12000" + "SELECT i FROM n")
        self.find(containing("These are the first 10,000 rows"))
        self.click("Load All Rows")
        self.find("12,000 rows")
        self.run_query("delete from member")
        self.find("The Query Could Not Run")
        self.assertEqual(self.sql("select count(*) from member"), [(3,)])
        self.run_query(NUMBERS % "" + "SELECT count(*) FROM n")
        self.click("Cancel")
        self.find("Query Cancelled")


driver.main()
