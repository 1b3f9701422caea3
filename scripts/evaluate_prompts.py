"""Scores `farwold prompt` by measuring the worlds that it makes for sets of requests.

A request has an `id`, a `text`, the `kind` of world, and expectations under `expect`. An edit has
a built-in's name under `edit`, or under `after` the request whose result it edits. An expectation
has the `words` of the text that it comes from, a `measure` of measure_world.py with its `of` and
`in`, and a `min`, a `max` or both. With `"change": "ratio"` or `"difference"`, the bounds are on
the change from the original. The measure `kind` only gives the words that ask for the kind.

A request is right if its kind is, and all of its expectations hold in the `area` that `prompt`
reports. A part is falsely reported as met if an expectation fails, and every part that shares
words with it has the status `met`.
"""

import argparse
import hashlib
import json
import math
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import fmean

from measure_world import MEASURES
from world_regions import CommandError, Json, World, run


@dataclass
class Result:
    request: Json
    seconds: float | None = None
    misses: list[str] = field(default_factory=list)
    false: set[str] = field(default_factory=set)


def generate(program: str, words: list[str], folder: Path, name: str) -> tuple[str, Json]:
    """Gives the recipe's path and its report, from an earlier run if that left them."""
    # The digest keeps a reworded request from reusing the old wording's recipe.
    recipe = folder / f"{name}-{hashlib.sha256(repr(words).encode()).hexdigest()[:6]}.json"
    saved = recipe.with_suffix(".report.json")
    if not (recipe.exists() and saved.exists()):
        start = time.monotonic()
        recipe.unlink(missing_ok=True)
        output = run(program, "prompt", *words, "-o", str(recipe), "--json")
        seconds = time.monotonic() - start
        unfinished = saved.with_suffix(".tmp")
        unfinished.write_text(json.dumps({**json.loads(output), "seconds": seconds}, indent=2))
        unfinished.replace(saved)
    return str(recipe), json.loads(saved.read_text())


def find_miss(world: World, original: World | None, expectation: Json) -> str | None:
    """Says how the world misses an expectation, if it does."""
    measure = MEASURES[expectation["measure"]]
    regions = expectation.get("of", "land"), expectation.get("in", "land")
    label = f"{expectation['measure']} of {regions[0]} in {regions[1]}"
    value = measure(world, *regions)
    if change := expectation.get("change"):
        assert original, "only an edit has a change"
        before = measure(original, *regions)
        label = f"the {change} from {before} in the {label}"
        if value is None or before is None:
            value = None
        elif change == "difference":
            value -= before
        else:
            value = value / before if before else math.inf if value else 1
    if value is None:
        return f"{label} has nothing to measure"
    low, high = expectation.get("min", -math.inf), expectation.get("max", math.inf)
    return None if low <= value <= high else f"{label} is {value:.3g}, wanted {low:g} to {high:g}"


def places_of(words: str, text: str) -> set[int]:
    """The numbers of the text's words that are quoted: as one run, or failing that one by one."""
    quoted, whole = (re.findall(r"\w+", each.lower()) for each in (words, text))
    for start in range(len(whole)):
        if whole[start : start + len(quoted)] == quoted:
            return set(range(start, start + len(quoted)))
    return {number for number, word in enumerate(whole) if word in quoted}


def falsely_met(words: str, text: str, parts: list[Json]) -> set[str]:
    """The parts that claim the words of a failed expectation, unless one of them owns up."""
    places = places_of(words, text)
    sharing = [part for part in parts if places & places_of(part["words"], text)]
    if any(part["status"] != "met" for part in sharing):
        return set()
    return {part["words"] for part in sharing}


def judge(world: World, original: World | None, parts: list[Json], result: Result) -> None:
    request = result.request
    kind = [each["words"] for each in request["expect"] if each["measure"] == "kind"]
    if world.kind != request["kind"]:
        misses = [("".join(kind), f"the kind is {world.kind}, wanted {request['kind']}")]
    else:
        measured = [each for each in request["expect"] if each["measure"] != "kind"]
        misses = [(e["words"], miss) for e in measured if (miss := find_miss(world, original, e))]
    for words, miss in misses:
        false = falsely_met(words, request["text"], parts)
        result.false |= false
        result.misses.append(f'"{words}": {miss}' + (" (reported as met)" if false else ""))


def evaluate(program: str, extra: list[str], seed: str, folder: Path, request: Json) -> Result:
    result = Result(request)
    source, area = request.get("edit"), None
    try:
        if "after" in request:
            words = [request["after"], *extra]
            source, report = generate(program, words, folder, f"{request['id']}-before")
            area = report.get("area")
        words = [*(["--edit", source] if source else []), request["text"], *extra]
        recipe, report = generate(program, words, folder, request["id"])
        area = area or report.get("area")
        original = World(program, source, seed, area) if source else None
        judge(World(program, recipe, seed, area), original, report.get("parts", []), result)
        result.seconds = report["seconds"]
    except (CommandError, json.JSONDecodeError) as error:
        result.misses.append(f"no world: {error}")
    return result


def summarise(name: str, results: list[Result], at_least: float | None) -> bool:
    """Prints a set's figures, and says whether they pass."""
    right = sum(not result.misses for result in results)
    false = sum(len(result.false) for result in results)
    seconds = [result.seconds for result in results if result.seconds is not None]
    print(
        f"{name}: {right}/{len(results)} wholly right ({right / len(results):.0%}),"
        f" {false} parts falsely reported as met, {len(results) - len(seconds)} with no world,"
        f" {fmean(seconds or [0]):.1f} s a request",
        flush=True,
    )
    return at_least is None or (not false and 100 * right >= at_least * len(results))


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="Whatever follows -- is passed on to `prompt`.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("program", metavar="PROGRAM")
    parser.add_argument("sets", metavar="SET.json", nargs="+", type=Path)
    parser.add_argument("--only", metavar="REGEX", default="", help="the ids to run")
    parser.add_argument(
        "--keep",
        metavar="DIR",
        type=Path,
        help="save recipes and reports there and reuse them; empty it when the program changes",
    )
    parser.add_argument("--seed", default="1", help="of the worlds that are measured")
    parser.add_argument("--jobs", metavar="N", type=int, default=1, help="requests at a time")
    parser.add_argument("--verbose", action="store_true", help="print each miss")
    parser.add_argument(
        "--at-least",
        metavar="PERCENT",
        type=float,
        help="exit with 1 if a set scores lower, or a part is falsely reported as met",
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
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(options.jobs) as pool:
        for path in options.sets:
            listed = json.loads(path.read_text("utf-8"))["requests"]
            requests = [request for request in listed if re.search(options.only, request["id"])]
            if not requests:
                sys.exit(f"{path} has no request whose id matches {options.only}")
            folder = (options.keep or Path(scratch)) / path.stem
            folder.mkdir(parents=True, exist_ok=True)
            task = partial(evaluate, options.program, extra, options.seed, folder)
            results = []
            for result in pool.map(task, requests):
                results.append(result)
                if options.verbose and result.misses:
                    heading = f"{result.request['id']}: {result.request['text']}"
                    print(heading, *result.misses, sep="\n    ", flush=True)
            passed &= summarise(path.stem, results, options.at_least)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
