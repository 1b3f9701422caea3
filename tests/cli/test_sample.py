"""Where samples lie, how they are written, and what traits and inputs do to them."""

import math
import struct
from subprocess import PIPE

import formats
from formats import read_f32, read_npy, write_png
from support import HILLS, RAMP, ProgramTest, recipe


class GridTest(ProgramTest):
    def test_rows_run_from_the_lowest_y_across_tiles_and_bands(self):
        expected = [[x + 1000 * y for x in range(-300, 301)] for y in range(-70, 331)]
        self.assertTrue(self.sample(RAMP, "--area", "-300,-70,601,401") == expected)

    def test_a_step_that_does_not_divide_the_area_rounds_the_count_up(self):
        rows = self.sample(RAMP, "--area", "-1,2,2,1", "--step", 0.75)
        self.assertEqual(rows, [[1999, 1999.75, 2000.5], [2749, 2749.75, 2750.5]])

    def test_rounding_error_adds_no_column(self):
        self.assertGreater(2.1 / 0.3, 7)
        rows = self.sample(RAMP, "--area", "0,0,2.1,0.3", "--step", 0.3)
        self.assertEqual((len(rows[0]), len(rows)), (7, 1))

    def test_positions_at_a_fractional_step_do_not_drift(self):
        arguments = ["--channel", "across", "--area", "5,0,100,0.1", "--step", 0.1, "--format=f32"]
        row = list(read_f32(self.farwold("sample", self.write(RAMP), *arguments).stdout))
        self.assertEqual(row, [round((5 + i * 0.1) * 256) / 256 for i in range(1000)])

    def test_a_row_too_long_for_one_band_stays_one_line(self):
        width = 800_000
        arguments = ["--channel", "across", "--area", f"0,0,{width},2"]
        text = self.farwold("sample", self.write(RAMP), *arguments).stdout.decode()
        self.assertTrue(text == (",".join(map(str, range(width))) + "\n") * 2)

    def test_every_spelling_of_an_area_is_the_same(self):
        for spelling in [
            ["--area", "-2,-1,2,1"],
            ["--area=-2,-1,2,1"],
            ["--area", "-2, -1, 2, 1"],
            ["--area", "-2,", "-1,", "2,", "1"],
        ]:
            self.assertEqual(self.sample(RAMP, *spelling), [[-1002, -1001]])

    def test_the_default_area_is_256_square(self):
        rows = self.sample(RAMP)
        self.assertEqual((rows[0][0], rows[-1][-1], len(rows)), (0, 255255, 256))

    def test_the_edge_of_the_world_can_be_sampled(self):
        self.assertEqual(self.sample(RAMP, "--channel", "biome", "--area", "-1e12,1e12,1,1"), [[0]])


class FormatTest(ProgramTest):
    def output(self, content, *arguments):
        return self.farwold("sample", self.write(content), *arguments).stdout

    def test_f32_is_bare_little_endian_floats(self):
        data = self.output(RAMP, "--area", "1,0,2,2", "--format", "f32")
        self.assertEqual(data, struct.pack("<4f", 1, 2, 1001, 1002))

    def test_a_very_wide_area_comes_out_in_rows(self):
        width, height = 100_001, 67
        data = self.output(RAMP, "--area", f"0,0,{width},{height}", "--format", "f32")
        self.assertEqual(len(data), 4 * width * height)
        for y in [0, 1, 63, 64, 66]:
            row = read_f32(data[4 * width * y : 4 * width * (y + 1)])
            self.assertTrue(list(row) == [x + 1000 * y for x in range(width)], y)

    def test_f32_rows_stay_in_order_across_tiles_and_bands(self):
        data = self.output(RAMP, "--area", "-300,-70,601,401", "--format", "f32")
        expected = [x + 1000 * y for y in range(-70, 331) for x in range(-300, 301)]
        self.assertTrue(list(read_f32(data)) == expected)

    def test_npy_is_rows_by_columns(self):
        header, values = read_npy(self.output(RAMP, "--area", "1,0,3,2", "--format", "npy"))
        self.assertEqual(header, {"descr": "<f4", "fortran_order": False, "shape": (2, 3)})
        self.assertEqual(values, [1, 2, 3, 1001, 1002, 1003])

    def test_csv_reads_back_to_the_same_bits_at_every_magnitude(self):
        noise = {"noise": "perlin", "scale": 7.3}
        content = recipe(fields={"noise": noise, "wide": "noise * pow(10, y)"})
        arguments = ["--channel", "wide", "--area", "0,-36,600,73"]
        exact = self.output(content, *arguments, "--format", "f32")
        values = [value for row in self.sample(content, *arguments) for value in row]
        self.assertTrue(struct.pack(f"<{len(values)}f", *values) == exact)
        self.assertGreater(len({math.frexp(value)[1] for value in read_f32(exact)}), 200)

    def test_csv_numbers_are_short(self):
        for text in ["0.1", "-2.5", "100", "16777216", "0.0001", "1e-05", "1.25e+10", "0"]:
            content = recipe(fields={"value": float(text)})
            line = self.output(content, "--channel", "value", "--area", "0,0,1,1")
            self.assertEqual(line.decode(), text + "\n")

    def test_biome_indices_are_integers(self):
        text = self.output(RAMP, "--channel", "biome", "--area", "-2,0,4,1")
        self.assertEqual(text, b"0,0,1,1\n")

    def test_the_extension_picks_the_format_unless_one_is_given(self):
        for name, arguments, start in [
            ("a.npy", [], b"\x93NUMPY"),
            ("a.F32", [], struct.pack("<f", 1)),
            ("a.txt", [], b"1\n"),
            ("b.dat", ["--format", "csv"], b"1\n"),
        ]:
            self.assertEqual(self.output(RAMP, "--area", "1,0,1,1", "-o", name, *arguments), b"")
            self.assertTrue(self.read(name).startswith(start), name)

    def test_json_describes_the_file(self):
        result = self.json("sample", self.write(RAMP), "--area", "0,0,5,3", "-o", 'a"\x1b.f32')
        found = [result[key] for key in ["file", "channel", "format", "columns", "rows"]]
        self.assertEqual(found, ['a"\x1b.f32', "height", "f32", 5, 3])


