"""Money, short years, disguised cells, and a table's answers about cells with two readings."""

from support import PROJECT, CliTest, main

NOW = ("--now", "2026-06-01")


class Cells(CliTest):
    def make(self, *columns, **rest):
        self.cli("init", PROJECT)
        table = {"name": "t", "key": ["id"], "columns": [{"name": "id"}, *columns], **rest}
        self.cli("import", PROJECT, self.write("rules.json", {"format": 1, "tables": [table]}))

    def save(self, text, *flags):
        self.cli("run", PROJECT, self.write("in.csv", text), "--mode", "save_changes", *NOW, *flags)
        return [[str(cell) for cell in row] for row in self.json("sql", PROJECT, "SELECT * FROM t ORDER BY id")["rows"]]

    def check(self, text, status=3):
        return self.cli("check", PROJECT, self.write("in.csv", text), *NOW, status=status).stdout

    def test_disguised_cells_and_headers_are_read(self):
        self.make({"name": "n", "type": "integer"})
        self.assertEqual(self.save('id\u200b,\ufeffn\n="007",\u200b3\n"=""a""&""b""",\'-4\n'),
                         [["007", "3"], ['="a"&"b"', "-4"]])

    def test_a_columns_settings_read_its_dates(self):
        self.make({"name": "born", "type": "date", "earliest_year": 1910},
                  {"name": "due", "type": "date", "excel_days": True})
        self.assertEqual(self.save("id,born,due\na,4-Nov-16,45322\nb,4-Nov-09,4-Nov-16\n"),
                         [["a", "1916-11-04", "2024-01-31"], ["b", "2009-11-04", "2016-11-04"]])

    def test_suggested_rules_take_a_next_file_in_other_spellings(self):
        rules = self.write("rules.json", self.json("suggest", self.write("a.csv", "id;on;eur\nA1;25/03/2024;1,50\n")))
        self.cli("check", rules, self.write("b.csv", "id,on,eur\nA1,2024-03-25,1.50\n"))
        self.cli("check", rules, self.write("c.csv", "id;on;eur\nA1;03/04/2024;1,234\n"), "--accepted=out.csv")
        self.assertIn("2024-04-03", self.text("out.csv"))
        self.assertIn("1.234", self.text("out.csv"))

    def test_a_table_without_a_key_takes_no_file_without_its_columns(self):
        rules = self.rules({"name": "t", "columns": [{"name": "name"}, {"name": "town"}]})
        refusal = self.cli("check", rules, self.write("in.csv", "Ann,Ulm\nBo,Pau\n"), status=3).stdout
        self.assertIn("set “header_row” to 0", refusal)
        self.cli("check", rules, "in.csv", "--header-row=0")

    def test_rules_see_amounts(self):
        self.make({"name": "v", "type": "decimal"},
                  rules=[{"code": "owed", "kind": "sql", "invalid_when": "v + 15.25 = 0"}])
        self.check("id,v\na,£15.25\n", status=0)
        self.assertIn("owed", self.check("id,v\na,(£15.25)\n"))

    def test_a_finding_spells_out_what_cannot_be_seen(self):
        self.make({"name": "v"}, rules=[
            {"code": "one", "kind": "sql", "column": "v", "invalid_when": "v <> 'ab'", "message": "Got {0}."}])
        self.assertIn("Got a<U+200B>b.", self.check("id,v\n1,a\u200bb\n"))

    def test_an_answer_is_remembered(self):
        self.make({"name": "day", "type": "date"}, {"name": "v", "type": "decimal"})
        text = "id;day;v\na;03/04/2024;1,234\n"
        self.assertIn("date_order", self.check(text))
        self.cli("answer", PROJECT, "--date-order", "day_first")
        self.assertEqual(self.json("answer", PROJECT, "t", "--decimal-mark", ","),
                         {"table": "t", "date_order": "day_first", "decimal_mark": ","})
        self.assertEqual(self.save(text), [["a", "2024-04-03", "1.234"]])
        self.cli("answer", PROJECT, "--date-order", "ask")
        self.assertIn("could be", self.check(text))

    def test_a_wrong_answer_is_refused(self):
        self.make()
        self.refused("answer", PROJECT, "--date-order", "german", saying="day_first")
        self.refused("answer", PROJECT, "other", saying="no table “other”")


if __name__ == "__main__":
    main()
