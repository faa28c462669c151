"""A later file is dropped, and finds its project and its source."""

import driver

CONFIG = {"format": 1, "tables": [
    {"name": "spend", "key": ["id"], "columns": [
        {"name": "id"}, {"name": "supplier", "required": True}, {"name": "amount", "type": "decimal"}]}],
    "sources": [{"name": "ledger", "inputs": [{
        "table": "spend", "file": "march.csv", "read": {"nulls": ["?"]}, "map": {"Payee": "supplier"},
        "transforms": [{"column": "amount", "expression": "replace(amount, ' pounds', '')"}]}]}]}
APRIL = "Spending in April\n\nID,Payee,Amount\n1,Acme,5 pounds\n2,?,6 pounds\n3,Cole,7 pounds\n"


class NextMonthTest(driver.GuiTest):
    def setUp(self):
        super().setUp()
        self.cli("init", self.project)
        self.configure(CONFIG)
        self.start(self.project)
        self.find("Choose a File…")
        self.key("ctrl+w")
        self.find("Recent Projects")

    def test_a_dropped_file_is_checked_as_its_source_loads_it(self):
        self.drop_files(self.write("april.csv", APRIL))
        self.find("1 of 3 rows would be rejected.")
        self.find("spend, from source “ledger”")
        self.find("Recognised as a file for “test”")
        self.click("Open Without It")
        self.find("First Look")

    def test_another_kind_of_file_gets_a_first_look(self):
        self.drop_files(self.write("staff.csv", "id,name,born\n1,Ann,1990\n"))
        self.find("First Look")


driver.main()
