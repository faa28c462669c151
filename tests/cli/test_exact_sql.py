"""Numbers and dates in transforms, SQL rules and acceptance tests."""

import math
import random
from fractions import Fraction

from support import PROJECT, CliTest, main


def table(*rules, **types):
    columns = [{"name": "id", "type": "integer"}, *({"name": name, "type": kind} for name, kind in types.items())]
    return {"name": "t", "key": ["id"], "columns": columns, "rules": list(rules)}


def rule(code, clause):
    return {"code": code, "kind": "sql", "invalid_when": clause, "impact": "warning"}


def transform(column, expression, **rest):
    return {"column": column, "expression": expression, **rest}


def extract(header, rows):
    return "".join(";".join(map(str, row)) + "\n" for row in [["id", *header], *([i, *r] for i, r in enumerate(rows))])


def rounded(number, places=0):
    whole = math.floor(abs(number) * 10 ** places + Fraction(1, 2))
    return Fraction(whole if number >= 0 else -whole, 10 ** places)


def random_number(dice):
    if dice.random() < 0.3:
        return dice.choice(["0", "1", "-1", "0.1", "0.3", "0.30000000000000000001", "2.5", "9007199254740992.5",
                            "9007199254740993", "9223372036854775807", "-9223372036854775808.5"])
    sign, whole = dice.choice(["", "-"]), dice.randrange(10 ** dice.choice([1, 3, 17, 22]))
    return f"{sign}{whole}" + dice.choice(["", f".{dice.randrange(100):02}", f".{dice.randrange(10 ** 20):020}"])


# SQL, and what it must give. Quotients are rounded, as one that never ends is cut where it is handed on.
OPERATIONS = [
    ("({} + {})", lambda a, b: a + b),
    ("({} - {})", lambda a, b: a - b),
    ("({} * {})", lambda a, b: a * b),
    ("coalesce(round({} / {}, 25), 7)", lambda a, b: rounded(a / b, 25) if b else 7),
    ("coalesce({} % {}, 7)", lambda a, b: a - b * math.trunc(Fraction(a) / b) if b else 7),
    ("(round({}, 1) - abs({}))", lambda a, b: rounded(a, 1) - abs(b)),
    ("(floor({}) + round({}))", lambda a, b: math.floor(a) + rounded(b)),
    ("min({}, {})", min),
    ("max({}, {})", max),
    ("CASE WHEN {0} < {1} THEN {0} ELSE - {1} END", lambda a, b: a if a < b else -b),
    ("iif({0} >= {1}, 1, {1})", lambda a, b: 1 if a >= b else b),
    ("({0} = {1})", lambda a, b: int(a == b)),
    ("({0} BETWEEN 0.3 AND {1})", lambda a, b: int(Fraction("0.3") <= a <= b)),
    ("(SELECT avg(v) FROM (SELECT {} AS v UNION ALL SELECT {}))", lambda a, b: Fraction(a + b) / 2),
    ("(SELECT max(v) FROM (SELECT {} AS v UNION ALL SELECT {}))", max),
    ("(SELECT v FROM (SELECT {} AS v UNION ALL SELECT {}) ORDER BY v LIMIT 1)", min),
]


def random_expression(dice, depth):
    """Returns SQL over the columns a and b, and a function of their values."""
    if depth == 0:
        leaf = dice.choice(["a", "b", "a", "b", random_number(dice)])
        return leaf, lambda row: Fraction(row.get(leaf, leaf))
    (left, first), (right, second) = (random_expression(dice, dice.randrange(depth)) for _ in range(2))
    sql, calculate = dice.choice(OPERATIONS)
    return sql.format(left, right), lambda row: Fraction(calculate(first(row), second(row)))


