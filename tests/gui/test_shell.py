"""The start page, the menu, and opening and closing projects."""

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
        self.key("Escape")
        self.wait_gone("Copy Selected Rows")
        self.quit()


driver.main()
