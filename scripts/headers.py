"""Reads the public headers into their declarations, each with its documentation.

pycparser reads the C. The comments are matched to it by line: `///` goes above what it describes,
`///<` after it, and `// ---- Title ----` starts a section, whose plain comments introduce it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from pycparser import CParser, c_ast  # type: ignore[import-not-found,import-untyped,unused-ignore]

ROOT = Path(__file__).resolve().parents[1]
PUBLIC = ROOT / "include/farwold"
INTEGERS = [f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)]
SECTION = re.compile(r"// -{4} (.+?) -+$")
DEFINE = re.compile(r"#define (FWL_\w+) +(\S.*?)(?: +///<.*)?$")
NOT_C = re.compile(r"^#ifdef __cplusplus.*?^#endif|^#.*?$|//.*?$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Type:
    """`base` is a type's name. With `parameters`, this is a function and the rest is its result."""

    base: str
    is_const: bool = False
    pointers: int = 0
    length: int | None = None
    parameters: "tuple[Variable, ...] | None" = None

    def declare(self, name: str = "") -> str:
        """As C writes it. A function is written as a pointer to it."""
        text = f"{'const ' * self.is_const}{self.base} {'*' * self.pointers}"
        if self.parameters is not None:
            return f"{text}(*{name})({', '.join(map(str, self.parameters)) or 'void'})"
        return text + name + (f"[{self.length}]" if self.length else "")


@dataclass(frozen=True)
class Declaration:
    name: str
    doc: str


@dataclass(frozen=True)
class Variable(Declaration):
    """A member or a parameter."""

    type: Type

    def __str__(self) -> str:
        return self.type.declare(self.name)

    @property
    def is_count(self) -> bool:
        """Whether a 64-bit integer measures something, and so does not need all its bits."""
        return self.name.endswith(("count", "capacity", "bytes", "stride"))


@dataclass(frozen=True)
class Constant(Declaration):
    value: str


@dataclass(frozen=True)
class Enumeration(Declaration):
    """Its name is that of the typedef before it. With none, `base` is None and it is named after
    its `owner`, if it is the bits of that struct's `flags`, or else after its constants."""

    constants: tuple[Constant, ...]
    base: str | None
    owner: str | None

    def words(self) -> dict[str, Constant]:
        """The constants by their short names, such as not_found for FWL_ERROR_NOT_FOUND."""
        prefix = re.compile(rf"^({self.owner or self.name}|fwl_[a-z0-9]+|fwl)_")
        return {prefix.sub("", each.name.lower()): each for each in self.constants}


@dataclass(frozen=True)
class Opaque(Declaration):
    """A struct that only the library sees inside."""


@dataclass(frozen=True)
class Struct(Declaration):
    members: tuple[Variable, ...]

    @property
    def grows(self) -> bool:
        return self.members[0].name == "size"


@dataclass(frozen=True)
class Signature(Declaration):
    result: Type
    parameters: tuple[Variable, ...]


class Function(Signature):
    """One that is marked FWL_API."""


class Callback(Signature):
    """The type of a function that the caller writes."""


@dataclass
class Section:
    title: str
    doc: str = ""
    declarations: list[Declaration] = field(default_factory=list)


Kind = TypeVar("Kind", bound=Declaration)


@dataclass
class Api:
    """A header's first section has its file's name as the title, and its opening comment."""

    sections: list[Section]

    def all(self, kind: type[Kind]) -> list[Kind]:
        found = (each for section in self.sections for each in section.declarations)
        return [each for each in found if isinstance(each, kind)]

    def named(self, kind: type[Kind]) -> dict[str, Kind]:
        return {each.name: each for each in self.all(kind)}


