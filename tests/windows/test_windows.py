"""What is particular to Windows, and that the program gives the bytes that it gives on Linux."""

import hashlib
import json
import os
import pty
import re
import resource
import select
import shlex
import shutil
import signal
import ssl
import subprocess
import time
from itertools import chain
from pathlib import Path
from subprocess import PIPE

from formats import read_png
from stand_in import PromptTest, failure
from support import ENDLESS, HILLS, PATIENCE_SECONDS, PROGRAM, RAMP, ProgramTest

ROOT = Path(__file__).resolve().parents[2]
EXE = Path(os.environ["FARWOLD_EXE"])
NATIVE = os.environ["FARWOLD_NATIVE"]
TINY = ["--area", "1,0,2,1"]
# No one code page of old has all of these.
NAME = "Zoë's мир 世界 🌍"
# Linux sees the low byte of STATUS_CONTROL_C_EXIT.
INTERRUPTED = 0xC000013A & 0xFF


def on_drive(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def wine(*arguments: str | Path, folder: Path) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(
        ["wine", *arguments],
        cwd=folder,
        env={**os.environ, "LC_ALL": "C.UTF-8"},
        capture_output=True,
        timeout=PATIENCE_SECONDS,
    )


def hashes(folder: Path) -> dict[str, str]:
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {str(p.relative_to(folder)): hashlib.sha256(p.read_bytes()).hexdigest() for p in files}


class SamenessTest(ProgramTest):
    def assert_same(self, line: str, files: dict[str, str]) -> None:
        """Runs the line on both systems, each in its own folder."""
        found = []
        for system, program in [("linux", NATIVE), ("windows", PROGRAM)]:
            folder = self.folder / system
            folder.mkdir(exist_ok=True)
            for name, text in files.items():
                (folder / name).write_text(text, encoding="utf-8")
            command = [program, *shlex.split(line, comments=True)[1:]]
            done = subprocess.run(
                command, cwd=folder, capture_output=True, timeout=PATIENCE_SECONDS
            )
            self.assertEqual(done.returncode, 0, f"{line}: {done.stderr!r}")
            found.append({"<out>": done.stdout, "<err>": done.stderr, **hashes(folder)})
        linux, windows = found
        differing = [name for name in linux | windows if linux.get(name) != windows.get(name)]
        self.assertEqual(differing, [], line)

    def test_the_tutorial_in_the_zip_gives_the_same_bytes(self) -> None:
        page = (EXE.parent / "docs/tutorial.md").read_text(encoding="utf-8")
        files = {}
        lines = []
        for language, block in re.findall(r"```(\w+)\n(.*?)```", page, re.S):
            if named := re.match(r"// (\w+\.json)\n", block):
                files[named[1]] = block
            for line in re.findall(r"^farwold .*", block, re.M) if language == "sh" else []:
                self.assert_same(line, files)
                lines.append(line)
        self.assertGreaterEqual(len(lines), 8)

    def test_every_command_gives_the_same_bytes(self) -> None:
        area = "--area -50,-50,100,100"
        targets = ["unity", "unreal", "godot", "gltf", "tiled", "png16"]
        lines = [
            "new ring -o ring.json",
            f"map survival@1 {area} --zoom 4 -o -",
            *(f"sample continents {area} --format {each}" for each in ["csv", "f32", "npy"]),
            "stats hills.json --json",
            f"features survival@1 {area}",
            "inspect survival@1 warehouse --json",
            "locate hills.json peak --json",
            "survey survival@1 --radius 100 --json",
            "search hills.json --seeds 1..20 --where 'share(peak) > 0.1' --json",
            *(f"export hills.json --to {each} --size 64 -o {each}" for each in targets),
            "export survival@1 --to tiled --size 64 -o village",
            *(f"export highlands --to {each} --size 128 -o {each}-trees" for each in targets[:4]),
            "template game/world.json game/cottage.tmx",
            "export game/world.json --to tiled --size 64 -o level",
            "prompt 'a cold desert' --no-model -o cold.json",
            "check hills.json --json",
            "schema",
            "completion bash",
            "manual",
        ]
        commands = re.findall(r"^  (\w+)  ", self.text("--help").split("Commands:")[1], re.M)
        self.assertEqual({line.split()[0] for line in lines} | {"view"}, set(commands))
        for system in ("linux", "windows"):
            shutil.copytree(EXE.parent / "examples/tiled", self.folder / system / "game")
        for line in lines:
            self.assert_same(f"farwold {line}", {"hills.json": json.dumps(HILLS)})

    def test_shaded_pictures_differ_only_by_the_rounding_of_the_maths_library(self) -> None:
        for command in [["view", self.write(HILLS), "--size=160"], ["map", "ring", "--size=160"]]:
            ours = read_png(self.farwold(*command, "-o", "-").stdout)
            native = read_png(
                subprocess.check_output([NATIVE, *command, "-o", "-"], cwd=self.folder)
            )
            levels = [chain.from_iterable(chain.from_iterable(rows)) for rows in (ours, native)]
            self.assertLessEqual(max(abs(a - b) for a, b in zip(*levels, strict=True)), 1)


class FileTest(ProgramTest):
    def test_paths_of_every_form_are_read_and_written(self) -> None:
        (self.folder / NAME).mkdir()
        self.write(RAMP, f"{NAME}/{NAME}.json")
        whole = on_drive(self.folder / NAME)
        forms = [
            NAME,
            f".\\{NAME}",
            f"Z:{NAME}",
            whole,
            whole.replace("\\", "/"),
            f"\\\\?\\{whole}",
        ]
        for number, folder in enumerate(forms):
            separator = "/" if "/" in folder else "\\"
            start = folder + separator + NAME
            with self.subTest(folder):
                self.farwold("sample", f"{start}.json", *TINY, "-o", f"{start}{number}.csv")
                self.assertEqual(self.read(f"{NAME}/{NAME}{number}.csv"), b"1,2\n")
                out = separator.join([f"{start}{number}", "a b", "out"])
                for ending, said in [("", "Wrote 1"), (separator, "kept 1")]:
                    export = ["--to=png16", "--size=8", "-o", out + ending]
                    self.assertIn(said, self.text("export", f"{start}.json", *export))
                self.assertIn("height.png", hashes(self.folder / NAME / f"{NAME}{number}/a b/out"))

    def test_the_schema_goes_beside_a_new_recipe(self) -> None:
        (self.folder / NAME).mkdir()
        self.assertIn(NAME, self.text("new", "ring", "-o", f"{NAME}\\a.json"))
        self.assertCountEqual(hashes(self.folder / NAME), ["a.json", "farwold.schema.json"])
        self.assertIn("another", self.error("new", "ring", "-o", "FARWOLD.schema.json"))

    def test_pieces_are_found_in_a_folder(self) -> None:
        (self.folder / NAME).mkdir()
        piece = {"name": "toffee", "kind": "biome", "description": "Sticky.", "color": "#c08040"}
        self.write(piece, f"{NAME}/{NAME}.JSON")
        made = self.text("prompt", "toffee", "--no-model", "--pieces", f".\\{NAME}\\")
        self.assertIn("#c08040", made)

    def test_an_input_is_known_in_any_case_or_form(self) -> None:
        self.write(RAMP, "world")
        for name in ["WORLD", on_drive(self.folder / "World"), "world."]:
            self.assertIn("it is the input", self.error("sample", "world", *TINY, "-o", name))

    def test_a_full_disk_leaves_the_old_file_and_an_export_then_resumes(self) -> None:
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))

        self.write("precious", "out")
        message = self.error("sample", self.write(HILLS), "-o", "out", preexec_fn=limit)
        self.assertRegex(message, r"\Afarwold: cannot write out: .*\n\Z")
        self.assertEqual((self.files(), self.read("out")), (["out", "world.json"], b"precious"))
        export = ["export", "world.json", "--to=unity", "--size=128", "-o"]
        self.assertIn("%TEMP%", self.error(*export, "cut", preexec_fn=limit))
        self.assertCountEqual(hashes(self.folder / "cut"), ["manifest.json", "recipe.json"])
        self.farwold(*export, "cut")
        self.farwold(*export, "whole")
        self.assertEqual(hashes(self.folder / "cut"), hashes(self.folder / "whole"))

    def test_nul_is_written_and_not_replaced(self) -> None:
        self.farwold("sample", self.write(RAMP), *TINY, "--format=f32", "-o", "NUL")
        self.assertEqual(self.files(), ["world.json"])

    def test_an_argument_is_kept_whole(self) -> None:
        self.write(HILLS)
        for seed in [NAME, "*", 'a "b" c\\']:
            arguments = ["sample", "world.json", *TINY, "--seed", seed]
            native = subprocess.check_output([NATIVE, *arguments], cwd=self.folder)
            self.assertEqual(self.farwold(*arguments).stdout, native)

    def test_strangers_cannot_read_a_private_recipe_or_its_backup(self) -> None:
        (self.folder / self.write(HILLS)).chmod(0o600)
        self.farwold("prompt", "--edit", "world.json", "twice as tall", "--no-model")
        modes = {name: (self.folder / name).stat().st_mode & 0o7 for name in self.files()}
        self.assertEqual(modes, {"world.json": 0, "world.json.1.bak": 0})


