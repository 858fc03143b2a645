#!/usr/bin/env python3
"""Plots time against spare memory, from `shortage --benchmark_filter=spare/ --benchmark_out=FILE`."""
import argparse
import collections
import json

import matplotlib.pyplot as plt
from matplotlib.ticker import FuncFormatter

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("results", type=argparse.FileType(), help="the benchmark's JSON")
parser.add_argument("picture", help="the file to write, such as doc/spare.png")
arguments = parser.parse_args()

results = json.load(arguments.results)
cases = [case for case in results["benchmarks"] if case["name"].startswith("spare/")]
if not cases:
    parser.error(f"{arguments.results.name} has no spare/ cases")
curves = collections.defaultdict(list)
for case in cases:
    curves[case["name"].split("/")[1]].append((100 * case["spare_bytes"] / case["input_bytes"], case["real_time"]))

figure, axes = plt.subplots(figsize=(8, 4), layout="constrained")
for name, points in curves.items():
    axes.loglog(*zip(*sorted(points)), marker="o", label=name)
axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}%"))
axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
axes.set_xlabel("spare device memory, as a share of the keys' size")
axes.set_ylabel("milliseconds")
axes.set_title(f"{cases[0]['input_bytes'] / 2**20:.0f} MiB of 32-bit keys on {results['context']['device']}")
axes.grid(which="both", alpha=0.25)
figure.legend(loc="outside right center")
figure.savefig(arguments.picture)