class SamenessTest(ProgramTest):
    def test_threads_and_instruction_sets_change_no_byte(self):
        common = [self.write(HILLS), "--area", "-200,-50,420,150", "--step", 0.7]
        variants = [["--threads", 1], ["--threads", 3], ["--threads", 16], ["--isa", "scalar"]]
        for isa in ["sse2", "avx2", "avx512", "neon"]:
            trial = self.start("check", common[0], "--isa", isa, stdout=PIPE, stderr=PIPE)
            message = trial.communicate()[1].decode()
            if trial.returncode == 0:
                variants.append(["--isa", isa])
            else:
                self.assertEqual(trial.returncode, 1)
                self.assertIn(isa, message)
        for command in [["sample"], ["stats", "--json"], ["map", "-o", "-"]]:
            expected = self.farwold(*command, *common).stdout
            for variant in variants:
                with self.subTest(command=command, variant=variant):
                    self.assertTrue(self.farwold(*command, *common, *variant).stdout == expected)

    def test_only_approximate_makes_heights_depend_on_the_step(self):
        area = ["--area", "0,0,320,320"]
        exact = [row[::16] for row in self.sample(HILLS, *area)[::16]]
        self.assertEqual(self.sample(HILLS, *area, "--step", 16), exact)
        self.assertNotEqual(self.sample(HILLS, *area, "--step", 16, "--approximate"), exact)


class TraitTest(ProgramTest):
    CONTENT = recipe({"name": "flat", "height": "a + b"}, traits={"a": [-8, 8], "b": [0, 1]})

    def test_traits_are_pinned_and_the_last_value_wins(self):
        pins = ["--trait", "a=3", "--trait", "b=0.25", "--trait=a=-4"]
        self.assertEqual(self.sample(self.CONTENT, "--area", "0,0,1,1", *pins), [[-3.75]])

    def test_a_value_outside_the_range_is_refused(self):
        self.assertIn("8", self.error("sample", self.write(self.CONTENT), "--trait", "a=9"))


class InputTest(ProgramTest):
    CONTENT = recipe(
        fields={"mask": {"input": "mask", "area": [0, 0, 90, 90], "default": 0, "range": [0, 1]}}
    )

    def corners(self, png):
        """The south-west, south-east, north-west and north-east of the raster."""
        (self.folder / "mask.png").write_bytes(png)
        arguments = ["--channel", "mask", "--area", "20,20,100,100", "--step", 50]
        south, north = self.sample(self.CONTENT, *arguments, "--input", "mask=mask.png")
        return south + north

    def quadrants(self, south_west, south_east, north_west, north_east):
        return [[north_west] * 9 + [north_east] * 9] * 9 + [[south_west] * 9 + [south_east] * 9] * 9

    def assert_close(self, found, expected):
        for a, b in zip(found, expected, strict=True):
            self.assertAlmostEqual(a, b, delta=1e-6)

    def test_the_top_row_is_north_whether_or_not_it_is_interlaced(self):
        rows = self.quadrants((0,), (51,), (102,), (255,))
        for interlaced in [False, True]:
            found = self.corners(write_png(rows, interlaced=interlaced))
            self.assert_close(found, [0, 0.2, 0.4, 1])

    def test_16_bits_keep_their_precision(self):
        levels = [1, 2, 40000, 65535]
        found = self.corners(write_png(self.quadrants(*zip(levels, strict=True)), depth=16))
        self.assert_close(found, [level / 65535 for level in levels])

    def test_colour_is_read_as_brightness(self):
        colors = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (51, 51, 51)]
        direct = write_png(self.quadrants(*colors), color_type=formats.RGB)
        indexed = write_png(
            self.quadrants(*zip(range(4), strict=True)),
            color_type=formats.PALETTE,
            palette=b"".join(map(bytes, colors)),
        )
        for png in [direct, indexed]:
            self.assert_close(self.corners(png), [0.2126, 0.7152, 0.0722, 0.2])

    def test_transparency_is_read_as_black(self):
        rows = self.quadrants((255, 0), (255, 51), (255, 255), (0, 255))
        found = self.corners(write_png(rows, color_type=formats.GREY_ALPHA))
        self.assert_close(found, [0, 0.2, 1, 0])

    def test_a_file_that_is_no_whole_png_is_refused(self):
        png = write_png(self.quadrants((0,), (51,), (102,), (255,)))
        arguments = ["sample", self.write(self.CONTENT), "--input", "mask=mask.png"]
        self.assertIn("mask.png", self.error(*arguments))
        for data in [b"", b"GIF89a" * 9, png[:30], png[:50], write_png([[(0,)] * 20000])]:
            (self.folder / "mask.png").write_bytes(data)
            self.assertIn("mask.png", self.error(*arguments))

    def test_a_misspelt_input_gets_the_nearest_name(self):
        (self.folder / "mask.png").write_bytes(write_png([[(0,)]]))
        message = self.error("sample", self.write(self.CONTENT), "--input", "msk=mask.png")
        self.assertIn('"mask"', message)
