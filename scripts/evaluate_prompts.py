"""Scores `farwold prompt` by measuring the worlds that it makes for sets of requests.

A request has an `id`, a `text`, expectations under `expect`, and for an edit the built-in's name
under `edit`. An expectation is `{"measure": "kind", "is": KIND}`, or a measure of measure_world.py
with a `min`, a `max` or both. `land` takes `of`, a key of the set's `names`. With `"ratio": true`
the bounds hold for the measure divided by the original's. A failed or invalid recipe misses all of
its expectations.
"""

import argparse
import hashlib
import json
import math
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

from measure_world import CommandError, World, run

Json = dict[str, Any]


@dataclass
class Result:
    request: Json
    report: Json | None = None
    valid: bool = False
    met: int = 0
    misses: list[str] = field(default_factory=list)


def generate(program: str, extra: list[str], request: Json, recipe: Path) -> Json:
    """Writes the recipe and its report, unless both are there from an earlier run."""
    saved = recipe.with_suffix(".report.json")
    if not (recipe.exists() and saved.exists()):
        edit = ["--edit", request["edit"]] if "edit" in request else []
        start = time.monotonic()
        recipe.unlink(missing_ok=True)
        output = run(program, "prompt", *edit, request["text"], "-o", str(recipe), "--json", *extra)
        seconds = time.monotonic() - start
        unfinished = saved.with_suffix(".tmp")
        unfinished.write_text(json.dumps({**json.loads(output), "seconds": seconds}, indent=2))
        unfinished.replace(saved)
    report: Json = json.loads(saved.read_text())
    return report


def measure(world: World, expectation: Json, names: dict[str, str]) -> float | None:
    """Gives None where there is no land to measure."""
    if expectation["measure"] == "land":
        return world.land(names[expectation["of"]])
    measures = {
        "water": world.water,
        "relief": world.relief,
        "slope": world.slope,
        "landmass": world.landmass,
    }
    return measures[expectation["measure"]]()


def find_miss(
    world: World, original: World | None, expectation: Json, names: dict[str, str]
) -> str | None:
    """Says how the world misses an expectation, if it does."""
    if expectation["measure"] == "kind":
        wanted = expectation["is"]
        return None if world.kind == wanted else f"kind is {world.kind}, wanted {wanted}"
    label = expectation["measure"] + (f"({expectation['of']})" if "of" in expectation else "")
    value = measure(world, expectation, names)
    if expectation.get("ratio"):
        before = measure(original, expectation, names) if original else None
        if not before:
            raise ValueError(f"a ratio of {label} needs an original in which it is above 0")
        label += " over the original's"
        value = None if value is None else value / before
    if value is None:
        return f"{label} cannot be measured in this world"
    low, high = expectation.get("min", 0), expectation.get("max", math.inf)
    return None if low <= value <= high else f"{label} is {value:.3g}, wanted {low:g} to {high:g}"


def evaluate(
    program: str, extra: list[str], folder: Path, names: dict[str, str], request: Json
) -> Result:
    # The digest keeps a reworded request from reusing the old wording's recipe.
    digest = hashlib.sha256(f"{request.get('edit')} {request['text']}".encode()).hexdigest()
    recipe = folder / f"{request['id']}-{digest[:6]}.json"
    result = Result(request)
    try:
        result.report = generate(program, extra, request, recipe)
        run(program, "check", str(recipe))
        world = World(program, str(recipe))
        original = World(program, request["edit"]) if "edit" in request else None
        misses = [find_miss(world, original, each, names) for each in request["expect"]]
    except (CommandError, json.JSONDecodeError) as error:
        result.misses = [f"no valid recipe: {error}"]
    else:
        result.valid = True
        result.met = misses.count(None)
        result.misses = [miss for miss in misses if miss]
    return result


def summarise(name: str, results: list[Result], at_least: float | None) -> bool:
    """Prints a set's figures, and says whether they pass."""
    valid = sum(result.valid for result in results)
    met = sum(result.met for result in results)
    total = sum(len(result.request["expect"]) for result in results)
    line = f"{name}: {valid}/{len(results)} valid, {met}/{total} expectations ({met / total:.1%})"
    if reports := [result.report for result in results if result.report]:
        line += (
            f"; means: {fmean(report['rounds'] for report in reports):.2f} rounds,"
            f" {fmean(len(report['corrections']) for report in reports):.2f} corrections,"
            f" {fmean(report['seconds'] for report in reports):.1f} s"
        )
    print(line, flush=True)
    return at_least is None or (valid == len(results) and 100 * met >= at_least * total)


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="Whatever follows -- is passed on to `prompt`.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("program", metavar="PROGRAM")
    parser.add_argument("sets", metavar="SET.json", nargs="+", type=Path)
    parser.add_argument(
        "--keep",
        metavar="DIR",
        type=Path,
        help="save recipes and reports there and reuse them; give each mode its own",
    )
    parser.add_argument("--jobs", metavar="N", type=int, default=1, help="requests at a time")
    parser.add_argument("--verbose", action="store_true", help="print each miss")
    parser.add_argument(
        "--at-least",
        metavar="PERCENT",
        type=float,
        help="exit with 1 if a set scores lower, or a recipe is invalid",
    )
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    options = parser.parse_args(words[:split])
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    return options, words[split + 1 :]


def main() -> int:
    options, extra = parse_arguments()
    passed = True
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        for path in options.sets:
            requests = json.loads(path.read_text("utf-8"))
            folder = (options.keep or Path(scratch)) / path.stem
            folder.mkdir(parents=True, exist_ok=True)
            task = partial(evaluate, options.program, extra, folder, requests["names"])
            results = []
            for result in pool.map(task, requests["requests"]):
                results.append(result)
                if options.verbose and result.misses:
                    heading = f"{result.request['id']}: {result.request['text']}"
                    print(heading, *result.misses, sep="\n    ", flush=True)
            passed &= summarise(path.stem, results, options.at_least)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
