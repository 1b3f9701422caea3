"""Writes the API reference, in Markdown, from the public headers and their comments."""

import re
from collections.abc import Iterable

from headers import (
    Api,
    Callback,
    Constant,
    Declaration,
    Enumeration,
    Function,
    Opaque,
    Section,
    Signature,
    Struct,
    Type,
    Variable,
)

OPENING = """\
<!-- `make api` writes this page from include/farwold. Edit the headers' comments, not this. -->
# C API reference

Every constant, type and function of the C API. [The guide](api.md) says which to use for what."""
# A span of code, or else a name from the headers.
CODE = re.compile(r"`([^`]+)`|\b((?:fwl|FWL)_\w+(?:\(\))?|NULL|\w+_t|UINT32_MAX)")
WIDTH = 100


def anchor(title: str) -> str:
    return "#" + re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def title_of(declaration: Declaration) -> str:
    """An enumeration with no typedef has no name in C, and goes by its constants' prefix."""
    if isinstance(declaration, Enumeration) and not declaration.base:
        return f"{(declaration.owner or declaration.name).upper()}_*"
    return declaration.name


def table(columns: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    head, *body = ([cell.replace("|", r"\|") for cell in row] for row in [columns, *rows])
    lines = [f"| {' | '.join(row)} |" for row in [head, *body]]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def prototype(of: Signature) -> str:
    head = f"{'typedef ' * isinstance(of, Callback)}{of.result.declare(of.name)}("
    first, *rest = [*map(str, of.parameters)] or ["void"]
    lines = [head + first]
    for parameter in rest:
        if len(f"{lines[-1]}, {parameter});") <= WIDTH:
            lines[-1] += f", {parameter}"
        else:
            lines[-1] += ","
            lines.append(" " * len(head) + parameter)
    return "\n".join(lines) + ");"


class Writer:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.anchors = {each.name: anchor(title_of(each)) for each in api.all(Declaration)}
        for each in api.all(Enumeration):
            self.anchors |= {constant.name: self.anchors[each.name] for constant in each.constants}
        self.bits = {each.owner: each for each in api.all(Enumeration) if each.owner}

    def code(self, text: str, target: str | None = None) -> str:
        """Links to the declaration that the text starts with, unless it has another target."""
        link = self.anchors.get(target or re.split(r"\W", text)[0])
        return f"[`{text}`]({link})" if link else f"`{text}`"

    def prose(self, doc: str) -> str:
        text = CODE.sub(lambda found: self.code(found[1] or found[2]), doc)
        return re.sub(r" ?@return (\w?)", lambda found: f"\n\nReturns {found[1].lower()}", text)

    def type(self, of: Type) -> str:
        return self.code(of.declare().replace(" [", "[").strip(), of.base)

    def member(self, struct: Struct, member: Variable) -> list[str]:
        doc = self.prose(member.doc)
        if member.name == "size":
            doc = doc or f"`sizeof({struct.name})`"
        elif member.name == "flags" and (bits := self.bits.get(struct.name)):
            doc = f"Bits of {self.code(title_of(bits), bits.name)}. {doc}"
        return [f"`{member.name}`", self.type(member.type), doc]

    def enumeration(self, of: Enumeration) -> str:
        rows = [[f"`{each.name}`", each.value, self.prose(each.doc)] for each in of.constants]
        count = 3 if any(each.doc for each in of.constants) else 2
        return table(["constant", "value", "meaning"][:count], (row[:count] for row in rows))

    def links(self, label: str, names: Iterable[str]) -> str:
        found = [self.code(name) for name in dict.fromkeys(names) if name in self.anchors]
        return f"{label}: {', '.join(found)}" if found else ""

    def users(self, struct: Struct) -> Iterable[str]:
        """The functions that take it, unless that is most of them."""
        functions = self.api.all(Function)
        found = [
            each.name
            for each in functions
            if any(parameter.type.base == struct.name for parameter in each.parameters)
        ]
        return found if 2 * len(found) < len(functions) else []

    def declaration(self, of: Declaration) -> list[str]:
        source, rest = "", []
        match of:
            case Constant():
                source = f"#define {of.name} {of.value}"
            case Opaque():
                source = f"typedef struct {of.name} {of.name};"
            case Enumeration():
                source = f"typedef {of.base} {of.name};" if of.base else ""
                rest = [self.enumeration(of)]
            case Struct():
                rows = (self.member(of, member) for member in of.members)
                rest = [table(["member", "type", "meaning"], rows)]
                rest.append(self.links("Taken by", self.users(of)))
            case Signature():
                source = prototype(of)
                types = [*(each.type for each in of.parameters), of.result]
                rest = [self.links("Types", (each.base for each in types))]
        listing = source and f"```c\n{source}\n```"
        return [f"### `{title_of(of)}`", listing, self.prose(of.doc).strip(), *rest]

    def section(self, section: Section) -> list[str]:
        parts = [f"## {section.title}", self.prose(section.doc).strip()]
        return parts + [part for each in section.declarations for part in self.declaration(each)]

    def contents(self) -> str:
        def names(section: Section, *kinds: type[Declaration]) -> str:
            own = (each for each in section.declarations if isinstance(each, kinds))
            return ", ".join(self.code(title_of(each), each.name) for each in own)

        rows = (
            [
                f"[{each.title}]({anchor(each.title)})",
                names(each, Function),
                names(each, Constant, Opaque, Enumeration, Struct, Callback),
            ]
            for each in self.api.sections
            if each.declarations
        )
        return table(["section", "functions", "types and constants"], rows)


def generate(api: Api) -> str:
    writer = Writer(api)
    sections = (part for section in api.sections for part in writer.section(section))
    return "\n\n".join(filter(None, [OPENING, writer.contents(), *sections])) + "\n"
