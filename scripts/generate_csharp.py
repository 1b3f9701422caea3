"""Writes the constants, structs and functions of the public headers in C#."""

import html
import re
import textwrap

from headers import Api, Callback, Constant, Enumeration, Function, Opaque, Struct, Type, Variable

# The structs that callers see, under C#'s names, and the flags. The others keep their C names.
PUBLIC = {
    f"fwl_{name}"
    for name in (
        "allocator area chunk edit edit_region entry_flags feature grid id instance link "
        "mesher_options output planner_options pose ray ray_hit stretch tally vertex viewer volume"
    ).split()
}
READ_ONLY = {"fwl_id"}
# The members of public structs that the wrapper sets or reads for the caller.
INTERNAL = {"size", "allocator", "flags", "proceed", "proceed_user", "within_reach"}
# A script that uses System and Unity's namespaces too must be able to name their Action, Allocator,
# Ray, Vertex and Volume, and a game its own Chunk and Instance.
RENAMED = {
    "fwl_action": "ChunkAction",
    "fwl_allocator": "MemoryAllocator",
    "fwl_chunk": "PlannedChunk",
    "fwl_instance": "FeatureInstance",
    "fwl_ray": "RayQuery",
    "fwl_type": "ElementType",
    "fwl_vertex": "RingVertex",
    "fwl_volume": "SampleVolume",
}
# UnityEngine has these names too, so in Unity the structs have others.
IN_UNITY = {"Grid": "SampleGrid", "Pose": "RingPose"}
IF_UNITY = "#if UNITY_5_3_OR_NEWER"
# Arrays of doubles, by their length. A pointer named `xy` is to pairs.
TUPLES = {2: "Pair", 3: "Triple", 4: "WorldBox"}
# .NET counts and indexes with signed integers.
SCALARS = {
    "void": "void",
    "char": "byte",
    "float": "float",
    "double": "double",
    "int8_t": "sbyte",
    "uint8_t": "byte",
    "int16_t": "short",
    "uint16_t": "ushort",
    "int32_t": "int",
    "uint32_t": "int",
    "int64_t": "long",
    "uint64_t": "ulong",
}
INDENT = "    "
WIDTH = 100


def pascal(name: str) -> str:
    words = name.lower().removeprefix("fwl_").split("_")
    return RENAMED.get(name, "".join(word.capitalize() for word in words))


def wrap(text: str, depth: int, first: str, rest: str) -> list[str]:
    width = WIDTH - depth * len(INDENT)
    return textwrap.wrap(text, width, initial_indent=first, subsequent_indent=rest)


def summary(doc: str, depth: int = 2) -> list[str]:
    text = re.sub("`(.*?)`", r"<c>\1</c>", html.escape(doc, quote=False))
    text = text.replace("UINT32_MAX", "-1")
    return wrap(f"<summary>{text}</summary>", depth, "/// ", "/// ") if doc else []


def block(head: str, body: list[str]) -> list[str]:
    return [head, "{", *(line and INDENT + line for line in body), "}", ""]


class Writer:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.names = (
            SCALARS
            | {name: pascal(name) for name in api.named(Enumeration)}
            | {name: pascal(name) if name in PUBLIC else name for name in api.named(Struct)}
        )

    def type(self, of: Type, opaque: str = "IntPtr") -> str:
        if of.base in self.api.named(Opaque):
            return opaque if of.pointers == 1 else "IntPtr*"
        is_untyped = of.pointers and of.base in ("void", "char", *self.api.named(Callback))
        if is_untyped or of.parameters is not None:
            return "IntPtr"
        return self.names[of.base] + "*" * of.pointers

    def variable_type(self, variable: Variable, opaque: str = "IntPtr") -> str:
        name = self.type(variable.type, opaque)
        return "long" if name == "ulong" and variable.is_count else name

    def field(self, struct: Struct, member: Variable) -> list[str]:
        is_public = struct.name in PUBLIC
        name = pascal(member.name) if is_public else member.name
        kind = self.variable_type(member)
        if member.name == "flags":
            kind = self.names.get(f"{struct.name}_flags", kind)
        if member.name == "xy":
            kind = "Pair*"
        elif member.type.base == "double" and member.type.length:
            kind = TUPLES[member.type.length]
        elif member.type.base == "float" and member.type.length and is_public:
            kind = f"System.Numerics.Vector{member.type.length}"
        elif member.type.length:
            kind, name = f"fixed {kind}", f"{name}[{member.type.length}]"
        declaration = f"{'readonly ' * (struct.name in READ_ONLY)}{kind} {name};"
        if is_public and member.name in INTERNAL:
            return [f"internal {declaration}"]
        return [*summary(member.doc if is_public else ""), f"public {declaration}"]

    def struct(self, struct: Struct) -> list[str]:
        fields = [line for member in struct.members for line in self.field(struct, member)]
        if struct.name not in PUBLIC:
            return block(f"unsafe struct {struct.name}", fields)
        head = f"public {'readonly ' * (struct.name in READ_ONLY)}unsafe partial struct"
        name = self.names[struct.name]
        lines = block(f"{head} {name}", fields)
        if name in IN_UNITY:
            lines[:1] = [IF_UNITY, f"{head} {IN_UNITY[name]}", "#else", lines[0], "#endif"]
        return summary(struct.doc, 1) + lines

    def enumeration(self, of: Enumeration) -> list[str]:
        body = [] if any(each.value == "0" for each in of.constants) else ["None = 0,"]
        for word, constant in of.words().items():
            body += [*summary(constant.doc), f"{pascal(word)} = {constant.value},"]
        access = "internal" if of.owner and of.name not in PUBLIC else "public"
        marks = ["[Flags]"] if of.owner or of.name == "fwl_may" else []
        return summary(of.doc, 1) + marks + block(f"{access} enum {pascal(of.name)}", body)

    def function(self, function: Function) -> list[str]:
        # A Handle calls its destroy function once it is closed, and so can no longer be passed.
        opaque = "IntPtr" if function.name.endswith("_destroy") else "Handle"
        parameters = (
            f"{self.variable_type(own, opaque)} {own.name}" for own in function.parameters
        )
        signature = f"{self.type(function.result)} {function.name}({', '.join(parameters)})"
        return [
            "[DllImport(Name, CallingConvention = CallingConvention.Cdecl)]",
            *wrap(f"public static extern {signature};", 2, "", INDENT),
        ]

    def constant(self, constant: Constant) -> list[str]:
        kind = "int" if constant.value.isdigit() else "double"
        definition = f"public const {kind} {pascal(constant.name)} = {constant.value};"
        return [*summary(constant.doc), definition]


def generate(api: Api) -> str:
    writer = Writer(api)
    numbers = [each for each in api.all(Constant) if not each.value.startswith('"')]
    constants = [line for each in numbers for line in writer.constant(each)]
    functions = [line for each in api.all(Function) for line in writer.function(each)]
    body = [
        *block("public static partial class Library", constants),
        *(line for each in api.all(Enumeration) for line in writer.enumeration(each)),
        *(line for each in api.all(Struct) for line in writer.struct(each)),
        *block("static unsafe partial class Native", functions),
    ]
    opening = [
        "// <auto-generated> `make api` writes this from include/farwold. </auto-generated>",
        "#pragma warning disable CS0649, CS8981 // The library writes fields, and C names types.",
        "using System;",
        "using System.Runtime.InteropServices;",
        IF_UNITY,
        *(f"using {name} = Farwold.{other};" for name, other in IN_UNITY.items()),
        "#endif",
        "",
    ]
    return "\n".join(opening + block("namespace Farwold", body[:-1]))