class ExactSql(CliTest):
    def feed(self, config, **settings):
        self.project(config, sources=[{"name": "s", "inputs": [{"table": "t", "file": "in.csv", **settings}]}])

    def save(self, header, rows, status=0):
        self.load(extract(header, rows), "save_changes", "--source", "s", status=status)

    def stored(self, column):
        return [value for value, in self.sql(f"SELECT lower({column}) FROM t ORDER BY id")]

    def findings(self):
        return self.sql("SELECT rule, row - 2 FROM lg_findings WHERE job = (SELECT max(id) FROM lg_jobs) ORDER BY 2, 1")

    def test_random_expressions_agree_with_fractions(self):
        dice = random.Random(15)
        rows = [{"a": random_number(dice), "b": random_number(dice)} for _ in range(40)]
        expressions = {f"r{i}": random_expression(dice, 3) for i in range(90)}
        rules = [rule(name, f"{sql} < {name} OR {sql} IS NOT {name}") for name, (sql, _) in expressions.items()]
        transforms = [transform(name, sql, **({"at": "updated"} if i % 2 else {}))
                      for i, (name, (sql, _)) in enumerate(expressions.items())]
        self.feed(table(*rules, **dict.fromkeys(["a", "b", *expressions], "decimal")), transforms=transforms)
        self.save("ab", [row.values() for row in rows])
        stored = self.sql(f"SELECT {', '.join(f'lower({name})' for name in expressions)} FROM t ORDER BY id")
        for row, values in zip(rows, stored, strict=True):
            for (sql, calculate), value in zip(expressions.values(), values):
                self.assertEqual(Fraction(value), calculate(row), f"{sql} of {row}")
        self.assertEqual(self.findings(), [])

    def test_a_cell_is_read_as_its_column_reads_it(self):
        self.feed(table(n="decimal"), transforms=[transform("n", "n * 100")])
        self.save("n", [["1.234,56"], ["0,5"], [""], ["n/a"], ["12abc"]], status=1)
        self.assertEqual(self.stored("n"), ["123456", "50", None])
        self.assertEqual(self.findings(), [["type:n", 3], ["type:n", 4]])

    def test_text_functions_see_the_text(self):
        self.feed(table(fee="decimal", size="integer"), transforms=[
            transform("size", "length(fee)"), transform("fee", "replace(fee, '£', '') / 4")])
        self.save(["fee"], [["£1,234.50"], ["£2.00"], ["£free"]], status=1)
        self.assertEqual(self.sql("SELECT fee, size FROM t"), [[308.625, 9], [0.5, 5]])
        self.assertEqual(self.findings(), [["type:fee", 2]])

    def test_a_word_can_be_kept_from_the_arithmetic(self):
        self.feed(table(n="integer"), transforms=[transform("n", "CASE n WHEN 'free' THEN 0 ELSE n * 100 END")])
        self.save("n", [["free"], ["1.25"]])
        self.assertEqual(self.stored("n"), ["0", "125"])

    def test_one_part_of_a_transform_can_keep_text_from_the_next(self):
        self.feed(table(w="text", big="integer"), transforms=[transform("big", "w GLOB '[0-9]*' AND w > 5")])
        self.save("w", [["12"], ["many"], [""]])
        self.assertEqual(self.stored("big"), ["1", "0", None])

    def test_a_point_that_the_sql_puts_in_is_a_decimal_point(self):
        config = table(w="text", n="decimal")
        config["columns"][2]["decimal_mark"] = ","
        self.feed(config, transforms=[transform("n", "CAST(replace(w, ',', '.') AS REAL) + w")])
        self.save("w", [["1,250"], ["12,5"]])
        self.assertEqual(self.stored("n"), ["2.5", "25"])

    def test_cells_are_equal_by_their_numbers(self):
        self.feed(table(a="decimal", b="decimal", same="text"), transforms=[
            transform("same", "(coalesce(a, '') = coalesce(b, '')) || ifnull(coalesce(a, 0) = b, '-')")])
        self.save("ab", [["1.0", "1.00"], ["", ""], ["", "0.0"], ["1", "2"]])
        self.assertEqual(self.stored("same"), ["11", "1-", "01", "00"])

    def test_a_quotient_is_not_cut_to_fit_an_integer_column(self):
        self.feed(table(n="integer"), transforms=[transform("n", "n / 100")])
        self.save("n", [[1900], [1999]], status=1)
        self.assertEqual(self.stored("n"), ["19"])
        self.assertEqual(self.findings(), [["type:n", 1]])

    def test_text_that_is_no_number_is_never_zero(self):
        uses = [{"transforms": [transform("n", "w + 1")]}, {"transforms": [transform("n", "w + 1", at="raw")]},
                {"transforms": [transform("n", "w + 1", at="updated")]},
                {"accept": [{"expression": "w + 1 > 0", "reason": "low"}]}]
        for settings, code in zip(uses, ["type:n", "type:n", "type:n", "type:w"]):
            with self.subTest(settings):
                self.feed(table(w="text", n="decimal"), **settings)
                self.save("wn", [["4", "5"], ["four", "5"]], status=1)
                self.assertEqual(self.stored("n"), ["5"])
                self.assertEqual(self.findings(), [[code, 1]])

    def test_a_date_function_reads_a_cell_as_its_column_does(self):
        self.feed(table(d="date"), transforms=[transform("d", "date(nullif(d, 'never'), '+1 day')")])
        self.save("d", [["25.04.2024"], ["03/04/2024"], ["13/04/2024 10:30"], ["never"], [""], ["2024-02-30"], ["now"]],
                  status=1)
        self.assertEqual(self.stored("d"), ["2024-04-26", "2024-04-04", "2024-04-14", None, None])
        self.assertEqual(self.findings(), [["type:d", 5], ["type:d", 6]])

    def test_a_date_that_cannot_be_moved_is_never_null(self):
        moved = "date(d, '+' || w || ' days')"
        self.feed(table(w="text", d="date"), transforms=[transform("d", moved)])
        self.save("wd", [["3", "2024-01-30"], ["", "2024-01-30"], ["3", ""]])
        for w, d, named in [("soon", "2024-01-30", "+soon days"), ("-3", "2024-01-30", "+-3 days"),
                            ("3", "9999-12-31", "9999-12-31")]:
            with self.subTest(w):
                self.write("in.csv", extract("wd", [[w, d]]))
                done = self.cli("run", PROJECT, "--source", "s", "--mode", "save_changes", status=2)
                self.assertIn(named, done.stderr)
        self.assertEqual(self.stored("d"), ["2024-02-02", None, None])
        self.feed(table(rule("late", f"{moved} > '2024-02-01'"), w="text", d="date"))
        self.save("wd", [["3", "9999-12-31"], ["3", "2024-01-30"], ["1", "2024-01-30"]])
        self.assertEqual(self.findings(), [["late", 1]])
        self.save("wd", [["soon", "2024-01-30"]] * 3, status=3)
        self.assertIn("+soon days", self.sql("SELECT reason FROM lg_jobs ORDER BY id DESC")[0][0])

    def test_text_that_is_no_date_is_never_null(self):
        for at in ["raw", "mapped", "updated"]:
            with self.subTest(at):
                self.feed(table(w="text", d="date"), transforms=[transform("d", "date(trim(w))", at=at)])
                self.save("wd", [["25.04.2024", ""], ["soon", ""]], status=1)
                self.assertEqual(self.stored("d"), ["2024-04-25"])
                self.assertEqual(self.findings(), [["type:d", 1]])

    def test_dates_and_times_in_transforms(self):
        cells = {"d": "03/04/2024", "m": "01.06.2024 00:30", "z": "2024-06-01T10:00:00Z", "c": "9:05 pm", "w": "86400"}
        answers = [
            ("d < '2024-04-04' AND d >= '2024-04-03 00:00' AND d BETWEEN '2024-04-03' AND m", "boolean", "1"),
            ("m <= '2024-06-01 00:30' AND m > '2024-06-01' AND z > '2024-06-01 11:59' AND c > '21:00'", "boolean", "1"),
            ("d = '2024-04-03' AND d = '03/04/2024' AND d IN ('x', '2024-04-03') AND d <> m", "boolean", "1"),
            ("substr(d, 1, 5) || coalesce(date('2024-02-30'), '-')", "text", "03/04-"),
            ("date(substr(d, 7) || '-01-31')", "date", "2024-01-31"),
            ("min(d, m, '2024-05-01')", "date", "2024-04-03"),
            ("date(m)", "date", "2024-06-01"),
            ("date(w, 'unixepoch') || date(d, 'auto')", "text", "1970-01-022024-04-03"),
            ("time(substr(m, 12))", "time", "00:30:00"),
            ("time(c, '+1 hour')", "time", "22:05:00"),
            ("datetime(m, '+1 hour')", "datetime", "2024-05-31t23:30:00"),
            ("strftime('%Y-%m-%d %H:15', z)", "datetime", "2024-06-01t10:15:00"),
        ]
        config = table(d="date", m="datetime", z="datetime", c="time", w="text",
                       **{f"r{i}": kind for i, (_, kind, _) in enumerate(answers)})
        for column in config["columns"]:
            if column["type"] == "date":
                column["format"] = "%d/%m/%Y"
        self.feed(config, read={"time_zone": "Europe/Berlin"},
                  transforms=[transform(f"r{i}", sql) for i, (sql, _, _) in enumerate(answers)])
        self.save(cells, [cells.values()])
        for i, (sql, _, answer) in enumerate(answers):
            self.assertEqual(self.stored(f"r{i}"), [answer], sql)

    def test_a_date_is_compared_with_stored_ones_as_it_would_be_stored(self):
        self.feed(table(m="datetime", n="integer"), read={"time_zone": "Europe/Berlin"},
                  transforms=[transform("n", "(SELECT count(*) FROM t AS kept WHERE kept.m < t.m)")])
        self.save("m", [["01.06.2024 12:00"]])
        self.save("m", [["01.06.2024 12:00"], ["01.06.2024 12:01"], ["noon"]], status=1)
        self.assertEqual(self.stored("n"), ["0", "1"])
        self.assertEqual(self.findings(), [["type:m", 2]])

    def test_a_rule_gives_such_text_a_type_finding(self):
        self.feed(table(rule("small", "w < 100"), rule("twice", "w * 2 < 10"), w="text"))
        self.save("w", [["20"], ["250"], ["many"]], status=1)
        self.assertEqual(self.findings(), [["small", 0], ["type:w", 2]])
        self.assertEqual(self.stored("w"), ["20", "250"])

    def test_one_part_of_a_rule_can_keep_text_from_the_next(self):
        self.feed(table(rule("small", "NOT EXISTS (SELECT 1 WHERE w = 'many') AND w < 100"), w="text"))
        self.save("w", [["20"], ["many"]])
        self.assertEqual(self.findings(), [["small", 0]])

    def test_acceptance_tests_are_exact(self):
        self.feed(table(n="decimal"), accept=[{"expression": "new.n - old.n <= 0.1", "reason": "jump"}])
        self.save("n", [["0.7"], ["0.7"]])
        self.save("n", [["0.8"], ["0.80000000000000000001"]], status=1)
        self.assertEqual(self.stored("n"), ["0.8", "0.7"])

    def test_a_rule_sums_stored_and_incoming_rows(self):
        self.feed(table(rule("whole", "(SELECT sum(n) FROM t) <> 1"), n="decimal"))
        self.save("n", [["0.1"]] * 10)
        self.assertEqual(self.findings(), [])
        self.save("n", [["0.10000000000000000001"]] + [["0.1"]] * 8)
        self.assertEqual(self.findings(), [["whole", row] for row in range(9)])

    def test_what_cannot_be_exact_is_refused_with_its_place(self):
        self.project()
        self.refused("import", PROJECT, self.rules(table(rule("log", "n > exp(1)"), n="decimal")),
                     saying="rule “log”: “exp(1)”, at character 5")


if __name__ == "__main__":
    main()
