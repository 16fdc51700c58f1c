"""`run`: exit statuses, findings and reports."""

import os
import pty
import re
import shutil
import signal
import subprocess
import time
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from tool import BUILD, FAMILIES, MESA, OURS, PARTIAL, TOOL, ToolTest, counts


class Agreement(ToolTest):
    def test_mesa_agrees_with_a_copy_of_itself_on_every_entry_point(self):
        copy = shutil.copy(MESA, self.folder / "a copy.so")
        report = self.report(0, "run", MESA, copy, "--cases", 200)
        left_out = sum(int(n) for note in report["notes"] for n in re.findall(r"nurbs: (\d+)", note))
        self.assertEqual(counts(report, "same"), dict.fromkeys(FAMILIES, 200) | {"nurbs": 200 - left_out})
        self.assertEqual(report["entry_points_called"], 59)

    def test_our_corrections_are_counted_apart_and_only_in_our_favour(self):
        report = self.report(0, "run", MESA, OURS, "--cases", 200)
        images = report["families"]["images"]
        self.assertGreater(images["corrected"], 0)
        self.assertEqual(images["corrected"], sum(c["cases"] for c in images["corrections"]))
        self.tool(1, "run", OURS, MESA, "--family", "cameras", "--cases", 200)

    def test_a_baseline_replays_as_the_run_does(self):
        self.tool(0, "run", MESA, "--save", "baseline", "--cases", 40, "--seed", 7)
        direct = self.report(0, "run", MESA, OURS, "--cases", 40, "--seed", 7)
        replayed = self.report(0, "replay", "baseline", OURS, "--time")
        for column in "same", "corrected":
            self.assertEqual(counts(replayed, column), counts(direct, column))
        self.assertEqual(list(counts(replayed, "speed")), FAMILIES)
        self.tool(1, "replay", "baseline", self.faulty("projections"))

    def test_a_terminal_gets_a_progress_bar_and_a_pipe_does_not(self):
        arguments = ["run", MESA, MESA, "--family", "Strings,cameras", "--cases", "5"]
        self.assertNotIn("%", self.tool(0, *arguments).stderr)
        screen, terminal = pty.openpty()
        subprocess.run([TOOL, *arguments], stdout=subprocess.DEVNULL, stderr=terminal, check=True)
        self.assertIn(b" 50% cameras", os.read(screen, 4096))

    def test_what_a_library_prints_stays_out_of_the_report(self):
        self.report(0, "run", MESA, self.faulty("chatty"), "--family", "strings", "--cases", 20)


class Findings(ToolTest):
    def test_one_ulp_is_found_in_each_family_and_can_be_tolerated(self):
        for family in FAMILIES[1:]:
            with self.subTest(family):
                run = ["run", MESA, self.faulty(family), "--family", family, "--cases", 100]
                finding = self.report(1, *run)["families"][family]["findings"][0]
                self.assertIn(finding["call"] + "(", "".join(finding["calls"]))
                gap = finding["first_difference"]
                self.assertNotEqual(gap["reference"], gap["candidate"])
                self.assertEqual(gap["ulps"], 1)

                again = subprocess.run(finding["repeat"], shell=True, capture_output=True,
                                       text=True)
                self.assertEqual(again.returncode, 1)
                self.assertIn(gap["candidate"], again.stdout)
                self.assertIn("differ in 1 of 1 case.", again.stdout)
                # A sphere's radius is multiplied, which can double its error twice.
                self.tool(0, *run, "--ulps", 4 if family == "quadrics" else 1)

    def test_a_tolerance_does_not_hide_a_larger_fault(self):
        self.tool(1, "run", MESA, self.faulty("unwatchable"), "--family", "cameras", "--ulps", 1000)

    def test_faulty_trims_are_left_out_only_if_they_crash_the_reference(self):
        fragile = self.faulty("trims")
        cases = ["--family", "nurbs", "--cases", 200]
        report = self.report(0, "run", fragile, OURS, *cases)
        self.assertIn("the reference crashes on faulty trims", report["notes"][0])
        self.assertEqual(counts(report, "skipped"), {})
        for arguments in [OURS, fragile, *cases], [fragile, OURS, "--family", "nurbs", "--case", 92]:
            self.assertIn("nurbs", counts(self.report(1, "run", *arguments), "failed"))

    def test_the_run_goes_on_after_a_crash_an_exit_or_a_hang(self):
        faults = [("crash", "crashed", "signal 11"), ("exit", "crashed", "status 0"),
                  ("greedy", "crashed", "--memory"), ("hang", "hung", "--timeout")]
        for fault, kind, words in faults:
            with self.subTest(fault):
                report = self.report(1, "run", MESA, self.faulty(fault), "--cases", 60, "--memory",
                                     1000, "--timeout", 3, "--family", "quadrics,tessellations")
                quadrics, tessellations = report["families"].values()
                finding = quadrics["findings"][0]
                self.assertEqual(finding["kind"], kind)
                self.assertRegex(finding["detail"], f"candidate {kind} in gluSphere.*{words}")
                self.assertEqual(quadrics["failed"], 2 if fault == "hang" else 10)
                self.assertGreater(quadrics["skipped"], 0)
                self.assertGreater(quadrics["same"], 30)
                self.assertEqual(tessellations["same"], 60)

    def test_each_missing_entry_point_is_one_finding(self):
        report = self.report(1, "run", MESA, PARTIAL, "--cases", 3)
        missing = [finding["detail"] for family in report["families"].values()
                   for finding in family["findings"] if finding["kind"] == "missing"]
        self.assertEqual((len(missing), len(set(missing))), (58, 58))
        self.assertIn("the candidate lacks gluSphere", missing)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text, self.sources = set(), "", []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


