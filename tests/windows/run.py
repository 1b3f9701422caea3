"""Runs tests/cli and this folder's tests on the Windows program, and lists what it leaves out.

Usage: .ci/windows [--all] [PATTERN...]
--all adds those that are left out for time. A pattern is matched against MODULE.CLASS.TEST.
"""

import io
import sys
import unittest
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatch
from pathlib import Path

FOLDERS = [Path(__file__).parent, Path(__file__).parents[1] / "cli"]

LEFT_OUT = {
    "Windows has no signals; InterruptionTest has its statuses": [
        "*.test_ctrl_c_leaves_no_half_written_file",
        "*.test_an_interruption_leaves_the_old_file_and_no_other",
        "test_output.*.test_it_stops_quietly_when_its_reader_does",
    ],
    "Wine cannot identify a file that Linux opened; StreamTest has cmd.exe open it": [
        "*.test_a_recipe_on_standard_input",
        "*.test_standard_output_that_is_appended_to_the_recipe",
    ],
    "Wine's console adds escape codes; StreamTest allows for them": [
        "*.test_binary_output_is_refused_but_csv_is_shown",
    ],
    "Wine maps access lists to other modes; FileTest checks that strangers stay out": [
        "*.test_success_replaces_the_file_and_keeps_its_permissions",
        "*.test_a_private_recipe_has_a_private_backup",
    ],
    "Wine words a file-size limit otherwise; FileTest has a full disk": [
        "*.test_a_full_disk_is_an_error_and_the_export_then_resumes",
        "*.test_a_failed_write_is_reported_once_and_leaves_the_old_file",
    ],
    "Wine shows a symbolic link as a plain file": [
        "*.test_a_symbolic_link_is_written_through",
        "*.test_placeholders_are_not_written_or_removed_through_a_link",
    ],
    "Windows has no /dev/stdin or /dev/stdout": [
        "*.test_a_name_for_standard_output_appends_to_where_that_leads",
        "*.test_a_recipe_on_standard_input_goes_to_standard_output",
    ],
    "its file's name has a quote and an escape, which Windows forbids": [
        "test_sample.*.test_json_describes_the_file",
    ],
    "it measures the Linux process, with Wine's memory for each of 64 threads": [
        "*.test_a_wide_area_stays_under_100_mib_on_the_most_default_threads",
    ],
}
FOR_TIME = {
    "they are slow, and make no system call that the rest do not; --all runs them": [
        "test_prompt_clauses.*",
        "test_prompt_places.*",
        "test_prompt_rivers.*",
        "test_prompt_edit.*",
        "*.test_a_change_that_wipes_out_another_biome_is_cut_short",
        "*.test_every_example_in_the_help_runs",
        "*.test_every_primitive_fits_16_bit_indices_at_any_tile_size",
        "test_prompt.LibraryTest.*",
        "test_evaluator.*",
        "test_check.UnseenBiomeTest.*",
        "*.test_each_builtin_keeps_its_comments_and_its_world_and_names_its_schema",
    ],
    "SamenessTest finds the same output on both systems; --all runs them": [
        "test_map_content.*",
        "test_map_water.*",
        "test_ring_map.*",
        "test_view.*",
        "test_search.*",
        "test_prompt.PreviewTest.test_a_view_*",
    ],
}
# Of those, this one converts UTF-16 through the system.
IN_ANY_CASE = "*.test_the_mark_the_line_ends_and_the_encoding_are_kept"


def names_in(suite: unittest.TestSuite) -> Iterator[str]:
    for each in suite:
        yield from names_in(each) if isinstance(each, unittest.TestSuite) else [each.id()]


def leave_out(names: list[str], reasons: dict[str, list[str]]) -> list[str]:
    for reason, patterns in reasons.items():
        print(f"Left out, since {reason}:")
        for pattern in patterns:
            found = [n for n in names if fnmatch(n, pattern) and not fnmatch(n, IN_ANY_CASE)]
            if not found:
                sys.exit(f"no test matches {pattern}")
            print(f"  {found[0]}" if len(found) == 1 else f"  {pattern}: {len(found)} tests")
            names = [name for name in names if name not in found]
    return names


def run_test(name: str) -> str:
    """Returns the report of a test that failed or was skipped, or else nothing."""
    report = io.StringIO()
    runner = unittest.TextTestRunner(report, verbosity=2)
    result = runner.run(unittest.defaultTestLoader.loadTestsFromName(name))
    return "" if result.wasSuccessful() and not result.skipped else report.getvalue()


def main(arguments: list[str]) -> int:
    sys.path[:0] = map(str, FOLDERS)
    loader = unittest.TestLoader()
    known = [name for f in FOLDERS for name in names_in(loader.discover(str(f), "test_*", str(f)))]
    if loader.errors:
        sys.exit("\n".join(map(str, loader.errors)))
    kept = leave_out(known, LEFT_OUT if "--all" in arguments else LEFT_OUT | FOR_TIME)
    patterns = [each for each in arguments if each != "--all"] or ["*"]
    names = [name for name in kept if any(fnmatch(name, pattern) for pattern in patterns)]
    sys.stdout.flush()
    # Much of their time is spent waiting.
    with ProcessPoolExecutor(3) as pool:
        failures = [report for report in pool.map(run_test, names) if report]
    print(*failures, sep="\n")
    passed, skipped = len(names) - len(failures), len(known) - len(kept)
    print(f"Wine: {passed} passed, {len(failures)} failed, {skipped} skipped")
    return 1 if failures or not names else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
