"""Exporting rules, and importing them through the preview."""

import copy
import json

import driver
from driver import containing, has_state
from sample_project import CONFIG, SampleProjectTest


class PackagesTest(SampleProjectTest):
    def member(self):
        self.cli("export", self.project, self.folder / "now.json")
        tables = json.loads((self.folder / "now.json").read_text())["tables"]
        return next(table for table in tables if table["name"] == "member")

    def preview(self, path):
        self.click("Choose File…")
        self.choose_file(path)

    def import_ticked(self):
        self.click("Import Ticked")
        self.find(containing("Imported."))

    def test_a_lossy_conversion_is_asked_about_and_comes_after_a_copy(self):
        other = self.folder / "other.loadgate"
        table = {"name": "place", "key": ["id"], "columns": [{"name": "id"}, {"name": "zip"}]}
        self.cli("init", other)
        self.configure({"format": 1, "tables": [table]}, other)
        self.cli("run", other, self.write("zips.csv", "id,zip\n1,02134\n"), "--mode", "save_changes")
        table["columns"][1]["type"] = "integer"
        self.open_page("Packages", other)
        self.preview(self.write("typed.json", json.dumps({"format": 1, "tables": [table]})))
        self.click("Import Ticked")
        self.find(containing("“02134” would become “2134”"))
        self.click("Copy and Convert")
        self.find(containing("Imported."))
        self.assertEqual(self.sql("SELECT zip FROM place", project=other), [(2134,)])
        self.assertEqual(self.sql("SELECT zip FROM place", project=f"{other}.before-conversion"), [("02134",)])
        self.quit()

    def test_leave_a_weakening_out_and_try_a_rule(self):
        changed = copy.deepcopy(CONFIG)
        changed["tables"][1]["guards"][0]["threshold"] = 250
        changed["tables"][1]["rules"] = [
            {"code": "low", "name": "Low score", "kind": "range", "column": "score", "min": 25}]
        self.open_page("Packages")
        self.preview(self.write("changed.json", json.dumps(changed)))
        self.find("1 item would weaken protection, so it is not ticked.")
        self.find("250", "label")
        self.click(containing("Remove rules the file lacks"))
        self.find(containing("To add: 1. To change: 0. To remove: 1."))
        self.click("Import member.score")

        self.click("Try on Stored Rows")
        self.find(containing("2 of 3"))
        self.find("Breaks “Low score”")
        self.key("Escape")
        self.wait_gone(containing("2 of 3"))
        self.import_ticked()
        self.assertEqual([rule["code"] for rule in self.member()["rules"]], ["score", "low"])
        self.assertEqual(self.member()["guards"][0]["threshold"], 2)
        self.assertEqual(self.sql("select count(*) from lg_jobs"), [(1,)])
        self.quit()

    def test_a_double_clicked_package_asks_for_a_project(self):
        self.cli("init", "other.loadgate")
        self.cli("import", "other.loadgate", self.write("rules.json", '{"format": 1, "tables": '
                                                        '[{"name": "parcel", "columns": [{"name": "id"}]}]}'))
        self.cli("export", "other.loadgate", "Post.lgpkg")
        self.start("Post.lgpkg")
        self.find("Import into Which Project?")
        self.click("New Project…", within=self.windows()[-1])
        self.choose_file(self.folder / "new.loadgate")
        self.find(containing("To add: 2."))
        self.key("ctrl+w")
        self.drop_files(self.folder / "Post.lgpkg")
        self.click("Existing Project…")
        self.choose_file(self.folder / "other.loadgate")
        self.find("Nothing would change.")

    def test_other_tools_rules_and_a_damaged_package(self):
        schema = {"primaryKey": "id", "fields": [{"name": "id", "type": "integer"},
                                                 {"name": "place", "type": "geopoint"}]}
        self.open_page("Packages")
        self.preview(self.write("site.json", json.dumps(schema)))
        self.find("Not Carried Over")
        self.find(containing("geopoint"))
        self.click("Import site.id")
        self.find("A ticked item needs one that is unticked.")
        self.assertFalse(has_state(self.find("Import Ticked", "push button"), "sensitive"))
        self.click("Import site")
        self.find("Nothing would change.")
        self.click("Discard")

        self.preview(self.write("torn.lgpkg", b"PK\x03\x04 and no more"))
        self.find("Could Not Import the File")
        self.find(containing("torn.lgpkg"))


driver.main()
