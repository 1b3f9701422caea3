"""A tiled export, whose tasks each run the `farwold` program on one shard."""

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from farwold import __version__
from farwold._calls import check_count
from farwold._errors import FarwoldError
from farwold._options import Raster
from farwold._sampling import Area, check_area, numbers_of
from farwold._world import World
from farwold.dask._tasks import check_compute_options, check_version, check_world, run_each

_WHITE = 65535
# Each shard reads the whole manifest, so past this they take several tiles each.
_MOST_USUAL_SHARDS = 4096


def _write_input(raster: Raster, path: Path) -> None:
    values = np.frombuffer(raster.values, np.float32).reshape(raster.rows, raster.columns)
    pixels = np.rint(np.clip(values, 0, 1).astype(np.float64) * _WHITE).astype(np.uint16)
    if not np.array_equal((pixels / _WHITE).astype(np.float32), values):
        raise FarwoldError(
            f"an export keeps input {raster.name!r} as a 16-bit PNG; give it as uint8 or uint16"
        )
    Image.fromarray(pixels[::-1]).save(path)


@dataclass(frozen=True)
class _Job:
    program: str
    world: World
    arguments: tuple[str, ...]

    def including(self, *arguments: str) -> "_Job":
        return replace(self, arguments=self.arguments + arguments)

    def _run(self, *arguments: str, text: bytes = b"") -> str:
        try:
            done = subprocess.run([self.program, *arguments], input=text, capture_output=True)
        except FileNotFoundError:
            raise FileNotFoundError(
                f"an export runs the program {self.program!r}, which this worker lacks; "
                "install it on every worker, or give its path as `program`"
            ) from None
        if done.returncode != 0:
            said = done.stderr.decode(errors="replace").strip()
            raise FarwoldError(said or f"{self.program} ended with status {done.returncode}")
        return done.stdout.decode(errors="replace")

    def __call__(self, argument: str) -> str:
        check_version(
            __version__, self._run("--version").removeprefix("farwold").strip(), "program"
        )
        options = self.world._options
        command = ["export", "-", f"--seed={self.world.seed}", "--threads=1"]
        command += [*self.arguments, argument]
        command += [f"--trait={name}={value!r}" for name, value in options.traits]
        with tempfile.TemporaryDirectory() as folder:
            for index, raster in enumerate(options.rasters):
                path = Path(folder, f"{index}.png")
                _write_input(raster, path)
                command.append(f"--input={raster.name}={path}")
            if saved := self.world._saved_edits():
                Path(folder, "edits").write_bytes(saved)
                command.append(f"--edits={Path(folder, 'edits')}")
            printed = self._run(*command, text=self.world.recipe.text)
        return printed if "--json" in self.arguments else ""


def _output_argument(folder: str | os.PathLike[str]) -> str:
    path = os.fspath(folder)
    if not path or "://" in path:
        raise ValueError(f"a folder is a path that every worker has mounted, not {path!r}")
    return f"--output={os.path.abspath(path)}"


def _heights_argument(heights: tuple[float, float]) -> str:
    ends = numbers_of(heights, 2)
    if ends is None:
        raise ValueError(f"heights is (lowest, highest), not {heights!r}")
    return f"--heights={ends[0]!r},{ends[1]!r}"


def export(
    world: World,
    to: str,
    folder: str | os.PathLike[str],
    area: Area,
    step: float = 1,
    *,
    tile: int | None = None,
    heights: tuple[float, float] | None = None,
    instances: str | None = None,
    nodes: int | None = None,
    level: int = 0,
    approximate: bool = False,
    shards: int | None = None,
    force: bool = False,
    program: str | os.PathLike[str] = "farwold",
    **compute_options: Any,
) -> dict[str, Any]:
    """Writes what `farwold export` would, byte for byte, and returns the manifest.

    Every worker needs the program, and must see the same `folder`. Without `heights`, a first pass
    measures them. `force` replaces an earlier export in the folder. `compute_options`, such as
    `retries` and `scheduler`, go to dask.compute.
    """
    check_world(world)
    check_compute_options(compute_options)
    check_count("shards", shards)
    output = _output_argument(folder)
    given = "--measured=0,1" if heights is None else _heights_argument(heights)
    arguments = [f"--to={to}", f"--area={','.join(map(repr, check_area(area)))}"]
    arguments += [f"--step={float(step)!r}", f"--level={level}"]
    arguments += [] if tile is None else [f"--tile={tile}"]
    arguments += [] if instances is None else [f"--instances={instances}"]
    arguments += [] if nodes is None else [f"--nodes={nodes}"]
    arguments += ["--approximate"] if approximate else []
    job = _Job(os.fspath(program), world, tuple(arguments))

    def ask(label: str, asked: _Job, each: list[str]) -> list[Any]:
        answers = run_each(label, asked.including("--json"), each, compute_options)
        return [json.loads(answer) for answer in answers]

    (plan,) = ask("plan", job.including("--dry-run"), [given])
    if plan["fingerprint"] != world.fingerprint:
        raise FarwoldError(f"the workers' program, version {plan['version']}, makes another world")
    count = min(len(plan["tiles"]), shards or _MOST_USUAL_SHARDS)
    each = [f"--shard={index + 1}/{count}" for index in range(count)]
    if heights is None and plan["height"] is not None:
        ranges = ask("measure", job.including("--measure"), each)
        given = f"--measured={min(r['min'] for r in ranges)!r},{max(r['max'] for r in ranges)!r}"
    job = job.including(given, output)
    # A shard with no tiles claims the folder alone, since a shared folder may have no locks.
    empty = len(plan["tiles"]) + 1
    claim = job.including("--force") if force else job
    run_each("claim", claim, [f"--shard={empty}/{empty}"], compute_options)
    run_each("export", job, each, compute_options)
    # This one finds its tiles written, and clears away what killed workers left.
    manifest: dict[str, Any] = ask("finish", job, each[:1])[0]
    return manifest
