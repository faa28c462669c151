"""Faults of the machine, met by the real program: each gives a clear message and loses nothing."""

import os
import resource
import signal
import subprocess
import unittest

import support
from support import CLEAN, FAULTY, PATIENCE, PROGRAM, PROJECT

STORED = [["1", "Ada", 36], ["2", "Bo", 7]]
MANY = "id,name,age\n" + "".join(f"{n},{n:0100},{'old' if n % 2 else 1}\n" for n in range(3, 2000))

# Root writes anywhere, until it gives up that right.
AS_A_USER = ["setpriv", "--bounding-set", "-dac_override", "--inh-caps", "-dac_override"] if os.geteuid() == 0 else []


class Faults(support.CliTest):
    def setUp(self):
        super().setUp()
        self.project()
        self.load(CLEAN, "save_changes")

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def run_program(self, *command, **options):
        return subprocess.run(command, cwd=self.folder, check=False, capture_output=True, encoding="utf-8",
                              timeout=PATIENCE, **options)

    def run_with_room_for(self, size, *arguments, killed=False, **options):
        """No file can grow past `size`: that write fails or, with `killed`, ends the process."""
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL if killed else signal.SIG_IGN)

        # A coverage build's own files would be cut short too.
        environment = os.environ | {"GCOV_PREFIX": os.devnull}
        done = self.run_program(PROGRAM, *arguments, preexec_fn=limit, env=environment, **options)
        self.assertEqual(done.returncode, -signal.SIGXFSZ if killed else 2, done.stderr)
        return done

    def test_a_read_only_folder_can_be_read_but_not_changed(self):
        self.load(FAULTY, "simulation_mode", status=1)
        self.rules(support.TEAMS)
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o755)
        if self.run_program(*AS_A_USER, "test", "!", "-w", ".").returncode != 0:
            raise unittest.SkipTest("This user cannot be kept from writing")
        before = self.files()

        for arguments, saying in [
            (["run", PROJECT, "in.csv", "--mode", "save_changes"], "may write to it and to its folder"),
            (["run", PROJECT, "in.csv", "--mode", "simulation_mode"], "may write to it and to its folder"),
            (["commit", PROJECT, "2"], "may write to it and to its folder"),
            (["undo", PROJECT, "1"], "may write to it and to its folder"),
            (["import", PROJECT, "rules.json"], "may write to it and to its folder"),
            (["init", "new.loadgate"], "“new.loadgate” cannot be created: Permission denied"),
            (["export", PROJECT, "out.lgpkg"], "“out.lgpkg”: Permission denied"),
            (["check", PROJECT, "in.csv", "--findings", "out.csv"], "“out.csv”: Permission denied"),
        ]:
            with self.subTest(arguments):
                done = self.run_program(*AS_A_USER, PROGRAM, *arguments)
                self.assertEqual(done.returncode, 2, done.stdout)
                self.assertIn(saying, done.stderr)
        for arguments, status in [(["check", PROJECT, "in.csv", "--changes"], 1), (["jobs", PROJECT], 0),
                                  (["audit", PROJECT], 0), (["sql", PROJECT, "SELECT * FROM people__s"], 0)]:
            with self.subTest(arguments):
                done = self.run_program(*AS_A_USER, PROGRAM, *arguments)
                self.assertEqual(done.returncode, status, done.stderr)
        self.assertEqual(self.files(), before)

    def test_an_output_is_whole_or_as_it_was(self):
        self.load(MANY, "test_mode", status=1)
        for *arguments, name in [
            *(["report", PROJECT, "2", f"out.{ending}"] for ending in ("xlsx", "html", "csv", "jsonl", "xml")),
            ["report", PROJECT, "2", "--supplier", "supplier.xlsx"],
            ["check", PROJECT, "in.csv", "--accepted", "accepted.csv"],
            ["check", PROJECT, "in.csv", "--rejected", "rejected.csv"],
            ["export", PROJECT, "out.lgpkg"],
            ["export", PROJECT, "out.json"],
        ]:
            with self.subTest(name):
                before = self.files()
                self.assertIn(f"Cannot write “{name}”", self.run_with_room_for(100, *arguments, name).stderr)
                self.assertEqual(self.files(), before)
                self.write(name, "yesterday's")
                self.run_with_room_for(100, *arguments, name, killed=True)
                if "--accepted" in arguments:
                    self.assertFalse(self.exists(name))
                else:
                    self.assertEqual(self.text(name), "yesterday's")

    def test_a_job_without_room_leaves_no_rows_and_no_files(self):
        self.write("in.csv", MANY)
        size = (self.folder / PROJECT).stat().st_size
        for mode in ("save_changes", "simulation_mode"):
            with self.subTest(mode):
                done = self.run_with_room_for(size, "run", PROJECT, "in.csv", "--mode", mode)
                self.assertIn("Check the disk", done.stderr)
                self.assertEqual(self.sql("SELECT * FROM people"), STORED)
                self.assertEqual(self.sql("SELECT count(*) FROM lg_jobs"), [[1]])
                self.assertEqual({path.name for path in self.files()}, {PROJECT, "in.csv", "rules.json"})

    def test_standard_input_without_room_is_not_loaded_in_part(self):
        done = self.run_with_room_for(5000, "run", PROJECT, "-", "--mode", "save_changes", input=MANY)
        self.assertIn("set TMPDIR to another folder", done.stderr)
        self.assertEqual(self.sql("SELECT * FROM people"), STORED)

    def test_a_full_standard_output_is_an_error(self):
        with open("/dev/full", "wb") as full:
            process = self.start("sql", PROJECT, "SELECT * FROM people", "--csv", stdout=full, stderr=subprocess.PIPE)
            self.assertIn(b"No space left", process.communicate(timeout=PATIENCE)[1])
        self.assertEqual(process.returncode, 2)

    def test_any_reading_command_recovers_from_a_kill(self):
        self.write("in.csv", MANY)
        project = self.folder / PROJECT
        for arguments in (["sql", PROJECT, "SELECT 1"], ["jobs", PROJECT], ["audit", PROJECT], ["check", PROJECT],
                          ["export", PROJECT, "out.json"], ["report", PROJECT, "1", "out.html"]):
            with self.subTest(arguments):
                before = project.read_bytes()
                self.run_with_room_for(len(before) + 1000, "run", PROJECT, "in.csv", "--mode", "save_changes",
                                       killed=True)
                self.assertNotEqual(project.read_bytes(), before)
                self.cli(*arguments)
                self.assertFalse(self.exists(PROJECT + "-journal"))
                self.assertEqual(project.read_bytes(), before)

    def test_writers_at_once_each_save_all_or_say_why_not(self):
        writers = {}
        for name in "abcd":
            extract = self.write(f"{name}.csv", "id,name,age\n" + "".join(f"{name}{n},{name},1\n" for n in range(500)))
            writers[name] = self.start("run", PROJECT, extract, "--mode", "save_changes",
                                       stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        saved = []
        for name, writer in writers.items():
            message = writer.communicate(timeout=PATIENCE)[1]
            if writer.returncode == 0:
                saved.append([name, 500])
            else:
                self.assertIn(b"in use by another job or program", message)
        self.assertNotEqual(saved, [])
        self.assertEqual(self.sql("SELECT name, count(*) FROM people WHERE age = 1 GROUP BY 1 ORDER BY 1"), saved)
        self.assertEqual(self.sql("SELECT count(*) FROM lg_jobs"), [[1 + len(saved)]])

    def test_a_truncated_or_newer_project_is_left_untouched(self):
        whole = (self.folder / PROJECT).read_bytes()
        newer = whole[:60] + (99).to_bytes(4, "big") + whole[64:]
        for content, saying in [(whole[:len(whole) // 2], "Restore it from a copy"), (newer, "Update Loadgate")]:
            self.write(PROJECT, content)
            for arguments in (["run", PROJECT, "in.csv", "--mode", "save_changes"], ["check", PROJECT, "in.csv"],
                              ["import", PROJECT, "rules.json"], ["undo", PROJECT, "1"], ["jobs", PROJECT]):
                with self.subTest(arguments):
                    self.refused(*arguments, saying=saying)
            self.assertEqual((self.folder / PROJECT).read_bytes(), content)


if __name__ == "__main__":
    support.main()
