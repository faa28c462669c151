"""Rows that are written as they were sent keep the extract's dialect."""

from support import CliTest, main

STOCK = {"name": "t", "key": ["id"], "columns": [{"name": "id"}, {"name": "item"}, {"name": "qty", "type": "integer"}]}

# The header, a row that is rejected, one that is accepted, and the flags.
DIALECTS = {
    "lined up": ("id  item     qty\n", "A1  nut        x\n", "A2  big cog    6\n"),
    "widths": ("iditem qty\n", "A1nut    x\n", "A2crêpe  6\n", "--widths=2,5,3"),
    "single quotes": ("'id'::'item'::'qty'\n", "'A1'::'a::b'::'x'\n", "'A2'::'c'::'6'\n"),
    "empty columns": ("id,,item,qty\n", "A1,,nut,x\n", "A2,,cog,6\n"),
    "escapes": ("id\titem\tqty\n", "A1\ta\\\nb\tx\n", "A2\t\\N\t6\n", "--escape=backslash"),
}


class Dialects(CliTest):
    def test_rows_as_sent(self):
        for name, (header, rejected, accepted, *flags) in DIALECTS.items():
            with self.subTest(name):
                self.cli("check", self.rules(STOCK), self.write("in.txt", header + rejected + accepted), *flags,
                         "--rejected=r.txt", "--accepted=a.txt", "--as-sent", status=1)
                self.assertEqual((self.text("r.txt"), self.text("a.txt")), (header + rejected, header + accepted))

    def test_a_removed_value_leaves_the_other_columns_in_their_places(self):
        rule = {"code": "few", "kind": "range", "column": "qty", "max": 9, "impact": "remove_value"}
        self.cli("check", self.rules(STOCK | {"rules": [rule]}), self.write("in.txt", "idqtyitem\nA1 50Zoë\n"),
                 "--widths=2,3,4", "--accepted=a.txt", "--as-sent", status=1)
        self.assertEqual(self.text("a.txt"), "idqtyitem\nA1   Zoë\n")


main()
