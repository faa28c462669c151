"""An incremental source loses no row to its mark."""

import sqlite3
from contextlib import closing

from support import PROJECT, CliTest, main

TEAMS = {"name": "teams", "key": ["id"], "columns": [{"name": "id"}]}
STAFF = {"name": "staff", "key": ["id"], "columns": [
    {"name": "id"}, {"name": "team", "references": {"table": "teams"}}, {"name": "at", "type": "datetime"}]}


class Incremental(CliTest):
    def setUp(self):
        super().setUp()
        self.execute("CREATE TABLE staff (id, team, at)")
        query = {"table": "staff", "connection": "hr", "query": "SELECT * FROM staff", "dataset": {"updated": "at"}}
        self.project(TEAMS, STAFF, connections=[{"name": "hr", "address": "hr.db"}],
                     sources=[{"name": "hr", "mode": "save_changes", "incremental": True, "inputs": [query]}])

    def execute(self, script):
        with closing(sqlite3.connect(self.folder / "hr.db")) as database:
            database.executescript(script)

    def feed(self, *flags, status=0):
        self.result = self.json("run", PROJECT, "--source", "hr", *flags, status=status)
        rows = self.result["tables"]["staff"]["rows"]
        return rows["read"], rows["accepted"]

    def add_team(self):
        self.cli("run", PROJECT, "teams=" + self.write("teams.csv", "id\nA\n"), "--mode", "save_changes")

    def test_a_rejected_row_is_tried_until_it_loads(self):
        self.execute("INSERT INTO staff VALUES (1, NULL, '2024-01-01'), (2, 'A', '2024-01-02'),"
                     " (3, NULL, '2024-01-03'), (4, 'A', '2024-01-04'), (5, NULL, '2024-01-04')")
        self.assertEqual(self.feed(status=1), (5, 3))
        self.assertEqual(self.feed(status=1), (2, 0))
        self.add_team()
        self.assertEqual(self.feed("--mode", "simulation_mode"), (2, 2))
        commit = self.json("commit", PROJECT, self.result["job"])
        self.assertEqual(self.feed("--mode", "test_mode"), (0, 0))
        self.cli("undo", PROJECT, commit["job"])
        self.assertEqual([self.feed(), self.feed()], [(2, 2), (0, 0)])

    def test_a_row_that_is_mended_needs_no_new_time(self):
        self.execute("INSERT INTO staff VALUES (1, 'A', '2024-01-01'), (NULL, NULL, '2024-01-02'), (3, NULL, 'soon'),"
                     " (4, 'A', '2024-01-03'), (5, NULL, '2024-01-01'), (6, NULL, '2024-02-01')")
        self.assertEqual([self.feed(status=1), self.feed(status=1)], [(6, 2), (4, 0)])
        self.execute("UPDATE staff SET team = NULL, id = coalesce(id, 2);"
                     "UPDATE staff SET at = '2023-01-01' WHERE id = 3; UPDATE staff SET at = '2024-01-04' WHERE id = 4")
        self.assertEqual([self.feed(), self.feed()], [(4, 4), (0, 0)])

    def test_news_that_is_all_rejected_still_fails(self):
        self.execute("INSERT INTO staff VALUES (1, NULL, '2024-01-01'), (2, 'A', '2024-01-01')")
        self.feed(status=1)
        self.execute("INSERT INTO staff VALUES (3, 'A', '2024-01-02')")
        self.assertEqual(self.feed(status=3), (2, 0))

    def test_a_repeated_key_does_not_come_back_to_overwrite(self):
        self.add_team()
        self.execute("INSERT INTO staff VALUES (1, 'A', '2024-01-02'), (1, NULL, '2024-01-01')")
        self.assertEqual([self.feed(status=1), self.feed()], [(2, 1), (0, 0)])

    def test_a_row_that_is_committed_late_is_found(self):
        self.execute("INSERT INTO staff VALUES (1, NULL, '2024-01-01 09:50'), (2, NULL, '2024-01-01 10:00')")
        self.feed()
        self.execute("INSERT INTO staff VALUES (3, NULL, '2024-01-01 09:55')")
        self.assertEqual([self.feed(), self.feed()], [(1, 1), (0, 0)])


if __name__ == "__main__":
    main()
