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


def topics():
    """The pages of the Help window, which reads them from the index in this way."""
    return re.findall(r"^\| \[[^]]+\]\(([^)]+)\)", read("docs/index.md"), re.MULTILINE)


def window_strings():
    """Those that are marked for translation, without their mnemonics."""
    found = [text for path in ROOT.glob("ui/**/*.ui")
             for text in re.findall(r'translatable="yes"[^>]*>([^<]+)', read(path))]
    found += [text for path in ROOT.glob("src/**/*.c")
              for text in re.findall(r'_ \((?:"[^"]+", )?"([^"]+)"\)', read(path))]
    return {text.replace("_", "") for text in found}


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
        remedies = {row[0].strip("`").removesuffix("COLUMN").removesuffix("RULE"): row[-1]
                    for row in table_rows("docs/findings.md")}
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

    def test_the_index_and_the_readme_list_every_page(self):
        index = ROOT / "docs/index.md"
        for page in index, ROOT / "README.md":
            with self.subTest(page.name):
                self.assertEqual(set(ROOT.glob("docs/*.md")) - {path for path, _ in links(page)} - {page}, set())

    def test_the_help_window_has_the_pages_of_the_index(self):
        built_in = set(re.findall(r"<file>(.*\.md)</file>", read("ui/shell/help/help.gresource.xml")))
        self.assertEqual(built_in, {"index.md", *topics()})

    def test_bold_text_is_a_label_of_the_window(self):
        labels, n_bold = window_strings(), 0
        for name in topics():
            bold = {" ".join(text.split()) for text in re.findall(r"\*\*(.+?)\*\*", prose(f"docs/{name}"), re.DOTALL)}
            # A required key is bold too, and so is a sentence that heads its paragraph.
            bold = {text for text in bold if not text.startswith("`") and not text.endswith(".")}
            n_bold += len(bold)
            with self.subTest(name):
                self.assertEqual(bold - labels, set())
        self.assertGreater(n_bold, 150)

    def test_every_picture_is_shown(self):
        shown = {path for page in PAGES for path, _ in links(page)}
        self.assertEqual(set(ROOT.glob("docs/images/*")) - shown, set())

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
