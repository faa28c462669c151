"""The rule kind `standard`."""

import random
import sqlite3
import string
import unittest

from support import CliTest, main
from kinds_support import KindTest

try:
    from stdnum import bic, ean, iban, isbn, luhn, numdb
except ImportError:
    iban = None

# A value, and what its finding says; None if it has none.
CASES = {
    "email": {"o'neil+x@mail.example.org": None, "zoë@bücher.de": None, "a@b": "no ending", "a b@x.org": "a space",
              "a..b@x.org": "dot too many", "a@@x.org": "more than one @", "x.org": "no @", "a@x.org.": "dot too many",
              "a@-x.org": "hyphen", "a@x.1": "no domain ends in"},
    "url": {"https://example.org/a?b=1#c": None, "http://[::1]:80/": None, "example": "does not start",
            "http://": "no domain",
            "http://x.org:99999": "port", "http://x.org/a b": "a space", "http://x.org/%zz": "hexadecimal"},
    "uuid": {"123E4567-e89b-12d3-a456-426614174000": None, "123e4567e89b12d3a456426614174000": "groups of 8"},
    "ip": {"192.0.2.1": None, "2001:db8::1": None, "192.0.2.256": "0 to 255", "1::2::3": "eight groups"},
    "iban": {"GB82 WEST 1234 5698 7654 32": None, "GB82WEST12345698765433": "the check digits do not match",
             "DE8937040044053201300": "21 characters, but those of DE have 22", "1": "country code",
             "GB82\u00a0WEST\u202f1234 5698 7654 32": None, "GB82\u200bWEST12345698765432": "U+200B"},
    "bic": {"DEUTDEFF500": None, "DEUTXQFF": "XQ", "DEUTDEF": "7 characters"},
    "card": {"4111-1111-1111-1111": None, "4111111111111112": "check digit", "0000000000000000": "all zeros"},
    "npi": {"1234567893": None, "123456789": "9 digits"},
    "gtin": {"96385074": None, "4006381333932": "check digit", "4.00638E+12": "“.”", "00000000": "all zeros"},
    "isbn": {"0-8044-2957-X": None, "4006381333931": "978 or 979", "0–8044–2957–X": None, "0000000000": "all zeros"},
    "country": {"NA": None, "UK": "the code is GB", "de": "the code is DE", "Germany": "the code is DE",
                "XQ": "ISO 3166"},
    "country3": {"DEU": None, "DE": "the code is DEU"},
    "currency": {"JPY": None, "XCG": None, "eur": "the code is EUR", "EURO": "ISO 4217"},
    "language": {"en": None, "deu": None, "en-GB": "the code is en", "xx": "ISO 639"},
    "phone": {"+44 20 7946 0958": None, "+1 (202) 555-0123": None, "020 7946 0958": "does not start with +",
              "+44 (0)20 7946 0958": None, "(+44) 20\u00a07946\u20110958": None, "(": "does not start with +",
              "+44 020 7946 0958": "the 0 after +44", "+1 202 555": "too few", "+999 1234567": "calling code",
              "+": "calling code"},
}
POSTCODES = {
    "AT": "1010", "AU": "2000", "BE": "1000", "BR": "01310-100", "CA": "K1A 0B1", "CH": "8001", "CN": "100000",
    "CZ": "110 00",
    "DE": "01067", "DK": "1050", "ES": "28001", "FI": "00100", "FR": "75001", "GB": "EC1A 1BB", "GR": "105 57",
    "HU": "1011",
    "IE": "D02 X285", "IN": "110001", "IT": "00184", "JP": "100-0001", "KR": "03051", "LU": "L-1009", "MX": "06000",
    "NL": "1012AB", "NO": "0150", "NZ": "6011", "PL": "00-950", "PT": "1100-148", "SE": "114 55", "SG": "018956",
    "US": "02134-1234", "ZA": "0002", "United Kingdom": "m1 1ae", "DEU": "10115"}


def standard(name, **rest):
    return {"name": "t", "columns": [{"name": "v"}, {"name": "land"}],
            "rules": [{"code": "r", "kind": "standard", "column": "v", "standard": name, **rest}]}


