"""The check kinds `near_duplicates` and `no_duplicates`."""

import random

from support import PROJECT, CliTest, main
from kinds_support import KindTest, columns

ALIKE = [
    ("Café Nord", "CAFE-NORD", "case"), ("O'Neil Bakery", "ONeil  Bakery.", "case"),
    ("North Gate Foods", "Northgate Foods", "case"),
    ("Harbour Lighting Ltd", "HARBOUR LIGHTING LIMITED", "legal form"), ("Vega S.A.", "Vega", "legal form"),
    ("Müller GmbH & Co. KG", "Muller", "legal form"), ("Pike & Sons", "The Pike and Sons Company", "legal form"),
    ("Orion Marine Limted", "Orion Marine plc", "legal form"), ("Smith, John", "John Smith", "order"),
    ("Northgate Catering", "Northgate Caterng", "typo"), ("Quill Printers", "Pritners Quill Inc", "typo"),
    ("Western Logistics 4", "Westen Logistic 4", "typo"), ("Jon Appleby", "John Appleby", "typo"),
    ("Газпром Нефть", "Газпрон Нефть", "typo"),
    ("Baker St. Dental", "Baker Street Dental", "abbreviation"),
    ("St Anne's School", "Saint Annes School", "abbreviation"),
    ("Int Ferry Svcs", "Int Ferry Services", "abbreviation"),
    ("Same Name", "Same Name", "the same")]
UNLIKE = [
    ("Depot 12", "Depot 13"), ("Unit 1 Bay 2", "Unit 2 Bay 1"), ("Store 1 1", "Store 11"),
    ("Growth Fund II", "Growth Fund III"),
    ("Growth Fund VII", "Growth Fund VIII"), ("Warehouse A", "Warehouse B"), ("ABC Trading", "ABD Trading"),
    ("Bell", "Dell"),
    ("Northgate Plumbing", "Southgate Plumbing"), ("AB Foods", "Foods"), ("Ltd", "Inc"), ("-", "?"),
    ("Flat 12a", "Flat 12b"), ("N/A", "n/a"), ("Unknown", "Unknown")]


def vendors(names=("name",), kind="near_duplicates", **rest):
    return {"name": "t", "columns": columns(name="text", city="text"),
            "checks": [{"code": "c", "kind": kind, "columns": list(names), "impact": "warning", **rest}]}


class NearDuplicates(KindTest, CliTest):
    def pairs(self, names, **rest):
        found = self.findings(vendors(**rest), [("name", "city"), *((name, "x") for name in names)])
        return [(each["context"]["similar_to"], each["value"], each["message"]) for each in found]

    def test_what_is_alike_and_why(self):
        found = self.pairs([pair[side] for side in (0, 1) for pair in ALIKE])
        self.assertEqual([pair[:2] for pair in found], [pair[:2] for pair in ALIKE])
        for (*_, message), (*_, why) in zip(found, ALIKE):
            self.assertIn(why, message)

    def test_what_is_not(self):
        self.assertEqual(self.pairs(["", "", *(name for pair in UNLIKE for name in pair)]), [])

    def test_any_one_typo_is_found(self):
        chance = random.Random(4)
        names = [" ".join("".join(chance.choices("abcdefghklmnoprstu", k=chance.randint(5, 9))) for _ in range(2))
                 for _ in range(3000)]

        def mistype(name):
            at = chance.randrange(4)
            return name[:at] + chance.choice(["", "z", "z" + name[at]]) + name[at + 1:]

        typos = [mistype(name) for name in names]
        self.assertEqual([pair[:2] for pair in self.pairs(names + typos)], list(zip(names, typos)))

    def test_several_columns_are_one_name(self):
        found = self.findings(vendors(["name", "city"]), "name,city\nAcme Ltd,Leeds\nAcme,York\nACME,Leeds\n")
        self.assertEqual([(each["row"], each["value"], each["context"]) for each in found],
                         [(4, "ACME, Leeds", {"similar_to": "Acme Ltd, Leeds", "similar_row": "2"})])

    def test_a_dismissed_pair_hides_no_other(self):
        found = self.pairs(["Acme Ltd", "Acme Inc", "Acme", "Acme"], dismissed=[
            {"one": "Acme Inc", "other": "Acme Ltd"}, {"one": "Acme Ltd", "other": "Acme"}])
        self.assertEqual([pair[:2] for pair in found], [("Acme Inc", "Acme"), ("Acme", "Acme")])

    def test_dismissals_are_a_weakening_and_outlast_an_import(self):
        self.project(vendors())
        dismissing = vendors(dismissed=[{"one": "Acme", "other": "ACME"}])
        self.assertIn("More pairs", self.cli("import", PROJECT, self.rules(dismissing)).stdout)
        self.write("in.csv", "name,city\nAcme,x\nACME,x\n")
        for table, count in ((vendors(name="Twice"), 0), (vendors(dismissed=[]), 1)):
            self.assertNotIn("More pairs", self.cli("import", PROJECT, self.rules(table)).stdout)
            self.assertEqual(self.json("check", PROJECT, "in.csv")["tables"]["t"]["rules"]["c"]["count"], count)

    def test_rows_that_repeat_can_be_rejected(self):
        rows = "name,city\nAda,Rome\nAda,Oslo\nAda,Rome\nBo,Rome\n"
        for every_row, kept in ((True, "Ada,Oslo Bo,Rome"), (False, "Ada,Rome Ada,Oslo Bo,Rome")):
            table = vendors(("name", "city"), "no_duplicates", impact="remove_row", every_row=every_row)
            self.findings(table, rows, "--accepted", "ok.csv")
            self.assertEqual((self.status, self.text("ok.csv").split()[1:]), ("partial", kept.split()))
        self.refused("check", self.rules(vendors(impact="remove_row")), "in.csv", saying="fail_job or warning")

    def test_every_row_of_a_group_that_repeats(self):
        rows = "name,city\na,x\na,y\nb,x\na,x\na,x\n"
        for every_row, shown in ((True, [2, 5, 6]), (False, [5, 6])):
            found = self.findings(vendors(["city", "name"], "no_duplicates", every_row=every_row), rows)
            self.assertEqual([each["row"] for each in found], shown)


if __name__ == "__main__":
    main()
