#!/usr/bin/env python3
"""Writes libglux-legacy's entry points from Khronos' registry: generate.py GL_XML FOLDER

Each GL command gets an export, which passes the call to the driver if the context has the fixed
pipeline. Otherwise the call goes to the first of these that exists:

- a handler that serves many forms, as set_light() serves glLightf, glLightfv, glLighti and glLightiv;
- the handler in calls/ that has its name, as push_matrix() for glPushMatrix;
- a refusal, if the core profile removed the command;
- the driver.

Ahead of that stand the rules by which glu-run --report counts the call.
"""

import re
import sys
import xml.etree.ElementTree as ElementTree
from dataclasses import dataclass
from pathlib import Path

# Commands that run at once while a list is compiled (OpenGL 2.1, section 5.4). So do all that came
# later, but for the uniforms. Those that make geometry go into the list by themselves, as vertices.
NEVER_LISTED = re.compile(
    r"gl(Get|Is|Gen|Delete|Create|Are|MapBuffer|Unmap|Buffer|BindBuffer|BindAttrib|Attach|Detach|Compile|"
    r"Link|Validate|Shader|Client|PixelStore|ReadPixels|NewList|EndList|Flush|Finish|RenderMode|"
    r"Interleaved|Draw(Arrays|Elements|Range)|MultiDraw|ArrayElement|Rect|Begin$|End$)|"
    r".*(Pointer|ClientState|ClientAttrib|AttribArray|(Select|Feedback)Buffer)$")
LEGAL_IN_PRIMITIVE = re.compile(r"gl(Begin|End|Material\w+|Eval(Coord|Point)\w+|CallLists?|ArrayElement)$")
# Commands that change nothing which a gathered draw depends on, or that flush it themselves.
KEEPS_GATHERING = re.compile(
    r"gl(Get(Error|String|Floatv|Doublev|Integerv|Booleanv)|IsEnabled|MatrixMode|PushMatrix|ListBase|"
    r"Flush$|Finish$|"
    r"PixelStore|(Raster|Window)Pos|Bitmap|Rect|Eval|Map[12G]|Draw(Arrays|Elements|RangeElements)$|"
    r"MultiDraw(Arrays|Elements)$|Interleaved|Client|(En|Dis)able$|BindTexture$|ShadeModel)|"
    r"gl(Vertex|Normal|Color|SecondaryColor|FogCoord|TexCoord|EdgeFlag)Pointer|.*Client(State|Attrib)$")
# Extensions whose commands differ from the core's in name alone, where the registry does not say so.
MORE_ALIASES = {f"gl{name}EXT": f"gl{name}" for name in ("BindFramebuffer", "BindRenderbuffer",
                "DeleteTextures", "GenTextures", "IsTexture", "AreTexturesResident")}
MORE_ALIASES["glBindVertexArrayAPPLE"] = "glBindVertexArray"
# Removed extensions that we implement, or refuse by name.
MORE_COMMANDS = ["glLockArraysEXT", "glUnlockArraysEXT"]
REFUSED = ["glProgramStringARB", "glBindProgramARB", "glGenProgramsARB", "glLoadProgramNV"]

# For commands that the core profile kept: which of them follow a rule, and by which argument.
TALLY_RULES = [
    (r"gl(En|Dis)able$|glIsEnabled$", "capability", "cap"),
    (r"glGet(Boolean|Integer|Float|Double)v|gl(Get)?Tex(Level)?Parameter[if]|glPointParameter|glPixelStore", "enumerator", "pname"),
    (r"glHint|glBindTexture$", "enumerator", "target"),
    (r"gl(Get)?Tex(Sub)?Image|glReadPixels", "format", "format"),
    (r"gl(Copy)?Tex(Image|Storage)", "format", "internalformat"),
    (r"glTexParameter[if]$", "wrap_mode", "param"),
    (r"glClear$", "clear_mask", "mask"),
    (r"glPolygonMode", "face", "face"),
    (r"glGetString$", "string_name", "name"),
    (r"gl(Multi)?Draw", "draw_mode", "mode"),
    (r"gl(Multi)?Draw(Range)?Elements", "indices", 0),
    (r"glVertexAttrib[IL]?Pointer", "attribute_pointer", 0),
    (r"glBindTexture$", "texture_name", "texture"),
    (r"glBindBuffer$", "buffer_name", "buffer"),
    (r"glFlush$|glFinish$", "flush", 0),
]

