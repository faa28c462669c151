"""The grid that every page shares, as the preview of a file shows it."""

import driver


class GridTest(driver.GuiTest):
    def names(self):
        return [row[1] for row in self.grid_rows("Rows as Read")]

    def test_search_sort_copy_and_export(self):
        self.start(self.write("fruit.csv", "name,note\npear,\nApple,<b>&\npineapple,=1+1\n"))
        self.wait_equal(lambda: self.grid_rows("Rows as Read"),
                        [["2", "pear", "empty"], ["3", "Apple", "<b>&"],
                         ["4", "pineapple", "=1+1"]])
        grid = self.grid("Rows as Read")
        self.click("name", within=grid)
        self.wait_equal(self.names, ["Apple", "pear", "pineapple"])
        self.click("name", within=grid)
        self.wait_equal(self.names, ["pineapple", "pear", "Apple"])

        self.key("ctrl+f")
        self.type("APPLE")
        self.wait_equal(self.names, ["pineapple", "Apple"])
        self.find("2 of 3 rows")

        self.choose("Sort, Copy and Export", "Export as CSV…")
        self.choose_file(self.folder / "out.csv")
        self.wait((self.folder / "out.csv").exists)
        self.assertEqual((self.folder / "out.csv").read_text("utf-8-sig").splitlines()[1:],
                         ["4,pineapple,'=1+1", "3,Apple,<b>&"])

        self.click("Apple", within=grid)
        self.key("ctrl+c")
        entry = self.find("Search Rows")
        self.wait(lambda: "3\tApple\t<b>&" in self.text(entry)
                  or self.key("ctrl+f", "ctrl+a", "ctrl+v"), "the paste")
        self.find("No row matches the search.")

    def test_a_long_grid_has_all_its_rows(self):
        self.start(self.write("long.csv", "n,word\n" + "".join(f"{n},w{n}\n" for n in range(900))))
        self.click("w3", within=self.grid("Rows as Read"))
        self.wait(lambda: self.key("ctrl+End") or self.names()[-1] == "899", "the last row")

    def test_every_column_of_a_wide_file_can_be_reached(self):
        self.start(self.write("wide.csv", "".join(
            ",".join(f"{letter}{i}" for i in range(70)) + "\n" for letter in "hv")))
        self.wait_equal(lambda: [len(row) for row in self.grid_rows("Rows as Read")], [30])
        self.choose("Columns Shown", "Columns 61–71")
        self.wait_equal(lambda: self.grid_rows("Rows as Read"),
                        [["2"] + [f"v{i}" for i in range(59, 70)]])


driver.main()
