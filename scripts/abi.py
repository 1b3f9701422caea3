"""Records a header's binary interface, and checks a later header against such a record.

A record has a line for each function, struct, member and constant. Layouts are those of the
machine's C compiler, and are the same on all 64-bit platforms.
"""

import os
import re
import subprocess
import tempfile
from pathlib import Path

import headers


def _run_c(header: Path, statements: list[str]) -> list[str]:
    source = ["#include <stddef.h>", "#include <stdio.h>", "int main(void) {", *statements, "}"]
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "layouts")
        compiler = [os.environ.get("CC", "cc"), "-include", str(header), "-xc", "-"]
        subprocess.run([*compiler, "-o", program], input="\n".join(source), text=True, check=True)
        return subprocess.check_output([program], text=True).splitlines()


def _function(function: headers.Function) -> str:
    """Without the parameters' names, which are no part of the interface."""
    parameters = ", ".join(each.type.declare() for each in function.parameters)
    return f"function {function.result.declare(function.name)}({parameters or 'void'})"


def record(header: Path) -> list[str]:
    api = headers.parse([header])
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
    enumerated = [each for own in api.all(headers.Enumeration) for each in own.constants]
    for constant in api.all(headers.Constant) + enumerated:
        if not constant.value.startswith('"'):
            name = constant.name
            statements.append(f'printf("constant {name} %.17g\\n", (double){name});')
    return [*map(_function, api.all(headers.Function)), *_run_c(header, statements)]


def breaks(recorded: list[str], header: Path) -> list[str]:
    """The recorded lines that the header no longer bears out, and members that hide in old room."""
    now = record(header)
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
