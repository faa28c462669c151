"""Cells that a Table Schema's field, or one of our columns, must take and refuse.

test_table_schema.py asks Loadgate about them, and ../engines/test_frictionless.py asks frictionless-py.
"""

import csv
import io
import json

from support import PROJECT, CliTest


def field(type, **rest):
    limits = {key: rest.pop(key) for key in ("minimum", "maximum", "enum", "pattern", "required") if key in rest}
    return {"name": "v", "type": type, "constraints": limits, **rest}


def pattern(text):
    return field("string", pattern=text)


GERMAN = {"decimalChar": ",", "groupChar": "."}

# A field, its good cells, and its bad ones.
FIELDS = [
    (field("number", minimum="1.500", **GERMAN), ["1.500", "1500,0", "2.000,5"], ["1.499,99", "2", "1,5"]),
    (field("number", minimum=1.5, **GERMAN), ["1,5", "2"], ["1,4"]),
    (field("number", maximum="1,500", decimalChar=","), ["1,5"], ["1,51", "1500"]),
    (field("number", maximum="1,500", groupChar=","), ["1,500", "2"], ["1,500.01"]),
    (field("number", minimum="1 500,5", decimalChar=",", groupChar=" "), ["1 500,5"], ["1 500,4"]),
    (field("number", enum=["1.500", "2,25", 3.125], **GERMAN), ["1500", "1.500,0", "2,250", "3,125"], ["1,5", "3.125"]),
    (field("date", format="%d/%m/%Y", minimum="03/04/2024"), ["03/04/2024"], ["02/04/2024", "04/03/2024"]),
    (field("boolean", trueValues=["ja"], falseValues=["nein"], enum=["ja"]), ["ja"], ["nein", "vielleicht"]),
    (field("integer", missingValues=["", "-99", "-"], minimum=0), ["-99", "-", "", "5"], ["-98", "--"]),
    (field("string", missingValues=["", "none"], required=True), ["None"], ["none", ""]),
    (pattern(r"\w+"), ["Müller", "Ωμέγα", "東京", "a1"], ["a b", "a-b"]),
    (pattern(r"[\w ]+"), ["Zoë Müller"], ["Zoë!"]),
    (pattern(r"\W\S\D"), ["-éé"], ["ééé", "-é٣"]),
    (pattern(r"\d+"), ["12", "٣"], ["x"]),
    (pattern(r"^a.*$"), ["apple"], ["orange", "^a$"]),
    (pattern(r"^\w+$"), ["Müller", "a_b"], ["a+b"]),
    (pattern(r"(\d)\1"), ["11"], ["12", "111"]),
    (pattern(r"\u00e9+"), ["éé"], ["u00e9"]),
    (pattern(r"\d{,2}x"), ["x", "12x"], ["123x"]),
]

# The same, where frictionless-py departs from the standard.
FIELDS_BY_THE_STANDARD = [
    (field("integer", groupChar=".", minimum="1.500"), ["1.500", "1501"], ["1.499", "2"]),
    (pattern(r"\w+"), ["a+b"], ["a_b"]),
    (pattern("a|b"), ["a", "b"], ["ax", "xb"]),
    (pattern("[a-z-[aeiou]]+"), ["rhythm"], ["rhyme", "a]", "r-"]),
    (pattern("[a-z-[a-f-[c]]]+"), ["cgz"], ["cd"]),
    (pattern(r"[\p{L}-[\p{Lu}]]+"), ["müller"], ["Müller"]),
    (pattern(r"[^\d-[x]]"), ["y"], ["x", "1"]),
    (pattern(r"\i\c*"), ["é-1.a"], ["1a"]),
    (pattern(r"\p{IsGreek}+\P{IsBasicLatin}"), ["αβé"], ["αβe", "aé"]),
    (pattern(r"US$\d+\^"), ["US$5^"], ["US5^"]),
]


def matching(text):
    return {}, {"kind": "pattern", "pattern": text}


def between(type, format, **limits):
    return {"type": type, "format": format}, {"kind": "range", **limits}


