"""Writes the constants, structs and functions of the public headers in TypeScript, for wasm32.

The layouts are made of those in bindings/wasm/src/layout.ts. The text is as Prettier would have it.
"""

from headers import Api, Constant, Enumeration, Function, Struct, Type, Variable

SCALARS = {
    "float": "f32",
    "double": "f64",
    "int32_t": "i32",
    "uint32_t": "u32",
    "int64_t": "offset",
    "uint64_t": "u64",
    "fwl_id": "id",
}
# Strings for which NULL is not the same as empty.
NULLABLE = {("fwl_property", "text")}
WIDTH = 100


def camel(name: str) -> str:
    first, *rest = name.removeprefix("fwl_").split("_")
    return first + "".join(word.capitalize() for word in rest)


def capitals(name: str) -> str:
    return name.upper().removeprefix("FWL_")


def block(head: str, body: list[str], tail: str) -> list[str]:
    return [head, *(f"  {line}" for line in body), tail]


def inputs_of(api: Api) -> set[str]:
    """The structs that the caller writes: those that something points to as const."""
    variables = [each for function in api.all(Function) for each in function.parameters]
    variables += [each for struct in api.all(Struct) for each in struct.members]
    return {each.type.base for each in variables if each.type.is_const}


def member_layout(api: Api, struct: Struct, member: Variable) -> str:
    of = member.type
    is_read = struct.name not in inputs_of(api) and (struct.name, member.name) not in NULLABLE
    if of == Type("char", is_const=True, pointers=1) and is_read:
        return "layout.text"
    if of.pointers or of.parameters is not None:
        return "layout.pointer"
    if of.base == "char":
        return f"layout.chars({of.length})"
    if of.base in api.named(Enumeration):
        element = f"layout.choice({capitals(of.base)})"
    elif of.base == "uint64_t" and member.is_count:
        element = "layout.count"
    elif of.base in SCALARS:
        element = f"layout.{SCALARS[of.base]}"
    elif of.base in api.named(Struct):
        element = camel(of.base)
    else:
        raise ValueError(f"{struct.name}.{member.name}: layout.ts has no layout for {of.base}")
    return f"layout.array({element}, {of.length})" if of.length else element


def struct_layout(api: Api, struct: Struct) -> list[str]:
    maker, members = ("sized", struct.members[1:]) if struct.grows else ("struct", struct.members)
    fields = [f"{camel(each.name)}: {member_layout(api, struct, each)}," for each in members]
    return block(f"export const {camel(struct.name)} = layout.{maker}({{", fields, "});")


def enumeration(of: Enumeration) -> list[str]:
    values = [f"{word}: {constant.value}," for word, constant in of.words().items()]
    return block(f"export const {capitals(of.name)} = {{", values, "} as const;")


def value_type(of: Type) -> str:
    wide = {"void": "void", "int64_t": "bigint", "uint64_t": "bigint"}
    return "number" if of.pointers else wide.get(of.base, "number")


def method(function: Function) -> list[str]:
    parameters = [f"{camel(each.name)}: {value_type(each.type)}" for each in function.parameters]
    head, tail = f"{function.name}(", f"): {value_type(function.result)};"
    line = head + ", ".join(parameters) + tail
    if len(f"  {line}") <= WIDTH:
        return [line]
    return block(head, [f"{each}," for each in parameters], tail)


def generate(api: Api) -> str:
    numbers = [each for each in api.all(Constant) if not each.value.startswith('"')]
    methods = [line for each in api.all(Function) for line in method(each)]
    parts = [
        [
            "// `make api` writes this from include/farwold. Do not edit it.",
            'import * as layout from "./layout.js";',
        ],
        [f"export const {capitals(each.name)} = {each.value};" for each in numbers],
        *map(enumeration, api.all(Enumeration)),
        *(struct_layout(api, each) for each in api.all(Struct) if each.name not in SCALARS),
        block("export interface Functions {", methods, "}"),
    ]
    return "\n\n".join("\n".join(part) for part in parts) + "\n"
