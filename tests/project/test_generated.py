"""What is made from the public headers is current, and follows them when they grow."""

import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))

import generate  # noqa: E402
import headers  # noqa: E402

SECOND_HEADER = """\
// Boats.
#include "farwold.h"

// ---- Boats ----

/// What drives a boat.
typedef uint32_t fwl_boat_drive;
enum {
    FWL_BOAT_DRIVE_OARS = 1, ///< Slow | safe.
    FWL_BOAT_DRIVE_SQUARE_SAIL = 4,
};

/// Floats on a fwl_world.
typedef struct fwl_boat {
    uint32_t size;
    /// Above, on
    /// two lines.
    fwl_boat_drive drive;
    uint64_t cargo_bytes; ///< After, on
                          ///< two lines.
    float keel[3];
} fwl_boat;

/// @return How many.
FWL_API uint64_t fwl_launch(fwl_context *context, const fwl_boat *boat);
"""


class GeneratedTest(unittest.TestCase):
    def with_header(self, text):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "farwold_boat.h")
        path.write_text(text)
        return headers.parse([ROOT / "include/farwold/farwold.h", path])

    def test_the_generated_files_are_current(self):
        api = headers.public()
        stale = [
            path
            for path, write in generate.GENERATORS.items()
            if (ROOT / path).read_text(encoding="utf-8") != write(api)
        ]
        self.assertEqual(stale, [], "run make api")

    def test_every_declaration_and_member_is_described(self):
        api = headers.public()
        bare = [each.name for each in api.all(headers.Declaration) if not each.doc]
        for struct in api.all(headers.Struct):
            members = struct.members[1:] if struct.grows else struct.members
            bare += [f"{struct.name}.{each.name}" for each in members if not each.doc]
        self.assertEqual(bare, [], "give each a /// comment, for the reference")

    def test_a_second_header_reaches_every_language(self):
        api = self.with_header(SECOND_HEADER)
        csharp, typescript, page = (
            " ".join(write(api).split()) for write in generate.GENERATORS.values()
        )
        for text, expected in [
            (csharp, "Oars = 1, SquareSail = 4, }"),
            (csharp, "struct fwl_boat { public int size; public BoatDrive drive;"),
            (csharp, "public long cargo_bytes; public fixed float keel[3]; }"),
            (csharp, "extern ulong fwl_launch(Handle context, fwl_boat* boat);"),
            (typescript, "BOAT_DRIVE = { oars: 1, square_sail: 4, }"),
            (typescript, "boat = layout.sized({ drive: layout.choice(BOAT_DRIVE),"),
            (typescript, "cargoBytes: layout.count, keel: layout.array(layout.f32, 3), });"),
            (typescript, "fwl_launch(context: number, boat: number): bigint;"),
            (page, "## farwold_boat.h Boats. ## Boats"),
            (page, r"| `FWL_BOAT_DRIVE_OARS` | 1 | Slow \| safe. |"),
            (page, "Floats on a [`fwl_world`](#fwl_world)."),
            (page, "| `drive` | [`fwl_boat_drive`](#fwl_boat_drive) | Above, on two lines. |"),
            (page, "| `uint64_t` | After, on two lines. | | `keel` | `float[3]` | |"),
            (page, "const fwl_boat *boat); ``` Returns how many."),
        ]:
            self.assertTrue(expected in text, expected)

    def test_what_has_no_portable_layout_is_refused_with_its_line(self):
        for text in (
            "typedef struct fwl_a { uint32_t bit : 1; } fwl_a;",
            "typedef union fwl_a { float f; } fwl_a;",
            "typedef struct fwl_a { float rows[2][2]; } fwl_a;",
            "enum { FWL_A_FIRST };",
        ):
            with self.assertRaisesRegex(ValueError, "^farwold_boat.h:2:"):
                self.with_header(f"// Boats.\n{text}\n")
