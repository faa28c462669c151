"""A simulated Run All shows placeholders for generated values, which no rule may hold against a row."""

import json

import support
from support import PROJECT


class PlaceholderTest(support.CliTest):
    def test_a_later_source_can_update_a_row_that_awaits_its_value(self):
        table = {"name": "t", "key": ["id"],
                 "columns": [{"name": "id"}, {"name": "a"}, {"name": "card", "generate": "A-00", "unique": True}],
                 "rules": [{"code": "first", "kind": "pattern", "column": "card", "pattern": "^A"},
                           {"code": "by_sql", "kind": "sql", "invalid_when": "card NOT LIKE 'A%'"},
                           {"code": "by_row", "kind": "row", "invalid_when": {"all": [
                               {"column": "a", "op": "is_not_null"},
                               {"column": "card", "op": "starts_with", "value": "X"}]}}]}
        sources = [{"name": name, "inputs": [{"table": "t", "file": self.write(f"{name}.csv", rows)}]}
                   for name, rows in (("one", "id,a,card\n1,x,\n2,x,\n"), ("two", "id,a,card\n1,y,\n3,y,\n"),
                                      ("z", "id,a,card\n3,z,\n"))]
        self.write("rules.json", json.dumps({"format": 1, "tables": [table], "sources": sources}))
        self.cli("init", PROJECT)
        self.cli("import", PROJECT, "rules.json")
        self.cli("run", PROJECT, "--all", "--mode", "simulation_mode")
        self.cli("commit", PROJECT, 3)
        self.assertEqual(self.json("sql", PROJECT, "SELECT a, card FROM t WHERE a <> 'x' ORDER BY id")["rows"],
                         [["y", "A-01"], ["z", "A-03"]])


support.main()
