"""glu-run --report: report.py FILE PROGRAM_NAME COMMAND...

Runs the command, and then writes the GL calls that stand between it and the core profile.
libglux-legacy counts them in a folder that GLUX_LEGACY_TALLY names, which holds two files:

counts  pairs of 64-bit numbers: the calls in all, and those until the first frame's end. The first
        pair holds the number of pairs that have been asked for.
sites   for each pair, the fields of a Site, each ended by a zero byte
"""

import json
import mmap
import os
import re
import signal
import struct
import subprocess
import sys
import tempfile
from collections import defaultdict, namedtuple
from pathlib import Path

MOST_SITES = 1 << 18
Site = namedtuple("Site", "number command argument reason toolkit entry file symbol offset")

# Each call goes to the first feature whose pattern it matches. A pattern that starts with "lib" is
# for the toolkit that made the call, and its function. docs/porting.md has the same table.
FEATURES = [
    ("GLUT's main loop", r"libglut glutMainLoop",
     "Nothing for menus, which have a legacy context of their own; build with -O0 to place the rest"),
    ("Not in ES", r" on ES", "The nearest thing in ES 3, such as glClearDepthf, or gl_PointSize in the shader"),
    ("Extensions", r"extension's name|GL_EXTENSIONS", "The name without its suffix; glGetStringi for the list"),
    ("Legacy shaders", r"legacy GLSL|Program\w*(ARB|NV)",
     "GLSL 3.30 or 3.00 ES, with inputs and uniforms for the built-ins"),
    ("Names that were never generated", r"never generated", "Names from glGenTextures and glGenBuffers"),
    ("Texture formats and modes",
     r"GL_CLAMP\)|LUMINANCE|INTENSITY|GL_(COMPRESSED_)?ALPHA\d*\)|its format|MIPMAP|PRIORITY|Prioritize|"
     r"RESIDENT|Resident|DEPTH_TEXTURE_MODE|TEXTURE_(COMPONENTS|BORDER)",
     "GL_RED to GL_RGBA, with a swizzle; GL_CLAMP_TO_EDGE; glGenerateMipmap"),
    ("Text", r"libftgl|libglut glut(Bitmap|Stroke)", "A texture of glyphs, or lines through gluxBegin"),
    ("GLUT's shapes", r"libglut",
     "glutSetVertexAttribCoord3 and glutSetVertexAttribNormal, with a vertex array object bound"),
    ("Draws with no program", r"no program", "Your shader, bound with glUseProgram"),
    ("GLU and glux with no context", r"libGLU", "A current glux context, and glux callbacks for the tessellator"),
    ("Colour index and imaging", r"Index|INDEX(_|\))(?<!LIST_INDEX\))|Color(Sub)?Table|Convolution|Separable|Histogram|Minmax",
     "A lookup texture or a filter in your shader"),
    ("Matrices", r"Matrix|MATRIX|Identity|Translate|Rotate|Scale|Frustum|Ortho|(MODELVIEW|PROJECTION|TEXTURE)_STACK",
     "The glux call of the same name, with a context current; the matrices as uniforms"),
    ("Vertex arrays", r"Pointer|Client(State|Active)|CLIENT_ACTIVE|Array|_ARRAY|Draw\w*Elements",
     "glVertexAttribPointer into buffers, with a vertex array object bound; no quads"),
    ("Evaluators", r"gl(Get)?Map|Eval|GL_MAP[12]|AUTO_NORMAL|EVAL",
     "gluNurbsCurve or gluNurbsSurface; with a context, surfaces always have normals"),
    ("Lighting", r"Light|LIGHT|Material|MATERIAL|SHININESS|SPOT|NORMALIZE|RESCALE|ShadeModel|SHADE|COLOR_SUM",
     "Your shader, with a flat output for GL_FLAT"),
    ("Bitmaps and pixels",
     r"Bitmap|(Raster|Window)Pos|RASTER|(Draw|Copy)Pixels|Pixel(Zoom|Transfer|Map)|ZOOM|PIXEL_MAP|GL_MAP_|"
     r"(RED|GREEN|BLUE|ALPHA|DEPTH)_(SCALE|BIAS)", "A textured quad, or glBlitFramebuffer"),
    ("Display lists", r"List|LIST", "gluxBeginMesh, gluxEndMesh and gluxDrawMesh, with the state set between meshes"),
    ("Immediate mode",
     r"gl(Begin|End|Vertex|Normal|Color[34]|(Multi)?TexCoord|Rect|EdgeFlag|SecondaryColor|FogCoord)|GL_CURRENT|EDGE_FLAG",
     "The glux call of the same name or nearest type, with a context current"),
    ("Texturing", r"TexEnv|TexGen|TEXTURE|PERSPECTIVE", "A sampler in your shader"),
    ("Fog, alpha test and clip planes", r"Fog|FOG|Alpha|ALPHA_TEST|Clip",
     "mix, discard and gl_ClipDistance in your shader"),
    ("Selection and feedback", r"Name|NAME|Select|SELECT|RenderMode|RENDER_MODE|Feedback|FEEDBACK|PassThrough",
     "Picking by tiles; transform feedback"),
    ("Stipple, points and polygon modes", r"Stipple|STIPPLE|POINT|one face",
     "discard and gl_PointSize in your shader; a culled pass for each face"),
    ("Attribute stacks", r"Attrib|ATTRIB", "Setting the state that each draw needs"),
    ("Accumulation buffer", r"Accum|ACCUM", "Blending into a framebuffer object of floats"),
    ("Other", r"", "A query that the core profile has, such as glGetFramebufferAttachmentParameteriv"),
]