ATTRIBUTES = {"Vertex": "position", "Normal": "normal", "Color": "colour", "TexCoord": "texcoord0",
              "SecondaryColor": "secondary", "FogCoord": "fog_coord", "EdgeFlag": "edge_flag"}


@dataclass
class Parameter:
    type: str
    name: str
    length: str


@dataclass
class Command:
    name: str
    result: str
    parameters: list
    alias: str
    version: float = 99
    removed: bool = False
    is_in_es: bool = False
    is_core_extension: bool = False

    @property
    def declared(self):
        return ", ".join(f"{p.type} {p.name}" for p in self.parameters)

    @property
    def arguments(self):
        return [p.name for p in self.parameters]


def type_of(element):
    return "".join(element.itertext()).removesuffix(element.findtext("name")).strip()


def read_commands(root):
    """The commands to export, and the extensions' other names for them."""
    known = {}
    for element in root.iterfind("commands/command"):
        name, alias = element.findtext("proto/name"), element.find("alias")
        # The prefix keeps clear of our own names, and of Windows' macros "near" and "far".
        parameters = [Parameter(type_of(p), re.sub("^(near|far|c|origin|bitmap)$", r"the_\1", p.findtext("name")),
                                p.get("len", "")) for p in element.iterfind("param")]
        known[name] = Command(name, type_of(element.find("proto")), parameters,
                              MORE_ALIASES.get(name) if alias is None else alias.get("name"))

    commands = {name: known[name] for name in MORE_COMMANDS + REFUSED}
    for name in REFUSED:
        commands[name].removed = True
    for feature in root.iterfind("feature[@api='gl']"):
        for name in (c.get("name") for c in feature.iterfind("require/command")):
            commands[name] = known[name]
            known[name].version = min(known[name].version, float(feature.get("number")))
        for name in (c.get("name") for c in feature.iterfind("remove/command")):
            known[name].removed = True
    for command in root.iterfind("feature[@api='gles2']/require/command"):
        known[command.get("name")].is_in_es = True
    aliases = {}
    for extension in root.iterfind("extensions/extension"):
        apis = extension.get("supported").split("|")
        for name in (c.get("name") for c in extension.iterfind("require/command")):
            known[name].is_core_extension |= "glcore" in apis
            if name in commands or "gl" not in apis:
                continue
            if known[name].alias in commands:
                aliases[name] = known[name]
            elif "glcore" in apis:
                commands[name] = known[name]
                known[name].removed = extension.get("name") == "GL_ARB_imaging"
    # The callbacks' and other libraries' types are not worth declaring.
    return {name: c for name, c in commands.items()
            if not re.search("GLVULKAN|_cl_|GLDEBUGPROCAMD", c.declared + c.result)}, aliases


def missing_enumerators(root):
    """Rows for the values of GL 3.3 that the core profile or ES lacks. Small ones have many meanings."""
    values = {e.get("name"): int(e.get("value"), 0) for e in root.iterfind("enums/enum")}

    def required(parts):
        names = (e.get("name") for part in parts for e in part.iterfind("require/enum"))
        return [name for name in names if 0x500 <= values[name] < 0x10000 and not name.endswith("_BIT")]

    def features(api, last):
        return [f for f in root.iterfind(f"feature[@api='{api}']") if float(f.get("number")) <= last]

    names = required(features("gl", 3.3))
    removed = {e.get("name") for e in root.iterfind("feature[@api='gl']/remove/enum")}
    in_core = {values[name] for name in names if name not in removed}
    extensions = [e for e in root.iterfind("extensions/extension") if "gles2" in e.get("supported")]
    # Extensions bring a few of the fixed pipeline's values back too, but for other uses.
    in_es = {values[name] for name in required(features("gles2", 3.1))} | \
        {values[name] for name in required(extensions)} & in_core
    first_names = {values[name]: name for name in reversed(names)}
    return [f'{{{value:#x}, "{name}", {str(value in in_core).lower()}, {str(value in in_es).lower()}}},'
            for value, name in sorted(first_names.items()) if value not in in_core & in_es]


def tally_rules(command):
    """The lines that count the call; platform/tally.cpp knows their meaning."""
    name, arguments = command.name, command.arguments
    if command.removed or name in MORE_COMMANDS:
        return ["TALLY(removed, 0);"]
    rules = [("missing_from_es", 0)] if command.version <= 3.3 and not command.is_in_es else []
    rules += [(rule, argument) for pattern, rule, argument in TALLY_RULES
              if re.match(pattern, name) and argument in [*arguments, 0] and command.version <= 4.2]
    lines = [f"TALLY({rule}, {argument});" for rule, argument in rules]
    if re.fullmatch("glTexParameter[if]v", name):
        lines.append("TALLY(wrap_mode, params == nullptr ? 0 : *params);")
    if name == "glShaderSource":
        lines.append("TALLY_SHADER(count, string, length);")
    if name in ("glGenTextures", "glGenBuffers"):
        lines.append(f"TALLY_GENERATED({snake(name)[4:-1]}_name, {', '.join(arguments)});")
    return lines


