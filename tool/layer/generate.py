#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: generate.py DIR GL_XML [VK_XML]

Writes what the wrappers are made from, out of the Khronos registries:

  gl_types.h      OpenGL's types and constants
  gl_calls.h      CALL(KIND, RESULT, NAME, (PARAMETERS), (ARGUMENTS), NOTE, (SHOWN)), by name
  gl_names.h      NAME(VALUE, "NAME") for OpenGL ES's constants, by value
  vulkan_calls.h  CALL(KIND, RESULT, NAME, (PARAMETERS), (ARGUMENTS), NOTE)

NOTE is a call that tells the layer what the arguments mean. SHOWN is a letter for
each argument's type, and then the arguments.
"""
import re
import sys
from pathlib import Path
from typing import Iterator, NamedTuple
from xml.etree.ElementTree import Element, parse


class Parameter(NamedTuple):
    type: str
    name: str
    declaration: str


class Function(NamedTuple):
    result: str
    name: str
    parameters: list[Parameter]


# The first that matches a whole name gives its kind and its note. In a note, {a|b} is
# the first of those parameters that it has, or else the number at the end.
Rules = list[tuple[str, str, str]]

SUFFIX = "(ARB|EXT|OES|NV|APPLE|ANGLE|KHR|AMD)?"
TEXTURE = "Tex(ture)?(Sub)?Image[123]D"
DRAW = "on_draw({mode}, {count}, {instancecount|primcount|1})"
VERTICES = "on_vertices({first|0}, {count}, {type|0}, {indices|0}, {basevertex|0})"
IMAGE = "on_image({target}, {level|0}, {internalformat}, {width}, {height}, {depth|1})"
PIXELS = "on_pixels({pixels}, {format}, {type}, {width}, {height|1}, {depth|1})"
COMPRESSED = "on_texture({data|bits}, {imageSize})"
GL_RULES: Rules = [
    (r"eglGetProcAddress", "UNCOUNTED", "RETURN_LOOKUP({a0})"),
    (r"eglSwapBuffers.*", "SWAP", "on_swap()"),
    (r"eglMakeCurrent", "UNCOUNTED", "on_make_current({a3})"),
    (r"eglCreate.*Surface.*", "UNCOUNTED", "on_window()"),
    (r"egl.*Wait.*", "EGL_WAIT", ""),
    (r"egl.*", "UNCOUNTED", ""),

    (r"gl(Multi)?Draw(Arrays|Elements|MeshTasks).*Indirect.*|glDraw(MeshTasks|TransformFeedback|Tex[sifx]).*",
     "DRAW", "on_opaque_draw()"),
    (r"glEnd", "DRAW", "on_immediate_draw()"),
    (r"glMultiDraw(Arrays|Elements).*", "DRAW", "on_multi_draw({mode}, {count}, {drawcount|primcount})"),
    (r"glDraw(Range)?(Arrays|Elements).*", "DRAW", f"{VERTICES}; {DRAW}"),
    (r"glClear|glClearBuffer(.?.v|fi)|glBlitFramebuffer.*|glDispatchCompute.*|vgClear", "CLEAR", ""),
    (r"vgDrawPath", "VG_DRAW", "on_path({a1})"),
    (r"vgDraw.*", "VG_DRAW", ""),

    (f"glCompressedTexImage[23]D{SUFFIX}", "UPLOAD", f"{IMAGE}; {COMPRESSED}"),
    (f"glTexImage[23]D{SUFFIX}", "UPLOAD", f"{IMAGE}; {PIXELS}"),
    (f"glTexStorage[23]D{SUFFIX}|glCopyTexImage2D", "UPLOAD", IMAGE),
    (f"glCompressed{TEXTURE}{SUFFIX}", "UPLOAD", COMPRESSED),
    (f"gl{TEXTURE}{SUFFIX}", "UPLOAD", PIXELS),
    (r"vgImageSubData", "UPLOAD", "on_texture({a1}, llabs({a2}) * {a7})"),
    (r"vgWritePixels", "UPLOAD", "on_texture({a0}, llabs({a1}) * {a6})"),
    (f"gl(Named)?Buffer(Data|SubData|Storage){SUFFIX}", "UPLOAD", "on_buffer({data}, {size})"),
    (f"glMap(Named)?BufferRange{SUFFIX}", "UPLOAD", "on_buffer({access} & GL_MAP_WRITE_BIT, {length})"),
    (f"glMap(Named)?Buffer{SUFFIX}", "UPLOAD", "on_buffer({access} != GL_READ_ONLY, -1)"),
    (f"gl(UnmapBuffer|FlushMappedBufferRange|GenerateMipmap){SUFFIX}", "UPLOAD", ""),

    # A driver that works in the background blocks in the query that follows.
    (f"gl(CompileShader|ShaderBinary){SUFFIX}", "COMPILE", "on_compile({count|1})"),
    (r"glGetShaderiv", "COMPILE", ""),
    (f"gl(LinkProgram|ProgramBinary){SUFFIX}", "LINK", "on_link({program|0})"),
    (f"glCreateShaderProgramv{SUFFIX}", "LINK", "on_compile(1); on_link(0)"),
    (r"glGetProgramiv", "LINK", ""),

    (r"(gl|vg)Flush", "FLUSH", ""),
    (r"(gl|vg)Finish", "FINISH", ""),
    (f"(gl|vg)Readn?Pixels{SUFFIX}|glClientWaitSync{SUFFIX}|glGetQueryObject.*", "WAIT", ""),

    (r"gl(En|Dis)able", "SWITCH", ""),
    (r"glUseProgram", "STATE", "on_use_program({program})"),
    (r"glBindBuffer", "STATE", "on_bind_buffer({target})"),
    (r"vgCreate.*", "OTHER", "on_vg()"),
    (r"gl(Get|Is|Gen|Create|Delete|Check|Shader|Attach|Detach|Validate|Release|Fence|Wait|Begin|End|Query|Copy|"
     r"Invalidate|Discard|Debug|P(ush|op)(Debug|Group)|Insert|Label|Object|Memory|\w*Storage|\w*Barrier).*",
     "OTHER", ""),
    (r"gl.*|vg(Set(?!Pixels)|Load|Mult|Translate|Scale|Shear|Rotate|PaintPattern).*", "STATE", ""),
    (r"vg.*", "OTHER", ""),
]

VULKAN_RULES: Rules = [
    (r"vkCmdDraw.*", "DRAW", ""),
    (r"vkCmdBeginRenderPass.*", "BEGIN_PASS", "0"),
    (r"vkCmdBeginRendering.*", "BEGIN_PASS", "{pRenderingInfo}->flags"),
    (r"vkCmdEndRender(Pass|ing).*", "END_PASS", ""),
    (r"vkCreate(Graphics|Compute)Pipelines", "LINK", "tally_add(GPUPROF_SUM_PIPELINES, {createInfoCount})"),
    (r"vkCreateShaderModule", "COMPILE", "tally_add(GPUPROF_SUM_COMPILES, 1)"),
    (r"vkQueueSubmit", "SUBMIT", "commands_submit({submitCount}, {pSubmits})"),
    (r"vkQueueSubmit2.*", "SUBMIT", "commands_submit2({submitCount}, {pSubmits})"),
    (r"vkAcquireNextImage2?KHR", "SWAP", ""),
    (r"vkCreateSwapchainKHR", "SWAP", "frame_expect()"),
    (r"vk(Queue|Device)WaitIdle|vkWaitForFences|vkWaitSemaphores.*", "FINISH", ""),
    (r"vk(Allocate|Free)CommandBuffers|vkBeginCommandBuffer|vk(Create|Destroy)CommandPool|vkCmdExecuteCommands|"
     r"vkQueuePresentKHR|vkDestroyDevice|vkGetDeviceProcAddr", "HAND", ""),
    (r"vk(Create|Destroy|CmdReset)QueryPool|vkCmdWriteTimestamp|vkGetQueryPoolResults", "USED", ""),
]

LETTER_TYPES = {"v": "void", "f": "float", "i": "int", "q": "uint64_t", "p": "void *", "w": "uintptr_t"}

KHRONOS_TYPES = {"float_t": "float", "ssize_t": "intptr_t", "usize_t": "uintptr_t"}


def text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def read_parameter(element: Element) -> Parameter:
    name = element.findtext("name", "")
    declaration = text(element)
    kind = declaration[:declaration.rindex(name)].strip()
    return Parameter(kind + "*" * ("[" in declaration), name, declaration)


def read_functions(registry: Element) -> dict[str, Function]:
    functions: dict[str, Function] = {}
    for command in registry.iterfind("commands/command"):
        proto = command.find("proto")
        if proto is None:
            name = command.attrib["name"]
            functions[name] = functions[command.attrib["alias"]]._replace(name=name)
        else:
            result, name, _ = read_parameter(proto)
            functions[name] = Function(result, name, [read_parameter(each) for each in command.iterfind("param")
                                                      if each.get("api") != "vulkansc"])
    return functions


def read_unregistered() -> Iterator[Function]:
    for line in Path(__file__).with_name("unregistered.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            result, name, *letters = line.split()
            kinds = [LETTER_TYPES[letter] for letter in "".join(letters)]
            yield Function(LETTER_TYPES[result], name,
                           [Parameter(kind, f"a{i}", f"{kind} a{i}") for i, kind in enumerate(kinds)])


def required(registry: Element, tag: str, api: str) -> list[str]:
    """What the versions of an API have, and then its extensions that are for any platform."""
    return [each.attrib["name"]
            for part in [*registry.iterfind("feature"), *registry.iterfind("extensions/extension")]
            if re.search(api, part.get("api") or part.attrib["supported"]) and not part.get("platform")
            for each in part.iterfind(f"require/{tag}")]


def classify(function: Function, rules: Rules) -> tuple[str, str]:
    names = {each.name for each in function.parameters}

    def choose(match: re.Match[str]) -> str:
        return next(each for each in match[1].split("|") if each in names or each.isdigit())

    for pattern, kind, note in rules:
        if re.fullmatch(pattern, function.name):
            return kind, re.sub(r"\{(.*?)\}", choose, note)
    return "", ""


def letter_of(parameter: Parameter) -> str:
    if parameter.type == "const GLchar *" and parameter.name == "name":
        return "s"
    if re.search(r"\*|PROC|GLsync|GLegl", parameter.type):
        return "p"
    if parameter.type == "GLenum" or parameter.name == "internalformat":
        return "m" if parameter.name == "mode" else "e"
    patterns = {"f": "float|clamp[fd]|double", "q": "64", "w": "ptr", "x": "bitfield", "u": "GLuint"}
    return next((letter for letter, pattern in patterns.items() if re.search(pattern, parameter.type)), "i")


def call(function: Function, kind: str, note: str, *more: str) -> str:
    parameters = ", ".join(each.declaration for each in function.parameters) or "void"
    arguments = ", ".join(each.name for each in function.parameters)
    fields = [kind, function.result, function.name, f"({parameters})", f"({arguments})", note, *more]
    return f"CALL({', '.join(fields)})"


def gl_calls(registry: Element) -> Iterator[str]:
    """All of OpenGL ES, and of the desktop's only those that do heavy work."""
    embedded = set(required(registry, "command", "gles"))
    for function in sorted([*read_functions(registry).values(), *read_unregistered()], key=lambda each: each.name):
        kind, note = classify(function, GL_RULES)
        letters = "".join(map(letter_of, function.parameters))
        shown = ", ".join([f'"{letters}"', *(each.name for each in function.parameters)])
        if function.name in embedded or not function.name.startswith("gl") or kind not in ("STATE", "OTHER"):
            yield call(function, kind, note, f"({shown})")


