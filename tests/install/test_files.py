"""What `meson install` gives, staged in a scratch folder. `./dev check-install` runs it for real."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import support
from support import BUILD, ROOT

ID = "org.loadgate.Loadgate"
needs_window = unittest.skipUnless((BUILD / "src/app").is_dir(), "this build has no window")


def run(*command, **variables):
    done = subprocess.run(command, env=os.environ | variables, encoding="utf-8", check=False,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode != 0:
        raise AssertionError(f"{command[0]} exited with {done.returncode}:\n{done.stdout}")
    return done.stdout


def flags(text):
    return set(re.findall(r"^ +(?:-h, )?(--[a-z-]+)", text, re.MULTILINE))


class FilesTest(support.CliTest):
    @classmethod
    def setUpClass(cls):
        stage = tempfile.TemporaryDirectory(prefix="loadgate-install-")
        cls.addClassCleanup(stage.cleanup)
        cls.stage = Path(stage.name)
        run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", cls.stage)
        cls.prefix = next(cls.stage.glob("**/bin/loadgate-cli")).parents[1]
        cls.share = cls.prefix / "share"

    def man(self, name):
        page = self.share / f"man/man1/{name}.1"
        self.assertEqual(run("groff", "-man", "-ww", "-z", page), "")
        return run("groff", "-man", "-Tascii", "-P-cbou", page)

    def test_the_engine_is_private_and_found_where_it_is_installed(self):
        engine, = self.stage.glob("**/*.so*")
        self.assertEqual(engine.parent.name, "loadgate")
        self.assertEqual(list(self.stage.glob("**/*.h")), [])
        for program in (self.prefix / "bin").iterdir():
            paths = re.search(r"(?:RUNPATH|RPATH).*\[(.*)\]", run("readelf", "-d", program))[1]
            self.assertEqual(paths, f"/{engine.parent.relative_to(self.stage)}")

    def test_the_command_line_needs_no_gtk(self):
        self.assertNotIn("libgtk", run("ldd", support.PROGRAM))

    def test_the_manual_and_completion(self):
        for page in (ROOT / "docs").glob("*.md"):
            self.assertTrue((self.share / "doc/loadgate" / page.name).is_file(), page.name)
        self.assertEqual(sorted(os.listdir(self.share / "bash-completion/completions")),
                         sorted(os.listdir(self.prefix / "bin")))

    def test_the_command_lines_man_page_has_each_command_with_its_flags(self):
        page = self.man("loadgate-cli")
        sections = dict(re.findall(r"^   ([a-z]+) \[OPTION(.*?)(?=^ {0,3}\S)", page, re.M | re.S))
        self.assertEqual(list(sections), re.findall(r"^  ([a-z]+) ", self.cli("--help").stdout, re.M))
        for command, section in sections.items():
            self.assertLessEqual(flags(self.cli(command, "--help").stdout) - {"--help", "--json"},
                                 flags(section), command)
        self.assertRegex(page, r"3 +Stopped by a guard")

    @needs_window
    def test_the_windows_man_page_has_its_flags(self):
        own = {flag for flag in flags(run(BUILD / "src/app/loadgate", "--help")) if "--help-" not in flag}
        self.assertEqual(flags(self.man("loadgate")), own)

    @needs_window
    def test_the_desktop_file_is_valid(self):
        self.assertEqual(run("desktop-file-validate", "--no-hints", self.share / f"applications/{ID}.desktop"), "")
        self.assertTrue((self.share / f"icons/hicolor/scalable/apps/{ID}.svg").is_file())

    @needs_window
    def test_the_metainfo_is_valid_and_its_screenshots_exist(self):
        metainfo = self.share / f"metainfo/{ID}.metainfo.xml"
        run("appstreamcli", "validate", "--no-net", metainfo)
        images = [Path(image.text).name for image in ElementTree.parse(metainfo).iter("image")]
        self.assertTrue(images)
        self.assertLessEqual(set(images), set(os.listdir(ROOT / "docs/images")))

    @needs_window
    def test_the_schema_compiles(self):
        run("glib-compile-schemas", "--strict", self.share / "glib-2.0/schemas")
        self.assertIn("window-width", run("gsettings", "--schemadir", self.share / "glib-2.0/schemas",
                                          "list-keys", ID, GSETTINGS_BACKEND="memory"))

    @needs_window
    def test_opening_a_project_or_a_package_starts_the_window(self):
        """As a file manager does it. A script on PATH stands in for the window."""
        desktop = {"XDG_DATA_HOME": str(self.share), "XDG_CONFIG_HOME": str(self.folder),
                   "PATH": f"{self.folder}:{os.environ['PATH']}", "GIO_USE_VFS": "local",
                   "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        run("update-mime-database", self.share / "mime", **desktop)
        run("update-desktop-database", self.share / "applications")
        self.write("loadgate", '#!/bin/sh\necho "opened $*"\n')
        (self.folder / "loadgate").chmod(0o755)
        self.project()
        self.cli("export", support.PROJECT, "two words.lgpkg")
        for name in support.PROJECT, "two words.lgpkg":
            self.assertEqual(run("gio", "open", self.folder / name, **desktop), f"opened {self.folder / name}\n")


support.main()
