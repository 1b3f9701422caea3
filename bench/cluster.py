"""Measures what each kind of Dask task costs, and estimates large jobs from that.

One worker process runs every task, so a job's time over its tasks is the cost of one.
"""

import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import dask.array as da
import farwold.dask
from distributed import Client, LocalCluster
from farwold import World

CORES = 100 * 16
SIDE = 1_000_000
CHUNK = 2048
SEEDS = 10**9
BATCH = 10_000
PLACES = 32


def seconds_for(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def report(name: str, each: float, tasks: float, overhead: float, notes: str = "") -> None:
    """The one scheduler handles every task, so it may be what limits a job."""
    whole = max(each * tasks / CORES, overhead * tasks)
    print(f"{name:42} {each:10.3f} {tasks:12,.0f} {whole / 60:10.1f}  {notes}")


def measure_overhead() -> float:
    tasks = 4000
    flat = World({"format": 1, "biomes": [{"name": "flat"}]})
    lazy = farwold.dask.array(flat, "height", (0, 0, tasks, 1), chunks=1)
    return seconds_for(lazy.compute) / tasks


def measure_zarr(world: World, folder: Path) -> tuple[float, float]:
    """Seconds and bytes for a chunk. Chunks lie far apart, so no cache helps."""
    chance = random.Random(1)
    corners = [(chance.randrange(SIDE), chance.randrange(SIDE)) for _ in range(PLACES)]
    chunks = [farwold.dask.array(world, "height", (*xy, CHUNK, CHUNK)) for xy in corners]
    seconds = seconds_for(lambda: da.concatenate(chunks).to_zarr(folder))
    stored = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    return seconds / PLACES, stored / PLACES


def measure_export(world: World, folder: Path, program: str) -> float:
    """Seconds for a tile, measured and then written."""
    area = (0, 0, PLACES * CHUNK, CHUNK)
    return (
        seconds_for(
            lambda: farwold.dask.export(
                world, "unity", folder, area, tile=CHUNK + 1, program=program
            )
        )
        / PLACES
    )


def measure_seed(where: str, count: int) -> float:
    seconds = seconds_for(
        lambda: farwold.dask.search("survival@1", where, range(count), batch=BATCH)
    )
    return seconds / count


def main(program: str) -> None:
    world = World("continents@1")
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, dashboard_address=None) as cluster,
        Client(cluster),
        tempfile.TemporaryDirectory() as folder,
    ):
        overhead = measure_overhead()
        print(f"A task that does nothing takes {1000 * overhead:.2f} ms.\n")
        print(f"{'':42} {'s a task':>10} {'tasks':>12} {'minutes':>10}  on {CORES} cores")
        seconds, stored = measure_zarr(world, Path(folder, "zarr"))
        chunks = (SIDE / CHUNK) ** 2
        report("heights to Zarr", seconds, chunks, overhead, f"{stored * chunks / 1e12:.1f} TB")
        seconds = measure_export(world, Path(folder, "unity"), program)
        # An export gives each task several tiles, so the scheduler has little to do.
        report("the same area as Unity tiles", seconds, chunks, overhead=0)
        for where, count in (("coldness > 9", 500_000), ("share(desert) > 0.3", 1000)):
            report(where, BATCH * measure_seed(where, count), SEEDS / BATCH, overhead)


if __name__ == "__main__":
    main(sys.argv[1])
