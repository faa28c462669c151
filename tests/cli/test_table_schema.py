"""Table Schemas mean what their standard says, in both directions."""

import json

from schema_cases import FIELDS, FIELDS_BY_THE_STANDARD, SchemaTest, pattern
from support import PROJECT, main

AB = [{"name": "a"}, {"name": "b"}]


class Importing(SchemaTest):
    def imported(self, descriptor):
        """Returns the tables by name, and what was listed."""
        (self.folder / PROJECT).unlink(missing_ok=True)
        self.cli("init", PROJECT)
        listed = self.json("import", PROJECT, self.write("t.json", descriptor))["left_out"]
        self.cli("export", PROJECT, "all.json")
        return {table["name"]: table for table in json.loads(self.text("all.json"))["tables"]}, " ".join(listed)

    def test_fields(self):
        self.assert_fields(self.flagged, FIELDS + FIELDS_BY_THE_STANDARD)

    def test_a_number_in_json_is_not_in_the_fields_spelling(self):
        self.write("t.json", '{"fields": [{"name": "id"}, {"name": "v", "type": "number", "decimalChar": ",", '
                             '"groupChar": ".", "constraints": {"minimum": 1.500}}]}')
        self.assert_cells(self.flagged, "t.json", ["1,5", "2"], ["1,4"])

    def test_a_pattern_that_cannot_be_read_is_listed(self):
        for text, saying in ("[a-z-[x]", "not closed"), (r"\p{IsElvish}", "IsElvish"), ("a)(b", "pattern"):
            tables, listed = self.imported({"fields": [pattern(text)], "fieldsMatch": "partial"})
            self.assertIn(saying, listed)
            self.assertEqual(tables["t"].get("rules", []), [])

    def test_a_missing_column_fails_unless_fields_match_allows_it(self):
        self.write("t.csv", "a\n1\n")
        for mode, status in (None, 3), ("exact", 3), ("equal", 3), ("subset", 3), ("superset", 0), ("partial", 0):
            with self.subTest(mode):
                schema = self.write("t.json", {"fields": AB} | ({"fieldsMatch": mode} if mode else {}))
                rules = self.json("check", schema, "t.csv", status=status)["tables"]["t"]["rules"]
                self.assertEqual(rules.get("fields_match", {}).get("count", 0), int(status > 0))
        self.refused("check", self.write("t.json", {"fields": AB, "fieldsMatch": "most"}), "t.csv", saying="superset")

    def test_a_fields_missing_values_replace_the_schemas(self):
        required = {"constraints": {"required": True}}
        self.write("t.json", {"missingValues": ["", "NA"], "fields": [
            {"name": "a"} | required, {"name": "b", "missingValues": [{"value": ""}, {"value": "-"}]} | required]})
        found = self.findings("t.json", self.write("t.csv", "a,b\nNA,NA\n-,-\n"))
        self.assertEqual([(each["row"], each["rule"]) for each in found], [(2, "required:a"), (3, "required:b")])

    def test_a_reference_into_another_package_is_listed(self):
        for key in "package", "datapackage":
            for resource in {}, {"resource": ""}, {"resource": "t"}:
                reference = {key: "https://example.org/datapackage.json", "fields": ["a"]} | resource
                tables, listed = self.imported({"fields": AB, "primaryKey": "a",
                                                "foreignKeys": [{"fields": ["b"], "reference": reference}]})
                self.assertNotIn("references", tables["t"]["columns"][1])
                self.assertIn("another package", listed)

    def test_pythons_names_for_encodings(self):
        for name in "latin-1", "utf_8", "UTF8", "utf-8-sig", "utf_16_le", "iso8859_15", "cp1252", "mac_roman":
            with self.subTest(name):
                self.write("datapackage.json", {"resources": [{"name": "t", "encoding": name, "schema": {
                    "fields": [{"name": "id"}, pattern("Müller")]}}]})
                extract = self.write("t.csv", "id,v\n1,Müller\n2,Möller\n".encode(name))
                self.assertEqual(self.flagged("datapackage.json", extract), {3})
        self.write("datapackage.json", {"resources": [{"name": "t", "encoding": "elvish", "schema": {"fields": AB}}]})
        self.refused("check", "datapackage.json", "t.csv", saying="“elvish” is not a known encoding")


class Exporting(SchemaTest):
    def test_a_table_and_its_schema_flag_the_same_cells(self):
        self.assert_exported_columns((self.flagged, PROJECT), (self.flagged, "t.schema.json"))

    def test_what_other_tools_refuse_is_listed_and_comes_back(self):
        listed = self.export("t.schema.json", {
            "name": "t", "columns": [{"name": "id"}, {"name": "v", "type": "decimal"}],
            "rules": [{"code": "r", "kind": "range", "column": "v", "min": 0, "min_inclusive": False}]})
        self.assertIn("cannot express “t.r”", " ".join(listed))
        self.assertEqual(json.loads(self.text("t.schema.json"))["fields"][1]["constraints"], {"minimum": 0})
        self.assert_cells(self.flagged, "t.schema.json", ["0.01"], ["0"])


class ColumnNulls(SchemaTest):
    def test_they_apply_to_their_column_of_an_extract_only(self):
        table = {"name": "t", "key": ["id"], "columns": [
            {"name": "id", "type": "integer"}, {"name": "n", "type": "integer"}]}
        self.project(table)
        self.load("id,n\n1,-99\n", "save_changes")
        table["columns"][1]["nulls"] = ["-99"]
        self.project(table)
        self.load("id,n\n-99,-99\n", "save_changes")
        self.assertEqual(self.sql("SELECT id, n FROM t ORDER BY id"), [[-99, None], [1, -99]])

        self.project(table | {"rules": [{"code": "r", "kind": "not_empty", "column": "n"}]})
        stored = self.json("run", PROJECT, "--table", "t", status=1)
        self.assertEqual(stored["tables"]["t"]["rules"]["r"]["count"], 1)


if __name__ == "__main__":
    main()
