"""The temporary tables that speed subqueries up change no answer."""

import contextlib
import sqlite3

from support import PROJECT, CliTest, main, source

COLUMNS = [{"name": "id", "type": "integer"}, {"name": "code"}, {"name": "kind"}, {"name": "n", "type": "integer"}]
ROWS = [(i, str(i % 5), "abc"[i % 3], i % 7) for i in range(1, 121)]
OTHERS = ROWS[:9]


def table(name, **rest):
    return {"name": name, "key": ["id"], "columns": COLUMNS, **rest}


def as_csv(rows):
    return "id,code,kind,n\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def ask_sqlite(query):
    with contextlib.closing(sqlite3.connect(":memory:")) as plain:
        for name, rows in (("t", ROWS), ("u", OTHERS)):
            plain.execute(f"CREATE TABLE {name} (id INTEGER, code TEXT, kind TEXT, n INTEGER)")
            plain.executemany(f"INSERT INTO {name} VALUES (?, ?, ?, ?)", rows)
        return [list(row) for row in plain.execute(query)]


class Subqueries(CliTest):
    def store_others(self, ours, **rest):
        self.project(ours, table("u"), **rest)
        self.write("t.csv", as_csv(ROWS))
        self.cli("run", PROJECT, "u=" + self.write("u.csv", as_csv(OTHERS)), "--mode", "save_changes")

    def test_rules_find_the_rows_that_plain_sqlite_does(self):
        conditions = [
            "code = (SELECT count(*) FROM u WHERE u.kind = t.kind)",
            "code = (SELECT max(n) - 3 FROM u WHERE u.kind = t.kind)",
            "code = (SELECT n FROM u WHERE u.kind = t.kind)",
            "n = (SELECT code FROM u WHERE u.kind = t.kind)",
            "n = (SELECT u.n FROM u WHERE u.code = t.code OR u.kind = t.kind)",
            "json_array((SELECT json_array(n) FROM u WHERE u.kind = t.kind)) = '[[1]]'",
            "EXISTS (WITH u AS (SELECT * FROM main.u WHERE n = 3)"
            " SELECT 1 FROM u JOIN t AS o USING (code) WHERE o.id = t.id)",
        ]
        self.store_others(table("t", rules=[{"code": f"r{i}", "kind": "sql", "invalid_when": sql, "impact": "warning"}
                                            for i, sql in enumerate(conditions)]))
        self.cli("run", PROJECT, "t=t.csv")
        for i, sql in enumerate(conditions):
            with self.subTest(sql):
                wanted = ask_sqlite(f"SELECT id FROM t WHERE {sql}")
                self.assertTrue(wanted)
                self.assertCountEqual(self.sql(f"SELECT row - 1 FROM lg_findings WHERE rule = 'r{i}'"), wanted)

    def test_transforms_give_what_plain_sqlite_does(self):
        sql = ("iif(CAST(code AS TEXT) = (SELECT count(*) - 5 FROM u), 'one', '-')"
               " || iif(CAST(code AS TEXT) IN (SELECT count(*) FROM u GROUP BY kind), 'many', '-')")
        feed = source("t", "t")
        feed["inputs"][0]["transforms"] = [{"column": "kind", "expression": sql}]
        self.store_others(table("t"), sources=[feed])
        self.cli("run", PROJECT, "--source", "t", "--mode", "save_changes")
        self.assertEqual(self.sql("SELECT kind FROM t"), ask_sqlite(f"SELECT {sql} FROM t"))


if __name__ == "__main__":
    main()
