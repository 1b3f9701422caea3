"""Rewrites the tables of the recipe reference from `farwold schema`.

Usage: reference.py PROGRAM PAGE...
Each table follows a line `<!-- keys: SECTION -->`, `<!-- layers -->`
or `<!-- not on: TOPOLOGY -->`.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

MARKER = r"<!-- keys: (\w+) -->\n"
TABLE = r"(<!-- (keys|layers|not on)(?:: (\w+))? -->\n)(?:\|.*\n)*"
TYPE_NAMES = {"integer": "whole number", "string": "text", "boolean": "true or false"}


def format_bound(bound: float) -> str:
    return "1/32" if bound == 1 / 32 else re.sub(r"e\+0?", "e", f"{bound:g}")


def describe_type(option: Schema) -> str:
    if "$ref" in option:
        section = option["$ref"].split("/")[-1]
        return f"[{section}](<{section}>)"
    if "enum" in option:
        return ", ".join(f"`{choice}`" for choice in option["enum"])
    if option["type"] == "array":
        title = option.get("title")
        return f"`{title}`" if title else "list of " + describe_type(option["items"])
    name = str(option.get("title", TYPE_NAMES.get(option["type"], option["type"])))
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


def quoted(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def make_layer_table(schema: Schema) -> str:
    table = "| layer | keys | reads | adds the channels |\n|---|---|---|---|\n"
    for layer in schema["x-layers"]:
        channels = list(dict.fromkeys(re.sub(r":\d", ":N", name) for name in layer["channels"]))
        name = layer["name"].replace("_", " ")
        table += f"| {name} | {quoted(layer['keys'])} | {layer['reach']} | {quoted(channels)} |\n"
    return table


def make_refusal_table(schema: Schema, topology: str) -> str:
    table = "| in | keys |\n|---|---|\n"
    for name, section in schema["definitions"].items():
        keys = section.get("properties", {})
        if refused := [key for key in keys if f"x-not-on-{topology}" in keys[key]]:
            table += f"| [{name}](<{name}>) | {quoted(refused)} |\n"
    return table


def rewrite(page: Path, schema: Schema, homes: dict[str, Path]) -> None:
    def table(marker: re.Match[str]) -> str:
        if marker[2] == "keys":
            return marker[1] + make_table(schema["definitions"][marker[3]])
        if marker[2] == "layers":
            return marker[1] + make_layer_table(schema)
        return marker[1] + make_refusal_table(schema, marker[3])

    def link(target: re.Match[str]) -> str:
        home = homes[target[1]]
        return f"]({'' if home == page else home.name}#{target[1]})"

    text = re.sub(TABLE, table, page.read_text(encoding="utf-8"))
    page.write_text(re.sub(r"\]\(<(\w+)>\)", link, text), encoding="utf-8")


def main(program: str, pages: list[Path]) -> None:
    schema = json.loads(subprocess.check_output([program, "schema"]))
    homes = {
        name: page
        for page in pages
        for name in re.findall(MARKER, page.read_text(encoding="utf-8"))
    }
    if homes.keys() != schema["definitions"].keys():
        sys.exit(f"markers and sections differ in: {homes.keys() ^ schema['definitions'].keys()}")
    for page in pages:
        rewrite(page, schema, homes)


if __name__ == "__main__":
    main(sys.argv[1], [Path(page) for page in sys.argv[2:]])
