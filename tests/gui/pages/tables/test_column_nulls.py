"""A column's own cells that count as empty."""

import driver
from editing import EditingTest

TITLE = "Cells That Count as Empty"


class ColumnNullsTest(EditingTest):
    def nulls(self):
        return next(column for column in self.table()["columns"] if column["name"] == "score").get("nulls", [])

    def test_they_are_typed_one_a_line(self):
        self.open_tables()
        self.click("score")
        self.set_text(self.find(TITLE, "text"), "-99\n none, yet \n")
        self.assert_accessible()
        self.screenshot("column-nulls")
        self.submit("Save")
        self.wait_equal(self.nulls, ["-99", "none, yet"])

        self.click("score")
        self.assertEqual(self.text(self.find(TITLE, "text")), "-99\nnone, yet\n")
        self.click(self.find(TITLE, "text"))
        self.key("ctrl+a", "BackSpace")
        self.submit("Save")
        self.wait_equal(self.nulls, [])


if __name__ == "__main__":
    driver.main()
