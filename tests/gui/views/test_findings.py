"""The list of findings and the pane below the rows, on a messy file in a small window."""

import driver
from driver import containing

TABLE = {"name": "orders", "key": ["id"],
         "columns": [{"name": "id"}, {"name": "Buyer", "required": True, "nulls": ["tbc"]},
                     {"name": "Total", "type": "decimal"}, {"name": "Day", "type": "date"},
                     {"name": "Qty", "type": "integer"}],
         "rules": [{"code": "small", "name": "Orders are small", "kind": "range", "column": "Qty", "max": 99}]}
ORDERS = ("id,Buyer,Total,Day,Qty\n" + "".join(f"t{i},Ann,x{i // 2},2024-01-31,1\n" for i in range(80))
          + "b,tbc,1,2024-01-31,1\nd,Ann,1,soon,1\nq,Ann,1,2024-01-31,500\nfine,Ann,1,2024-01-31,1\n")
TITLES = ["Total is not a number, 80", "Day is not a date, 1", "Buyer has no value, 1", "Breaks “Orders are small”, 1"]


class FindingsTest(driver.GuiTest):
    def setUp(self):
        super().setUp()
        self.cli("init", self.project)
        self.configure({"format": 1, "tables": [TABLE]})
        self.start(self.project, self.write("in.csv", ORDERS), size=(1024, 700))
        self.find(containing("83 of 84 rows"))

    def listed(self):
        return [row.name for row in self.find_all(role="list item", within=self.find("Findings by Rule"))][2:]

    def details(self):
        return [label.name for label in self.find_all(role="label", within=self.find("Details"))]

    def test_values_leave_room_for_the_other_rules(self):
        self.wait_equal(self.listed, TITLES)
        self.click(TITLES[0])
        self.wait_equal(lambda: self.listed()[6:], ["35 more values", *TITLES[1:]])
        self.click("35 more values")
        self.wait_equal(lambda: len(self.listed()), 44)
        self.click("All Rows, 84")
        self.wait_equal(self.listed, TITLES)

    def test_a_rule_that_spares_the_row_says_so(self):
        self.assertEqual(self.find_all("Removes only the value"), [])
        self.quit()
        self.configure({"format": 1, "tables": [TABLE | {"rules": [TABLE["rules"][0] | {"impact": "remove_value"}]}]})
        self.start(self.project, self.folder / "in.csv")
        self.find(containing("82 of 84 rows"))
        self.find("Removes only the value", within=self.find(TITLES[3], "list item"))

    def test_the_keys_lead_through_the_values(self):
        self.click(TITLES[0])
        self.key(*["Down"] * 7)
        self.wait_equal(self.listed, [*TITLES[:2], "“soon”, 1", *TITLES[2:]])
        self.key("Down", "Down")
        self.find(containing("holds “tbc”"))

    def test_a_finding_is_said_once_beside_its_next_step(self):
        self.click(TITLES[2])
        self.wait_equal(self.details, ["Buyer is required, but holds “tbc”, which counts as empty.",
                                       "Row 82  ·  Key: “b”  ·  Reject the row", "Replace With…"])
        self.find("“tbc”, 1")
        self.click(TITLES[3])
        self.find(containing("“500” is out of range"))
        self.assertEqual(" ".join(self.details()).count("500"), 1)
        self.click("Replace With…")
        self.fill("Replace With", "50\n")
        self.find(containing("82 of 84 rows"))

    def test_one_menu_fixes_values_and_columns(self):
        self.click(TITLES[1])
        self.find(containing("“soon” is not a date"))
        self.assertEqual(self.find_all("Fix", within=self.find("Details")), [])
        self.click("Fix")
        self.find("Change Case…")
        self.click("Treat as Empty")
        self.find(containing("82 of 84 rows"))

    def test_what_lacks_history_is_one_line_that_opens(self):
        self.assertEqual(self.find_all(containing("Row count")), [])
        self.click("2 rules have nothing to compare with")
        self.find(containing("Row count: "))
        self.assert_accessible()


driver.main()