class _Reader:
    """Turns the syntax tree of one header into declarations."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines = [*path.read_text(encoding="utf-8").splitlines(), ""]

    def source(self) -> str:
        """What the preprocessor would leave, on the same lines."""
        code = NOT_C.sub(lambda found: "\n" * found[0].count("\n"), "\n".join(self.lines))
        return f'#line 1 "{self.path.name}"\n{code.replace("FWL_API", "extern")}\n'

    def doc(self, line: int) -> str:
        first = last = line - 1
        while self.lines[first - 1].lstrip().startswith("/// "):
            first -= 1
        while self.lines[last + 1].lstrip().startswith("///<"):
            last += 1
        found = (re.search(r"///<? (.*)", each) for each in self.lines[first : last + 1])
        return " ".join(each[1] for each in found if each)

    def refusal(self, node: Any) -> ValueError:
        return ValueError(f"{node.coord}: scripts/headers.py cannot read this kind of declaration")

    def type(self, node: Any) -> Type:
        match node:
            case c_ast.TypeDecl(type=c_ast.IdentifierType(names=[name])):
                return Type(name, "const" in node.quals)
            case c_ast.TypeDecl(type=c_ast.Struct(name=str(name), decls=None)):
                return Type(name, "const" in node.quals)
            case c_ast.PtrDecl(type=c_ast.FuncDecl()):
                return self.type(node.type)
            case c_ast.PtrDecl():
                target = self.type(node.type)
                return replace(target, pointers=target.pointers + 1)
            case c_ast.ArrayDecl(dim=c_ast.Constant(), type=c_ast.TypeDecl()):
                return replace(self.type(node.type), length=int(node.dim.value))
            case c_ast.FuncDecl():
                named = (each for each in node.args.params if each.name)
                parameters = tuple(Variable(each.name, "", self.type(each.type)) for each in named)
                return replace(self.type(node.type), parameters=parameters)
        raise self.refusal(node)

    def member(self, node: Any) -> Variable:
        if node.bitsize:
            raise self.refusal(node)
        return Variable(node.name, self.doc(node.coord.line), self.type(node.type))

    def constant(self, node: Any) -> Constant:
        if not isinstance(node.value, c_ast.Constant):
            raise ValueError(f"{node.coord}: give {node.name} a plain number as its value")
        return Constant(node.name, self.doc(node.coord.line), node.value.value)

    def enumeration(self, node: Any, before: Any) -> Enumeration:
        constants = tuple(map(self.constant, node.values.enumerators))
        if self.is_integer(before):
            base = self.type(before.type).base
            return Enumeration(before.name, self.doc(before.coord.line), constants, base, None)
        doc = self.doc(node.coord.line)
        if bits := re.match(r"Bits of `(\w+)\.flags`", doc):
            return Enumeration(f"{bits[1]}_flags", doc, constants, None, bits[1])
        name = "_".join(constants[0].name.lower().split("_")[:2])
        return Enumeration(name, doc, constants, None, None)

    @staticmethod
    def is_integer(node: Any) -> bool:
        match node:
            case c_ast.Typedef(type=c_ast.TypeDecl(type=c_ast.IdentifierType(names=[name]))):
                return name in INTEGERS
        return False

    def declarations(self, nodes: list[Any]) -> Iterator[tuple[int, Declaration]]:
        """Each with its line."""
        for before, node in zip([None, *nodes], nodes, strict=False):
            line = node.coord.line
            match node:
                case c_ast.Decl(type=c_ast.Enum()):
                    yield line, self.enumeration(node.type, before)
                case c_ast.Typedef(type=c_ast.TypeDecl(type=c_ast.Struct(decls=None))):
                    yield line, Opaque(node.name, self.doc(line))
                case c_ast.Typedef(type=c_ast.TypeDecl(type=c_ast.Struct() as struct)):
                    members = tuple(map(self.member, struct.decls))
                    yield line, Struct(node.name, self.doc(struct.coord.line), members)
                case c_ast.Typedef(type=c_ast.FuncDecl()) | c_ast.Decl(storage=["extern"]):
                    kind = Callback if isinstance(node, c_ast.Typedef) else Function
                    whole = self.type(node.type)
                    result = replace(whole, parameters=None)
                    yield line, kind(node.name, self.doc(line), result, whole.parameters or ())
                case c_ast.Decl(type=c_ast.FuncDecl()):
                    pass  # Without FWL_API, it is not exported.
                case _ if not self.is_integer(node):
                    raise self.refusal(node)

    def sections(self, nodes: list[Any]) -> list[Section]:
        declared = dict(self.declarations(nodes))
        sections = [Section(self.path.name)]
        for line, text in enumerate(self.lines, 1):
            if title := SECTION.match(text):
                sections.append(Section(title[1]))
            elif define := DEFINE.match(text):
                sections[-1].declarations.append(Constant(define[1], self.doc(line), define[2]))
            elif line in declared:
                sections[-1].declarations.append(declared[line])
            elif re.match(r"//( |$)", text):
                sections[-1].doc += text[3:] + "\n"
        return sections


def parse(paths: Sequence[Path]) -> Api:
    """Each header may use the types of those before it."""
    readers = [_Reader(path) for path in paths]
    source = f"typedef int {', '.join(INTEGERS)};\n" + "".join(each.source() for each in readers)
    nodes = CParser().parse(source).ext
    sections = []
    for reader in readers:
        own = [node for node in nodes if node.coord.file == reader.path.name]
        sections += reader.sections(own)
    return Api(sections)


def in_folder(folder: Path = PUBLIC) -> list[Path]:
    """Its headers in the order for `parse`, since farwold.h sorts first."""
    return sorted(folder.glob("*.h"))


def public() -> Api:
    return parse(in_folder())