def run(command, folder):
    """Returns the command's exit status, or minus the signal that ended it."""
    # Python may have changed its own environment, to suit its locale.
    entries = Path("/proc/self/environ").read_bytes().split(b"\0")
    environment = dict(entry.split(b"=", 1) for entry in entries if b"=" in entry[1:])
    environment[b"GLUX_LEGACY_TALLY"] = os.fsencode(folder)
    awaited = {signal.SIGCHLD, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGHUP}
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
    child = os.posix_spawnp(command[0], command, environment, setsigmask=mask,
                            setsigdef=(signal.SIGPIPE, signal.SIGXFSZ))
    while True:
        received = signal.sigwaitinfo(awaited)
        ended, status = os.waitpid(child, os.WNOHANG)
        if ended:
            return -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        # The terminal, which is no process, has sent its Ctrl-C to the program too.
        if received.si_signo != signal.SIGCHLD and (received.si_pid != 0 or received.si_signo == signal.SIGHUP):
            os.kill(child, received.si_signo)


def text_of(name):
    return os.fsencode(name).decode(errors="backslashreplace")


def addr2line(file, offsets):
    """Without the tool, callers keep the names that the loader knows."""
    try:
        return subprocess.run(["addr2line", "-afC", "-e", file], input="\n".join(map(hex, offsets)).encode(),
                              capture_output=True).stdout.decode(errors="backslashreplace")
    except OSError:
        return ""


