"""A real scheduler with worker processes, one of which is killed in the middle of each job."""

import contextlib
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import dask
import farwold.dask
import numpy as np
import psutil
import pytest
import zarr
from distributed import Client, LocalCluster, WorkerPlugin
from farwold import FarwoldError, Recipe, RecipeError, World
from PIL import Image
from test_worlds import PAINTED

PROGRAM = os.environ["FARWOLD"]


@pytest.fixture(scope="module")
def client():
    settings = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    # By default the cluster gives up a worker that a busy machine takes 15 s to restart.
    patience = dask.config.set({"distributed.deploy.lost-worker-timeout": "10 minutes"})
    with patience, LocalCluster(n_workers=2, **settings) as cluster, Client(cluster) as own:
        yield own


@contextlib.contextmanager
def losing_a_worker(client, folder):
    """The first worker to start its third task dies then, with the results that it holds."""
    mark = str(folder / "killed")

    class Killer(WorkerPlugin):
        name = "killer"
        started = 0

        def transition(self, key, start, finish, **_):
            self.started += finish == "executing"
            if self.started == 3:
                with contextlib.suppress(FileExistsError):
                    os.symlink(str(os.getpid()), mark)
                    os.kill(os.getpid(), signal.SIGKILL)

    client.wait_for_workers(2, timeout=180)
    client.register_plugin(Killer())
    yield
    client.wait_for_workers(2, timeout=180)
    client.unregister_worker_plugin("killer")
    assert not psutil.pid_exists(int(os.readlink(mark)))


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_an_array_stored_in_zarr_is_that_of_one_process(client, tmp_path):
    world, area = World("continents@1", 3), (-70.3, 11, 90, 70)
    lazy = farwold.dask.array(world, "height", area, 0.1, chunks=(256, 200))
    with losing_a_worker(client, tmp_path):
        lazy.to_zarr(tmp_path / "cluster")
    lazy.to_zarr(tmp_path / "alone", compute=False).compute(scheduler="synchronous")
    assert contents(tmp_path / "cluster") == contents(tmp_path / "alone")
    stored = zarr.open_array(tmp_path / "cluster")[:]
    assert stored.tobytes() == world.grid("height", area, 0.1).tobytes()


def test_a_vast_array_computes_only_what_is_asked(client, ramp):
    lazy = farwold.dask.array(ramp, "height", (0, 0, 10**6, 10**6), chunks=4096)
    assert lazy.shape == (10**6, 10**6)
    assert lazy[1, 999_998:].compute().tolist() == [1_000_998, 1_000_999]


def test_arrays_of_different_worlds_do_not_share_tasks(client):
    a, b = (farwold.dask.array(World("highlands@1", n), "height", (0, 0, 9, 9)) for n in (1, 2))
    assert (a != b).any().compute()


def test_a_search_is_that_of_one_process(client, tmp_path):
    arguments = ("share(desert) > 0.1", range(3, 100))
    expected = Recipe("survival@1").search(*arguments, radius=200)
    with losing_a_worker(client, tmp_path):
        assert farwold.dask.search("survival@1", *arguments, radius=200, batch=7) == expected
    assert len(expected) > 5
    everything = range(2**64)
    assert farwold.dask.search("survival@1", "1", everything, limit=300, batch=1) == [*range(300)]


def kill_a_worker_while_it_writes(client, job):
    workers = [psutil.Process(pid) for pid in client.run(os.getpid).values()]
    while not job.done():
        for worker in workers:
            with contextlib.suppress(psutil.Error):
                for child in worker.children():
                    if any(f.path.endswith(".tmp") for f in child.open_files()):
                        child.suspend()
                        worker.kill()
                        child.kill()
                        return True
    return False


def test_an_export_is_that_of_one_process(client, program, tmp_path):
    options = [
        "--seed=5",
        "--trait=ocean=0.4",
        "--area=-2000,0,6144,4096",
        "--step=4",
        "--tile=513",
    ]
    program("export", "continents@1", "--to=unity", *options, "-o", tmp_path / "alone")
    world = World("continents@1", 5, traits={"ocean": 0.4})
    arguments = (world, "unity", tmp_path / "a cluster", (-2000, 0, 6144, 4096), 4)
    client.wait_for_workers(2, timeout=180)
    with ThreadPoolExecutor(1) as pool:
        keys = {"tile": 513, "program": PROGRAM, "scheduler": client}
        job = pool.submit(farwold.dask.export, *arguments, **keys)
        assert kill_a_worker_while_it_writes(client, job)
        assert len(job.result()["tiles"]) == 6
    assert contents(tmp_path / "a cluster") == contents(tmp_path / "alone")


