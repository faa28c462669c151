"""The rule kind `formula`."""

from support import PROJECT, CliTest, main
from kinds_support import KindTest, columns


def sales(equals="qty * price", column="amount", **rest):
    return {"name": "t", "key": ["id"],
            "columns": columns(id="text", qty="integer", price="decimal", amount="decimal", due="date"),
            "rules": [{"code": "r", "kind": "formula", "column": column, "equals": equals, **rest}]}


HEADER = "id,qty,price,amount,due\n"


class Formulas(KindTest, CliTest):
    def test_it_is_exact_and_gives_both_figures(self):
        self.assertEqual(self.messages(sales(), HEADER
                                       + "1,3,0.1,0.30,\n2,3,0.1,0.31,\n3,,1,,\n4,3,33333333333333333333.1,1,\n"), [
            "amount is 0.31, but qty * price is 0.3.", "amount is 1, but qty * price is 99999999999999999999.3."])

    def test_a_value_without_a_result_is_never_passed(self):
        for rest in ({}, {"tolerance": 1}, {"message": "No."}):
            found = self.findings(sales("amount / qty", "price", **rest),
                                  HEADER + "1,2,3,6,\n2,,3,6,\n3,0,3,6,\n4,,,,\n")
            self.assertEqual([(each["rule"], each["impact"], each["row"]) for each in found],
                             [("not_checked:r", "warning", row) for row in (3, 4)])
            self.assertEqual(self.results["r"]["status"], "not_run")
        self.findings(sales(), "id,qty,amount\n1,2,7\n")
        self.assertEqual(self.results["r"]["status"], "not_run")
        self.assertEqual(self.findings(sales(impact="warning"), HEADER + "1,,3,6,\n"), [])

    def test_the_tolerance_holds_on_both_sides(self):
        rows = HEADER + "".join(f"{i},3,0.1,{amount},\n" for i, amount in enumerate(["0.289", "0.29", "0.31", "0.311"]))
        self.assertEqual(self.messages(sales("qty * price -- net", tolerance=0.01), rows), [
            f"amount is {amount}, but qty * price -- net is 0.3. They may differ by 0.01."
            for amount in ("0.289", "0.311")])

    def test_a_mistyped_cell_gets_no_other_finding(self):
        found = self.findings(sales("coalesce(qty, 0) * price"), HEADER + "1,many,1,5,\n2,,1,5,\n")
        self.assertEqual([(each["rule"], each["row"]) for each in found], [("type:qty", 2), ("r", 3)])

    def test_a_date_can_be_worked_out(self):
        self.assertEqual(self.messages(sales("date('2024-01-30', qty || ' days')", "due"), HEADER
                                       + "1,2,,,2024-02-01\n2,3,,,2024-02-01\n"),
                         ["due is 2024-02-01, but date('2024-01-30', qty || ' days') is 2024-02-02."])

    def test_text_columns_are_read_as_numbers(self):
        table = sales() | {"columns": columns(id="text", qty="text", price="text", amount="text")}
        self.assertEqual([each["row"]
                          for each in self.findings(table, "id,qty,price,amount\n1,2,1.50,3.00\n2,2,1.50,3.10\n")], [3])

    def test_it_sees_stored_values_and_needs_one_of_its_columns(self):
        self.project(sales())
        self.load(HEADER + "1,2,3,6,\n", "save_changes")
        self.assertEqual(self.load("id,qty\n1,3\n", "test_mode", status=3)["tables"]["t"]["rules"]["r"]["count"], 1)
        self.assertEqual(self.load("id,due\n1,\n", "test_mode")["tables"]["t"]["rules"]["r"]["status"], "not_run")

    def test_an_sql_rule_that_stops_leaves_it_running(self):
        table = sales(message="Not {0}.")
        table["rules"].insert(0, {"code": "s", "kind": "sql", "invalid_when": "1", "stop": True})
        self.assertIn("Not 7.", self.messages(table, HEADER + "1,2,3,7,\n"))

    def test_refusals(self):
        self.cli("init", PROJECT)
        for table, saying in ((sales("qty * cost"), "cost"), (sales("1) OR (1"), "syntax"),
                              (sales(tolerance=-1), "below zero"),
                              (sales(tolerance="some"), "tolerance"),
                              (sales("due", "due", tolerance=1), "Only numbers")):
            self.refused("import", PROJECT, self.rules(table), saying=saying)

    def test_a_greater_tolerance_is_a_weakening(self):
        self.project(sales(tolerance=1))
        for tolerance, is_weaker in ((2, True), (0.5, False)):
            said = self.cli("import", PROJECT, self.rules(sales(tolerance=tolerance)), "--dry-run").stdout
            self.assertEqual("greater difference" in said, is_weaker)

    def test_compile_writes_it_or_names_it(self):
        self.assertIn("'r'", self.cli("compile", self.rules(sales("amount", "price")), "--dialect", "postgres").stdout)
        self.assertIn("r:",
                      self.cli("compile", self.rules(sales("price / qty")), "--dialect", "postgres", status=1).stderr)


if __name__ == "__main__":
    main()
