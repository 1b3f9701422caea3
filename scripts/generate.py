"""Rewrites every file that is made from the public headers. `make api` runs it."""

import generate_csharp
import generate_reference
import generate_typescript
import headers

GENERATORS = {
    "bindings/csharp/Headers.g.cs": generate_csharp.generate,
    "bindings/wasm/src/headers.ts": generate_typescript.generate,
    "docs/api-reference.md": generate_reference.generate,
}

if __name__ == "__main__":
    api = headers.public()
    for path, generate in GENERATORS.items():
        (headers.ROOT / path).write_text(generate(api), encoding="utf-8", newline="\n")
