"""Files that are neither CSV nor .xlsx, in the window."""

import json
import shutil
import unittest

import driver
from driver import containing

PAGE = "<html><table><tr><th>id<th>qty<tr><td>007<td>1<tr><td>008<td>many</table>"
TABLE = {"name": "t", "key": ["id"], "columns": [{"name": "id"}, {"name": "qty", "type": "integer"}]}


class FormatsTest(driver.GuiTest):
    def check(self, name, content):
        self.cli("init", self.project)
        self.configure({"format": 1, "tables": [TABLE]})
        self.start(self.project, self.write(name, content))
        self.find(containing("1 of 2 rows"))

    def test_a_json_array_is_checked_and_not_imported(self):
        self.check("a.json", json.dumps([{"id": "007", "qty": 1}, {"id": "008", "qty": "many"}], indent=1))

    @unittest.skipUnless(shutil.which("soffice"), "LibreOffice is not installed")
    def test_html_saved_as_xls(self):
        self.check("a.xls", PAGE)


driver.main()
