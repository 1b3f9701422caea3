"""Records the binary interface of a folder of headers, and checks later ones against such a record.

A record has a line for each function, struct, member and constant, and one for the type of each
member that is a pointer or an array. Layouts are those of the machine's C compiler, and are the
same on all 64-bit platforms.
"""

import os
import re
import subprocess
import tempfile
from pathlib import Path

import headers


def _run_c(paths: list[Path], statements: list[str]) -> list[str]:
    includes = [word for path in paths for word in ("-include", str(path))]
    source = ["#include <stddef.h>", "#include <stdio.h>", "int main(void) {", *statements, "}"]
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "layouts")
        compiler = [os.environ.get("CC", "cc"), *includes, "-xc", "-"]
        subprocess.run([*compiler, "-o", program], input="\n".join(source), text=True, check=True)
        return subprocess.check_output([program], text=True).splitlines()


def _function(function: headers.Function) -> str:
    """Without the parameters' names, which are no part of the interface."""
    parameters = ", ".join(each.type.declare() for each in function.parameters)
    return f"function {function.result.declare(function.name)}({parameters or 'void'})"


def record(folder: Path) -> list[str]:
    paths = headers.in_folder(folder)
    api = headers.parse(paths)
    kinds = 'float: "float", double: "double", uint32_t: "u32", int32_t: "i32", uint64_t: "u64"'
    statements = []
    for name, struct in api.named(headers.Struct).items():
        growth = "grows" if struct.grows else "fixed"
        statements.append(f'printf("struct {name} %zu {growth}\\n", sizeof({name}));')
        for member in struct.members:
            own = f"(({name} *)0)->{member.name}"
            kind = f'_Generic({own}, {kinds}, int64_t: "i64", default: "other")'
            values = f"offsetof({name}, {member.name}), sizeof {own}, {kind}"
            statements.append(f'printf("member {name}.{member.name} %zu %zu %s\\n", {values});')
            if member.type.pointers or member.type.length:
                statements.append(f'puts("type {name}.{member.name} {member.type.declare()}");')
    enumerated = [each for own in api.all(headers.Enumeration) for each in own.constants]
    for constant in api.all(headers.Constant) + enumerated:
        if not constant.value.startswith('"'):
            name = constant.name
            statements.append(f'printf("constant {name} %.17g\\n", (double){name});')
    return [*map(_function, api.all(headers.Function)), *_run_c(paths, statements)]


def breaks(recorded: list[str], folder: Path) -> list[str]:
    """The recorded lines that the headers no longer bear out, and members that hide in old room."""
    now = record(folder)
    sizes = {line.split()[1]: int(line.split()[2]) for line in now if line.startswith("struct ")}
    found = []
    for line in recorded:
        kind, name, *rest = line.split()
        if kind == "struct" and rest[1] == "grows" and sizes.get(name, 0) >= int(rest[0]):
            # An old program's padding may hold anything, so a new member must lie past its size.
            added = [
                own for own in now if own.startswith(f"member {name}.") and own not in recorded
            ]
            found += [own for own in added if int(own.split()[2]) < int(rest[0])]
        elif line not in now:
            found.append(line)
    return found


def function_names(recorded: list[str]) -> set[str]:
    return set(re.findall(r"^function .*?(fwl_\w+)\(", "\n".join(recorded), re.MULTILINE))
