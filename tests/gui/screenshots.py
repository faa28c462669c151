"""Saves a picture of every page, for a person to look at. It is not a test.

    /usr/bin/python3 tests/gui/screenshots.py FOLDER --size 1440x900 --dark

It runs the build in LOADGATE_BUILD, or else build/.
"""

import argparse
import os
import re
import sys
import time
from pathlib import Path

PARTS = ("project", "run", "files")

parser = argparse.ArgumentParser(description="Saves a picture of every page of the window.")
parser.add_argument("folder", type=Path, help="where the pictures go")
parser.add_argument("--size", default="1024x700", help="of the window (default: %(default)s)")
parser.add_argument("--dark", action="store_true")
parser.add_argument("--only", choices=PARTS, help="the example's pages, a Run All, or the pages without a project")
parser.add_argument("--file", type=Path, help="for the first look, in place of a small messy file")
OPTIONS = parser.parse_args()
# The driver reads the size of the screen when it is imported.
os.environ["LOADGATE_GUI_SCREEN"] = OPTIONS.size

import driver  # noqa: E402
import tour  # noqa: E402
from driver import containing  # noqa: E402

SUPPLIERS = ["Canon UK Ltd", "Harbour Catering", "Northern Gritters", "Pell & Sons"]


def spending(month):
    """A list with a title, a spelling variant and an amount that is none."""
    return "Payments over £500\n\nReference,Paid On,Supplier,Amount\n" + "".join(
        f"P{n + month:04},{n % 28 + 1:02}/{month:02}/2024,{'CANON (UK) lTD' if n == 12 else SUPPLIERS[n % 4]},"
        f"{'tbc' if n == 37 else f'£{500 + n * 7919 % 4000}.50'}\n" for n in range(120))


class Pictures(driver.GuiTest):
    def open_window(self, *arguments):
        self.start(*arguments, dark=OPTIONS.dark, size=driver.SCREEN)
        self.n_pictures = 0

    def save(self, stop):
        time.sleep(0.5)  # A preview starts only after a pause.
        self.wait_gone(role="progress bar")
        self.send("mousemove", driver.SCREEN[0] - 1, driver.SCREEN[1] - 1)
        self.n_pictures += 1
        words = "-".join(re.findall(r"[a-z0-9]+", re.sub(r"re\.compile|\\", "", stop).lower()))
        part = self._testMethodName.removeprefix("show_")
        self.screenshot(OPTIONS.folder.resolve() / f"{part}-{self.n_pictures:02}-{words}")

    def show_project(self):
        self.open_window("--example")
        for stop in tour.walk(self):
            self.save(stop)
        self.choose("Main Menu", "Preferences")
        self.find("Show the Sidebar")
        self.save("Preferences")

    def show_run(self):
        self.cli("init", self.project, "--example")
        self.cli("run", self.project, "--all", "--mode", "simulation_mode", status=(0, 1, 3))
        self.open_window(self.project)
        self.find(containing("Run All · "))
        self.save("Overview")
        self.click(containing("Run All · "), "label")
        self.find("By Table", "list")
        self.save("Run All")
        self.click(containing("crm, Read "))
        self.click("Rejected Rows", "page tab")
        self.wait(lambda: self.grid_rows("Rejected Rows"), "the rejected rows")
        self.click(self.grid_rows("Rejected Rows")[0][1], within=self.grid("Rejected Rows"))
        self.click("Explain This Row", "push button")
        self.wait(lambda: self.grid_rows("Steps"), "the steps")
        self.save("Explain")
        self.click("Part of Run All")
        self.click(containing("licensing_board, Read "))
        self.find("Override and Run Again…")
        self.save("Stopped Job")
        self.click("Data Flow", "page tab")
        self.save("Stopped Job, Data Flow")

    def show_files(self):
        months = [self.write(f"2024-{month:02}.csv", spending(month)) for month in (3, 4, 5)]
        self.open_window()
        self.find("Check a File…")
        self.save("Start")
        self.click("Check a File…")
        self.choose_file(OPTIONS.file.resolve() if OPTIONS.file else months[0])
        for step in "Oddities", "Preview", "Columns", "Rules", "Findings":
            self.click(step, "page tab")
            self.save(f"First Look, {step}")
        self.stop()
        for stop, files, sign in ("Compare", months[:2], "Changes by Column"), ("Many Files", months, "Show Findings"):
            self.start(*files, dark=OPTIONS.dark, size=driver.SCREEN)
            self.find(sign)
            self.save(stop)
            self.stop()


OPTIONS.folder.mkdir(parents=True, exist_ok=True)
if "LOADGATE_GUI_DISPLAY" in os.environ:
    sys.argv[1:] = [f"Pictures.show_{part}" for part in PARTS if OPTIONS.only in (None, part)]
driver.main()
