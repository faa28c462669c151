"""Which file feeds which table, and the refusals that keep a file from the wrong one."""

import zipfile

import support
from support import CLEAN, PEOPLE, PROJECT, TEAMS

SIZES = "id,size\nred,3\n"


class Inputs(support.CliTest):
    def zip(self, members):
        with zipfile.ZipFile(self.folder / "in.zip", "w") as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return "in.zip"

    def counts(self):
        return self.sql("SELECT (SELECT count(*) FROM people), (SELECT count(*) FROM teams)")[0]

    def test_a_zip_feeds_the_tables_that_its_files_are_named_after(self):
        self.project(PEOPLE, TEAMS)
        archive = self.zip({"export/People.2024.csv": CLEAN, "TEAMS.csv": SIZES})
        self.cli("run", PROJECT, f"teams={archive}", "--mode", "save_changes")
        self.assertEqual(self.counts(), [0, 1])
        self.cli("run", PROJECT, archive, "--mode", "save_changes")
        self.assertEqual(self.counts(), [2, 1])

    def test_no_file_of_a_zip_is_passed_over_in_silence(self):
        self.project(PEOPLE, TEAMS)
        archive = self.zip({"people.csv": CLEAN, "squads.csv": SIZES})
        self.refused("run", PROJECT, archive, "--mode", "save_changes", saying="“squads.csv”, which is not named after")
        self.refused("run", PROJECT, f"teams={archive}", saying="no file named after the table “teams”")
        archive = self.zip({"a/people.csv": CLEAN, "b/people.csv": CLEAN})
        self.refused("run", PROJECT, archive, "--mode", "save_changes", saying="is given two extracts")
        self.assertEqual(self.counts(), [0, 0])

    def test_a_file_needs_its_table(self):
        extract = self.write("in.csv", CLEAN)
        self.cli("init", PROJECT)
        self.refused("run", PROJECT, extract, saying="no tables yet")
        self.project(PEOPLE, TEAMS)
        self.refused("run", PROJECT, extract, saying="The tables are: people, teams")
        self.refused("check", "rules.json", saying="holds rules but no stored rows")

    def test_rows_that_cannot_be_set_aside_are_not_lost(self):
        self.project()
        self.write("in.csv", "id,name\n" + "".join(f"{n},{'x' * 100_000}\n" for n in range(300)))
        self.refused("run", PROJECT, "in.csv", "--mode", "save_changes", saying="set TMPDIR to another folder",
                     env={"TMPDIR": str(self.folder / "absent")})
        self.assertEqual(self.sql("SELECT count(*) FROM people"), [[0]])


if __name__ == "__main__":
    support.main()