def gl_types(registry: Element) -> Iterator[str]:
    yield "#include <stdint.h>"
    for kind in registry.iterfind("types/type"):
        if not kind.get("name"):
            yield re.sub(r"khronos_(\w+)", lambda match: KHRONOS_TYPES.get(match[1], match[1]), text(kind))
    yield "typedef unsigned int GLhandleARB;"
    for constant in registry.iterfind("enums/enum"):
        if constant.get("api") != "gl":
            yield f"#define {constant.attrib['name']} {constant.attrib['value']}"


def gl_names(registry: Element) -> Iterator[str]:
    """A value has the name that came first. Small ones mean too many things."""
    values = {each.attrib["name"]: int(each.attrib["value"], 0) for each in registry.iterfind("enums/enum")}
    names: dict[int, str] = {}
    for name in required(registry, "enum", "gles2") + required(registry, "enum", "gles1"):
        if 0x200 <= values[name] <= 0xffff and "_BIT" not in name.replace("_BITS", ""):
            names.setdefault(values[name], name)
    return (f'NAME({value}, "{name}")' for value, name in sorted(names.items()))


def vulkan_calls(registry: Element) -> Iterator[str]:
    functions = read_functions(registry)
    for name in sorted(set(required(registry, "command", r"\bvulkan\b"))):
        kind, note = classify(functions[name], VULKAN_RULES)
        if kind:
            yield call(functions[name], kind, note)


def main(folder: str, gl_xml: str, vk_xml: str = "") -> None:
    gl = parse(gl_xml).getroot()
    files = {"gl_types.h": gl_types(gl), "gl_names.h": gl_names(gl), "gl_calls.h": gl_calls(gl)}
    if vk_xml:
        files["vulkan_calls.h"] = vulkan_calls(parse(vk_xml).getroot())
    for name, lines in files.items():
        Path(folder, name).write_text("".join(f"{line}\n" for line in lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