def is_stripped(file):
    with open(file, "rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as contents:
        return contents.rfind(b".symtab\0") < 0


def find_sources(sites):
    """The function, source file and line at each file and offset; None for what is not known."""
    offsets, found = defaultdict(set), {}
    for site in sites:
        offsets[site.file].add(int(site.offset))
        found[site.file, site.offset] = (text_of(site.symbol) or None, None, None)
    for file, numbers in offsets.items():
        output = addr2line(file, numbers)
        # In a stripped file, addr2line takes a private function for the public one before it.
        has_all_names = output and not is_stripped(file)
        for address, function, source, line in re.findall(r"^(0x\w+)\n(.*)\n((?s:.*?)):(\d+|\?)(?: \(.*)?$", output, re.M):
            key = file, str(int(address, 16))
            has_line = line not in "0?"
            if function != "??" and (has_line or has_all_names or found[key][0]):
                found[key] = (function, source, int(line)) if has_line else (function, None, None)
    return found


def read_tally(folder):
    """Each site with its two counts, and whether any were left out."""
    counts = list(struct.iter_unpack("=QQ", (folder / "counts").read_bytes()))
    fields = [os.fsdecode(field) for field in (folder / "sites").read_bytes().split(b"\0")[:-1]]
    sites = [Site(*record) for record in zip(*[iter(fields)] * len(Site._fields))]
    return [(site, *counts[int(site.number)]) for site in sites], counts[0][0] > len(sites)


def feature_of(call, through):
    return next(name for name, pattern, _ in FEATURES
                if re.search(pattern, through if pattern.startswith("lib") else call))


def find_toolkits(sites):
    """The toolkit and its function, by the place that calls them. A toolkit's last call may be a jump,
    and then seems to be the program's own."""
    named_last = sorted((site for site in sites if site.toolkit), key=lambda site: site.entry)
    return {(site.file, site.offset): text_of(f"{os.path.basename(site.toolkit).partition('.so')[0]} {site.entry}".strip())
            for site in named_last}


def features_of(tally, later_frames):
    """The calls of one function, wherever they stand in it, make one entry."""
    sources = find_sources(site for site, _, _ in tally)
    toolkits = find_toolkits(site for site, _, _ in tally)
    entries = {}
    for site, total, early in sorted(tally, key=lambda row: sources[row[0].file, row[0].offset][2] or 0):
        call = f"{site.command}{f'({site.argument})' if site.argument else ''} {site.reason}".strip()
        function, source, line = sources[site.file, site.offset]
        through = toolkits.get((site.file, site.offset))
        entry = entries.setdefault((call, through, site.file, source, function), {
            "call": call, "per_frame": 0, "total": 0, "function": function, "source": source, "line": line,
            "module": text_of(site.file), "through": through})
        entry["total"] += total
        entry["per_frame"] += (total - early) / later_frames if later_frames else total

    calls = defaultdict(list)
    for entry in sorted(entries.values(), key=lambda entry: (-entry["per_frame"], -entry["total"], entry["call"])):
        entry["per_frame"] = round(entry["per_frame"], 2)
        calls[feature_of(entry["call"], entry["through"] or "")].append(entry)
    return [{"feature": name, "replacement": replacement, "calls": calls[name]}
            for name, _, replacement in sorted(FEATURES) if name in calls]


def make_report(program, status, folder):
    tally, is_cut_short = read_tally(folder)
    frames = [(total, early) for site, total, early in tally if site.command == "frames"]
    features = features_of([row for row in tally if row[0].command != "frames"],
                           sum(total - early for total, early in frames))
    return {"program": text_of(program), "exit_status": status if status >= 0 else None,
            "signal": -status if status < 0 else None, "used_gl": bool(frames), "is_cut_short": is_cut_short,
            "frames": sum(total for total, _ in frames) or int(bool(frames)), "features": features}


def plural(count, noun):
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def summary_of(report):
    if not report["used_gl"]:
        return "no GL call was seen, so this says nothing about the port"
    left = f"{plural(len(report['features']), 'feature')} to replace" if report["features"] else "nothing to replace"
    ending = f"; ended by signal {report['signal']}" if report["signal"] else \
        f"; exit status {report['exit_status']}" if report["exit_status"] else ""
    return f"{left}, in {plural(report['frames'], 'frame')}{ending}" + \
        "; some calls could not be listed" * report["is_cut_short"]


def printable(line):
    """A name from the program must neither start a line of its own nor steer a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)


def rows_of(calls):
    """What a toolkit did for one call of the program's makes one row."""
    groups = defaultdict(list)
    for entry in calls:
        place = f"{os.path.basename(entry['source'])}:{entry['line']}" if entry["source"] \
            else os.path.basename(entry["module"]) or "generated code"
        caller = f"{entry['function']} ({place})" if entry["function"] else place
        groups[(f"{caller}, through {entry['through']}",) if entry["through"] else (caller, entry["call"])].append(entry)
    return sorted(((sum(entry["per_frame"] for entry in group), sum(entry["total"] for entry in group),
                    group[0]["call"] + f" and {len(group) - 1} more" * (len(group) > 1), caller)
                   for (caller, *_), group in groups.items()), key=lambda row: row[:2], reverse=True)


def lines_of(report):
    yield f"{report['program']}: {summary_of(report)}"
    for feature in report["features"]:
        yield from ("", feature["feature"], f"  Use: {feature['replacement']}")
        rows = rows_of(feature["calls"])
        width = max(len(call) for _, _, call, _ in rows)
        yield f"  {'a frame':>9}  {'in all':>11}  {'call':{width}}  from"
        for rate, total, call, caller in rows:
            yield f"  {rate:9{',.0f' if rate >= 10 else '.2g'}}  {total:11,}  {call:{width}}  {caller}"


def main(path, program, *command):
    # Someone who leaves FILE out must not lose their program.
    if os.path.isfile(path) and os.access(path, os.X_OK):
        raise OSError("it is a program")
    # Opening standard output anew would empty a file that it goes to.
    target = os.dup(1) if path in ("-", "/dev/stdout") else path
    with open(target, "w", encoding="utf-8") as output, tempfile.TemporaryDirectory(prefix="glu-run-") as folder:
        Path(folder, "counts").write_bytes(bytes(16 * MOST_SITES))
        Path(folder, "sites").touch()
        status = run(command, folder)
        report = make_report(program, status, Path(folder))
        is_json = path.lower().endswith(".json")
        print(json.dumps(report, indent=2) if is_json else "\n".join(map(printable, lines_of(report))), file=output)
    print(printable(f"glu-run: {text_of(path)}: {summary_of(report)}"), file=sys.stderr)
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except OSError as error:
        print(printable(f"glu-run: cannot write the report to {text_of(sys.argv[1])}: {error.strerror or error}"),
              file=sys.stderr)
        sys.exit(125)
