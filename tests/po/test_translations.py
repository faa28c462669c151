"""Each translation is valid, and complete against the committed template."""

import os
import subprocess
import unittest
from pathlib import Path

PO = Path(__file__).resolve().parents[2] / "po"


class TranslationTest(unittest.TestCase):
    def assert_each_passes(self, *command):
        """Runs the program with each translation as its first argument."""
        translations = sorted(PO.glob("*.po"))
        self.assertIn(PO / "de.po", translations)
        for path in translations:
            done = subprocess.run([command[0], path, *command[1:]], capture_output=True, text=True, check=False)
            self.assertEqual(done.returncode, 0, done.stderr)

    def test_formats_plurals_and_mnemonics_fit(self):
        self.assert_each_passes("msgfmt", "--check", "--check-accelerators=_", "--output-file", os.devnull)

    def test_nothing_is_missing_or_fuzzy(self):
        self.assert_each_passes("msgcmp", "--no-fuzzy-matching", PO / "loadgate.pot")

    def test_each_is_built(self):
        listed = [line for line in (PO / "LINGUAS").read_text().splitlines() if not line.startswith("#")]
        self.assertCountEqual(listed, [path.stem for path in PO.glob("*.po")])


unittest.main(verbosity=2)