class Reports(ToolTest):
    def test_paths_and_strings_stay_text(self):
        folder = self.folder / os.fsdecode(b"<img src=x> &amp; 'a' \"$(touch b)\" \xc3\xa9\n\xff")
        folder.mkdir()
        library = shutil.move(self.faulty("strings"), folder)
        report = self.report(1, "run", MESA, library, "--family", "strings", "--cases", 20,
                             "--html", "page.html", "--junit", "junit.xml")
        shown = "<img src=x> &amp; 'a' \"$(touch b)\" é\\x0a\\xff"
        self.assertIn(shown, report["candidate"])

        page = Page((self.folder / "page.html").read_text())
        self.assertFalse(page.tags & {"img", "script"})
        self.assertIn(shown, page.text)
        self.assertIn("<script>]]>&\\x1b\\xff", page.text)

        suites = ElementTree.parse(self.folder / "junit.xml").getroot()
        self.assertIn(shown, suites.find(".//property[@name='candidate']").get("value"))
        self.assertEqual((suites.get("tests"), suites.get("failures")), ("5", "4"))

        repeat = report["families"]["strings"]["findings"][0]["repeat"]
        again = subprocess.run(["bash", "-c", repeat], cwd=self.folder, capture_output=True)
        self.assertEqual(again.returncode, 1)
        self.assertFalse((self.folder / "b").exists())

    def test_the_page_holds_the_pictures_of_meshes_and_images(self):
        for family in FAMILIES[3:]:
            with self.subTest(family):
                page = Page(self.tool(1, "run", MESA, self.faulty(family), "--family", family,
                                      "--cases", 40, "--show", 1, "--html", "-").stdout)
                self.assertGreaterEqual(len(page.sources), 3)
                for source in page.sources:
                    self.assertTrue(unquote_to_bytes(source).startswith(b"data:image/png,\x89PNG"))

    def test_junit_has_no_failure_where_the_libraries_agree(self):
        xml = self.tool(0, "run", MESA, OURS, "--cases", 20, "--junit", "-").stdout
        suites = ElementTree.fromstring(xml)
        self.assertEqual([suite.get("name") for suite in suites], FAMILIES)
        self.assertEqual((suites.get("failures"), suites.get("errors")), ("0", "0"))

    def test_junit_has_only_what_the_schema_of_jenkins_xunit_allows(self):
        totals, outcome = {"name", "tests", "failures", "errors"}, ({"type", "message"}, set())
        schema = {
            "testsuites": (totals, {"testsuite"}),
            "testsuite": (totals | {"skipped"}, {"properties", "testcase"}),
            "properties": (set(), {"property"}),
            "property": ({"name", "value"}, set()),
            "testcase": ({"name", "classname"}, {"failure", "error", "skipped", "system-out"}),
            "failure": outcome, "error": outcome, "skipped": outcome, "system-out": (set(), set()),
        }
        xml = self.tool(1, "run", MESA, PARTIAL, "--cases", 3, "--junit", "-").stdout
        elements = list(ElementTree.fromstring(xml).iter())
        self.assertEqual({element.tag for element in elements}, set(schema))
        for element in elements:
            attributes, children = schema[element.tag]
            self.assertLessEqual(set(element.keys()), attributes)
            self.assertLessEqual({child.tag for child in element}, children)
            if element.tag == "testsuite":
                self.assertLessEqual(totals, set(element.keys()))


