"""The JSON Schema and the model accept the same keys and choices."""
import copy
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import jsonschema

HERE = Path(__file__).parent
SCHEMA_FILE = HERE / "../../data/schema/configuration.schema.json"
SCHEMA = json.loads(SCHEMA_FILE.read_text())
EVERY_KEY = json.loads((HERE / "every-key.json").read_text())
CLI = Path(os.environ["LOADGATE_BUILD"]) / "src/cli/loadgate-cli"
COMPLETE = Path(os.environ["LOADGATE_BUILD"]) / "tests/model/complete-schema"
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)


def narrow(schema, value):
    """The part of a schema that applies to this value, past references and alternatives."""
    if "$ref" in schema:
        return narrow(SCHEMA["$defs"][schema["$ref"].split("/")[-1]], value)
    if schema.get("additionalProperties") is not False:
        for option in schema.get("oneOf", []) + schema.get("anyOf", []):
            if VALIDATOR.evolve(schema=option).is_valid(value):
                return narrow(option, value)
    return schema


def walk(schema, value, path=()):
    schema = narrow(schema, value)
    yield path, schema
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from walk(schema["items"], item, (*path, index))
    elif "properties" in schema:
        for key, item in value.items():
            yield from walk(schema["properties"][key], item, (*path, key))


def with_value(path, value):
    config = owner = copy.deepcopy(EVERY_KEY)
    for step in path[:-1]:
        owner = owner[step]
    owner[path[-1]] = value
    return config


class Schema(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.cli("init", "p.loadgate")

    def cli(self, *arguments):
        return subprocess.run([CLI, *arguments], cwd=self.folder, capture_output=True, text=True, check=False)

    def load(self, config):
        (self.folder / "rules.json").write_text(json.dumps(config))
        return self.cli("import", "p.loadgate", "rules.json")

    def offered_after_refusal(self, config):
        """Both refuse the configuration. Returns the names that the model's message offers."""
        self.assertFalse(VALIDATOR.is_valid(config))
        listed = re.search(r"(?:keys are|one of): (.*)\.", self.load(config).stderr)
        return set(listed[1].split(", "))

    def test_every_key_and_its_export_are_valid(self):
        VALIDATOR.check_schema(SCHEMA)
        VALIDATOR.validate(EVERY_KEY)
        self.assertEqual(self.load(EVERY_KEY).returncode, 0)
        self.assertEqual(self.cli("export", "p.loadgate", "out.json").returncode, 0)
        VALIDATOR.validate(json.loads((self.folder / "out.json").read_text()))

    def test_the_schema_has_every_kind(self):
        completed = json.loads(subprocess.check_output([COMPLETE, SCHEMA_FILE]))
        self.assertEqual(completed, SCHEMA, "Run ./dev schema.")

    def test_a_kind_that_the_schema_lacks_is_added(self):
        lacking = copy.deepcopy(SCHEMA)
        for name in ("rule", "check"):
            del lacking["$defs"][name]["oneOf"][1:]
        del lacking["$defs"]["column"]["properties"]["unique"]
        (self.folder / "lacking.json").write_text(json.dumps(lacking))
        completed = json.loads(subprocess.check_output([COMPLETE, self.folder / "lacking.json"]))
        validator = jsonschema.Draft202012Validator(completed)
        self.assertFalse(jsonschema.Draft202012Validator(lacking).is_valid(EVERY_KEY))
        validator.validate(EVERY_KEY)
        self.assertFalse(validator.is_valid(with_value(("tables", 2, "checks", -1, "created"), 1)))

    def test_each_object_has_the_same_keys(self):
        places = {tuple(part["properties"]): path for path, part in walk(SCHEMA, EVERY_KEY) if "properties" in part}
        self.assertGreater(len(places), 30)
        for keys, path in places.items():
            with self.subTest(path):
                # Only an export writes "needed", so nobody is offered it.
                self.assertEqual(self.offered_after_refusal(with_value((*path, "stray"), 1)), set(keys) - {"needed"})

    def test_each_choice_has_the_same_names(self):
        places = {tuple(part["enum"]): path for path, part in walk(SCHEMA, EVERY_KEY) if "enum" in part}
        # Their messages give no list.
        for unlisted in ((".", ","), (".", ",", None), ("warning", "fail_job"), ("warning", "remove_row", "fail_job"),
                         ("none", "backslash"), ("reject", "fill")):
            del places[unlisted]
        for name in ("rule", "check"):
            places[tuple(SCHEMA["$defs"][name]["properties"]["kind"]["enum"])] = ("tables", 2, name + "s", 0, "kind")
        self.assertGreater(len(places), 8)
        for names, path in places.items():
            with self.subTest(path):
                self.assertEqual(self.offered_after_refusal(with_value(path, "stray")), set(names))


if __name__ == "__main__":
    unittest.main(verbosity=2)
