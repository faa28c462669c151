"""The window on a desktop with another font, and with no icon theme."""

import re
from pathlib import Path

import driver
import tour

ROOT = Path(__file__).parents[2]
SMALL = (1024, 700)


class AppearanceTest(driver.GuiTest):
    def test_every_icon_is_built_in(self):
        names = {name for path in [*(ROOT / "src/app").rglob("*.c"), *(ROOT / "ui").rglob("*.ui")]
                 for name in re.findall(r"[\w.-]+-symbolic", path.read_text())}
        self.assertIn("emblem-ok-symbolic", names)
        self.start(settings={"icon-theme-name": "hicolor"})
        found = {name: self.probe.ask("icon", argument=name)[0] for name in names}
        self.assertEqual([name for name, uri in found.items() if f"/{name}." not in uri], [])
        self.assertEqual({path.stem for path in (ROOT / "data/icons/symbolic").iterdir()} - names, set())

    def test_every_page_fits_a_small_window_in_a_wide_font(self):
        self.start("--example", size=SMALL, settings={"font-name": "DejaVu Sans 10", "icon-theme-name": "hicolor"})
        size = self.windows()[0].box[2:]
        for place in tour.walk(self):
            self.wait_gone(role="progress bar")
            self.assertEqual(self.windows()[0].box[2:], size, place)
        self.quit()

    def test_a_source_takes_a_few_lines(self):
        self.start("--example", size=SMALL, settings={"font-name": "DejaVu Sans 10"})
        self.find("Findings by Rule")
        self.go("Sources")
        self.find(driver.containing("Last job of “crm”"))
        self.settle()
        for source in "crm", "registry":
            self.assertLess(self.find(f"Edit “{source}”", "list item").box.height, 100)


driver.main()
