"""Help, the version, usage errors and the locale."""

import re
import subprocess

import support
from support import CLEAN


class BasicsTest(support.CliTest):
    def commands(self):
        return re.findall(r"^  ([a-z]+)  ", self.cli("--help").stdout, re.MULTILINE)

    def test_version(self):
        self.assertRegex(self.cli("--version").stdout, r"^loadgate-cli \d+\.\d+\.\d+\n$")

    def test_each_command_has_help(self):
        self.assertLessEqual({"init", "import", "read", "check", "run", "sql"}, set(self.commands()))
        for command in self.commands():
            text = self.cli(command, "--help").stdout
            self.assertIn(f"loadgate-cli {command} ", text)
            self.assertEqual(self.cli("help", command).stdout, text)

    def test_usage_errors(self):
        self.refused(saying="Name a command")
        self.refused("chek", saying="no command “chek”")
        self.refused("import", "p", saying="PROJECT FILE")
        self.refused("jobs", "p", "extra", saying="“extra” is one argument too many")
        self.refused("jobs", "p", "--fast", saying="loadgate-cli jobs --help")

    def test_a_missing_project_is_not_created(self):
        for arguments in (["jobs"], ["audit"], ["run"], ["sql", "SELECT 1"], ["undo", 1], ["commit", 1]):
            self.refused(arguments[0], "lost.loadgate", *arguments[1:], saying="lost.loadgate")
        self.assertFalse(self.exists("lost.loadgate"))

    def test_a_project_that_a_sandbox_lends_without_its_folder_is_refused(self):
        (self.folder / "doc/1a2b/whole").mkdir(parents=True)
        self.cli("init", "doc/1a2b/p.loadgate")
        env = {"XDG_RUNTIME_DIR": str(self.folder)}
        self.refused("jobs", "doc/1a2b/p.loadgate", saying="flatpak override", env=env)
        self.refused("init", "doc/1a2b/new.loadgate", saying="flatpak override", env=env)
        self.assertFalse(self.exists("doc/1a2b/new.loadgate"))
        self.cli("init", "doc/1a2b/whole/p.loadgate", env=env)

    def test_text_is_utf8_in_the_c_locale(self):
        env = {"LC_ALL": "C", "LANG": "C"}
        self.refused("read", "größe.csv", saying="größe.csv", env=env)
        self.assertIn("…", self.cli("check", "--help", env=env).stdout)
        name = self.write("zoë.csv", "id,name\n1,–\n")
        self.assertEqual(self.json("read", name, "--null", "–", env=env)["rows"], [["1", None]])

    def test_json_is_utf8_whatever_a_file_is_called(self):
        result = self.json("check", self.rules(), self.write("caf\udce9.csv", CLEAN))
        self.assertEqual(result["tables"]["people"]["file"], "caf\ufffd.csv")

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "wb") as full:
            process = self.start("read", self.write("in.csv", CLEAN), stdout=full, stderr=subprocess.PIPE)
        self.assertIn(b"Cannot write the output", process.communicate()[1])
        self.assertEqual(process.returncode, 2)


support.main()
