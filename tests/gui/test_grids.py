"""What every grid does: pinned columns, filters, aligned numbers and long changes."""

import subprocess

import driver
from driver import containing

PREVIEW = "Rows as Read"
FRUIT = ("name,colour,size,price\npear,green,big,1.5\napple,red,big,20\nlime,green,small,8\n"
         "fig,,small,300.25\ncherry,red,small,4\n")
# Its key is not the first column, and there are more columns than one part holds.
WIDE = {"format": 1, "tables": [
    {"name": "wide", "key": ["id"],
     "columns": [{"name": "zip"}, {"name": "id"}, {"name": "n", "type": "integer"}]
     + [{"name": f"c{i}"} for i in range(35)]}]}


def wide_file(*rows):
    return "".join(f"{row},{','.join(f'{letter}{i}' for i in range(35))}\n"
                   for row, letter in zip(("zip,id,n", *rows), "cuvwxyz"))


class GridsTest(driver.GuiTest):
    def column(self, index, grid=PREVIEW):
        return [row[index] for row in self.grid_rows(grid)]

    def wait_names(self, *names):
        self.wait_equal(lambda: self.column(1), list(names))

    def values(self):
        return [box.name for box in self.find_all(containing(", "), "check box", self.popovers()[0])]

    def crop(self, box, *operations):
        return subprocess.run(
            ["convert", self.screenshot(self.folder / "screen"), "-crop",
             f"{box.width}x{box.height}+{box.x}+{box.y}", "+repage", *operations],
            capture_output=True, check=True).stdout

    def is_at_the_right(self, name, grid):
        """Of a cell or a title: whether its text ends at its right edge."""
        box = self.find(name, "label", self.grid(grid)).parent.box
        left, width = map(int, self.crop(
            driver.extents(self.find(name, "label", self.grid(grid)))._replace(
                x=box.x + 3, width=box.width - 6),
            "-fuzz", "25%", "-trim", "-format", "%X %w", "info:").split())
        return left > box.width - left - width

    def test_filters_combine_and_export_follows(self):
        self.start(self.write("fruit.csv", FRUIT))
        self.click("Filter by “colour”", within=self.grid(PREVIEW))
        self.wait_equal(self.values, ["empty, 1", "green, 2", "red, 2"])
        self.assert_accessible()
        self.click("red, 2", "check box")
        self.wait_names("apple", "cherry")
        self.click("empty, 1", "check box")
        self.wait_names("apple", "fig", "cherry")
        self.key("Escape")

        self.click("Filter by “size”", within=self.grid(PREVIEW))
        self.wait_equal(self.values, ["small, 2", "big, 1"])
        self.click("big, 1", "check box")
        self.wait_names("apple")
        self.click("Hide the ticked values instead")
        self.wait_names("fig", "cherry")
        self.key("Escape")
        self.find("2 of 5 rows")
        self.find("Clear Filter: size is not big")

        self.choose("Sort, Copy and Export", "Export as CSV…")
        self.choose_file(self.folder / "out.csv")
        self.wait((self.folder / "out.csv").exists)
        self.assertEqual((self.folder / "out.csv").read_text("utf-8-sig").splitlines()[1:],
                         ["5,fig,,small,300.25", "6,cherry,red,small,4"])
        self.click("Clear Filter: colour is red, empty")
        self.wait_names("lime", "fig", "cherry")
        self.click("fig", within=self.grid(PREVIEW))
        self.key("ctrl+a", "ctrl+c")
        self.find("Copied 3 rows")
        self.quit()

    def test_filters_by_keyboard(self):
        self.start(self.write("fruit.csv", FRUIT))
        self.wait_names("pear", "apple", "lime", "fig", "cherry")
        for column, keys in ("colour", ["r", "e", "d", "Return"]), ("size", ["Down", "space"]):
            self.key("ctrl+shift+f")
            item = self.find(column, "menu item")
            self.wait(lambda: driver.has_state(item, "focused") or self.key("Down"), "its item")
            self.key("Return")
            self.find(containing(", 1"), "check box")
            self.key(*keys)
            self.find(containing(f"Clear Filter: {column}"))
        self.wait_names("apple")
        self.key("Escape")
        self.click("Clear All Filters")
        self.wait_names("pear", "apple", "lime", "fig", "cherry")

    def check_wide(self, *rows):
        self.cli("init", self.project)
        self.configure(WIDE)
        self.start(self.project, self.write("wide.csv", wide_file(*rows)))
        self.wait(lambda: self.grid_rows("Findings"), "the rows")

    def test_row_number_and_key_stay_in_view(self):
        self.check_wide("10115,b,1", "20095,a,2")
        self.assertEqual(self.grid_rows("Findings")[1][:4], ["3", "a", "20095", "2"])
        grid = self.grid("Findings")
        key, title = self.find("a", within=grid).box, self.point(self.find("id", "label", grid))
        pinned = key._replace(x=grid.box.x, width=key.x + key.width - grid.box.x - 2)
        before = self.crop(pinned, "gray:")
        self.point(self.find("c24", "label", grid))
        self.assertLess(self.find("a", within=grid).box.x, 0, "it is not scrolled")
        self.assertEqual(self.crop(pinned, "gray:"), before)

        self.send("mousemove", *title, "click", 1)
        self.wait_equal(lambda: self.column(1, "Findings"), ["a", "b"])
        self.choose("Columns Shown", "Columns 31–39")
        self.wait_equal(lambda: self.grid_rows("Findings")[0][:3], ["3", "a", "v26"])

    def test_numbers_are_aligned_by_their_values(self):
        self.start(self.write("a.csv", "quantity in stock,article number\n7,0012\n12,0013\n"))
        self.assertTrue(self.is_at_the_right("7", PREVIEW))
        self.assertFalse(self.is_at_the_right("0012", PREVIEW))
        title, cell = (self.find(name, "label", self.grid(PREVIEW)).box
                       for name in ("quantity in stock", "7"))
        self.assertLess(cell.x + cell.width - title.x - title.width, 12)

    def test_numbers_are_aligned_by_their_type(self):
        self.check_wide("9,a,7")
        self.assertFalse(self.is_at_the_right("9", "Findings"))
        self.assertTrue(self.is_at_the_right("7", "Findings"))

    def test_the_next_file_is_neither_searched_nor_filtered(self):
        self.check_wide("10115,a,one", "20095,b,two")
        self.fill("Search Rows", "one")
        self.click("Filter by “id”", within=self.grid("Findings"))
        self.click("a, 1", "check box")
        self.key("Escape")
        self.find("Clear Filter: id is a")
        self.key("ctrl+o")
        self.choose_file(self.write("next.csv", wide_file("1,c,three", "2,d,four")))
        self.wait_equal(lambda: self.column(1, "Findings"), ["c", "d"])
        self.assertEqual(self.text(self.find("Search Rows")), "")
        self.assertEqual(self.find_all(containing("Clear Filter")), [])

    def test_a_long_change_is_shown_whole(self):
        street = "Flat 3, Old Brewery House, %d Long Acre, Covent Garden, London WC2E 9LH"
        story = "Once upon a time " * 20 + "%s" + " and so on" * 20
        self.start(self.write("a.csv", f'id,note\n1,x\n2,"{street % 12}"\n3,{story % "cats"}\n'),
                   self.write("b.csv", f'id,note\n1,y\n2,"{street % 14}"\n3,{story % "dogs"}\n'))
        grid = self.grid("Changes")
        short, long = (self.find(name, within=grid)
                       for name in ("x → y", f"{street % 12} → {street % 14}"))
        self.wait(lambda: long.box.height > 1.5 * short.box.height, "the change to wrap")
        self.click(containing("time cats and so on and so on and… → …"), within=grid)
        self.find(f"note\n{story % 'cats'}\n→ {story % 'dogs'}")
        self.click(short)
        self.wait_gone(containing("note\n"))


driver.main()
