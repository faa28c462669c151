"""Counts on the screen follow the locale; files and JSON never do."""

import json
import os
import re
import subprocess
import tempfile
import zipfile

import support
from support import PROJECT

LOCALES = ["de_DE", "tr_TR"]  # a decimal comma in both; in Turkish, I is not the capital of i
ITEMS = {"name": "ITEMS", "key": ["ID"],
         "columns": [{"name": "ID"}, {"name": "PRICE", "type": "decimal"}, {"name": "SINCE", "type": "date"}],
         "checks": [{"code": "row_count", "kind": "row_count", "min_percent": 99.5, "impact": "warning"}]}
NOW = ["--now", "2024-03-01T09:30:00Z"]
CLOCK = re.compile(r'(seconds" ?: ?|time="|stamp": ")[\d.:e-]+|\d{4}-\d\d-\d\d[T ]\d\d:\d\d:[\d.]+')
WORDS = {"message", "name", "failure_title", "tag", "reason", "figure", "notes"}
TIMES = {"seconds", "started", "stamp", "guard_log"}
REPORTS = ["f.jsonl", "f.csv", "f.html", "f.xml", "f.xlsx"]


def without_words(node):
    """JSON without what is written for people, and without what differs between two runs."""
    if isinstance(node, list):
        return [without_words(item) for item in node]
    if isinstance(node, dict):
        return {key: None if key in WORDS | TIMES else without_words(value) for key, value in node.items()}
    return node


def extract(n_rows, n_bad):
    return "id,price,since\n" + "".join(f"I{i},{'x' if i < n_bad else i + 0.25},1 APRIL 2023\n"
                                        for i in range(n_rows))


class LocaleTest(support.CliTest):
    maxDiff = 2000

    @classmethod
    def setUpClass(cls):
        locales = tempfile.TemporaryDirectory(prefix="loadgate-locales-")
        cls.addClassCleanup(locales.cleanup)
        cls.locales = locales.name
        for maker in [subprocess.Popen(["localedef", "-i", name, "-f", "UTF-8", f"{cls.locales}/{name}.UTF-8"])
                      for name in LOCALES]:
            assert maker.wait() == 0

    def under(self, locale):
        """LANGUAGE keeps the words English."""
        return {"LOCPATH": self.locales, "LC_ALL": f"{locale}.UTF-8", "LANGUAGE": "C"}

    def in_german(self):
        return self.under("de_DE") | {"LANGUAGE": "de", "LOADGATE_LOCALE_DIR": str(support.BUILD / "po")}

    def outputs(self, locale):
        def cli(*arguments, status=0):
            return self.cli(*arguments, status=status, env=self.under(locale)).stdout

        (self.folder / PROJECT).unlink(missing_ok=True)
        self.project(ITEMS, sources=[support.source("shop", "ITEMS")])
        self.write("shop.csv", extract(3000, 0))
        made = {"suggest": cli("suggest", self.write("ITEMS.csv", extract(1500, 7))),
                "save": cli("run", PROJECT, "--source", "shop", "--mode", "save_changes", "--json", *NOW)}
        self.write("shop.csv", extract(2500, 1200))
        made["test"] = cli("run", PROJECT, "--source", "shop", "--accepted", "a.csv", "--json", *NOW, status=1)
        made["sql"] = cli("sql", PROJECT, "--csv", "SELECT avg(price), lower(max(id)), max(since) FROM items")
        cli("export", PROJECT, "rules.json")
        for name in REPORTS:
            cli("report", PROJECT, 2, name)
        made |= {name: self.text(name) for name in ["a.csv", "rules.json", *REPORTS[:-1]]}
        with zipfile.ZipFile(self.folder / "f.xlsx") as workbook:
            made |= {name: workbook.read(name).decode() for name in workbook.namelist() if name.startswith("xl/")}
        return {name: CLOCK.sub("", text) for name, text in made.items()}

    def test_files_and_json_are_the_same_in_every_locale(self):
        plain = self.outputs("C")
        self.assertIn("2,500 rows, under 99.5%", plain["f.jsonl"])
        for locale in LOCALES:
            for name, text in self.outputs(locale).items():
                for line, expected in zip(text.split("\n"), plain[name].split("\n"), strict=True):
                    self.assertEqual(line, expected, f"{name} under {locale}")

    def test_the_engine_leaves_the_locales_grouping_to_the_screen(self):
        callers = [path.name for path in (support.ROOT / "src/engine").rglob("*.c")
                   if re.search(r"(?<=.)\blg_count_format \(", path.read_text(encoding="utf-8"))]
        self.assertEqual(callers, [], "use lg_count_format_fixed()")

    def test_counts_on_the_screen_follow_the_locale(self):
        for locale in LOCALES:
            done = self.cli("check", self.rules(ITEMS), self.write("in.csv", extract(1500, 0)), env=self.under(locale))
            self.assertIn("All 1.500 rows", done.stdout)

    def test_the_command_line_speaks_german(self):
        rules = self.rules(ITEMS)
        for n_bad, verdict in (1, "1 von 1.500 Zeilen würde abgewiesen."), (2, "2 von 1.500 Zeilen würden abgewiesen."):
            done = self.cli("check", rules, self.write("in.csv", extract(1500, n_bad)), status=1, env=self.in_german())
            self.assertIn(verdict, done.stdout)
            self.assertIn("»x« ist keine Zahl.", done.stdout)
        self.refused("chekc", saying="Es gibt keinen Befehl »chekc«.", env=self.in_german())

    def test_german_changes_only_the_words_in_json_and_csv(self):
        def load(env):
            (self.folder / PROJECT).unlink(missing_ok=True)
            self.project(support.PEOPLE | {"guards": [support.AGED]}, sources=[support.source("hr")])
            results = []
            for rows, status in (support.CLEAN, 0), (support.FAULTY, 1), (support.ALL_OLDER, 3):
                self.write("hr.csv", rows)
                results.append(self.json("run", PROJECT, "--source", "hr", "--mode", "save_changes", *NOW,
                                         status=status, env=env))
            for name in "f.jsonl", "f.csv":
                self.cli("report", PROJECT, 2, name, env=env)
            return [results, [json.loads(line) for line in self.text("f.jsonl").splitlines()], self.csv("f.csv")[0]]

        english, german = load(self.under("C")), load(self.in_german())
        self.assertIn("»old« ist keine ganze Zahl.", json.dumps(german, ensure_ascii=False))
        self.assertEqual(without_words(german), without_words(english))

    def test_names_clash_in_turkish_too(self):
        rules = self.rules({"name": "t", "columns": [{"name": "ID"}, {"name": "id"}]})
        self.refused("check", rules, self.write("in.csv", "id\n1\n"), saying="“ID”", env=self.under("tr_TR"))

    def test_a_pattern_picks_the_same_file_in_every_locale(self):
        self.project(ITEMS, sources=[{"name": "shop", "inputs": [{"table": "ITEMS", "file": "*.csv"}]}])
        for name, n_rows in ("B.csv", 1), ("a.csv", 2):
            os.utime(self.folder / self.write(name, extract(n_rows, 0)), (0, 0))
        for locale in "C", *LOCALES:
            self.assertIn("All 2 rows", self.cli("check", PROJECT, "--source", "shop", env=self.under(locale)).stdout)


support.main()
