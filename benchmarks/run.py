"""Runs the benchmarks whose names hold any of the words given, or all of them. Exits 1 if a target is missed."""

import sys
import tempfile
from compileall import compile_dir
from importlib import import_module
from pathlib import Path

import meleeround


def main(words):
    missed = False
    compile_dir(Path(meleeround.__file__).parent, quiet=1)  # as the installed peers are
    print("| measure | figure | target | detail |\n|---|---|---|---|")
    for path in sorted(Path(__file__).parent.glob("bench_*.py")):
        for benchmark in import_module(path.stem).BENCHMARKS:
            if words and not any(word in f"{path.stem}.{benchmark.__name__}" for word in words):
                continue
            with tempfile.TemporaryDirectory() as folder:
                for figure in benchmark(Path(folder)):
                    missed |= not figure.holds
                    target = figure.target + ("" if figure.holds else " MISSED")
                    print(f"| {figure.what} | {figure.value:.3g} | {target} | {figure.detail} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
