"""The data-flow view of a project, a source and a job."""

import copy
import struct
from xml.etree import ElementTree

import driver
from driver import containing, extents, has_state
from sample_project import CONFIG, NEXT_DAY, SampleProjectTest


class FlowTest(SampleProjectTest):
    def export(self, kind):
        path = self.folder / f"flow.{kind.lower()}"
        self.choose("Export Data Flow", containing(kind))
        self.choose_file(path)
        self.find(f"Exported “{path.name}”")
        return path

    def test_project_and_sources(self):
        self.open_page("Data Flow")
        self.click("member, Table")
        self.find("Too many leavers")
        self.assert_accessible()
        self.click("map, Source")
        self.click("Show Its Stages")
        self.find("Rules, clinic, Planned")
        self.find("Outcome, clinic, Skipped")

        self.choose("What to Show", "crm")
        self.click("Changes, member, Planned")
        self.key("Up")
        rules = self.find("Rules, member, Planned")
        self.wait(lambda: has_state(rules, "focused"), "the focus to move up")
        self.key("Return")
        self.find("Score in <range>")
        self.key("Escape")
        self.wait_gone("Score in <range>")

        fitted = extents(rules).width
        self.key("ctrl+plus", "ctrl+plus")
        self.wait(lambda: extents(rules).width > fitted * 1.4, "the graph to grow")
        self.key("ctrl+0")
        self.wait(lambda: extents(rules).width < fitted * 1.2, "the graph to fit")
        self.quit()

    def test_failed_job_and_exports(self):
        self.load(NEXT_DAY)
        self.open_page("Data Flow")
        self.choose("What to Show", "crm")
        self.click("Last Job")
        self.click("Guards, member, Stopped the job")
        self.find("Stopped the job")

        self.assertTrue(ElementTree.parse(self.export("SVG")).getroot().tag.endswith("svg"))
        png = self.export("PNG").read_bytes()
        self.assertEqual(png[1:4], b"PNG")
        self.assertGreater(min(struct.unpack(">II", png[16:24])), 800)

        self.click("XML")
        editor = self.find("Pipeline as XML", "text")
        pipeline = ElementTree.fromstring(self.wait(lambda: self.text(editor), "the XML"))
        self.assertEqual(pipeline.find("stage[@name='rules']/rule").get("name"), "Breaks “Score in <range>”")
        self.assertEqual(pipeline.find("edge[@kind='rejected']").get("rows"), "1")
        self.assertEqual(self.export("XML").read_text(), self.text(editor))

        self.click("Graph")
        self.click("Guard log, member, Done")
        self.click("Show File")
        self.wait_equal(lambda: len(self.grid_rows("Rows of the File")), 2)

        self.go("Data Flow")
        self.click("Rules, member, Done")
        self.click("Breaks “Score in <range>”", within=self.find("Rules of This Step"))
        self.wait_equal(lambda: [row[1] for row in self.grid_rows("Findings")], ["5"])

    def test_it_opens_on_the_one_stage_that_stopped_the_job(self):
        config = copy.deepcopy(CONFIG)
        for name in ("a", "b"):
            config["tables"].insert(0, {"name": name, "key": ["id"], "columns": [{"name": "id"}]})
            config["sources"][0]["inputs"].insert(0, {"table": name, "file": "ids.csv"})
        self.write("ids.csv", "id\n1\n")
        self.configure(config)
        self.load(NEXT_DAY)
        self.start(self.project, size=(1024, 700))
        self.go("Data Flow")
        self.choose("What to Show", "crm")
        self.click("Last Job")
        self.find("Stopped at Guards, in “member”")
        stop, = self.find_all(containing("Stopped the job"))
        self.assertEqual(stop.name, "Guards, member, Stopped the job")

        def is_in_view():
            place = extents(stop)
            return place.x + place.width <= 1024 and place.y + place.height <= 700
        self.wait(is_in_view, "the stage to come into view")

    def test_it_counts_what_the_rules_page_lists(self):
        self.open_page("Data Flow")
        self.click("member, Table")
        self.find("4 column constraints · 1 rule · 3 file rules · 3 guards")
        self.click("clinic, Table")
        self.find("3 file rules · 2 guards")
        self.go("Rules")
        self.wait_equal(lambda: len(self.find_all(role="list item", within=self.find("Rule List"))), 11 + 5)

    def test_it_moves_while_a_job_runs_until_cancelled(self):
        endless = "(WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i FROM n) SELECT max(i) FROM n) < 0"
        config = copy.deepcopy(CONFIG)
        config["tables"][1]["rules"].append({"code": "endless", "kind": "sql", "invalid_when": endless})
        self.configure(config)
        self.open_page("Sources")
        self.click("Edit “crm”")
        self.click("Start Job…")
        self.click("Start Job")
        self.find("Rules, member, Running")
        self.go("Data Flow")
        self.choose("What to Show", "crm")
        self.find("What “crm” is doing")
        self.find("Rules, member, Running")
        self.go("Sources")
        self.click("Cancel")
        self.wait_gone("Cancel")
        self.go("Data Flow")
        self.find("Rules, member, Planned")
        self.assertEqual(self.sql("SELECT count(*) FROM lg_jobs"), [(1,)])
        self.quit()

    def test_new_project(self):
        self.cli("init", self.folder / "new.loadgate")
        self.open_page("Data Flow", self.folder / "new.loadgate")
        self.find("Nothing to Draw Yet")


driver.main()
