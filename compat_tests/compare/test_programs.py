"""Other people's programs, recorded on Mesa, replay clean on glu-ng."""

import glob
import unittest

from tool import BUILD, HERE, OURS, ToolTest, counts

FLUX = glob.glob("/usr/lib*/xscreensaver/flux")
PORTED = BUILD / "examples/example_ported"


class Programs(ToolTest):
    def replayed(self, *command, **environment):
        self.tool(0, "record", "-o", "calls", "--", *command, **environment)
        report = self.report(0, "replay", "calls", OURS)
        self.assertIn("/libGLU.so", report["reference"])
        self.assertNotIn(str(BUILD), report["reference"])
        return counts(report)

    @unittest.skipUnless(FLUX, "this release has no rss-glx")
    def test_rss_glx(self):
        folder = FLUX[0].removesuffix("flux")
        show = f'LD_PRELOAD="$LD_PRELOAD:$0" {folder}'
        (self.folder / "clock.so").symlink_to(BUILD / "libstill_clock.so")
        cases = self.replayed("xvfb-run", "-a", "sh", "-c",
                              f"{show}flux --spheres --vsync 0 && {show}lattice --chrome --vsync 0",
                              "./clock.so", STILL_FRAME="3", STILL_PICTURE="frame")
        self.assertGreaterEqual(cases.keys(), {"cameras", "quadrics", "images"})

    def test_pyopengl(self):
        # The system's Python, for which the package is installed.
        self.assertEqual(self.replayed("/usr/bin/python3", HERE / "pyopengl_scene.py"),
                         {"cameras": 2, "quadrics": 1, "images": 1, "tessellations": 1})

    @unittest.skipUnless(PORTED.exists(), "the examples are not built")
    def test_a_program_on_es_finds_no_gl_error_of_the_recorders(self):
        done = self.tool(0, "record", "-o", "calls", "--", PORTED, "picture.png", "--es")
        self.assertTrue((self.folder / "picture.png").exists(), done.stderr)
