"""Colour, control characters, the progress bar and Ctrl-C."""

import os
import pty
import select
import signal

import support
from support import CLEAN, ENDLESS_QUERY, ENDLESS_RULE, FAULTY, PEOPLE, PROJECT

HOSTILE = "\x1b]0;title\x07\u202e\x9b"
SPELLED_OUT = r"\\x1b]0;title\\x07(\\u202e|<U\+202E>)\\x9b"  # A finding names what cannot be seen.


class TerminalTest(support.CliTest):
    def start_on_terminal(self, *arguments, **env):
        self.screen, device = pty.openpty()
        self.addCleanup(os.close, self.screen)
        process = self.start(*arguments, stdout=device, stderr=device,
                             env=os.environ | {"TERM": "xterm", "NO_COLOR": ""} | env)
        os.close(device)
        return process

    def read_screen(self):
        """Everything, up to the program's end."""
        shown = b""
        while select.select([self.screen], [], [], support.PATIENCE)[0]:
            try:
                shown += os.read(self.screen, 4096)
            except OSError:
                break
        return shown.decode()

    def on_terminal(self, *arguments, **env):
        self.start_on_terminal(*arguments, **env)
        return self.read_screen()

    def test_colour_is_for_terminals(self):
        arguments = ("check", self.rules(), self.write("in.csv", FAULTY))
        self.assert_in_order(self.on_terminal(*arguments), "\x1b[1;33m1 of 3 rows", "Findings", "1 of 3 rows")
        self.assertNotIn("\x1b[1", self.on_terminal(*arguments, NO_COLOR="1"))
        self.assertNotIn("\x1b", self.on_terminal(*arguments, TERM="dumb"))
        self.assertNotIn("\x1b", self.cli(*arguments, status=1).stdout)

    def test_users_text_cannot_drive_the_terminal(self):
        name = self.write("in.csv", f"{CLEAN}3,Cy,{HOSTILE}\n")
        for arguments in (["check", self.rules(), name], ["read", name], ["read", name, "--csv"], ["read", HOSTILE]):
            shown = self.on_terminal(*arguments, TERM="dumb")
            self.assertRegex(shown, SPELLED_OUT)
            self.assertNotRegex(shown, "[\x1b\x07\x9b\u202e]")
        self.assertNotRegex(self.on_terminal("read", name, "--json"), "[\x1b\x07\x9b\u202e]")
        self.assertIn(HOSTILE, self.cli("read", name, "--csv").stdout)

    def test_long_work_shows_progress(self):
        os.mkfifo(self.folder / "slow.csv")
        self.start_on_terminal("check", self.rules(), "slow.csv")
        with open(self.folder / "slow.csv", "w", encoding="utf-8") as pipe:
            self.assertFalse(select.select([self.screen], [], [], 0.6)[0])
            pipe.write(CLEAN)
        self.assert_in_order(self.read_screen(), "\r\x1b[K", "row", "\r\x1b[K", "All 2 rows")

    def interrupt(self, process, number):
        def is_watching():
            with open(f"/proc/{process.pid}/status", encoding="utf-8") as status:
                return "Threads:\t1\n" not in status.read()
        self.wait(is_watching)
        process.send_signal(number)
        self.assertIn("Cancelled", self.read_screen())
        self.assertEqual(process.wait(), 128 + number)

    def test_ctrl_c_saves_nothing(self):
        self.project(PEOPLE | {"rules": [ENDLESS_RULE]})
        process = self.start_on_terminal("run", PROJECT, self.write("in.csv", CLEAN), "--mode", "save_changes",
                                         "--findings", "f.csv")
        self.interrupt(process, signal.SIGINT)
        self.assertEqual((self.sql("SELECT * FROM people"), self.json("jobs", PROJECT)), ([], []))
        self.assertEqual(sorted(os.listdir(self.folder)), ["in.csv", PROJECT, "rules.json"])

    def test_a_query_can_be_stopped(self):
        self.project()
        self.interrupt(self.start_on_terminal("sql", PROJECT, ENDLESS_QUERY), signal.SIGTERM)


support.main()
