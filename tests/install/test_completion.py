"""Bash completion, called as bash calls it."""

import re
import subprocess

import support
from support import PROGRAM, ROOT

SCRIPT = r"""
source /usr/share/bash-completion/bash_completion
source "$1"
COMP_LINE=$2 COMP_POINT=${#2} COMP_WORDS=("${@:3}") COMP_CWORD=$(($# - 3))
read -r _ _ function _ < <(complete -p "${1##*/}")
$function "$3"
printf '%s\n' "${COMPREPLY[@]}"
"""


class CompletionTest(support.CliTest):
    def offers(self, typed, program=PROGRAM):
        words = [program, *re.split(" |(=)", typed)]
        done = subprocess.run(["bash", "-c", SCRIPT, "-", ROOT / "data/completion" / program.name,
                               f"{program} {typed}", *(word for word in words if word is not None)],
                              cwd=self.folder, capture_output=True, text=True, check=True)
        return sorted(filter(None, done.stdout.split("\n")))

    def test_commands_and_flags(self):
        self.assertEqual(self.offers("ch"), ["check"])
        self.assertEqual(self.offers("help un"), ["undo"])
        self.assertEqual(self.offers("--v"), ["--version"])
        self.assertEqual(self.offers("import -"),
                         ["--connection", "--dry-run", "--help", "--json", "--prune", "--reason"])
        self.assertEqual(self.offers("chek -"), [])
        self.assertEqual(self.offers("--e", PROGRAM.with_name("loadgate")), ["--example"])

    def test_choices_are_those_that_the_program_takes(self):
        self.project()
        for command, flag, *rest in (("run", "--mode"), ("run", "--strategy"), ("check", "--only"),
                                     ("export", "--section", "out.json"), ("compile", "--dialect"),
                                     ("compile", "--produce", "--dialect", "sqlite")):
            refusal = self.cli(command, support.PROJECT, *rest, flag, "?", status=2).stderr
            choices = re.findall(r"[a-z_]+", re.search(r"Choose one of: (.*)", refusal)[1])
            self.assertEqual(self.offers(f"{command} {flag} "), sorted(choices))
        self.assertEqual(self.offers("run --mode=si"), ["simulation_mode"])

    def test_files_fit_their_place(self):
        for name in "a.loadgate", "a b.csv":
            self.write(name, "")
        (self.folder / "archive").mkdir()
        self.assertEqual(self.offers("run --mode test_mode --all a"), ["a.loadgate", "archive"])
        self.assertEqual(self.offers("run p x.csv a"), ["a b.csv", "a.loadgate", "archive"])
        self.assertEqual(self.offers("run p --out a"), ["archive"])
        for typed in "commit p a", "jobs p a", "run p --source a":
            self.assertEqual(self.offers(typed), [], typed)


support.main()
