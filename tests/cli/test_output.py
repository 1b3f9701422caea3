"""Files, terminals, signals and memory."""

import os
import pty
import resource
import select
import signal
import stat
import subprocess
import time
import unittest
from pathlib import Path

from support import ENDLESS, HILLS, PATIENCE_SECONDS, PROGRAM, RAMP, ProgramTest, recipe

TINY = ["--area", "1,0,2,1"]
IS_SANITIZED = any(mark in Path(PROGRAM).read_bytes() for mark in [b"__asan_init", b"__tsan_init"])


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))


def default_signals():
    # A shell starts background jobs, as a test run may be, with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class FileTest(ProgramTest):
    def test_success_replaces_the_file_and_keeps_its_permissions(self):
        self.write("old and longer", "out.csv")
        (self.folder / "out.csv").chmod(0o640)
        self.farwold("sample", self.write(RAMP), *TINY, "-o", "out.csv")
        self.assertEqual(self.read("out.csv"), b"1,2\n")
        self.assertEqual(stat.S_IMODE((self.folder / "out.csv").stat().st_mode), 0o640)
        self.assertEqual(self.files(), ["out.csv", "world.json"])

    def test_a_failed_write_is_reported_once_and_leaves_the_old_file(self):
        self.write("precious", "out")
        for command in ["sample", "map"]:
            for area in ["0,0,30,10", "0,0,600,600"]:
                arguments = [command, self.write(HILLS), "--area", area, "-o", "out"]
                message = self.error(*arguments, preexec_fn=limit_file_size)
                self.assertRegex(message, r"\Afarwold: cannot write out: .*large\n\Z")
                self.assertEqual(self.read("out"), b"precious")
                self.assertEqual(self.files(), ["out", "world.json"])

    def test_a_failed_write_to_standard_output_is_reported(self):
        for arguments in [["schema"], ["sample", self.write(RAMP)]]:
            with open(self.folder / "out", "wb") as out:
                message = self.error(*arguments, stdout=out, preexec_fn=limit_file_size)
            self.assertRegex(message, r"\Afarwold: cannot write to standard output: .*\n\Z")

    def test_an_interruption_leaves_the_old_file_and_no_other(self):
        self.write("precious", "out")
        arguments = ["sample", self.write(HILLS), "--area", ENDLESS, "-o", "out"]
        for number in [signal.SIGINT, signal.SIGTERM]:
            process = self.start(*arguments, preexec_fn=default_signals)
            while len(self.files()) == 2 and process.poll() is None:
                time.sleep(0.005)
            process.send_signal(number)
            self.assertEqual(process.wait(PATIENCE_SECONDS), -number)
            self.assertEqual(self.files(), ["out", "world.json"])
            self.assertEqual(self.read("out"), b"precious")

    def test_a_symbolic_link_is_written_through(self):
        (self.folder / "deep").mkdir()
        (self.folder / "deep/link").symlink_to("../real.csv")
        self.farwold("sample", self.write(RAMP), *TINY, "-o", "deep/link")
        self.assertTrue((self.folder / "deep/link").is_symlink())
        self.assertEqual(self.read("real.csv"), b"1,2\n")

    def test_a_fifo_is_written_and_not_replaced(self):
        os.mkfifo(self.folder / "pipe")
        reader = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.farwold("sample", self.write(RAMP), *TINY, "-o", "pipe")
        self.assertEqual(os.read(reader, 100), b"1,2\n")
        self.assertTrue((self.folder / "pipe").is_fifo())

    def test_a_name_for_standard_output_appends_to_where_that_leads(self):
        self.write("first\n", "log")
        # Like /dev/stdout, but harmless to replace should this break.
        (self.folder / "stdout").symlink_to("/dev/fd/1")
        with open(self.folder / "log", "ab") as log:
            self.farwold("sample", self.write(RAMP), *TINY, "-o", "stdout", stdout=log)
        self.assertEqual(self.read("log"), b"first\n1,2\n")

    def test_it_stops_quietly_when_its_reader_does(self):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = self.start("sample", self.write(RAMP), "--area", ENDLESS, **pipes)
        self.assertEqual(process.stdout.read(6), b"0,1,2,")
        process.stdout.close()
        self.assertEqual(process.wait(PATIENCE_SECONDS), -signal.SIGPIPE)
        self.assertEqual(process.stderr.read(), b"")


class TerminalTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.screen, self.terminal = pty.openpty()
        self.addCleanup(os.close, self.screen)
        self.addCleanup(os.close, self.terminal)

    def test_long_work_shows_progress_on_a_terminal_and_nowhere_else(self):
        arguments = ["stats", self.write(HILLS), "--area", ENDLESS, "--threads", 1]
        piped = self.start(*arguments, stderr=subprocess.PIPE)
        self.start(*arguments, stderr=self.terminal)
        shown = b""
        while shown.count(b"%") < 3:
            self.assertTrue(select.select([self.screen], [], [], PATIENCE_SECONDS)[0])
            shown += os.read(self.screen, 1000)
        self.assertRegex(shown, rb"\rmeasuring \[\.+\] +0%")
        piped.terminate()
        self.assertEqual(piped.communicate()[1], b"")

    def test_binary_output_is_refused_but_csv_is_shown(self):
        name = self.write(RAMP)
        for command in [["sample", "--format=f32"], ["sample", "--format=npy"], ["map", "-o", "-"]]:
            self.assertIn("binary", self.error(*command, name, *TINY, stdout=self.terminal))
        self.farwold("sample", name, *TINY, stdout=self.terminal)
        self.assertEqual(os.read(self.screen, 3), b"1,2")


class MemoryTest(ProgramTest):
    def peak_mib(self, *arguments, after_bytes, threads=4):
        """Reads that much output, and then asks the kernel about the process, which still runs."""
        process = self.start(*arguments, "--threads", threads, stdout=subprocess.PIPE)
        while after_bytes > 0:
            chunk = process.stdout.read(min(after_bytes, 1 << 20))
            self.assertTrue(chunk)
            after_bytes -= len(chunk)
        status = Path(f"/proc/{process.pid}/status").read_text()
        process.kill()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def test_memory_does_not_grow_with_the_height(self):
        common = ["sample", self.write(recipe()), "--format", "f32", "--area"]
        short = self.peak_mib(*common, "0,0,4096,1024", after_bytes=8 << 20)
        tall = self.peak_mib(*common, ENDLESS, after_bytes=128 << 20)
        self.assertLess(tall, short + 8)

    def test_a_wide_area_stays_under_100_mib(self):
        arguments = ["sample", self.write(recipe()), "--area", "0,0,32768,32768", "--format", "f32"]
        self.assertLess(self.peak_mib(*arguments, after_bytes=48 << 20), 100)

    @unittest.skipIf(IS_SANITIZED, "a sanitizer adds memory of its own to each thread")
    def test_a_wide_area_stays_under_100_mib_on_the_most_default_threads(self):
        # At this step each worker soon meets most biomes, and so touches most of its scratch.
        grid = ["--area", "0,0,131072,131072", "--step", 4, "--format", "f32"]
        for name, threads, mib in [("highlands@1", 64, 128), ("continents@1", 16, 32)]:
            peak = self.peak_mib("sample", name, *grid, after_bytes=mib << 20, threads=threads)
            self.assertLess(peak, 100, name)