class Errors(ToolTest):
    def test_a_library_that_cannot_be_used(self):
        def written(content):
            (self.folder / "file.so").write_bytes(content)
            return "file.so"

        def refused(cause, library):
            self.refuses(cause, "run", MESA, library)
            self.refuses(cause, "run", library, MESA)

        mesa = Path(MESA).read_bytes()
        refused("no such file", "missing.so")
        refused("not a file", self.folder)
        refused("not a GLU", BUILD / "libstill_clock.so")
        refused("not a GLU", written(b"text"))
        refused("architecture: it is for 64-bit MIPS", written(mesa[:18] + b"\x08" + mesa[19:]))
        refused("wrong architecture: it is for 32-bit", written(mesa[:4] + b"\x01" + mesa[5:]))
        refused("for Windows", written(b"MZ" + bytes(100)))
        refused("static library", written(b"!<arch>\n"))
        refused("crashed", self.faulty("unloadable"))
        self.refuses("do not pass through", "run", self.faulty("unwatchable"), MESA)

    def test_usage(self):
        self.refuses("Usage")
        self.refuses("CANDIDATE", "run", MESA)
        self.refuses("tessellations", "run", MESA, MESA, "--family", "tesselator")
        for number in "0", "-1", "1.5", "1e3", "":
            self.refuses("--cases", "run", MESA, MESA, "--cases", number)


class Outputs(ToolTest):
    QUICK = ["run", MESA, MESA, "--family", "strings", "--cases", 3]

    def start_until_busy(self, *arguments):
        screen, terminal = pty.openpty()
        tool = self.start(*arguments, stdout=subprocess.DEVNULL, stderr=terminal)
        self.assertIn(b"%", os.read(screen, 4096))
        return tool

    def test_an_output_never_takes_the_place_of_an_input_or_a_library(self):
        copy = shutil.copy(MESA, self.folder / "copy.so")
        self.refuses("named twice", "run", MESA, copy, "--json", "copy.so")
        self.refuses("a library", "run", MESA, "--save", copy)
        self.assertEqual(Path(copy).read_bytes(), Path(MESA).read_bytes())

    def test_an_output_that_cannot_be_written(self):
        self.refuses("cannot write", *self.QUICK, "--html", "nowhere/page.html")
        self.refuses("name a file", *self.QUICK, "--save", "-")
        self.refuses("No space", *self.QUICK, "--save", "/dev/full")
        done = self.tool(2, *self.QUICK, "--json", "/dev/full", "--html", "page.html")
        self.assertIn("agree", done.stdout)
        self.assertEqual(os.listdir(self.folder), ["page.html"])

    def test_a_file_keeps_its_permissions_and_a_link_its_target(self):
        private = self.folder / ("p" * 255)
        private.touch(0o600)
        (self.folder / "link").symlink_to("not there yet")
        self.tool(0, *self.QUICK, "--save", private, "--json", "link")
        self.assertEqual(private.stat().st_mode & 0o777, 0o600)
        self.tool(0, "replay", private, MESA)
        self.assertIn('"agree"', (self.folder / "not there yet").read_text())

    def test_a_log_behind_a_standard_stream_is_added_to(self):
        for stream in "stdout", "stderr":
            log = self.folder / stream
            log.write_text("earlier")
            with log.open("a") as file:
                streams = {"stdout": subprocess.DEVNULL, stream: file}
                self.start(*self.QUICK, "--json", f"/dev/{stream}", **streams).wait()
            self.assertRegex(log.read_text(), r'^earlier{\s*"agree"')

    def test_a_signal_leaves_the_last_baseline_and_nothing_else(self):
        (self.folder / "baseline").write_text("earlier")
        for ending in signal.SIGTERM, signal.SIGKILL:
            tool = self.start_until_busy("run", MESA, "--save", "baseline", "--cases", 10**6)
            tool.send_signal(ending)
            self.assertEqual(tool.wait(60), -ending)
            self.assertEqual(os.listdir(self.folder), ["baseline"])
            self.assertEqual((self.folder / "baseline").read_text(), "earlier")

    def test_a_suspended_run_has_not_hung(self):
        tool = self.start_until_busy("run", MESA, self.faulty("slow"), "--family", "strings",
                                     "--cases", 6, "--timeout", 2)
        time.sleep(0.1)
        os.killpg(tool.pid, signal.SIGSTOP)
        time.sleep(2.2)
        # Its children come back late, as they may on a busy machine.
        tool.send_signal(signal.SIGCONT)
        time.sleep(0.3)
        os.killpg(tool.pid, signal.SIGCONT)
        self.assertEqual(tool.wait(60), 0)
