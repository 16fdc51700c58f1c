"""What the specification allows, state that is left behind, large images and other drivers."""

import glob
from xml.etree import ElementTree

from tool import FAMILIES, HERE, MESA, MUTANT, OURS, SUBJECT, ToolTest, counts


class Specification(ToolTest):
    STRINGS = ["run", MESA, MUTANT, "--family", "strings", "--cases", 30]

    def test_a_choice_is_shown_apart_in_every_report_and_fails_only_without_spec(self):
        for status, options in (1, []), (0, ["--spec"]):
            run = [*self.STRINGS, *options]
            mutant = {"GLU_MUTANT": "gluErrorString has other texts"}
            strings = self.report(status, *run, **mutant)["families"]["strings"]
            self.assertEqual([choice["name"] for choice in strings["choices"]], ["error texts"])
            self.assertEqual((strings["allowed"], strings["disallowed"]), (strings["different"], 0))
            self.assertEqual(len(strings["findings"]), 2 * status)

            text = self.tool(status, *run, "--html", "page", "--junit", "junit", **mutant).stdout
            for report in text, (self.folder / "page").read_text():
                self.assertRegex(report, "(?s)Vendors' choices.*error texts")
            suites = ElementTree.parse(self.folder / "junit")
            self.assertIsNotNone(suites.find(".//testcase[@name='allowed: error texts']"))
            self.assertEqual(len(suites.findall(".//failure[@type='allowed']")), 2 * status)

    def test_what_the_specification_bars_fails_with_its_reason(self):
        strings = self.report(1, *self.STRINGS, "--spec",
                              GLU_MUTANT="gluErrorString has no texts")["families"]["strings"]
        self.assertEqual(strings["findings"][0]["objection"], "the error has no text")
        self.assertIn("--spec", strings["findings"][0]["repeat"])

    def test_state_that_is_left_behind_is_named_even_against_an_old_recording(self):
        report = self.report(1, "replay", HERE / "fixtures/format-1-program.glurec", MUTANT,
                             "--spec", GLU_MUTANT="gluBuild2DMipmaps sets the last level")
        self.assertEqual(list(counts(report, "disallowed")), ["images"])
        self.assertEqual(report["families"]["images"]["findings"][0]["detail"],
                         "the candidate leaves GL_TEXTURE_MAX_LEVEL at [4]")


class Pictures(ToolTest):
    def test_an_outline_along_a_crease_may_be_lit_from_either_side(self):
        report = self.report(0, "run", MESA, OURS, "--family", "nurbs", "--seed", 5, "--case", 1642)
        self.assertEqual(counts(report, "corrected"), {"nurbs": 1})


class Size(ToolTest):
    def test_a_large_corrected_texture_replays_in_little_memory(self):
        self.tool(0, "record", "-o", "calls", "--", SUBJECT, "photograph", 1536, 1024)
        report = self.report(0, "replay", "calls", OURS, "--memory", 140)
        self.assertEqual(counts(report, "corrected"), {"images": 1})


class Drivers(ToolTest):
    def check(self, name, **environment):
        report = self.report(0, "run", MESA, OURS, "--cases", 30, "--timeout", 60, **environment)
        self.assertRegex(report["driver"], name)
        self.assertEqual(counts(report), dict.fromkeys(FAMILIES, 30))

    def test_llvmpipe(self):
        self.check("^llvmpipe", LIBGL_ALWAYS_SOFTWARE="1", GALLIUM_DRIVER="llvmpipe")

    def test_softpipe(self):
        self.check("^softpipe", LIBGL_ALWAYS_SOFTWARE="1", GALLIUM_DRIVER="softpipe")

    def test_zink_on_lavapipe(self):
        lavapipe = ":".join(glob.glob("/usr/share/vulkan/icd.d/lvp_icd*.json"))
        self.check("^zink.*llvmpipe", LIBGL_ALWAYS_SOFTWARE="1", GALLIUM_DRIVER="zink",
                   VK_ICD_FILENAMES=lavapipe)