class Standards(KindTest, CliTest):
    def judge(self, table, rows, **options):
        return self.findings(table, [("v", "land"), *rows], **options)

    def test_a_finding_says_what_is_wrong(self):
        for name, cases in CASES.items():
            said = {each["value"]: each["message"]
                    for each in self.judge(standard(name), [(value, "x") for value in ["", *cases]])}
            self.assertEqual(set(said), {value for value, why in cases.items() if why}, name)
            for value, message in said.items():
                self.assertIn(cases[value], message)

    def test_postcodes_of_many_countries(self):
        rows = [(code + extra, land) for extra in ("", "9X9") for land, code in POSTCODES.items()]
        found = self.judge(standard("postcode", country={"column": "land"}), rows)
        self.assertEqual([(each["rule"], each["value"]) for each in found],
                         [("r", code + "9X9") for code in POSTCODES.values()])

    def test_postcodes_and_countries_as_people_write_them(self):
        good = [("D-10115", "Deutschland"), ("DE 10115", "276"), ("A-1010", "ÖSTERREICH"), ("SW1A  1AA", "U.K."),
                ("EH1 1AA", "Scotland"), ("1012\u00a0ab", "Holland"), ("02134–1234", "U.S.A."), ("K1A-0B1", "CA"),
                ("SE-114 55", "Sverige"), ("LV-1050", "LV"), ("LV1050", "LV")]
        bad = [("A-10115", "DE"), ("D10115", "DE"), ("D-", "DE"), ("101 15", "DE"), ("XX", "England")]
        found = self.judge(standard("postcode", country={"column": "land"}), good + bad)
        self.assertEqual([(each["rule"], each["value"]) for each in found], [("r", code) for code, _ in bad])

    def test_an_unknown_country_is_never_passed(self):
        found = self.judge(standard("postcode", country={"column": "land"}),
                           [("10115", "DE"), ("1", "XQ"), ("1", "AO"), ("1", "")])
        self.assertEqual([(each["rule"], each["impact"], each["row"]) for each in found],
                         [("not_checked:r", "warning", row) for row in (3, 4, 5)])
        self.assertIn("Angola", found[1]["message"])
        self.assertEqual(self.results["r"]["status"], "not_run")
        self.assertIn("3 values were not checked", self.results["r"]["reason"])
        self.assertEqual(len(self.judge(standard("postcode", country="XQ"), [("1", "")])), 1)
        self.assertEqual(self.judge(standard("postcode", country={"column": "land"}), [("10115", "DE")]), [])
        self.assertEqual((self.results["r"]["status"], "not_checked:r" in self.results), ("passed", False))

    def test_a_phone_number_has_its_countrys_code(self):
        found = self.judge(standard("phone", country="DE"), [("+49 30 123456", ""), ("+44 20 7946 0958", "")])
        self.assertEqual([each["row"] for each in found], [3])
        self.assertIn("+49", found[0]["message"])

    def test_refusals(self):
        for table, saying in ((standard("postcode"), "country"), (standard("iban", country="DE"), "Only a postcode"),
                              (standard("postcode", country={"column": "nope"}), "nope"), (standard("vat"), "iban")):
            self.refused("check", self.rules(table), self.write("in.csv", "v,land\n"), saying=saying)

    def test_compile_writes_lists_and_names_the_rest(self):
        database = sqlite3.connect(":memory:")
        self.addCleanup(database.close)
        database.executescript("CREATE TABLE t (v TEXT, land TEXT); INSERT INTO t (v) VALUES ('DE'), ('UK'), (NULL)")
        sql = self.cli("compile", self.rules(standard("country")), "--dialect", "sqlite").stdout
        self.assertIn(("r", 1), database.execute(sql).fetchall())
        self.assertIn("an IBAN",
                      self.cli("compile", self.rules(standard("iban")), "--dialect", "sqlite", status=1).stderr)

    @unittest.skipIf(iban is None, "needs python3-stdnum")
    def test_check_digits_agree_with_stdnum(self):
        chance = random.Random(20)

        def digits(*lengths):
            return "".join(chance.choices(string.digits, k=chance.choice(lengths)))

        def an_iban():
            _, land, _, facts, _ = chance.choice(numdb.get("iban").prefixes)
            parts = facts["bban"].replace("n", "n ").replace("a", "a ").replace("c", "n ").split()
            account = "".join("".join(chance.choices(string.digits if part[-1] == "n" else string.ascii_uppercase,
                                                     k=int(part[:-2]))) for part in parts) + digits(0, 0, 0, 0, 1)
            return land + chance.choice([iban.calc_check_digits(land + "00" + account), digits(2)]) + account

        def a_bic():
            return "".join(chance.choices("ABC1", k=4)) + chance.choice(["DE", "GB"]) + "FF" + digits(0, 1, 3)

        oracles = {
            "iban": (an_iban, lambda value: iban.is_valid(value, check_country=False)),
            "bic": (a_bic, bic.is_valid),
            "card": (lambda: digits(13, 15, 16, 19), luhn.is_valid),
            "npi": (lambda: digits(10), lambda value: luhn.is_valid("80840" + value)),
            "gtin": (lambda: digits(8, 9, 12, 13, 14), ean.is_valid),
            "isbn": (lambda: chance.choice([digits(9) + chance.choice("0123456789X"), "97" + digits(11)]),
                     isbn.is_valid),
        }
        for name, (make, is_valid) in oracles.items():
            values = [make() for _ in range(2000)]
            bad = [value for value in values if not is_valid(value)]
            self.assertTrue(0 < len(bad) < len(values), name)
            self.assertEqual([each["value"] for each in self.judge(standard(name), [(value, "") for value in values])],
                             bad, name)


if __name__ == "__main__":
    main()
