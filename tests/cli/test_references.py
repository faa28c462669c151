"""What a finding says of the table that lacks its value."""

from support import PROJECT, CliTest, main

CONFIG = {"format": 1, "lookups": [{"name": "codes", "table": "land", "column": "code"}], "tables": [
    {"name": "land", "key": ["id"], "columns": [{"name": "id"}, {"name": "code"}]},
    {"name": "firm", "key": ["id"], "columns": [
        {"name": "id"}, {"name": "land", "references": {"table": "land"}}, {"name": "code", "lookup": "codes"}]}]}
EMPTY = "is not in the table “land”, which is empty."


class References(CliTest):
    def test_an_empty_table_is_called_empty(self):
        self.cli("init", PROJECT)
        self.cli("import", PROJECT, self.write("rules.json", CONFIG))
        firms = "firm=" + self.write("firms.csv", "id,land,code\n1,FR,\n2,,fr\n3,,\n")
        lands = "land=" + self.write("lands.csv", "id,code\nDE,de\n")
        told = self.cli("check", PROJECT, firms, status=1).stdout
        self.assertIn(f"“FR” {EMPTY}", told)
        self.assertIn(f"“fr” {EMPTY}", told)

        self.assertNotIn(EMPTY, self.cli("check", PROJECT, firms, lands, status=1).stdout)
        self.cli("run", PROJECT, lands, "--mode", "save_changes")
        self.assertNotIn(EMPTY, self.cli("check", PROJECT, firms, status=1).stdout)


if __name__ == "__main__":
    main()