# A column, a rule for it, its good cells, and its bad ones. A schema can say all of each.
COLUMNS = [
    (*matching(r"(\d)\1"), ["11", "a22b"], ["12", "a"]),
    (*matching(r"^(?:x|y)(?<n>\d)-\k<n>$"), ["x1-1"], ["x1-2", "x1-x"]),
    (*matching("(?i)^müller$"), ["MÜLLER", "müller"], ["muller"]),
    (*matching("^a(?i)b|^c$"), ["aBx", "C"], ["Ab", "cx"]),
    (*matching("^a|b$"), ["ax", "xb"], ["xa", "bx"]),
    (*matching(r"^\w+\d$"), ["a_1"], ["ü1", "a٣"]),
    (*matching(r"^\p{Lu}[[:lower:]]\$$"), ["Éa$"], ["éa$", "Éa"]),
    (*matching("b"), ["a\nb\nc"], ["a\nc"]),
    (*between("date", "%d/%m/%Y", min="2024-04-03"), ["03/04/2024"], ["02/04/2024", "2024-04-03"]),
    (*between("date", "%F", max="2024-04-03", max_inclusive=False), ["2024-04-02"], ["2024-04-03", "02/04/2024"]),
    (*between("time", "%R", min="09:30:00"), ["09:30"], ["09:29"]),
    (*between("datetime", "%F %T%z", min="2024-01-01T00:00:00"), ["2024-01-01 01:00:00+01:00"],
     ["2024-01-01 00:59:59+01:00"]),
    ({"type": "integer"}, {"kind": "range", "min": 0, "min_inclusive": False, "max": 2.5}, ["1", "2"], ["0", "3"]),
    ({"type": "decimal", "decimal_mark": ","}, {"kind": "range", "min": 1.125}, ["1,125", "1.000"], ["1,12"]),
    ({"type": "boolean"}, {"kind": "not_empty"}, ["yes", "No", "Y", "n", "tRUE", "0"], ["ja", ""]),
    ({"type": "integer", "nulls": ["-99"]}, {"kind": "range", "min": 0}, ["-99", "0"], ["-98"]),
]


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


class SchemaTest(CliTest):
    def findings(self, rules, *extracts):
        """Those that are more than warnings, and those of type, which a schema cannot soften."""
        with self.start("check", rules, *extracts, "--findings", "found.jsonl", "--json", stdout=-1, stderr=-1) as job:
            errors = job.communicate()[1]
        self.assertIn(job.returncode, (0, 1, 3), errors)
        found = map(json.loads, self.text("found.jsonl").rstrip("\n").split("\n")) if self.text("found.jsonl") else []
        return [finding for finding in found if finding["impact"] != "warning" or finding["rule"].startswith("type:")]

    def flagged(self, rules, extract):
        return {finding["row"] for finding in self.findings(rules, extract)}

    def export(self, name, *tables, **rest):
        """Returns what the export listed."""
        (self.folder / PROJECT).unlink(missing_ok=True)
        self.project(*tables, **rest)
        return self.json("export", PROJECT, name)["left_out"]

    def assert_cells(self, flagged, rules, good, bad):
        cells = good + bad
        rows = flagged(rules, self.write("t.csv", as_csv([("id", "v"), *enumerate(cells)])))
        self.assertEqual([cells[row - 2] for row in sorted(rows)], bad)

    def assert_fields(self, flagged, cases):
        for described, good, bad in cases:
            with self.subTest(described):
                self.assert_cells(flagged, self.write("t.json", {"fields": [{"name": "id"}, described]}), good, bad)

    def assert_exported_columns(self, *judges):
        for column, rule, good, bad in COLUMNS:
            with self.subTest(column | rule):
                listed = self.export("t.schema.json", {"name": "t", "columns": [{"name": "id"}, {"name": "v"} | column],
                                                       "rules": [{"code": "r", "column": "v"} | rule]})
                self.assertNotIn("cannot express", " ".join(listed))
                for flagged, rules in judges:
                    self.assert_cells(flagged, rules, good, bad)
