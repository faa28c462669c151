"""The condition builder: by pointer, by keyboard, and as XML and SQL."""

import driver
from driver import containing, extents, has_state
from editing import EditingTest

A = {"column": "status", "op": "equals", "value": "Active"}
B = {"column": "score", "op": "equals", "value": 4}
C = {"column": "bonus", "op": "equals", "value": 3}
TERM_A, TERM_B, TERM_C = "Term: status is Active", "Term: score is 4", "Term: bonus is 3"


class BuilderTest(EditingTest):
    def new_condition(self):
        self.open_rules()
        self.add_rule("Condition")

    def part(self, name):
        return self.find(name, "list item", self.find("Palette"))

    def handle(self, card):
        return self.find("Drag to Move", within=self.find(card))

    def is_in(self, card, group):
        return bool(self.find_all(card, within=self.find(group)))

    def bottom(self):
        """The free place below the outermost group's terms."""
        self.settle()
        return self.point("Group: All of", y=1 - 12 / extents(self.find("Group: All of")).height)

    def drop_term(self, column, target, value):
        self.drag(self.part(column), target)
        self.find(f"Term: {column} is …")
        self.type(value)
        self.find(f"Term: {column} is {value}")

    def test_drags_from_the_palette_and_out_of_a_group(self):
        self.new_condition()
        self.type("Odd one")
        self.drop_term("status", self.bottom(), "Active")
        self.drag(self.part("Any of"), self.bottom(), lambda: self.find("Drop Place"))
        self.drop_term("score", "Drag a column or a group here", "4")
        self.drop_term("bonus", self.point(TERM_B, y=0.8), "3")
        self.says("3 of 40 rows break this rule")
        for card, count in ((TERM_A, "20 rows"), (TERM_B, "1 row"), (TERM_C, "4 rows"),
                            ("Group: Any of", "5 rows")):
            self.find(count, within=self.find(card))
        self.assert_accessible()

        def is_shown_nowhere():
            self.assertEqual(self.find_all("Drop Place"), [])

        def escape():
            self.find("Drop Place")
            self.key("Escape")
            self.wait_gone("Drop Place")

        self.drag(self.handle("Group: Any of"), self.point(TERM_C, y=0.3), is_shown_nowhere)
        self.drag(self.handle(TERM_C), self.bottom(), escape)
        self.assertTrue(self.is_in(TERM_C, "Group: Any of"))

        self.drag(self.handle(TERM_C), self.bottom())
        self.says("0 of 40 rows break this rule")
        self.assertFalse(self.is_in(TERM_C, "Group: Any of"))
        self.key("ctrl+z")
        self.says("3 of 40 rows break this rule")
        self.click("Save")
        self.assertEqual(self.saved("rules", "odd_one")["invalid_when"],
                         {"all": [A, {"any": [B, C]}]})

        self.click("Odd one")
        self.drag(self.handle("Group: Any of"), self.point(TERM_A, y=0.2))
        self.wait(lambda: has_state(self.find("Undo"), "sensitive"))
        self.drag(self.handle(TERM_C), self.bottom())
        self.says("0 of 40 rows break this rule")
        self.click("Save")
        self.wait_equal(lambda: self.saved("rules", "odd_one")["invalid_when"],
                        {"all": [{"any": [B]}, A, C]})
        self.quit()

    def add_by_keys(self, part, shown):
        self.key("ctrl+k")
        self.type(part + "\n")
        self.find(shown)

    def test_keyboard_alone(self):
        self.open_rules()
        self.find("Score fits")
        self.key("alt+a")
        self.find("Search All Rules")
        self.type("condition")
        self.key("Down", "Return")
        self.find("Group: All of")
        self.type("Odd one")
        self.add_by_keys("status", "Term: status is …")
        self.type("Act")
        self.find("Active", within=self.find("Suggestions"))
        self.key("Down", "Return")
        self.find(TERM_A)
        self.add_by_keys("any", "Group: Any of")
        self.add_by_keys("score", "Term: score is …")
        self.type("4")
        self.add_by_keys("bonus", "Term: bonus is …")
        self.type("3")
        self.says("3 of 40 rows break this rule")

        self.key("alt+Left")
        self.says("0 of 40 rows break this rule")
        self.assertFalse(self.is_in(TERM_C, "Group: Any of"))
        self.key("alt+Right")
        self.says("3 of 40 rows break this rule")
        self.key("Delete")
        self.wait_gone(TERM_C)
        self.key("ctrl+z", "ctrl+z")
        self.says("0 of 40 rows break this rule")
        self.key("ctrl+z")
        self.says("3 of 40 rows break this rule")
        self.key("ctrl+s")
        self.assertEqual(self.saved("rules", "odd_one")["invalid_when"],
                         {"all": [A, {"any": [B, C]}]})
        self.quit()

    def test_the_dragged_chip_shows_its_whole_text(self):
        def is_legible():
            chip = self.find_all("Any of", "label")[-1]
            self.assertGreater(extents(chip).width, extents(self.find("Any of", "label", self.part("Any of"))).width)

        self.new_condition()
        self.drag(self.part("Any of"), self.bottom(), is_legible)

    def test_a_typed_name_means_the_column_or_the_text(self):
        self.new_condition()
        self.type("Names")
        self.click(self.part("score"))
        self.type("Bonus")
        self.find("Term: score is the row’s bonus")
        self.find("the column", within=self.find("Column or Text"))
        self.says("9 of 40 rows break this rule")
        self.fill("Value", "7")
        self.find("Term: score is 7")
        self.assertEqual(self.find_all("Column or Text"), [])

        self.click(self.part("status"))
        self.type("name\n")
        term = self.find("Term: status is the row’s name")
        self.choose("Column or Text", "the text", term)
        self.find("Term: status is name")
        self.assert_accessible()
        self.click("Save")
        self.assertEqual(self.saved("rules", "names")["invalid_when"]["all"][1],
                         {"column": "status", "op": "equals", "value": "name"})
        self.click("Names")
        self.find("the text", within=self.find("Column or Text"))
        self.choose("Column or Text", "the column")
        self.find("Term: status is the row’s name")

    def test_a_value_that_the_column_has_stays_text(self):
        self.new_condition()
        self.choose("Rows to Run On", "An Extract…")
        self.choose_file(self.write("next.csv", "id,name,status\n1,status,Active\n2,Bo,Active\n"))
        self.click(self.part("name"))

        def is_offered():
            self.fill("Value", "stat")
            return len(self.find_all("status", "label", self.find("Suggestions"))) == 2

        self.wait(is_offered, "the value beside the column")
        self.type("us")
        self.find("the text", within=self.find("Column or Text"))
        self.says("1 of 2 rows breaks this rule")

    def test_the_consequence_is_a_choice_and_xml_has_one_button(self):
        self.new_condition()
        self.resize(1024, 700)
        self.type("Odd one")
        self.click(self.part("score"))
        self.type("4\t")
        self.find("XML")
        self.assertEqual(self.find_all("Show XML"), [])
        self.choose("Consequence", "Warn")
        self.wait_gone("The cell to mark or remove.")
        self.choose("Consequence", "Remove the value")
        self.find("The cell to mark or remove.")
        self.key("ctrl+z")
        self.find("Warn", within=self.find("Consequence", "combo box"))
        self.key("ctrl+s")
        self.assertEqual(self.saved("rules", "odd_one")["impact"], "warning")
        self.click("Score fits")
        self.find("Show XML")
        self.quit()

    def test_operands_and_the_three_views(self):
        self.new_condition()
        self.type("Views")
        self.click(self.part("status"))
        self.says("Finish the marked term.")
        self.type("retired\ninactive\n")
        self.says("20 of 40 rows break this rule")
        self.click("Match Case")
        self.says("0 of 40 rows break this rule")
        self.click("Match Case")
        self.click("Remove inactive")
        self.click(self.part("score"))
        self.find("Term: score is …")
        self.type("bon")
        self.find("Term: score is bon")
        self.key("Down", "Return")
        self.choose("Operator", "is greater than", self.find("Term: score is the row’s bonus"))
        self.says("6 of 40 rows break this rule")
        self.choose("Empty Cells", "Empty cells fail")
        self.says("8 of 40 rows break this rule")

        # Row 10 is retired, and has no bonus.
        self.click("10", within=self.grid("Preview"))
        self.find("true", within=self.find("Term: status is retired"))
        self.find("unknown", within=self.find(containing("Term: score")))

        self.click("XML")
        view = self.find("XML of the Rule")
        xml = self.text(view)
        line = xml[:xml.index("GreaterThan")].count("\n") + 1
        self.set_text(view, xml.replace("GreaterThan", "Taller"))
        self.find(containing(f"Line {line}: "))
        self.set_text(view, xml.replace("GreaterThan", "EqualTo"))
        self.says("4 of 40 rows break this rule")
        self.click("Builder")
        self.find("Term: score is the row’s bonus")

        self.click("SQL")
        self.click("Convert to SQL Rule…")
        self.submit("Convert")
        self.find("Count By")
        self.says("4 of 40 rows break this rule")
        self.click("Save")
        self.assertEqual(self.saved("rules", "views")["kind"], "sql")
        self.quit()


driver.main()
