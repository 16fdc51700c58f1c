"""glu-run --report, as a porter uses it. The environment names BUILD, CC and SUBJECT."""

import json
import os
import re
import runpy
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD, SUBJECT = Path(os.environ["BUILD"]), os.environ["SUBJECT"]
SOURCE = Path(__file__).parents[2]


def entries(report):
    return {(feature["feature"], entry["call"], entry["function"], entry["through"]): entry
            for feature in report["features"] for entry in feature["calls"]}


class Report(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.file = self.folder / "report.json"

    def run_tool(self, *arguments, status=0):
        done = subprocess.run([BUILD / "glu-run", *arguments], capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout

    def report(self, *command, status=0):
        self.output = self.run_tool("--report", self.file, *command, status=status)
        return json.loads(self.file.read_text())

    def check_legacy(self, report):
        found = entries(report)
        self.assertEqual(report["frames"], 5)
        for key, counts in {
            ("Immediate mode", "glVertex2i", "draw_legacy", None): (30, 150),
            ("Lighting", "glEnable(GL_LIGHTING)", "draw_legacy", None): (1, 5),
            ("Fog, alpha test and clip planes", "glFogf", "main", None): (0, 1),
            ("GLU and glux with no context", "glMultMatrixf", "draw_legacy", "libGLU gluLookAt"): (1, 5),
            ("Text", "glBitmap", "draw_legacy", "libglut glutBitmapCharacter"): (1, 5),
        }.items():
            self.assertEqual((found[key]["per_frame"], found[key]["total"]), counts)
        self.assertIn("draw_legacy", {function for feature, _, function, _ in found if feature == "GLUT's shapes"})
        entry = found["Immediate mode", "glVertex2i", "draw_legacy", None]
        self.assertIn("glVertex2i", Path(__file__).with_name("subject.c").read_text().splitlines()[entry["line"] - 1])

    def test_counts_and_callers_on_every_context(self):
        for options in [], ["--core"], ["--es"]:
            with self.subTest(options):
                self.check_legacy(self.report(*options, SUBJECT, "legacy", "returns"))

    def test_names_a_program_that_the_loader_shields(self):
        program = Path(shutil.copy("/bin/true", self.folder))
        for mode in 0o700, 0o2700:
            program.chmod(mode)
            done = subprocess.run([BUILD / "glu-run", "--core", program], capture_output=True, encoding="utf-8")
            self.assertEqual("plain copy" in done.stderr, mode == 0o2700)

    def test_survives_a_crash_in_a_child(self):
        self.check_legacy(self.report("sh", "-c", '"$0" legacy killed; exit 7', SUBJECT, status=7))

    def test_survives_ctrl_c_and_a_signal_to_itself(self):
        for send, number in (os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM):
            with subprocess.Popen([BUILD / "glu-run", f"--report={self.file}", SUBJECT, "legacy", "waits"],
                                  stdout=subprocess.PIPE, start_new_session=True,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as tool:
                tool.stdout.readline()
                send(tool.pid, number)
            report = json.loads(self.file.read_text())
            self.assertEqual((tool.returncode, report["signal"]), (128 + number, number))
            self.check_legacy(report)

    def test_removed_uses_of_kept_functions(self):
        for options in [], ["--core"]:
            self.assertEqual({key[:2] for key in entries(self.report(*options, SUBJECT, "disguised", "returns"))}, {
                ("Accumulation buffer", "glClear(GL_ACCUM_BUFFER_BIT)"),
                ("Draws with no program", "glDrawElements with no program"),
                ("Extensions", "glActiveTextureARB under an extension's name"),
                ("Extensions", "glGetString(GL_EXTENSIONS)"),
                ("Immediate mode", "glMultiTexCoord2fARB"),
                ("Legacy shaders", "glShaderSource with legacy GLSL"),
                ("Lighting", "glGetIntegerv(GL_MAX_LIGHTS)"),
                ("Names that were never generated", "glBindTexture with a name that was never generated"),
                ("Stipple, points and polygon modes", "glPolygonMode for one face"),
                ("Texture formats and modes", "glTexImage2D with a number as its format"),
                ("Texture formats and modes", "glTexImage2D(GL_LUMINANCE)"),
                ("Texture formats and modes", "glTexParameterf(GL_CLAMP)"),
                ("Texturing", "glEnable(GL_TEXTURE_2D)"),
                ("Vertex arrays", "glDrawElements from client memory"),
                ("Vertex arrays", "glDrawElements with no vertex array object"),
                ("Vertex arrays", "glDrawElements(GL_QUADS)"),
                ("Vertex arrays", "glVertexAttribPointer from client memory")})
        found = {key[:2] for key in entries(self.report("--es", SUBJECT, "disguised", "returns"))}
        self.assertIn(("Not in ES", "glPolygonMode on ES"), found)
        self.assertNotIn(("Texture formats and modes", "glTexImage2D(GL_LUMINANCE)"), found)

    def test_a_finished_port_has_an_empty_list(self):
        example = [BUILD / "examples/example_ported", self.folder / "picture.png"]
        for command in example, [*example, "--es"], [SUBJECT, "ported", "returns"]:
            report = self.report(*command)
            self.assertEqual((report["used_gl"], report["features"]), (True, []))
        # GLUT's shape has its colour, also without libglux-legacy.
        self.assertEqual((self.output, self.run_tool(*command)), ("51 0\n", "51 0\n"))

    def test_no_gl_is_not_taken_for_a_finished_port(self):
        self.assertIn("no GL call was seen", self.run_tool("--report", "-", self.folder / "absent", status=127))

    def test_names_stay_text(self):
        name = b"$(a) \"b\"\n\x1b[2J\xff\xc3\xa9"
        program = os.fsdecode(os.path.join(os.fsencode(self.folder), name))
        shutil.copy(SUBJECT, program)
        report = self.report(program, "legacy", "returns")
        self.check_legacy(report)
        self.assertTrue(report["program"].endswith('$(a) "b"\n\x1b[2J\\xffé'))
        text = self.run_tool("--report", "-", program, "legacy", "returns")
        self.assertIn(r'$(a) "b"\n\x1b[2J\xffé: 6 features to replace, in 5 frames', text.splitlines()[0])
        self.assertRegex(text, r"\n +30 +150 +glVertex2i +draw_legacy \(subject.c:\d+\)\n")

    def test_a_stripped_library_gives_no_wrong_names(self):
        source = "void glFogf(), glLoadIdentity(); void first() {} static void private() { glFogf(0, 0.0); } " \
                 "__attribute__((constructor)) void last() { private(); glLoadIdentity(); }"
        library = self.folder / "libengine.so"
        subprocess.run([os.environ["CC"], "-xc", "-std=c99", "-shared", "-fPIC", "-s", "-", "-o", library, "-L", BUILD,
                        "-lglux-legacy"], input=source.encode(), check=True)
        found = entries(self.report("sh", "-c", 'LD_PRELOAD=$LD_PRELOAD:$0 /bin/true', library))
        self.assertEqual({(call, function, entry["module"]) for (_, call, function, _), entry in found.items()},
                         {("glFogf", None, str(library.resolve())), ("glLoadIdentity", "last", str(library.resolve()))})

    def test_a_file_that_cannot_take_the_report_stops_the_run(self):
        program = Path(shutil.copy(SUBJECT, self.folder))
        for file in program, self.folder / "absent/report":
            self.assertEqual(self.run_tool("--report", file, "echo", "ran", status=125), "")
        self.assertEqual(program.read_bytes(), Path(SUBJECT).read_bytes())
        self.run_tool("--report", self.file, status=2)

    def test_the_example_draws_its_picture_on_the_way(self):
        """Renamed as the guide says, and again with everything done but the context."""
        examples = Path(shutil.copytree(SOURCE / "examples", self.folder / "examples"))
        renaming = re.search(r"sed -E .*?' ", (SOURCE / "docs/porting.md").read_text(), re.S)[0]
        subprocess.run(renaming + "legacy.c", shell=True, cwd=examples, check=True)
        for name, old, new in ("legacy.c", "GL/glu.h", "GL/glux.h"), ("legacy.c", "argv, false", "argv, true"), \
                              ("ported.c", "gluxMakeCurrent(context);", "glEnable(0x0D80); /* GL_AUTO_NORMAL */"):
            self.assertIn(old, (examples / name).read_text())
            (examples / name).write_text((examples / name).read_text().replace(old, new))
        self.assertNotRegex((examples / "legacy.c").read_text(), r"\bgl(Vertex|Begin|Rotate|PushMatrix)")

        expected, actual, program = (self.folder / name for name in ("expected.png", "actual.png", "program"))
        self.run_tool(BUILD / "examples/example_legacy", expected)
        for sources in ["legacy.c"], ["ported.c", "picking.c", "shader.c"]:
            subprocess.run([os.environ["CC"], *sources, BUILD / "examples/libexample_support.a", "-o", program,
                            "-I", SOURCE / "include", "-L", BUILD, "-Wl,--no-as-needed",
                            *"-lglux-legacy -lGLU -lEGL -lOpenGL -lstb -lm".split()], cwd=examples, check=True)
            found = {key[0] for key in entries(self.report(program, actual))}
            self.assertEqual(self.output, "Picked the logo\n")
            self.assertIn("GLU and glux with no context", found)
            self.assertEqual("Lighting" in found, sources == ["legacy.c"])
            subprocess.run([BUILD / "compat_tests/glux/same_picture", expected, actual, "1"], check=True)

    def test_the_guide_gives_each_replacement(self):
        guide = re.sub(r"`|\[|\]\(.*?\)", "", (SOURCE / "docs/porting.md").read_text())
        for name, _, replacement in runpy.run_path(SOURCE / "src/tools/run/report.py")["FEATURES"]:
            self.assertTrue(f"| {name} | {replacement} |" in guide, name)


if __name__ == "__main__":
    unittest.main()