class StreamTest(ProgramTest):
    def test_standard_input_is_binary(self) -> None:
        # In UTF-16 these are the bytes of Ctrl-Z, and of a Windows line end.
        text = json.dumps({**RAMP, "name": "\u011a\u0a0d"}, ensure_ascii=False)
        self.assertEqual(
            self.farwold("check", "-", "--json", input=text.encode("utf-16")).stdout,
            subprocess.check_output([NATIVE, "check", "-", "--json"], input=text.encode()),
        )

    def test_a_redirection_cannot_overwrite_the_recipe(self) -> None:
        before = self.read(self.write(RAMP, "world"))
        shutil.copy(EXE, self.folder)
        for ending in ["- -o world < world", "world >> world"]:
            done = wine("cmd", "/c", f"farwold sample --area=0,0,1,1 {ending}", folder=self.folder)
            self.assertIn(b"it is the input", done.stderr)
            self.assertEqual(self.read("world"), before)

    def test_the_console_shows_text_and_is_spared_binary(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.assertIn("binary", self.error("map", self.write(RAMP), "-o", "-", stdout=terminal))
        self.farwold("new", "ring", "-o", "Zoëмир.json", stdout=terminal)
        shown = b""
        while b"editor" not in shown:
            self.assertTrue(select.select([screen], [], [], PATIENCE_SECONDS)[0], shown)
            shown += os.read(screen, 1000)
        self.assertIn("Zoëмир.json".encode(), shown)


class InterruptionTest(ProgramTest):
    def interrupt(self, awaited: str, *arguments: str) -> None:
        """Presses Ctrl-C once a file matches the pattern."""
        process = self.start(
            *arguments, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        )
        while not any(self.folder.glob(awaited)) and process.poll() is None:
            time.sleep(0.005)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE_SECONDS), INTERRUPTED)

    def test_ctrl_c_leaves_the_old_file_and_no_other(self) -> None:
        self.write("precious", "out")
        self.interrupt(".*.tmp", "sample", self.write(HILLS), "--area", ENDLESS, "-o", "out")
        self.assertEqual((self.files(), self.read("out")), (["out", "world.json"], b"precious"))

    def test_an_export_resumes_after_ctrl_c(self) -> None:
        export = ["export", self.write(HILLS), "--to=unity", "--size=1536", "--tile=129"]
        self.interrupt("out/height_2_0.raw", *export, "-o", "out")
        self.assertEqual(list(self.folder.glob("out/.farwold*")), [])
        self.assertRegex(self.text(*export, "-o", "out"), r"Wrote [1-9]\d* and kept [1-9]")
        subprocess.check_output([NATIVE, *export, "-o", "whole"], cwd=self.folder)
        self.assertEqual(hashes(self.folder / "out"), hashes(self.folder / "whole"))

    def test_a_claim_makes_others_wait_and_ends_with_its_holder(self) -> None:
        export = ["export", self.write(HILLS), "--to=png16", "-o", "out"]
        measuring = self.start(*export, "--size=200000", "--threads=1")
        while not (self.folder / "out/.farwold-lock").exists():
            self.assertIsNone(measuring.poll())
            time.sleep(0.005)
        waiting = self.start(*export, "--size=8", stdout=PIPE)
        with self.assertRaises(subprocess.TimeoutExpired):
            waiting.wait(1.5)
        measuring.kill()
        self.assertEqual(waiting.wait(PATIENCE_SECONDS), 0)
        self.assertEqual(list(self.folder.glob("out/.farwold*")), [])

    def test_it_stops_quietly_when_its_reader_does(self) -> None:
        arguments = ["sample", self.write(RAMP), "--area", ENDLESS]
        process = self.start(*arguments, stdout=PIPE, stderr=PIPE)
        self.assertEqual(process.stdout.read(6), b"0,1,2,")
        process.stdout.close()
        self.assertEqual((process.wait(PATIENCE_SECONDS), process.stderr.read()), (141, b""))


