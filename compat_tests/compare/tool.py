"""What the tests of glu-compare share."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ["BUILD"])
MESA = os.environ["MESA"]
OURS = BUILD / "libGLU.so.1"
TOOL = BUILD / "glu-compare"
PARTIAL = BUILD / "compat_tests/compare/libpartial_glu.so"
MUTANT = BUILD / "compat_tests/compare/mutants/libmutant_glu.so"
SUBJECT = BUILD / "compat_tests/compare/compare_subject"
FAMILIES = ["strings", "cameras", "projections", "quadrics", "images", "tessellations", "nurbs"]


class ToolTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def tool(self, status, *arguments, **environment):
        done = subprocess.run([TOOL, *map(str, arguments)], cwd=self.folder, capture_output=True,
                              text=True, env=dict(os.environ, **environment), timeout=300)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def start(self, *arguments, **options):
        """The tool, running in a process group of its own, which the test's end kills."""
        tool = self.enterContext(subprocess.Popen([TOOL, *map(str, arguments)], cwd=self.folder,
                                                  process_group=0, **options))
        self.addCleanup(lambda: tool.poll() is None and os.killpg(tool.pid, signal.SIGKILL))
        return tool

    def report(self, status, *arguments, **environment):
        """The JSON report, with its families by name."""
        report = json.loads(self.tool(status, *arguments, "--json", "-", **environment).stdout)
        self.assertEqual(report["agree"], status == 0)
        report["families"] = {family["name"]: family for family in report["families"]}
        return report

    def refuses(self, cause, *arguments):
        self.assertIn(cause, self.tool(2, *arguments).stderr)

    def faulty(self, fault):
        return shutil.copy(BUILD / "compat_tests/compare/libfaulty_glu.so",
                           self.folder / f"{fault}.so")


def counts(report, column="cases"):
    return {name: family[column] for name, family in report["families"].items() if family[column]}
