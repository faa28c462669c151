"""What a package does to a project that already has the things that it needs."""

import json
import zipfile

from support import PROJECT, CliTest, main

MOVED = {"code": "moved", "threshold": 9, "when": {"column": "zip", "op": "changed"}}
KNOWN = {"code": "known", "kind": "not_empty", "column": "name"}


def table(name, *columns, key="id", **rest):
    return {"name": name, "key": [key], "columns": [{"name": "id"}, *columns], **rest}


class Packages(CliTest):
    def export_and_start_afresh(self, names, *flags):
        for name in names:
            self.cli("export", PROJECT, name, *flags)
        (self.folder / PROJECT).unlink()

    def config(self):
        self.cli("export", PROJECT, "now.json")
        return json.loads(self.text("now.json"))

    def test_needed_columns_and_keys_replace_nothing_in_any_format(self):
        names = ("one.lgpkg", "one.json", "one.xml")
        self.project(table("t", {"name": "zip", "type": "integer"}, guards=[MOVED]))
        self.export_and_start_afresh(names, "--rule", "t.moved")
        for name in names:
            with self.subTest(name):
                self.project(table("t", {"name": "zip", "required": True}, {"name": "ref"}, key="ref"))
                before = self.config()["tables"][0]
                self.assertIn("“zip” of “t” stays", self.cli("import", PROJECT, name).stderr)
                after = self.config()["tables"][0]
                self.assertEqual([guard["code"] for guard in after.pop("guards")], ["moved"])
                self.assertEqual(after, {key: value for key, value in before.items() if key != "guards"})
                (self.folder / PROJECT).unlink()

    def test_a_project_that_lacks_them_gets_them(self):
        self.project(table("t", {"name": "zip", "type": "integer"}, guards=[MOVED]))
        self.export_and_start_afresh(["one.lgpkg"], "--rule", "t.moved")
        self.project(table("t"))
        self.cli("import", PROJECT, "one.lgpkg")
        self.assertEqual(self.config()["tables"][0]["columns"][1], {"name": "zip", "type": "integer"})

    def test_a_lookup_follows_the_column_that_uses_it(self):
        coded = table("t", {"name": "zip", "lookup": "zips"}, guards=[MOVED])
        self.project(coded, lookups=[{"name": "zips", "values": ["1", "2"]}])
        self.cli("export", PROJECT, "guard.lgpkg", "--rule", "t.moved")
        self.export_and_start_afresh(["table.lgpkg"], "--table", "t")
        self.project(coded, lookups=[{"name": "zips", "values": ["1"]}])
        for name, values in (("guard.lgpkg", ["1"]), ("table.lgpkg", ["1", "2"])):
            self.cli("import", PROJECT, name)
            self.assertEqual(self.config()["lookups"][0]["values"], values)

    def test_pruning_spares_a_table_that_is_only_referred_to(self):
        tables = (table("p", {"name": "name"}, rules=[KNOWN]), table("t", {"name": "p", "references": {"table": "p"}}))
        self.project(*tables)
        before = self.config()
        self.cli("export", PROJECT, "t.lgpkg", "--table", "t")
        self.cli("import", PROJECT, "t.lgpkg", "--prune")
        self.assertEqual(self.config(), before)

    def test_no_absolute_path_is_exported_and_the_project_keeps_its_own(self):
        self.project(table("a"), table("b"), sources=[{"name": "s", "inputs": [
            {"table": "a", "file": f"{self.folder}/in/a-*.csv"}, {"table": "b", "file": "/srv/client/b.csv"}]}])
        self.assertIn("only its name", self.cli("export", PROJECT, "all.lgpkg").stderr)
        with zipfile.ZipFile(self.folder / "all.lgpkg") as package:
            inputs = json.loads(package.read("configuration.json"))["sources"][0]["inputs"]
        self.assertEqual([each["file"] for each in inputs], ["in/a-*.csv", "b.csv"])
        self.cli("import", PROJECT, "all.lgpkg")
        self.assertIn("/srv/client/b.csv", self.sql("SELECT json FROM lg_config")[0][0])
        self.cli("init", "other.loadgate")
        self.assertIn("without the folder of “b.csv”", self.cli("import", "other.loadgate", "all.lgpkg").stderr)


if __name__ == "__main__":
    main()
