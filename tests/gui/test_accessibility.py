"""Walks every page of the example as a screen reader would, over AT-SPI itself."""

import driver
import tour
from driver import CONTROLS, GRID, is_nameless

LEAVES = {"label", "image", "scroll bar", "separator", GRID}


def list_controls(node, roles):
    """The role and name of each control below `node`, but not of a control's own parts."""
    for index in range(node.get_child_count()):
        child = node.get_child_at_index(index)
        if child is None:
            continue
        # A role never changes, and each question is a call over the bus.
        role = roles.get(child) or roles.setdefault(child, child.getRoleName())
        if role in CONTROLS:
            yield role, child.name
        elif role not in LEAVES:
            yield from list_controls(child, roles)


class AccessibilityTest(driver.GuiTest):
    def start_for_screen_reader(self, *arguments):
        import pyatspi
        self.roles = {}
        self.start(*arguments, GTK_A11Y="atspi")
        self.program = self.wait(lambda: [
            program for program in pyatspi.Registry.getDesktop(0)
            if program and program.get_process_id() == self.process.pid], "the bus to list it")[0]

    def assert_named(self, place):
        from gi.repository import GLib

        def read():
            try:
                return list(list_controls(self.program, self.roles))
            except GLib.Error:
                return None  # The page changed while it was being read.
        # A tooltip is a window of its own, and GTK 4.8 crashes if asked for one that has closed.
        self.send("mousemove", driver.SCREEN[0] - 1, driver.SCREEN[1] - 1)
        self.wait_gone(role="progress bar")
        controls = self.wait(read, f"the controls of {place}")
        self.assertIn("Main Menu", [name for _, name in controls], place)
        self.assertEqual([control for control in controls if is_nameless(control[1])], [], place)

    def test_pages_of_a_project(self):
        self.start_for_screen_reader("--example")
        for place in tour.walk(self):
            self.assert_named(place)
        self.key("alt+2")
        self.find("Load Accepted Rows…")
        self.quit()

    def test_pages_without_a_project(self):
        self.start_for_screen_reader(self.write("a.csv", "id,name\n1,Ann\n2,Bo\n"),
                                     self.write("b.csv", "id,name\n1,Anna\n2,Bo\n"))
        self.find("Changes by Column")
        self.assert_named("Compare")
        self.click("Back to Start")
        self.assert_named("the start page")
        self.click("Check a File…")
        self.choose_file(self.folder / "a.csv")
        for step in "Preview", "Columns", "Rules", "Findings":
            self.click(step, "page tab")
            self.assert_named(step)
        self.quit()


driver.main()
