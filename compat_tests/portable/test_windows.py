"""glu-compare.exe under Wine, beside the one for Linux. `check_compare` runs this."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from tool import BUILD, FAMILIES, HERE, MESA, OURS, ToolTest, counts

WINDOWS = BUILD.parent / "windows"
EXE = WINDOWS / "glu-compare.exe"
DLL = WINDOWS / "glu32.dll"
WINES = r"C:\windows\system32\glu32.dll"
# The first case that makes the call.
ORTHO, UNPROJECT4 = 4, 5


class WindowsTest(ToolTest):
    def wine(self, status, *arguments, program=EXE, **environment):
        # Not pipes, which Wine's own services would hold open for seconds.
        with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
            done = subprocess.run(["wine", program, *map(str, arguments)], cwd=self.folder,
                                  stdout=out, stderr=err, env=dict(os.environ, **environment),
                                  timeout=300)
            out.seek(0)
            err.seek(0)
            done.stdout, done.stderr = out.read(), err.read()
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def wine_report(self, status, *arguments, **options):
        report = json.loads(self.wine(status, *arguments, "--json", "-", **options).stdout)
        report["families"] = {family["name"]: family for family in report["families"]}
        return report

    def faulty_dll(self, fault):
        (self.folder / fault).mkdir(parents=True)
        shutil.copy(WINDOWS / "mock/faulty_glu32.dll", self.folder / fault / "glu32.dll")
        return f"{fault}/glu32.dll".replace("/", "\\")

    def assert_same_verdicts(self, one, other):
        for column in "same", "corrected", "allowed", "disallowed", "failed":
            self.assertEqual(counts(one, column), counts(other, column), column)


class BetweenSystems(WindowsTest):
    def test_a_baseline_from_linux_replays_on_windows(self):
        on_linux = self.report(0, "run", MESA, OURS, "--cases", 40, "--save", "baseline")
        self.assert_same_verdicts(self.wine_report(0, "replay", "baseline", DLL), on_linux)

    def test_a_programs_recording_replays_on_windows(self):
        self.wine(0, "replay", HERE / "fixtures/format-1-program.glurec", DLL)

    def test_a_baseline_from_windows_replays_on_linux(self):
        self.wine(0, "run", DLL, "--cases", 30, "--save", "baseline")
        report = self.report(0, "replay", "baseline", OURS)
        self.assertEqual(counts(report, "same"), dict.fromkeys(FAMILIES, 30))
        self.tool(1, "replay", "baseline", self.faulty("projections"), "--family", "projections")

    def test_the_dll_has_mesas_perspective_at_any_angle(self):
        self.tool(0, "run", MESA, "--family", "cameras", "--cases", 600, "--save", "baseline")
        # A C library may round a sine or cosine either way.
        self.wine(0, "replay", "baseline", DLL, "--ulps", 4)


class WinesGlu(WindowsTest):
    """It has version 1.2, as Microsoft's has. Its NURBS are only stubs, which abort."""

    SOME = ["--family", ",".join(FAMILIES[:-1]), "--cases", 40]

    def test_it_gets_the_cases_of_its_version_and_the_same_verdicts_on_linux(self):
        on_windows = self.wine_report(1, "run", WINES, DLL, *self.SOME, "--save", "baseline")
        notes = "\n".join(on_windows["notes"])
        self.assertIn("the reference is GLU 1.2", notes)
        for need in "gluCheckExtension", "gluUnProject4", "gluBuild3DMipmaps", "packed":
            self.assertRegex(notes, rf"\d+ for {need}")
        self.assertEqual(counts(on_windows, "failed"), {})
        self.assertEqual(list(counts(on_windows, "same")), FAMILIES[:-1])

        on_linux = self.report(1, "replay", "baseline", OURS)
        self.assertIn("GLU 1.2", on_linux["source"])
        self.assert_same_verdicts(on_linux, on_windows)
        self.tool(0, "replay", "baseline", OURS, "--spec")

    def test_as_a_candidate_too_and_no_case_is_no_agreement(self):
        self.tool(0, "run", MESA, "--family", "projections", "--cases", 30, "--save", "baseline")
        report = self.wine_report(0, "replay", "baseline", WINES)
        left_out = 30 - counts(report, "same")["projections"]
        self.assertIn(f"left out of projections: {left_out} for gluUnProject4", report["notes"])
        self.assertIn("no case is left", self.wine(2, "replay", "baseline", WINES, "--case",
                                                   UNPROJECT4).stderr)

    def test_it_is_not_asked_for_the_entry_points_of_1_3(self):
        report = self.wine_report(1, "run", DLL, WINES, "--cases", 4, "--html", "NUL")
        self.assertNotIn("exports", report["families"])