def alias_tally_rule(alias, command):
    if alias.is_core_extension:
        return ""
    count = sum("GENERATED" not in line for line in tally_rules(command))
    return f"TALLY({'removed_alias' if command.removed else 'extension_name'}, {count}); "


def snake(name):
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])", "_", name.removeprefix("gl")).lower()


def vector_form(command, family, size, is_pointer):
    """glColor3ub, glRasterPos2fv and their like: up to four numbers, filled out with 0, 0, 0, 1."""
    names = command.arguments[family == "MultiTexCoord":]
    values = [f"{names[0]}[{i}]" for i in range(int(size or 1))] if is_pointer else names
    convert = "fraction" if family in ("Normal", "Color", "SecondaryColor") else "static_cast<float>"
    values = [f"{convert}({value})" for value in values] + ["0", "0", "0", "1"][len(values):]
    vector = f"Float4{{{', '.join(values)}}}"
    if family in ATTRIBUTES:
        return "", [f"attribute::{ATTRIBUTES[family]}", vector]
    if family == "MultiTexCoord":
        return "", ["texcoord_of_unit(target)", vector]
    return snake(family), [size, vector] if family == "EvalCoord" else [vector]


def shared_form(command):
    """The handler that serves this form among others, and its arguments; or None."""
    name, arguments = command.name, command.arguments
    if form := re.fullmatch(rf"gl({'|'.join(ATTRIBUTES)}|MultiTexCoord|RasterPos|WindowPos|EvalCoord)"
                            r"([1-4]?)(?:u?[bsi]|[fd])?(v?)", name):
        return vector_form(command, *form.groups())
    if form := re.fullmatch(r"gl(Light|LightModel|Material|Fog|TexEnv|TexGen|TexParameter|PointParameter|"
                            r"PixelTransfer)[ifd](v?)", name):
        values = f"values_of({'pname, ' * len(form[2])}{arguments[-1]})"
        return "set_" + snake(form[1]), arguments[:-1] + [values]
    if form := re.fullmatch(r"glGet(Light|Material|TexEnv|TexGen|TexParameter|TexLevelParameter|Map|"
                            r"PixelMap)(?:u[si]|[ifd])v|glGet(?:Boolean|Integer|Float|Double)v", name):
        return "get_" + snake(form[1] or "State"), arguments[:-1]
    if form := re.fullmatch(r"gl(Load|Mult)(Transpose)?Matrix[fd]", name):
        return snake(form[1]) + "_matrix", ["Matrix4f::from(m)" + (".transposed()" if form[2] else "")]
    if re.fullmatch("glMap1[fd]", name):
        return "set_map", ["target", "map_of(target, 1, u1, u2, stride, order, 0, 1, 4, 1, points)"]
    if re.fullmatch("glMap2[fd]", name):
        return "set_map", ["target", f"map_of(target, 2, {', '.join(arguments[1:])})"]
    if name.startswith("glPixelMap"):
        return "set_pixel_map", ["map", "entries_of(map, mapsize, values)"]
    if re.fullmatch("glRect.v", name):
        return "rectf", [f"static_cast<float>(v{corner}[{i}])" for corner in "12" for i in "01"]
    if form := re.fullmatch("gl(Rect|Translate|Rotate|Scale|MapGrid[12])[sid]", name):
        return snake(form[1]) + "f", [p.name if name.startswith("glMap") and p.type == "GLint"
                                      else f"static_cast<float>({p.name})" for p in command.parameters]
    return None


def holdable(command, parameter):
    """The argument in a form that a list can keep, and the type that a handler receives."""
    names, name = command.arguments, parameter.name
    if "*" not in parameter.type:
        return name, parameter.type
    if name == "pixels" and "type" in names or command.name in ("glBitmap", "glPolygonStipple"):
        sides = [side if side in names else "32" if name == "mask" else "1" for side in ("width", "height")]
        kind = "format, type" if "type" in names else "GL_COLOR_INDEX, GL_BITMAP"
        depth = "depth, true" if "depth" in names else "1, false"
        return f"Pixels(*c, {name}, {kind}, {', '.join(sides)}, {depth})", "const Pixels&"
    if command.name.startswith("glCompressed"):
        return f"compressed(*c, {name}, imageSize)", parameter.type
    length = "std::int64_t{n} * list_name_size(type)" if command.name == "glCallLists" else parameter.length
    if not length or "COMPSIZE" in length:
        return None, parameter.type
    return f"counted({name}, {length})", parameter.type


