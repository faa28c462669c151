"""The reference has everything that the program has, and the manual's links lead somewhere."""

import json
import re
import unittest

import manual
from manual import PAGES, ROOT, prose, read

SCHEMA = json.loads(read("data/schema/configuration.schema.json"))


def words_in_code(text):
    return {word for span in re.findall(r"`([^`]+)`", text) for word in re.findall(r"[\w-]+", span)}


def table_rows(page):
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
            for line in prose(page).splitlines() if line.startswith("|")]


def names_in(schema):
    """Its keys and choices. tests/model/test_schema.py holds them equal to the engine's."""
    if isinstance(schema, dict):
        yield from schema.get("properties", [])
        yield from (name for name in schema.get("enum", []) if isinstance(name, str))
    if isinstance(schema, (dict, list)):
        for part in schema.values() if isinstance(schema, dict) else schema:
            yield from names_in(part)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def links(page):
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page)))
    for target in targets:
        path, _, anchor = target.partition("#")
        if "://" not in path:
            yield (page.parent / path).resolve() if path else page, anchor


class Reference(unittest.TestCase):
    def test_every_configuration_key_and_choice(self):
        names = {name for name in names_in(SCHEMA) if name.isidentifier()}
        self.assertGreater(len(names), 150)
        self.assertEqual(names - words_in_code(prose("docs/configuration.md")), set())

    def test_every_command(self):
        listed = {found[1] for row in table_rows("docs/command-line.md")
                  if (found := re.match(r"`([a-z]+) [A-Z]", row[0]))}
        self.assertEqual(listed - {"serve"}, set(manual.commands()) - {"serve"})  # A build may leave it out.

    def test_every_flag_beside_its_command(self):
        text = prose("docs/command-line.md")
        passages = re.split(r"^## ", text, flags=re.MULTILINE)
        offered = set()
        for command in manual.commands():
            flags = set(re.findall(r"^ +(?:-\w, )?(--[\w-]+)", manual.ask_for_help(command), re.MULTILINE))
            about_it = [passages[0], *(passage for passage in passages if re.search(f"`{command}[ `]", passage))]
            offered |= flags
            with self.subTest(command):
                self.assertEqual(flags - words_in_code("".join(about_it)), set())
        self.assertGreater(len(offered), 40)
        if "serve" in manual.commands():
            named = {word for word in words_in_code(text) if re.match(r"--\w", word)}
            self.assertEqual(named - offered, {"--version"})

    def test_every_finding_code_with_its_remedy(self):
        catalogue = re.sub(r'"\s+"', "", read("src/engine/rules/lg-catalogue.c"))
        codes = set(re.findall(r'\[LG_STEP_\w+\] =\s*\{\s*"([^"]+)"', catalogue))
        for path in ROOT.glob("src/engine/model/kinds/lg-constraint-*.c"):
            codes.add(re.search(r'_constraint = \{\s*"(\w+)"', path.read_text())[1] + ":")
        codes.add("not_checked:")
        codes.update(("layout:", "shortened:"))
        self.assertGreater(len(codes), 30)
        remedies = {row[0].strip("`").removesuffix("COLUMN").removesuffix("RULE"): row[-1] for row in table_rows("docs/findings.md")}
        self.assertEqual({code for code in remedies if ":" in code}, codes)
        for code in [*codes, "mass_delete", "mass_clear", "not_empty", "row_count", "columns_kept"]:
            self.assertRegex(remedies[code], r"\w.*\.$", code)

    def test_links_lead_to_a_file_and_a_section(self):
        for page in PAGES:
            for path, anchor in links(page):
                with self.subTest(page=page.name, link=f"{path.name}#{anchor}"):
                    self.assertTrue(path.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(path))

    def test_every_page_is_linked_from_another(self):
        linked = {path for page in PAGES for path, _ in links(page) if path != page}
        self.assertEqual(set(ROOT.glob("docs/*.md")) - linked, set())

    def test_named_source_files_exist(self):
        for page in PAGES:
            for path in re.findall(r"`((?:src|tests|ui|\.ci|docs)/[a-z0-9_./-]*)`", prose(page)):
                with self.subTest(page=page.name, path=path):
                    self.assertTrue((ROOT / path).exists())

    def test_dev_has_the_commands_shown(self):
        offered = set(re.findall(r"^  ([a-z-]+)[ )]", read("dev").partition("case $command in")[2], re.MULTILINE))
        for page in PAGES:
            with self.subTest(page.name):
                self.assertEqual(set(re.findall(r"\./dev ([a-z-]+)", read(page))) - offered, set())


if __name__ == "__main__":
    unittest.main(verbosity=2)
