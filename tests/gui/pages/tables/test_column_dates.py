"""How a column's dates are written, and a table's answers about cells with two readings."""

import driver
from editing import EditingTest


class ColumnDatesTest(EditingTest):
    def settings(self):
        born = next(column for column in self.table()["columns"] if column["name"] == "born")
        return born.get("format"), born.get("earliest_year"), born.get("excel_days", False)

    def test_a_spelling_is_chosen_by_example(self):
        self.open_tables()
        self.click("born")
        self.choose("Written Like", "01/31/99 (month first)")
        self.choose("Two-Digit Years", "1900 to 1999")
        self.click("Excel’s Day Numbers")
        self.assert_accessible()
        self.screenshot("column-dates")
        self.submit("Save")
        self.wait_equal(self.settings, ("%m/%d/%y", 1900, True))

    def test_another_spelling_shows_what_it_reads(self):
        self.open_tables()
        self.click("born")
        self.choose("Written Like", "Another way…")
        self.fill("Format, Such As %d/%m/%Y for 31/01/2024", "%b %y")
        self.find("Jan 24")
        self.choose("Two-Digit Years", "From another year on…")
        self.fill("Earliest Year, Such As 1930", "1925")
        self.screenshot("column-dates-other")
        self.submit("Save")
        self.wait_equal(self.settings, ("%b %y", 1925, False))

    def test_the_table_keeps_answers(self):
        self.open_tables()
        self.click("Table Settings")
        self.choose("Order in Dates", "Day first: 03/04 is 3 April")
        self.choose("Decimal Mark", "Comma: 1.234,5")
        self.screenshot("table-answers")
        self.submit("Save")
        self.wait_equal(lambda: [self.table().get(key) for key in ("date_order", "decimal_mark")], ["day_first", ","])


if __name__ == "__main__":
    driver.main()