def body_of(command, handlers, declarations):
    """What the export does on a context that lacks the fixed pipeline."""
    name = command.name
    listed = (command.version <= 2.1 or re.fullmatch(r"glUniform(Matrix)?\d\w*[fiv]", name)) \
        and not NEVER_LISTED.match(name)
    if form := shared_form(command):
        handler, arguments = form
        if not handler:
            return f"submit(*c, {', '.join(arguments)});"
    elif snake(name) in handlers or not command.removed:
        held = [holdable(command, p) for p in command.parameters]
        listed = listed and all(argument for argument, _ in held)
        arguments = [argument for argument, _ in held] if listed else command.arguments
        handler = snake(name)
        if handler in handlers:
            types = [kind for _, kind in held] if listed else [p.type for p in command.parameters]
            declarations.append(f"{command.result} {handler}({', '.join(['Context&'] + types)});")
        else:
            handler = f"to_driver(driver::{name[2:]})"
    else:
        return f'return refuse<{command.result}>(*c, "{name}");'

    in_primitive = LEGAL_IN_PRIMITIVE.match(name)
    rules = ", ".join(str(bool(rule)).lower()
                      for rule in (listed, in_primitive, in_primitive or KEEPS_GATHERING.match(name)))
    if handler.startswith("to_driver") and arguments == command.arguments:
        return f"return pass_on<Rules{{{rules}}}>({', '.join([f'driver::{name[2:]}'] + arguments)});"
    call = f"perform<Rules{{{rules}}}>({', '.join([f'legacy::{handler}', '*c'] + arguments)})"
    if form and handler.startswith("get_"):
        to_driver = "get_doubles" if name == "glGetDoublev" else f"driver::{name[2:]}"
        return f"if (!deliver({call}, {command.arguments[-1]})) {to_driver}({', '.join(command.arguments)});"
    if re.fullmatch("glTexImage.D", name):
        return f"if (is_proxy(target)) return {call.replace('{true', '{false')};\n    return {call};"
    return f"return {call};"


def write(path, lines):
    """A file that has not changed keeps its date, so nothing is compiled again."""
    text = "\n".join(lines) + "\n"
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def main(registry, folder):
    root = ElementTree.parse(registry).getroot()
    commands, aliases = read_commands(root)
    sources = "".join(path.read_text() for path in Path(__file__).parent.glob("calls/*.cpp"))
    handlers = set(re.findall(r"^\w[\w *]* (\w+)\(Context& ", sources, re.M))
    notice = "// Written by generate.py."

    write(folder / "driver.inc", [notice, f"inline constexpr int command_count = {len(commands)};"] + [
        f"inline {c.result} {name[2:]}({c.declared}) {{ return call<{c.result}>"
        f'({", ".join([str(number), chr(34) + name + chr(34)] + c.arguments)}); }}'
        for number, (name, c) in enumerate(commands.items())])

    declarations, exports = [notice], [notice]
    for name, c in commands.items():
        body = body_of(c, handlers, declarations)
        if "pass_on" not in body:
            body = (f"Context* const c = current();\n"
                    f"  if (c == nullptr) return driver::{name[2:]}({', '.join(c.arguments)});\n"
                    f"  try {{\n    {body}\n  }} catch (const std::bad_alloc&) {{\n"
                    f"    return out_of_memory<{c.result}>(*c);\n  }}")
        exports.append(f'#undef {name}\nextern "C" EXPORT {c.result} GLAPIENTRY {name}({c.declared}) {{\n'
                       + "".join(f"  {line}\n" for line in [*tally_rules(c), body]) + "}")
    for alias in aliases.values():
        c = commands[alias.alias]
        exports.append(f'extern "C" EXPORT {c.result} GLAPIENTRY {alias.name}({c.declared}) '
                       f"{{ {alias_tally_rule(alias, c)}return {c.name}({', '.join(c.arguments)}); }}")
    write(folder / "handlers.inc", declarations)
    write(folder / "exports.inc", exports)
    write(folder / "enumerators.inc", [notice] + missing_enumerators(root))
    write(folder / "names.inc", [notice] + [f"NAME({name})" for name in sorted([*commands, *aliases])])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