class WebTest(PromptTest):
    # Wine accepts any certificate, so that Windows refuses a bad one cannot be tested here.
    def test_a_request_goes_over_https(self) -> None:
        make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out certificate -days 2 "
        make += "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
        subprocess.run(make.split(), cwd=self.folder, check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.folder / "certificate", self.folder / "key")
        server = self.serve(failure(401, "heard in private"), context=context)
        endpoint = f"https://localhost:{server.server_port}"
        command = ["prompt", "frumious", "--endpoint", endpoint, "--model", "any"]
        self.assertIn("heard in private", self.error(*command))

    def test_without_its_dlls_only_a_request_fails(self) -> None:
        alone = shutil.copy(EXE, self.folder)
        variables = {"FARWOLD_EXE": str(alone)}
        self.farwold("check", "ring", variables=variables)
        request = ["prompt", "frumious", "--endpoint", self.serve().url, "--model", "any"]
        self.assertIn("cannot load libcurl.dll", self.error(*request, variables=variables))


class ZipTest(ProgramTest):
    def test_all_that_it_loads_is_in_it_or_part_of_windows(self) -> None:
        # Wine has some that Windows lacks, such as vcruntime140.dll.
        windows = "advapi32 bcrypt crypt32 iphlpapi kernel32 msvcrt secur32 user32 wldap32 ws2_32"
        shipped = [EXE, *EXE.parent.glob("*.dll")]
        listing = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", *shipped], text=True)
        needed = set(re.findall(r"dll name: (?!api-ms-win-crt)(.*)\.dll", listing.lower()))
        # objdump does not list those that are loaded at their first call.
        unlisted = {"farwold", "libcurl", "libexpat", "zstd"}
        self.assertEqual(needed - set(windows.split()) | unlisted, {p.stem for p in shipped})

    def test_the_notice_names_each_licence(self) -> None:
        named = re.findall(r"licenses/([\w-]+)", (EXE.parent / "NOTICE").read_text())
        found = {path.parent.name for path in EXE.parent.glob("licenses/*/*")}
        self.assertEqual(set(named), found)
        self.assertGreater(len(found), len(list(EXE.parent.glob("*.dll"))))
