"""`record`: what a recording holds is what the program did."""

import os
import shutil
import signal
import subprocess

from tool import FAMILIES, MESA, OURS, PARTIAL, SUBJECT, ToolTest, counts

EVERYTHING = dict(zip(FAMILIES, [4, 4, 3, 5, 7, 4, 4]))


class Recording(ToolTest):
    def record(self, *command, **environment):
        return self.tool(0, "record", "-o", "calls", "--", *command, **environment)

    def calls(self, family, case):
        """Those of a case in the file "calls", as a library that lacks them has them listed."""
        report = self.report(1, "replay", "calls", PARTIAL, "--family", family, "--case", case)
        return report["families"][family]["findings"][0]["calls"]

    def first_finding(self, family):
        report = self.report(1, "replay", "calls", self.faulty(family), "--family", family)
        return report["families"][family]["findings"][0]

    def test_every_entry_point_is_recorded_once_and_the_program_is_undisturbed(self):
        alone = subprocess.run([SUBJECT, "everything"], capture_output=True, text=True, check=True)
        self.assertEqual(self.record(SUBJECT, "everything").stdout, alone.stdout)
        self.assertEqual(counts(self.report(0, "replay", "calls", MESA), "same"), EVERYTHING)
        self.assertEqual(self.report(0, "replay", "calls", OURS)["entry_points_called"], 59)

    def test_the_results_are_those_that_the_program_got(self):
        printed = [line.split() for line in self.record(SUBJECT, "everything").stdout.splitlines()]
        got = dict(reversed(printed))
        self.assertEqual(len(got), 4)
        for family, value in got.items():
            with self.subTest(family):
                gap = self.first_finding(family)["first_difference"]
                self.assertEqual(float(gap["reference"]), float(value))

    def test_settings_and_gl_state_come_with_a_call(self):
        self.record(SUBJECT, "everything")
        self.assertEqual(self.first_finding("cameras")["calls"],
                         ["glLoadMatrixf([2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0, 0, 0, 0, 1])",
                          "gluOrtho2D(0, 640, 0, 480)"])
        self.assertEqual(self.first_finding("quadrics")["calls"],
                         ["gluQuadricDrawStyle(GLU_LINE)", "gluQuadricNormals(GLU_NONE)",
                          "gluQuadricOrientation(GLU_INSIDE)", "gluQuadricTexture(1)",
                          "gluSphere(1.5, 8, 6)"])
        self.assertEqual(self.first_finding("tessellations")["calls"][4:7],
                         ["gluTessProperty(GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_NONZERO)",
                          "gluTessNormal(0, 0, 1)", "gluTessBeginPolygon()"])
        self.assertIn("GL_VIEWPORT = [0, 0, 300, 200]", self.calls("nurbs", 0))

    def test_the_results_come_from_the_library_that_the_program_used(self):
        (self.folder / "vendor").mkdir()
        shutil.copy(MESA, self.folder / "vendor/libGLU.so.1")
        self.record("sh", "-c", 'LD_LIBRARY_PATH=vendor "$0" everything', SUBJECT)
        reference = self.report(0, "replay", "calls", MESA)["reference"]
        self.assertTrue(reference.startswith(f"{self.folder}/vendor/libGLU.so.1, as recorded"))

        self.record("sh", "-c", 'LD_PRELOAD="$LD_PRELOAD:$1" "$0" everything', SUBJECT,
                    self.faulty("images"))
        report = self.report(1, "replay", "calls", MESA)
        self.assertEqual(counts(report, "different"), {"images": 1})

    def test_threads_and_child_processes(self):
        self.record(SUBJECT, "threads")
        self.assertEqual(counts(self.report(0, "replay", "calls", MESA)),
                         {"projections": 201, "tessellations": 200 + 4 * 49})

    def test_calls_from_callbacks(self):
        self.record(SUBJECT, "chain")
        calls = self.calls("tessellations", 1)
        self.assertEqual(calls.count("gluTessEndContour()"), 2)
        self.assertEqual(sum(call.startswith("gluTessVertex") for call in calls), 6)

    def test_a_fault_of_used_objects_is_found_and_can_be_repeated(self):
        self.record(SUBJECT, "reuse")
        self.tool(0, "replay", "calls", OURS)
        report = self.report(1, "replay", "calls", self.faulty("stale"))
        self.assertEqual(counts(report, "different"),
                         {"quadrics": 1, "tessellations": 1, "nurbs": 1})
        for family in report["families"].values():
            again = subprocess.run(family["findings"][0]["repeat"], shell=True, cwd=self.folder,
                                   capture_output=True)
            self.assertEqual(again.returncode, 1)

    def test_a_correction_is_still_one_on_a_used_object(self):
        self.record(SUBJECT, "corrected")
        self.assertEqual(counts(self.report(0, "replay", "calls", OURS), "corrected"), {"nurbs": 3})

    def test_matrices_that_an_earlier_curve_loaded_come_with_a_curve(self):
        self.record(SUBJECT, "reuse")
        self.assertRegex(" ".join(self.calls("nurbs", 1)), r"gluLoadSamplingMatrices.*900, 700\]")

    def test_a_combine_callback_that_returns_null_even_if_the_error_ends_the_program(self):
        for mode in "null", "exit":
            with self.subTest(mode):
                self.record(SUBJECT, mode)
                self.assertEqual(counts(self.report(0, "replay", "calls", OURS)),
                                 {"tessellations": 1})
                self.tool(1, "replay", "calls", self.faulty("null"))

    def test_the_drivers_limit_comes_with_a_texture_that_meets_it(self):
        limit = self.record(SUBJECT, "oversized").stdout
        self.assertIn(limit, self.calls("images", 0))
        self.tool(0, "replay", "calls", OURS)

    def test_a_crash_keeps_all_the_whole_calls(self):
        self.assertIn("signal 11", self.record(SUBJECT, "crash").stderr)
        self.assertEqual(counts(self.report(0, "replay", "calls", OURS)), {"projections": 2})

    def test_a_signal_stops_the_program_and_keeps_its_calls(self):
        scratch = self.folder / "with a space"
        scratch.mkdir()
        # LD_PRELOAD needs either the recorder's path or TMPDIR to be free of spaces.
        environment = dict(os.environ, TMPDIR=self.folder if " " in str(SUBJECT) else scratch)
        tool = self.start("record", "-o", "calls", "--", SUBJECT, "wait", env=environment,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        tool.stdout.readline()
        tool.stderr.close()  # as when Ctrl-C also ends `| tee log`
        tool.send_signal(signal.SIGTERM)
        self.assertEqual(tool.wait(60), 0)
        scratch.rmdir()
        self.assertEqual(os.listdir(self.folder), ["calls"])
        self.assertEqual(counts(self.report(0, "replay", "calls", OURS)), {"projections": 2})

    def test_arguments_reach_the_program_as_they_are(self):
        done = self.record("sh", "-c", 'printf "(%s)" "$@"; "$0" chain', SUBJECT, "[a,b]", "", "--",
                           "x" * 5000)
        self.assertTrue(done.stdout.startswith(f"([a,b])()(--)({'x' * 5000})"))

    def test_a_failure_leaves_the_last_recording_alone(self):
        (self.folder / "calls").write_text("earlier")
        self.refuses("no GLU calls", "record", "-o", "calls", "--", SUBJECT)
        self.refuses("No such file", "record", "-o", "calls", "--", "./nothing")
        self.refuses("-- PROGRAM", "record", "-o", "calls", SUBJECT)
        self.refuses("cannot write", "record", "-o", "nowhere/calls", "--", SUBJECT)
        self.refuses("could not all be written", "record", "-o", "calls", "--",
                     "sh", "-c", 'trap "" XFSZ; ulimit -f 1; "$0" threads', SUBJECT)
        self.assertEqual((self.folder / "calls").read_text(), "earlier")
