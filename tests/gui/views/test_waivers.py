"""Findings by value, their remedies, and the list of waivers."""

import datetime
import json

import driver
from driver import containing

TABLE = {"name": "orders", "key": ["id"],
         "columns": [{"name": "id", "type": "integer"}, {"name": "state", "lookup": "states"},
                     {"name": "qty", "type": "integer"}],
         "rules": [{"code": "small", "name": "Orders are small", "kind": "range", "column": "qty", "max": 99}]}
LOOKUPS = [{"name": "states", "values": ["Shut", "Open"]}]
STATES = ["opn"] * 5 + ["Held"] * 3 + ["<N/A>"] * 2 + ["Shut"] * 6 + ["Open"] * 2
ORDERS = "id,state,qty\n" + "".join(f"{i},{state},{500 if i > 16 else 1}\n" for i, state in enumerate(STATES, 1))


def day(offset):
    return str(datetime.date.today() + datetime.timedelta(offset))


class WaiversTest(driver.GuiTest):
    def set_up_project(self, *waivers):
        self.cli("init", self.project)
        self.configure({"format": 1, "lookups": LOOKUPS, "tables": [TABLE | {"waivers": list(waivers)}]})

    def saved(self):
        return json.loads(self.sql("select json from lg_config")[0][0])

    def waivers(self):
        return self.saved()["tables"][0].get("waivers", [])

    def press(self, name):
        self.click(name, "push button", within=self.windows()[-1])

    def test_each_value_is_mended_and_the_verdict_follows(self):
        self.set_up_project()
        self.start(self.project, self.write("in.csv", ORDERS))
        self.find(containing("12 of 18 rows would be rejected"))
        self.click("“opn”, 5")
        self.wait_equal(lambda: [row[2] for row in self.grid_rows("Findings")], ["opn"] * 5)
        self.assert_accessible()
        self.click("Replace With…")
        self.wait_equal(lambda: self.find("Replace With", "text").text, "Open")
        self.assert_accessible()
        self.press("Replace")
        self.find(containing("7 of 18 rows"))

        # The next value is selected.
        self.click("Add to the List")
        self.find(containing("4 of 18 rows"))
        self.click("Treat as Empty")
        self.find(containing("2 of 18 rows"))
        self.key("ctrl+z")
        self.find(containing("4 of 18 rows"))
        self.click("“<N/A>”, 2")
        self.click("Treat as Empty")
        self.find(containing("2 of 18 rows"))

        self.click("“500”, 2")
        self.find("Accept with a Reason…")
        self.assertEqual(self.find_all("Add to the List"), [])
        self.click("Accept with a Reason…")
        self.press("Accept")
        self.find(containing("needs a reason"))
        self.fill("Reason", "Agreed bulk orders")
        self.assert_accessible()
        self.press("Accept")
        self.find(containing("All 18 rows would be accepted. 2 findings are waived."))
        self.find(containing("Waived: Agreed bulk orders"))
        self.assertEqual(self.saved()["lookups"][0]["values"], ["Shut", "Open", "Held"])
        self.assertEqual([(each.get("key"), each["value"]) for each in self.waivers()], [(None, "500")])
        self.quit()

    def test_one_row_is_waived_until_a_day_and_next_month_has_new_and_known(self):
        self.set_up_project()
        self.cli("run", self.project, self.write("last.csv", "id,state,qty\n1,Open,500\n2,Open,500\n4,Open,1\n"))
        self.start(self.project, self.write("in.csv", "id,state,qty\n1,Open,500\n2,Open,500\n3,Open,500\n"))
        self.find("1 new, 2 known")
        self.choose("Fix", "Accept with a Reason…")
        self.fill("Reason", "One order")
        self.fill("Last Day (Optional)", day(-2))
        self.press("Accept")
        self.find(containing("That day has passed"))
        self.fill("Last Day (Optional)", day(9))
        self.press("Accept")
        self.find("1 new, 1 known, 1 waived")
        self.assertEqual([(each["key"], each["value"], each["until"]) for each in self.waivers()],
                         [(["1"], "500", day(9))])
        self.click("Edit Waiver…")
        self.press("Delete Waiver")
        self.find("1 new, 2 known")

    def test_findings_open_on_one_that_is_not_waived(self):
        self.set_up_project({"code": "w", "rule": "small", "value": "500", "reason": "Agreed"})
        self.start(self.project, self.write("in.csv", "id,state,qty\n1,Open,500\n2,Open,1\n3,Open,600\n"))
        self.find(containing("Key: “3”"))

    def test_many_findings_and_a_checked_file_as_the_last_delivery(self):
        def extract(n_rows):
            return "id,state,qty\n" + "".join(f"{i},{('opn', 'opn', 'Held')[i % 3]},1\n" for i in range(n_rows))
        self.set_up_project()
        self.start(self.project, self.write("last.csv", extract(3)))
        self.wait_equal(lambda: self.sql("select count(*) from lg_jobs"), [(1,)])
        self.quit()
        self.start(self.project, self.write("in.csv", extract(9000)))
        self.find("8,997 new, 3 known")
        self.click("“opn”, 6,000")
        self.click("Treat as Empty")
        self.find(containing("3,000 of 9,000 rows"))
        self.click("Add to the List")
        self.find(containing("All 9,000 rows"))

    def test_the_list_shows_what_needs_attention(self):
        def waiver(value, **rest):
            return {"code": f"w{value}", "rule": "small", "value": value, "reason": "Why <not>", **rest}
        self.set_up_project(waiver("500"), waiver("600"), waiver("700", until=day(5)), waiver("800", until=day(-5)))
        self.cli("run", self.project, self.write("last.csv", ORDERS))
        self.start(self.project)
        self.go("Rules")
        for state, value in {"Covers nothing": 600, "In force": 500, "About to end": 700,
                             "Ended: findings count again": 800}.items():
            self.wait(lambda: self.find_all(state, within=self.find(f"“{value}” in any row", "list item")), state)
        self.assert_accessible()
        self.choose("Menu for “600” in any row", "Delete")
        self.wait_gone("Covers nothing")
        self.click("“800” in any row")
        self.fill("Last Day (Optional)", day(10))
        self.press("Save")
        self.wait_gone("Ended: findings count again")
        self.assertEqual([each.get("until") for each in self.waivers()], [None, day(5), day(10)])

    def test_a_recorded_finding_is_waived_for_the_next_job(self):
        self.set_up_project()
        self.cli("run", self.project, self.write("last.csv", ORDERS))
        self.start(self.project)
        self.go("Jobs")
        self.click(containing("12 of 18 rows"))
        self.click("Findings")
        self.click("“Held”, 3")
        self.click("Add to the List")
        self.wait_equal(lambda: self.saved()["lookups"][0]["values"], ["Shut", "Open", "Held"])
        self.assertEqual(self.find_all("Replace With…"), [])

    def test_first_look_keeps_them_for_its_project(self):
        odd = {20: "Housng", 21: "Housng", 40: "Roaads"}
        self.start(self.write("spend.csv", "Ref,Team\n" + "".join(
            f"{i},{odd.get(i, ('Parks', 'Roads', 'Housing')[i % 3])}\n" for i in range(1, 201))))
        self.click("Check", "push button")
        self.click("“Housng”, 2")
        self.click("Add to the List")
        self.find("All Findings, 1")
        self.click("Accept with a Reason…")
        self.fill("Reason", "Their spelling")
        self.press("Accept")
        self.find(containing("1 finding is waived"))
        self.click("Save as Project…")
        self.choose_file(self.project)
        self.find("Load Accepted Rows…")
        self.find(containing("1 finding is waived"))
        self.assertIn("Housng", self.saved()["lookups"][0]["values"])


driver.main()