class Findings(WindowsTest):
    def test_the_run_goes_on_after_a_crash_an_exit_or_a_hang(self):
        self.tool(0, "run", MESA, "--family", "cameras", "--cases", ORTHO + 2, "--save", "baseline")
        for fault, kind, words in [("crash", "crashed", "access violation"),
                                   ("exit", "crashed", "status 0"), ("hang", "hung", "--timeout")]:
            with self.subTest(fault):
                cameras = self.wine_report(1, "replay", "baseline", self.faulty_dll(fault),
                                           "--timeout", 1)["families"]["cameras"]
                [finding] = [one for one in cameras["findings"] if one["kind"] == kind]
                self.assertRegex(finding["detail"], f"candidate {kind} in gluOrtho2D.*{words}")
                self.assertEqual(cameras["cases"], ORTHO + 2)

    def test_each_dll_is_the_one_at_its_path_whatever_letters_that_has(self):
        folder = "a b é 日本 %OS% $(x) & y"
        sound, deep = self.faulty_dll(f"{folder}/sound"), self.faulty_dll(f"{folder}/deep")
        # A third glu32.dll lies beside the program.
        program = shutil.copy(EXE, self.folder / folder)
        shutil.copy(DLL, self.folder / folder)
        (self.folder / folder / "é.html").write_text("earlier")
        report = self.wine_report(1, "run", sound, deep, "--family", "cameras", "--case", ORTHO,
                                  "--save", f"{folder}/é", "--html", f"{folder}/é.html",
                                  "--junit", f"{folder}/é.xml", program=program)
        self.assertEqual(report["candidate"], deep)
        [finding] = report["families"]["cameras"]["findings"]
        gap = finding["first_difference"]
        self.assertEqual((gap["place"], gap["reference"], gap["candidate"]),
                         ("glOrtho, value 5", "1", "2"))

        self.assertIn("日本", (self.folder / folder / "é.html").read_text())
        ElementTree.parse(self.folder / folder / "é.xml")
        self.assertEqual(list(self.folder.rglob("*.part")), [])
        self.tool(0, "replay", f"{folder}/é", MESA)

    def test_cmd_can_repeat_a_finding(self):
        deep = self.faulty_dll("a b $(x) & y/deep")
        report = self.wine_report(1, "run", DLL, deep, "--family", "cameras", "--case", ORTHO)
        [finding] = report["families"]["cameras"]["findings"]
        (self.folder / "again.bat").write_text(finding["repeat"] + "\r\n")
        self.assertIn("glOrtho, value 5", self.wine(1, "/c", "again.bat", program="cmd").stdout)


class Errors(WindowsTest):
    def refused(self, cause, *arguments, **environment):
        self.assertIn(cause, self.wine(2, *arguments, **environment).stderr)

    def test_record_says_that_it_is_for_linux(self):
        self.refused("Linux only", "record", "-o", "file", "--", "program.exe")

    def test_a_library_that_cannot_be_used(self):
        dll = DLL.read_bytes()
        (self.folder / "32.dll").write_bytes(dll.replace(b"PE\0\0\x64\x86", b"PE\0\0\x4c\x01", 1))
        self.refused("it is for 32-bit x86", "run", "32.dll", DLL)
        self.refused("it is for Linux", "run", Path(MESA).resolve(), DLL)
        self.refused("System32", "run", "glu32.dll", DLL)
        self.refused("not a GLU", "run", WINDOWS / "mock/libGLESv2.dll", DLL)

    def test_wine_does_not_slip_its_own_in(self):
        self.refused("another DLL in its place", "run", DLL, DLL, WINEDLLOVERRIDES="glu32=b")

    def test_an_output_never_takes_the_place_of_an_input_or_a_library(self):
        (self.folder / "baseline").write_text("earlier")
        self.refused("named twice", "replay", "baseline", DLL, "--json", "BASELINE")
        shutil.copy(DLL, self.folder / "copy.dll")
        self.refused("a library", "run", DLL, "--save", "COPY.DLL")
        self.refused("cannot write", "run", DLL, "--save", r"nowhere\baseline")
