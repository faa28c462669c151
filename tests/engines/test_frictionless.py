"""frictionless-py flags the rows that Loadgate flags. See ./dev test-engines."""

import contextlib
import json
import os
import random

import frictionless
from frictionless.formats import CsvControl
from random_tables import make_case
from schema_cases import FIELDS, SchemaTest, as_csv
from support import PROJECT, main

N_CASES = int(os.environ.get("LOADGATE_TEST_CASES", 100))


def is_listed(finding, listed):
    return f"cannot express “t.{finding['rule']}”" in listed or (
        finding["rule"].startswith("lookup:") and f"“lookup” of “t.{finding['column']}”" in listed)


class Frictionless(SchemaTest):
    def errors(self, report):
        self.assertEqual(report.errors, [])
        return [error for task in report.tasks for error in task.errors]

    def their_errors(self, schema, extract):
        with contextlib.chdir(self.folder):
            resource = frictionless.Resource(extract, schema=schema, encoding="utf-8",
                                             control=CsvControl(delimiter=",", skip_initial_space=False))
            return self.errors(resource.validate())

    def they_flag(self, schema, extract):
        errors = self.their_errors(schema, extract)
        self.assertEqual([error for error in errors if "#row" not in error.tags], [])
        return {error.row_number for error in errors}

    def test_fields(self):
        self.assert_fields(self.they_flag, FIELDS)

    def test_exported_columns(self):
        self.assert_exported_columns((self.they_flag, "t.schema.json"))

    def test_missing_columns(self):
        self.write("t.csv", "a\n1\n")
        for mode in {}, *({"fieldsMatch": name} for name in ("exact", "equal", "subset", "superset", "partial")):
            self.write("t.json", {"fields": [{"name": "a"}, {"name": "b"}]} | mode)
            self.cli("check", "t.json", "t.csv", status=3 if self.their_errors("t.json", "t.csv") else 0)

    def test_an_exported_package(self):
        self.export("datapackage.json",
                    {"name": "Büro Sites", "key": ["a", "b"], "columns": [{"name": "a"}, {"name": "b"}]},
                    {"name": "visit", "key": ["id"], "columns": [{"name": "id"}, {"name": "x"}, {"name": "y"}],
                     "references": [{"columns": ["x", "y"], "table": "Büro Sites"}]})
        package = json.loads(self.text("datapackage.json"))
        self.assertEqual(self.errors(frictionless.Package.validate_descriptor(package)), [])
        extracts = self.write("sites.csv", "a,b\n1,2\n3,\n"), self.write("visit.csv", "id,x,y\n1,1,2\n2,,\n3,2,1\n")
        for resource, extract in zip(package["resources"], extracts):
            del resource["data"]
            resource["path"] = extract
        report = frictionless.Package(package, basepath=str(self.folder)).validate()
        self.assertEqual([error.row_number for error in self.errors(report)], [3, 4])
        for rules in PROJECT, "datapackage.json":
            found = self.findings(rules, "Büro Sites=sites.csv", "visit=visit.csv")
            self.assertEqual(sorted({finding["row"] for finding in found}), [3, 4])

    def compare(self, table, lookups, lines):
        """Returns how many rows both had to flag."""
        listed = " ".join(self.export("t.schema.json", table, lookups=lookups))
        found = self.findings(PROJECT, self.write("t.csv", as_csv(lines)))
        errors = self.their_errors("t.schema.json", "t.csv")
        carried = [finding for finding in found if not is_listed(finding, listed)]
        rejected = {finding["row"] for finding in found}
        flagged_by_either = rejected | {error.row_number for error in errors}
        if "count rejected rows" in listed:
            errors = [error for error in errors
                      if error.type != "unique-error" or int(error.note.split()[-1]) not in rejected
                      or error.row_number in rejected]
        theirs = {error.row_number for error in errors}

        def assert_none(rows, why):
            self.assertEqual([lines[row - 1] for row in sorted(rows)], [],
                             f"{why}\n{table}\n{lookups}\n{self.text('t.schema.json')[:3000]}\n{listed}")

        assert_none({finding["row"] for finding in carried} - theirs, "only Loadgate flags these")
        assert_none(theirs - rejected, "only frictionless-py flags these")

        # One bad cell must not hide a disagreement about its neighbour.
        their_cells = {(error.row_number, error.field_name) for error in errors
                       if error.type in ("type-error", "constraint-error")}
        our_cells = {(finding["row"], finding["column"]) for finding in carried
                     if not finding["rule"].startswith(("key:", "unique:"))}
        assert_none({row for row, _ in our_cells - their_cells}, "only Loadgate flags a cell of these")
        assert_none({row for row, _ in their_cells - {(finding["row"], finding["column"]) for finding in found}},
                    "only frictionless-py flags a cell of these")

        back = self.flagged("t.schema.json", "t.csv")
        assert_none(back - flagged_by_either, "Loadgate's own schema rejects these")
        assert_none({finding["row"] for finding in carried} - back, "Loadgate's own schema passes these")
        return len({finding["row"] for finding in carried})

    def test_random_tables(self):
        n_rows = n_flagged = 0
        for seed in range(N_CASES):
            with self.subTest(seed=seed):
                table, lookups, lines = make_case(random.Random(seed))
                n_rows += len(lines) - 1
                n_flagged += self.compare(table, lookups, lines)
        self.assertTrue(0.2 < n_flagged / n_rows < 0.8, f"{n_flagged} of {n_rows} rows are bad, so it shows little")


if __name__ == "__main__":
    main()
