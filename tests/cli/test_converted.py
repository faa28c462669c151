"""The formats that LibreOffice converts, with the real one."""
import datetime
import shutil
import struct
import subprocess
import unittest
import zipfile

import support
import xlsxwriter

CELLS = [
    ("00417", None), (417, "00000"), (4170001, "00000-0000"), (1234567890123456, None), (0.1 + 0.2, None),
    (0.125, "0%"), (datetime.date(2024, 1, 31), "dd/mm/yyyy"), (45322.5, "dd/mm/yyyy hh:mm"), (0.5, "hh:mm"),
    (1.25, "[h]:mm"), (True, None), (15, "dd/mm/yyyy"), (0, '[=0]"";dd/mm/yyyy'), ("a  b\nZoë", None),
    (1234.5, '"£"#,##0.00'), (-1e-7, None), (12345678901234568, None),
]


def record(kind, data=b""):
    return (bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7])) + bytes([len(data)]) + data


def string(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")


def links(kind, target):
    return ('<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="r" '
            f'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
            "</Relationships>")


@unittest.skipUnless(shutil.which("soffice"), "LibreOffice is not installed")
class Converted(support.CliTest):
    def save_as_xls(self, *names):
        subprocess.run(["soffice", f"-env:UserInstallation={(self.folder / 'profile').as_uri()}", "--headless",
                        "--convert-to", "xls", *names], cwd=self.folder, check=True, capture_output=True)

    def values(self, name):
        return [row[1] for row in self.json("read", name)["rows"]]

    def test_xls_is_read_as_the_same_xlsx(self):
        with xlsxwriter.Workbook(self.folder / "a.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["id", "v"])
            for row, (value, code) in enumerate(CELLS, 1):
                sheet.write(row, 0, row)
                sheet.write(row, 1, value, book.add_format({"num_format": code or "General"}))
        with xlsxwriter.Workbook(self.folder / "clock.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["id", "v"])
            sheet.write_row(1, 0, [1, "=TODAY()"])
        self.save_as_xls("a.xlsx", "clock.xlsx")
        self.assertEqual(self.values("a.xls"), self.values("a.xlsx")[:-1] + ["#ROUNDED"])
        self.assertEqual(self.values("clock.xls"), ["#NO_SAVED_VALUE"])

    def test_xlsb(self):
        cells = b"".join(
            record(0, struct.pack("<IIHHBI", row, 0, 300, 0, 0, 0)) + b"".join(
                record(6, struct.pack("<II", column, 0) + string(value)) if isinstance(value, str)
                else record(5, struct.pack("<IId", column, 0, value)) for column, value in enumerate(values))
            for row, values in enumerate([["id", "v"], [1, "00417"], [2, 1.5]]))
        with zipfile.ZipFile(self.folder / "a.xlsb", "w") as book:
            book.writestr("[Content_Types].xml",
                          '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default '
                          'Extension="bin" '
                          'ContentType="application/vnd.ms-excel.sheet.binary.macroEnabled.main"/></Types>')
            book.writestr("_rels/.rels", links("officeDocument", "xl/workbook.bin"))
            book.writestr("xl/_rels/workbook.bin.rels", links("worksheet", "sheet.bin"))
            book.writestr("xl/workbook.bin", record(131) + record(143) + record(
                156, struct.pack("<II", 0, 1) + string("r") + string("S")) + record(144) + record(132))
            book.writestr("xl/sheet.bin", record(129) + record(145) + cells + record(146) + record(130))
        self.assertEqual(self.values("a.xlsb"), ["00417", "1.5"])

    def test_html_cells_stay_text(self):
        cells = ["00417", "12345678901234567890", "1,234", "=1+1", "Zoë €", "03/04/2024", "1E5"]
        page = "<div><h1>Stock</h1><table><tr><th>id<th>v" + "".join(
            f"<tr><td>{row}</td><td width=9><b>{cell}</b></td></tr>" for row, cell in enumerate(cells)) + "</table>"
        self.assertEqual(self.values(self.write("a.xls", page)), cells)

    def test_xml_cells_keep_their_values(self):
        cells = [("Number", "00417", "00417"), ("Number", "12345678901234567890", "12345678901234567890"),
                 ("Number", "0.30000000000000004", "0.3"), ("Number", "1,5", "1,5"), ("Number", "", None),
                 ("Boolean", "1", "true"), ("Error", "#N/A", "#N/A"), ("String", "Zoë &amp; €", "Zoë & €"),
                 ("DateTime", "2024-01-31T00:00:00.000", "2024-01-31"),
                 ("DateTime", "1899-12-31T09:30:00.000", "09:30:00")]
        rows = "".join(
            f'<Row><Cell><Data ss:Type="String">{key}</Data></Cell><Cell ss:Formula="=1+1">'
            f'<Data ss:Type="{kind}">{text}</Data></Cell></Row>'
            for key, (kind, text, _) in [("id", ("String", "v", "")), *enumerate(cells)])
        space = '"urn:schemas-microsoft-com:office:spreadsheet"'
        book = (f'<?xml version="1.0" encoding="windows-1252"?>\n<Workbook xmlns={space} xmlns:ss={space}>'
                f'<Worksheet ss:Name="S"><Table>{rows}</Table></Worksheet></Workbook>')
        self.assertEqual(self.values(self.write("a.xls", book.encode("cp1252"))), [cell[2] for cell in cells])


support.main()
