"""Rewrites the key tables of the recipe reference from `farwold schema`.

Usage: reference.py PROGRAM PAGE
Each table follows a line `<!-- keys: SECTION -->`.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

TYPE_NAMES = {"integer": "whole number", "string": "text", "boolean": "true or false"}


def format_bound(bound: float) -> str:
    return "1/32" if bound == 1 / 32 else re.sub(r"e\+0?", "e", f"{bound:g}")


def describe_type(option: Schema) -> str:
    if "$ref" in option:
        section = option["$ref"].split("/")[-1]
        return f"[{section}](#{section})"
    if "enum" in option:
        return ", ".join(f"`{choice}`" for choice in option["enum"])
    if option["type"] == "array":
        title = option.get("title")
        return f"`{title}`" if title else "list of " + describe_type(option["items"])
    name: str = option.get("title", TYPE_NAMES.get(option["type"], option["type"]))
    if "maximum" not in option:
        return name
    low, high = format_bound(option["minimum"]), format_bound(option["maximum"])
    return low if low == high else f"{name} from {low} to {high}"


def make_row(name: str, key: Schema, required: bool) -> str:
    default = f"`{json.dumps(key['default'])}`" if "default" in key else ""
    takes = "; ".join(describe_type(option) for option in key["anyOf"])
    return f"| {name} | {takes} | {'required' if required else default} | {key['description']} |\n"


def make_table(section: Schema) -> str:
    table = "| key | takes | default | meaning |\n|---|---|---|---|\n"
    if "properties" not in section:
        return table + make_row("any name", section["additionalProperties"], False)
    for name, key in section["properties"].items():
        table += make_row(f"`{name}`", key, name in section["required"])
    return table


def rewrite(page: str, schema: Schema) -> str:
    for name, section in schema["definitions"].items():
        marker = f"<!-- keys: {name} -->\n"
        before, found, after = page.partition(marker)
        if not found:
            sys.exit(f"the page has no line {marker}")
        page = before + marker + make_table(section) + re.sub(r"\A(\|.*\n)*", "", after)
    return page


def main(program: str, path: Path) -> None:
    schema = json.loads(subprocess.check_output([program, "schema"]))
    path.write_text(rewrite(path.read_text(encoding="utf-8"), schema), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
