"""A council's spending list, from the first messy file to the next month's upload."""

import csv
from decimal import Decimal

import driver
from driver import containing

SUPPLIERS = ["Canon UK Ltd", "Harbour Catering", "Northern Gritters", "Pell & Sons", "Wexford Print"]
DEPARTMENTS = ["Highways", "Libraries", "Parks", "Schools"]
VARIANTS = {11: "CANON (UK) lTD", 61: "Canon U.K. Ltd", 116: "CANON (UK) lTD"}
N_PAYMENTS, UNKNOWN, REFUND = 240, 37, 150
HEADERS = ["Reference", "Paid On", "Supplier", "Department", "Amount"]
SAMPLE = ("Reference;Date;Payee;Net;Company\n"
          "P02-0001;20240227;Pell & Sons;1250.00;001\nP02-0002;20240228;Wexford Print;612.40;001\n")


def payments(month):
    """Each has its reference, day, supplier, department and amount, which may be None."""
    for n in range(1, N_PAYMENTS + 1):
        usual = Decimal(50_000 + (n * month * 7919) % 400_000) / 100
        amount = {UNKNOWN: None, REFUND: Decimal("-750.00")}.get(n, usual)
        yield f"P{month:02}-{n:04}", n % 28 + 1, SUPPLIERS[(n - 1) % 5], DEPARTMENTS[n % 4], amount


def pounds(amount):
    return "N/A" if amount is None else f"{'-' * (amount < 0)}£{abs(amount):,.2f}"


def write_list(path, month, name):
    rows = list(payments(month))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([
            ["Elmbury Borough Council", *[""] * 4], [f"Payments over £500, {name} 2024", *[""] * 4], [""] * 5, HEADERS,
            *([reference, f"{day:02}/{month:02}/2024", VARIANTS.get(n, supplier), department, pounds(amount)]
              for n, (reference, day, supplier, department, amount) in enumerate(rows, 1)),
            ["Total", "", "", "", pounds(sum(row[-1] or 0 for row in rows))]])
    return path


def upload(month):
    return [["Reference", "Date", "Payee", "Net", "Company"],
            *([reference, f"2024{month:02}{day:02}", supplier, "" if amount is None else f"{amount:.2f}", "001"]
              for reference, day, supplier, _, amount in payments(month))]


class TwoMonths(driver.GuiTest):
    def open_window(self):
        """What the program remembers must outlast it, so its settings go to a file."""
        self.start(GSETTINGS_BACKEND="keyfile")
        self.clicks = 0

    def _click_if_still_at(self, widget, place, button, times):
        clicked = super()._click_if_still_at(widget, place, button, times)
        self.clicks += clicked
        return clicked

    def save_as(self, path):
        """The driver presses Enter, which stands for a click on Save."""
        self.choose_file(path)
        self.clicks += 1

    def press(self, name):
        self.click(name, "push button", within=self.wait(lambda: self.windows()[1:])[-1])
        self.wait(lambda: len(self.windows()) == 1, "the dialog to close")

    def assert_uploaded(self, path, month):
        self.find(f"Exported {N_PAYMENTS} rows to “{path.name}”")
        with path.open(encoding="utf-8", newline="") as file:
            self.assertEqual(list(csv.reader(file, delimiter=";")), upload(month))

    def first_month(self, uploads):
        self.drop_files(write_list(self.folder / "march.csv", 3, "March"))
        self.find("2 oddities, in 4 of 240 rows")
        self.click("Check", "push button")
        self.find("All 240 rows would be accepted. 1 row of totals agrees. There is 1 warning.")

        self.choose("Fix", "Unify Variants…")
        self.find("3 cells would change")
        self.press("Unify")
        self.find("1 Fix")
        self.find("1 oddity, in 1 of 240 rows")

        self.choose("Fix", "Accept with a Reason…")
        self.fill("Reason", "Amounts in dispute are withheld")
        self.click("An empty cell in any row")
        self.press("Accept")
        self.find(containing("1 finding is waived"))

        self.choose("Export", "Export for Upload…")
        self.type("Ledger")
        self.click("Start from a Sample…")
        self.save_as(self.write("sample.csv", SAMPLE))
        self.find(containing("“Payee” stays empty"))
        self.click("Payee", "list item")
        self.choose("Filled With", "Supplier")
        self.screenshot("months-designer")
        self.click("Export…")
        self.save_as(uploads / "march.csv")
        self.assert_uploaded(uploads / "march.csv", 3)

        self.click("Save as Project…")
        self.save_as(self.project)
        self.find("Export for Ledger…", "push button")

    def second_month(self, uploads):
        self.drop_files(write_list(self.folder / "april.csv", 4, "April"))
        self.find(containing("All 240 rows would be accepted."))
        self.find(containing("1 finding is waived"))
        self.find("1 Fix")
        self.find("records", "label")
        self.screenshot("months-second")
        self.click("Export for Ledger…", "push button")
        self.click("Save", "push button", within=self.find("GtkFileChooserWidget").window)
        self.assert_uploaded(uploads / "april-Ledger.csv", 4)

    def test_the_second_month_takes_three_clicks_at_most(self):
        uploads = self.folder / "uploads"
        uploads.mkdir()
        self.open_window()
        self.first_month(uploads)
        first = self.clicks
        self.quit()

        self.open_window()
        self.second_month(uploads)
        print(f"Clicks after the drop: {first} in the first month, {self.clicks} in the second.")
        self.assertLessEqual(self.clicks, 3)


if __name__ == "__main__":
    driver.main()
