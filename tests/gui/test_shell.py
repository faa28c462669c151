"""The start page, the menu, help, what is remembered, and opening and closing projects."""

import contextlib
import re
import signal
import sqlite3
import subprocess
from pathlib import Path

import driver
from driver import containing


class ShellTest(driver.GuiTest):
    def test_menu_and_about(self):
        self.start()
        self.find("Drop a File to See Which Rows Are Wrong")
        self.assert_accessible()
        self.choose("Main Menu", "About Loadgate")
        self.find("Legal")
        self.key("Escape")
        self.wait_gone("Legal")
        self.key("ctrl+question")
        self.find("Copy Selected Rows")
        self.assert_accessible()
        self.key("Escape")
        self.wait_gone("Copy Selected Rows")
        self.quit()

    def test_a_new_project_becomes_a_recent_one(self):
        self.start()
        self.click("New Project…")
        self.choose_file(self.folder / "R&D <1>")
        self.find(containing("no tables yet"))
        self.assertTrue((self.folder / "R&D <1>.loadgate").exists())
        self.key("ctrl+w")
        self.click("R&D <1>", "label")
        self.find(containing("no tables yet"))
        self.key("ctrl+w")
        self.click("Remove from List")
        self.wait_gone("Recent Projects")
        self.quit()

    def test_a_key_is_not_lost_when_the_focused_button_leaves_with_its_page(self):
        self.start("--example")
        self.go("Rules")
        self.click("Active prescribers are licensed")
        back = self.point("Back to the Rules")
        # Both arrive before the next frame, as on a busy machine.
        self.process.send_signal(signal.SIGSTOP)
        driver.xdotool("mousemove", *back, "click", 1, "key", "ctrl+q")
        self.process.send_signal(signal.SIGCONT)
        self.assertEqual(self.process.wait(driver.TIMEOUT), 0)

    def test_a_copy_is_saved_while_the_project_is_open(self):
        copy = self.folder / "copy.loadgate"
        self.cli("init", self.project, "--example")
        self.start(self.project)
        self.choose("Main Menu", "Save a Copy…")
        self.choose_file(copy)
        self.find(containing("Saved a copy as “copy.loadgate”"))
        self.wait_gone("Saving a Copy…")
        self.assertEqual(self.sql("SELECT * FROM provider", project=copy), self.sql("SELECT * FROM provider"))

        # While another program writes, the copy waits, and can be cancelled.
        with contextlib.closing(sqlite3.connect(self.project)) as writer:
            writer.execute("BEGIN EXCLUSIVE")
            self.choose("Main Menu", "Save a Copy…")
            self.choose_file(self.folder / "cancelled.loadgate")
            self.click("Cancel", within=self.find("Saving a Copy…").window)
            self.wait_gone("Saving a Copy…")
            self.wait_equal(lambda: list(self.folder.glob("cancelled*")), [])
        self.quit()

    def test_a_project_is_compacted_and_forgets_its_history(self):
        self.cli("init", self.project, "--example")
        self.start(self.project)
        with contextlib.closing(sqlite3.connect(self.project)) as writer:
            self.choose("Main Menu", "Compact Project…")
            question = self.find("Compact the Project?").window
            writer.execute("BEGIN EXCLUSIVE")
            self.click("Compact", within=question)
            self.click("Cancel", within=self.find("Compacting…").window)
            self.find(containing("Compacting was cancelled"))
        self.wait_gone("Compacting…")

        self.choose("Main Menu", "Compact Project…")
        self.click("Forget History")
        self.click("Forget and Compact")
        self.find(containing("and now takes"))
        self.assertEqual(self.sql("SELECT min(pruned) FROM lg_jobs"), [(1,)])

    def test_a_dropped_file_is_previewed(self):
        self.start()
        self.drop_files(self.write("two words.csv", "id,name\n1,Ann\n"))
        self.wait_equal(lambda: self.grid_rows("Rows as Read"), [["2", "1", "Ann"]])

    def test_two_dropped_files_are_compared(self):
        self.start()
        self.drop_files(self.write("a.csv", "id,name\n1,Ann\n2,Bo\n"),
                        self.write("b.csv", "id,name\n1,Anna\n2,Bo\n"))
        self.find("Changes by Column")

    def test_a_dropped_package_is_previewed(self):
        self.cli("init", self.project)
        rules = self.write("rules.json", '{"format": 1, "tables": [{"name": "parcel", '
                           '"columns": [{"name": "id"}]}]}')
        self.cli("init", "other.loadgate")
        self.cli("import", "other.loadgate", rules)
        self.cli("export", "other.loadgate", "rules.lgpkg")
        self.start(self.project)
        self.find("Choose a File…")
        self.drop_files(self.folder / "rules.lgpkg")
        self.find(containing("parcel"))

    def test_a_file_that_is_no_project_is_refused(self):
        self.start(self.write("notes.loadgate", "not a project"))
        self.find("Could Not Open the Project")
        self.click("Close")
        self.drop_files(self.folder / "notes.loadgate", self.write("a.csv", ""), self.write("b.csv", ""))
        self.find("Could Not Open the Project")

    def test_help_opens_at_the_current_page(self):
        self.cli("init", self.project)
        self.start(self.project)
        self.go("Overview")
        self.key("F1")
        manual = self.find("Topics").window
        heading = self.find("The Overview", within=manual)
        self.wait(lambda: 0 < heading.box.y - manual.box.y < 120, "the section to be at the top")
        self.find("you extend or delete them", within=manual)
        listed = [label.name for label in self.find_all(role="label", within=self.find("Topics"))]
        self.assertLess({"Start here", "Guides", "Reference: rules"}, set(listed))
        self.assertLess(listed.index("Tutorial"), listed.index("Stop a bad load"))
        self.assert_accessible()
        for topic in self.find_all(role="list item", within=self.find("Topics")):
            self.click(topic)
            self.wait(lambda topic=topic: len(self.find_all(topic.name, "label", manual)) > 1,
                      f"the heading {topic.name!r}")
        self.key("Escape")
        self.wait_gone("Topics")
        self.quit()

    def test_every_help_link_leads_to_a_section(self):
        root = Path(__file__).parents[2]
        built_in = (root / "ui/shell/help/help.gresource.xml").read_text()
        links = [link for path in (root / "src/app").rglob("*.c")
                 for link in re.findall(r'\.help =\s*"([^"#]+)#?([^"]*)"', path.read_text())]
        self.assertGreater(len(links), 10)
        for name, anchor in links:
            self.assertIn(f"<file>{name}</file>", built_in)
            headings = re.findall(r"^#+ (.*)", (root / "docs" / name).read_text(), re.MULTILINE)
            self.assertIn(anchor, ["", *(title.lower().replace(" ", "-") for title in headings)])

    def test_size_and_sidebar_are_remembered(self):
        self.cli("init", self.project)
        self.start(self.project, size=(900, 640), GSETTINGS_BACKEND="keyfile")
        self.find("Pages")
        self.key("F9")
        self.wait_gone("Pages")
        size = self.windows()[0].box[2:]
        self.assertLessEqual(size, (900, 640))
        self.quit()
        self.start(self.project, GSETTINGS_BACKEND="keyfile")
        self.find("Choose a File…")
        self.assertEqual(self.windows()[0].box[2:], size)
        self.assertEqual(self.find_all("Pages"), [])

    def test_counts_and_dates_follow_the_locale_and_exports_do_not(self):
        # Without LANGUAGE the words would be German too.
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8"],
                       check=True)
        self.start("--example", LOCPATH=str(self.folder), LC_ALL="de_DE.UTF-8", LANGUAGE="C")
        self.find(re.compile(r"of 2\.\d{3} rows would be rejected"))
        self.go("Jobs")
        self.find(re.compile(r"^\d\d\.\d\d\.\d{4} \d\d:\d\d$"))
        self.go("SQL Console")
        self.find("Query", "text").set_text("SELECT 1234.5 AS n")
        self.click("Run")
        self.wait_equal(lambda: self.grid_rows("Query Result"), [["1234.5"]])
        self.choose("Sort, Copy and Export", containing("CSV"))
        self.choose_file(self.folder / "n.csv")
        self.find(containing("Exported"))
        self.assertEqual((self.folder / "n.csv").read_text("utf-8-sig"), "n\n1234.5\n")


driver.main()
