"""A map shows water where the channel `water` is above 0, and nowhere else."""

from support import ProgramTest, recipe, tile

SAND, BLUE = "#e2d3a0", "#2f6fa6"
SIDE = 48
AREA = ("--area", f"0,0,{SIDE},{SIDE}")
# A ragged coast, with pools and islets of one tile.
FIELDS = {"ground": {"noise": "perlin", "scale": 14, "octaves": 4, "gain": 0.7, "range": [-4, 4]}}
LAND = {"name": "land", "height": "ground", "color": SAND}
SANDY = LAND | {"tile": "sand"}
SPRITES = [tile("sand", "sand", SAND), tile("bed", "gravel", "#a39478")]

COASTS = {
    "biomes alone": recipe(LAND),
    "an overlay for a beach": recipe(
        LAND, overlays=[{"name": "beach", "when": "height < 0.5", "color": SAND}]
    ),
    "a sea that is partly dry": recipe(
        {"name": "sea", "when": "ground < 0.1", "height": "ground", "color": BLUE},
        SANDY,
        tiles=SPRITES,
    ),
    "no water tile": recipe(SANDY, tiles=SPRITES),
    "no sprites": recipe(SANDY, tiles=[{"name": "sand", "color": SAND}]),
    "paved ground": recipe(SANDY, tiles=[tile("sand", "plain", SAND)]),
    "a water tile that is a bed": recipe(SANDY, tiles=SPRITES, water_tile="bed"),
    "a water tile that is the ground": recipe(
        SANDY, tiles=[{"name": "sand", "color": SAND}], water_tile="sand"
    ),
    "narrow rivers": recipe(
        LAND | {"height": "1 + 0.1 * x + 0.01 * ground"},
        rivers={"spacing": 16, "flow": [1, 40], "width": [0.6, 3]},
    ),
}


def looks_wet(pixel):
    return pixel[2] > pixel[0]


class WaterTest(ProgramTest):
    def wet_tiles(self, content):
        """From the north, as a map's rows are."""
        arguments = ["sample", self.write(content), "--channel", "water", *AREA]
        rows = self.farwold(*arguments).stdout.decode().split()
        wet = [[float(depth) > 0 for depth in row.split(",")] for row in reversed(rows)]
        self.assertTrue(20 < sum(map(sum, wet)) < SIDE * SIDE - 20)
        return wet

    def test_each_tile_looks_wet_or_dry_as_it_is(self):
        for name, coast in COASTS.items():
            content = coast | {"fields": FIELDS}
            wet = self.wet_tiles(content)
            for zoom in [1, 5] if "tiles" in content else [1]:
                with self.subTest(name, zoom=zoom):
                    rows = self.bare_map(content, *AREA, "--zoom", zoom, "--no-marks")
                    middles = [row[zoom // 2 :: zoom] for row in rows[zoom // 2 :: zoom]]
                    shown = [list(map(looks_wet, row)) for row in middles]
                    self.assertTrue(shown == wet)

    def test_ice_and_what_is_built_over_water_show_as_they_are(self):
        raft = {"part": "template", "key": {".": "deck"}, "rows": ["." * 5] * 5}
        content = recipe(
            {"name": "frozen", "when": "x < 0", "height": -3, "water_tile": "ice"},
            {"name": "open", "height": -3},
            tiles=[tile("ice", "ice", "#f0f8ff"), {"name": "deck", "color": "#b06020"}],
            structures=[
                {"name": "raft", "at": [9, 0], "size": 7, "habitat": "water", "parts": [raft]}
            ],
        )
        (row,) = self.bare_map(content, "--area", "-5,0,25,1", "--no-marks")
        self.assertEqual(row[0], (0xF0, 0xF8, 0xFF))
        self.assertIn((0xB0, 0x60, 0x20), row)
        self.assertTrue(looks_wet(row[-1]))
