"""Two stories of a council's spending list: the first messy file, and the next month's."""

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
        department = "Parks" if month == 4 and n > 30 else DEPARTMENTS[n % 4]
        yield f"P{month:02}-{n:04}", n % 28 + 1, SUPPLIERS[(n - 1) % 5], department, amount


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

    def load(self, month):
        """Afterwards the project holds every month up to this one, as it was fixed."""
        self.click("Load Accepted Rows…", "push button")
        question = self.find(containing(f"{N_PAYMENTS} rows would be added"),
                             within=self.wait(lambda: self.windows()[1:])[-1])
        self.assertEqual("1 surprise" in question.name, month == 4)
        self.screenshot(f"months-{month}-question")
        self.press("Load")
        self.find(containing(f"{N_PAYMENTS} rows were added"))
        self.screenshot(f"months-{month}-loaded")
        self.assertEqual(
            self.sql('SELECT Reference, "Paid On", Supplier, Department, Amount FROM records ORDER BY 1'),
            [(reference, f"2024-{each:02}-{day:02}", supplier, department, amount and float(amount))
             for each in range(3, month + 1) for reference, day, supplier, department, amount in payments(each)])

    def first_month(self, uploads):
        self.drop_files(write_list(self.folder / "march.csv", 3, "March"))
        self.find("2 oddities, in 4 of 240 rows")
        self.screenshot("months-first-look")
        self.click("Check", "push button")
        self.find("All 240 rows would be accepted. 1 row of totals agrees. There is 1 warning.")
        self.screenshot("months-findings")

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
        self.click(self.project.stem, "label")
        self.find("Nothing needs your attention")
        self.assertEqual(self.marked_place(), "Overview")
        self.screenshot("months-overview")
        self.clicks = 0
        self.drop_files(write_list(self.folder / "april.csv", 4, "April"))
        self.find(containing("All 240 rows would be accepted."))
        self.find(containing("1 finding is waived"))
        self.find("1 Fix")
        self.find(containing("There is 1 surprise"))
        self.find("records", "label")
        self.screenshot("months-second")
        self.click("Export for Ledger…", "push button")
        self.click("Save", "push button", within=self.find("GtkFileChooserWidget").window)
        self.assert_uploaded(uploads / "april-Ledger.csv", 4)

    def look_into_the_surprise(self):
        self.click(containing("“Parks”"), "label")
        self.screenshot("months-surprise")
        self.wait_equal(lambda: {row[2] for row in self.grid_rows("Rows Behind the Surprise")}, {"Parks"})
        self.press("Close")

    def test_the_first_file_and_the_next_month(self):
        uploads = self.folder / "uploads"
        uploads.mkdir()
        self.open_window()
        self.first_month(uploads)
        first = self.clicks
        self.load(3)
        self.quit()

        self.open_window()
        self.second_month(uploads)
        print(f"Clicks from the drop to the upload: {first} in the first month, {self.clicks} in the second.")
        self.assertLessEqual(self.clicks, 3)
        self.look_into_the_surprise()
        self.load(4)
        self.go("Overview")
        self.find("The last extract of “records” has 1 surprise")
        self.find(containing("records (april.csv)"), within=self.find("Latest Jobs"))
        self.screenshot("months-end")
        self.quit()


if __name__ == "__main__":
    driver.main()
