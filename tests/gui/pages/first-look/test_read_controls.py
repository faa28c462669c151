"""Each read setting is a control beside the preview, and widths are set on a ruler."""

import json

import driver
from driver import containing, has_state

STOCK = "IdItem  Qty\n01crêpes016\n02nut   005\n"
STOCK_ROWS = [["2", "01", "crêpes", "016"], ["3", "02", "nut", "005"]]
TYPED = containing("Characters in Each Column")


class ReadControlsTest(driver.GuiTest):
    def preview(self, name, content):
        """A file with oddities opens on those, once it has been read through."""
        self.start(self.write(name, content))
        self.find(containing(" odd"), "label")
        self.click("Preview")

    def shows(self, *rows):
        self.wait_equal(lambda: self.grid_rows("Rows as Read"), list(rows))

    def has_widths(self, text):
        self.wait_equal(lambda: self.find(TYPED, "text").text, text)

    def stored_settings(self):
        self.cli("export", self.project, self.folder / "config.json")
        return json.loads((self.folder / "config.json").read_text())["tables"][0].get("read")

    def test_widths_by_keyboard_are_kept_in_the_project(self):
        self.preview("stock.txt", STOCK)
        self.click("Set Fixed Widths")
        self.find("Ruler")
        self.assert_accessible()
        self.key("Home", "Right", "space", "Right", "space", "space", "End", "Left", "Left", "space")
        self.has_widths("2, 6, 3")
        self.key("Return")
        self.shows(*STOCK_ROWS)
        self.wait_gone("Quotes")
        self.click("Check", "push button")
        self.click("Save as Project…")
        self.choose_file(self.project)
        self.find("Load Accepted Rows…")
        self.assertEqual(self.stored_settings(), {"widths": [2, 6, 3]})

    def test_a_layout_in_doubt_opens_on_its_note_which_names_the_control(self):
        rows = "".join(f"{n:04}ANNLEE{n * 7:06}\n" for n in range(40))
        self.start(self.write("stock.txt", "IDNONAMEXXAMOUNT\n" + rows + "0001ANNLEE000007\n"))
        self.find(containing("1 oddity"), "label")
        self.find(containing("set “Fixed Widths”"), "label")

    def test_a_click_sets_a_line_and_another_removes_it(self):
        self.preview("wide.txt", "a" * 70 + "\n" + "1" * 70 + "\n")
        self.click("Set Fixed Widths")
        # click() varies its aim by a few pixels, which can reach the next character.
        click = ("mousemove", *self.point("Ruler"), "click", 1)
        self.focus_window()
        self.send(*click)
        first, second = map(int, self.wait(lambda: self.find(TYPED, "text").text).split(","))
        self.assertEqual(first + second, 70)
        self.send(*click)
        self.has_widths("")
        self.send(*click)
        self.click("Apply")
        self.shows(["2", "1" * first, "1" * second])
        self.click("Remove the Widths")
        self.shows(["2", "1" * 70])

    def test_the_ruler_starts_from_what_was_found_and_widths_can_be_typed(self):
        self.preview("stock.txt", "id  item  n\nA1  nut   5\n")
        self.shows(["2", "A1", "nut", "5"])
        self.click("Set Fixed Widths")
        self.has_widths("4, 6, 1")
        self.fill(TYPED, "4, x")
        self.find(containing("“x” is not a width"))
        self.assertFalse(has_state(self.find("Apply", "push button"), "sensitive"))
        self.fill(TYPED, "1, 3, 6, 1\n")
        self.shows(["2", "A", "1", "nut", "5"])

    def test_the_ruler_of_a_table_shows_the_file_that_is_checked(self):
        self.cli("init", self.project)
        self.configure({"format": 1, "tables": [
            {"name": "stock", "key": ["Id"], "columns": [{"name": name} for name in ("Id", "Item", "Qty")]}]})
        self.start(self.project, self.write("stock.txt", STOCK))
        self.choose("More for This File", "Read Settings…")
        self.find("Row 1")
        self.click("Set Fixed Widths")
        self.find("Ruler")
        self.key("Home", "Right", "space", "End", "Left", "Left", "space", "Return")
        self.wait_gone("Ruler")
        self.click("Apply")
        self.find("All Findings, 0")
        self.assertEqual(self.stored_settings(), {"widths": [2, 6, 3]})

    def test_widths_of_a_file_that_is_compared(self):
        self.start(self.write("a.csv", "Id,Item,Qty\n01,crêpes,016\n02,nut,005\n"), self.write("b.txt", STOCK))
        self.click("Read Settings of the Later File")
        self.click("Set Fixed Widths")
        self.fill(TYPED, "2, 6, 3\n")
        self.find("The files have the same rows.")

    def test_another_separator_and_escapes(self):
        self.preview("dump.txt", "id=name\n1=\\N\n2=a\\=b\n")
        self.choose("Separator", "Other")
        self.fill(containing("Other Separator"), "=")
        self.choose("Backslashes", "Escapes")
        self.shows(["2", "1", "empty"], ["3", "2", "a=b"])
        self.assert_accessible()

    def test_rows_around_the_header(self):
        self.preview("plan.csv", "id,name,town\nx,y,z\nu,v,w\nA,Ann,Rome\nB,Bo\nEnd,of,it\n")
        self.choose("Rows in the Header", "2")
        self.choose("Rows to Skip Below It", "1")
        self.choose("Footer Rows to Skip", "1")
        self.click("Fill Short Rows", "check box")
        self.shows(["4", "A", "Ann", "Rome"], ["5", "B", "Bo", "empty"])
        self.click("Check", "push button")
        self.click("Save as Project…")
        self.choose_file(self.project)
        self.find("Load Accepted Rows…")
        self.assertEqual(self.stored_settings(),
                         {"header_rows": 2, "skip_rows": 1, "footer_rows": 1, "short_rows": "fill"})


if __name__ == "__main__":
    driver.main()