@pytest.mark.parametrize("target", ["unity", "gltf"])
def test_an_export_takes_inputs(client, program, tmp_path, target):
    mask = np.array([[0, 9], [40000, 65535]], np.uint16)
    world = World(PAINTED, inputs={"mask": mask})
    (tmp_path / "w.json").write_bytes(world.recipe.text)
    Image.fromarray(mask[::-1]).save(tmp_path / "m.png")
    options = [f"--to={target}", f"--input=mask={tmp_path}/m.png", "--area=-3,0,64,32", "--tile=33"]
    program("export", tmp_path / "w.json", *options, "-o", tmp_path / "alone")
    farwold.dask.export(world, target, tmp_path / "many", (-3, 0, 64, 32), tile=33, program=PROGRAM)
    assert contents(tmp_path / "many") == contents(tmp_path / "alone")


@pytest.mark.parametrize(
    ("target", "keys"), [("unity", {"instances": "all"}), ("gltf", {"nodes": 5})]
)
def test_an_export_has_its_instances(client, program, tmp_path, target, keys):
    options = [f"--to={target}", "--area=0,-96,64,64", "--tile=33", "--seed=5"]
    options += [f"--{key}={value}" for key, value in keys.items()]
    program("export", "survival@1", *options, "-o", tmp_path / "alone")
    arguments = (World("survival@1", 5), target, tmp_path / "many", (0, -96, 64, 64))
    made = farwold.dask.export(*arguments, tile=33, program=PROGRAM, **keys)
    assert made["instances"] == "all" and keys.items() <= made.items()
    assert contents(tmp_path / "many") == contents(tmp_path / "alone")


def test_an_export_mends_a_tile_and_replaces_another_only_by_force(client, ramp, tmp_path):
    def export(folder, area, **keys):
        farwold.dask.export(ramp, "unity", tmp_path / folder, area, tile=33, **keys)
        return contents(tmp_path / folder)

    whole = export("out", (0, 0, 64, 32))
    (tmp_path / "out/height_1_0.raw").write_bytes(b"cut short")
    assert export("out", (0, 0, 64, 32)) == whole
    with pytest.raises(FarwoldError, match="another export"):
        export("out", (9, 0, 32, 64))
    assert export("out", (9, 0, 32, 64), force=True) == export("fresh", (9, 0, 32, 64))


def test_workers_of_another_version_are_refused(client, ramp, tmp_path, monkeypatch):
    old = tmp_path / "old"
    old.write_text("#!/bin/sh\necho farwold 0.9.9\n")
    old.chmod(0o755)
    with pytest.raises(FarwoldError, match="program is version 0.9.9"):
        farwold.dask.export(ramp, "unity", tmp_path / "x", (0, 0, 32, 32), program=old)
    for module in (farwold.dask._array, farwold.dask._tasks):
        monkeypatch.setattr(module, "__version__", "0.9.9")
    with pytest.raises(FarwoldError, match="job is for 0.9.9"):
        farwold.dask.array(ramp, "height", (0, 0, 9, 9)).compute()
    with pytest.raises(FarwoldError, match="job is for 0.9.9"):
        farwold.dask.search("survival@1", "1", range(2))


def test_faults_are_named(client, ramp, tmp_path):
    def export(world=ramp, to="unity", area=(0, 0, 32, 32), program=PROGRAM):
        farwold.dask.export(world, to, tmp_path / "x", area, program=program)

    with pytest.raises(FileNotFoundError, match="install it on every worker"):
        export(program=tmp_path / "absent")
    with pytest.raises(FarwoldError, match='did you mean "unity"'):
        export(to="unty")
    with pytest.raises(FarwoldError, match="uint16"):
        export(World(PAINTED, inputs={"mask": np.full((2, 2), 0.123456789)}))
    with pytest.raises(RecipeError, match="dessert"):
        farwold.dask.search("survival@1", "share(dessert) > 0", range(10**9))
    with pytest.raises(FarwoldError, match="1e"):
        farwold.dask.array(ramp, "height", (0, 0, 2e12, 1), 1e9)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"tiles": 33}, "unknown keyword 'tiles'"),
        ({"world": "highlands@1"}, "farwold.World"),
        ({"folder": "store://terrain"}, "mounted"),
        ({"folder": ""}, "mounted"),
        ({"heights": 500}, "lowest, highest"),
        ({"shards": 1.5}, "shards is a whole number"),
    ],
)
def test_a_slip_in_an_export_writes_nothing(ramp, tmp_path, monkeypatch, keys, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises((TypeError, ValueError), match=cause):
        farwold.dask.export(
            **{"world": ramp, "to": "unity", "folder": "x", "area": (0, 0, 32, 32), **keys}
        )
    assert list(tmp_path.iterdir()) == []


def test_a_search_passes_on_dasks_keywords_and_no_others(client):
    keys = {"retries": 1, "priority": 2, "workers": [*client.nthreads()][:1]}
    assert farwold.dask.search("survival@1", "1", range(2), **keys) == [0, 1]
    with pytest.raises(TypeError, match="unknown keyword 'trait'"):
        farwold.dask.search("survival@1", "1", range(2), trait={"coldness": 1})
