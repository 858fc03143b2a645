"""Plots the output of `primitives --sweep --benchmark_out=FILE`. Usage: plot.py FILE FOLDER"""

import collections
import json
import pathlib
import sys

import matplotlib

matplotlib.use("svg")
matplotlib.rcParams.update({"svg.fonttype": "none", "font.size": 9})
import matplotlib.pyplot as plt

PEERS = {"volley": "Volley", "cub": "CUB", "compute": "Boost.Compute", "tbb": "TBB", "highway": "Highway"}
COLOURS = dict(zip(PEERS, ["#0072b2", "#009e73", "#d55e00", "#cc79a7", "#e69f00"]))
# The fewest bytes that a case can move for each uint32 of input. A sort reads and writes once.
BYTES = {"transform": 8, "reduce": 4, "inclusive_scan": 8, "copy_if": 6, "reduce_by_key": 8.5, "merge": 8,
         "sort": 8, "sort_by_key": 16, "sort_comparator": 8}


def read(path):
    """Gives the device's name, and milliseconds by case, peer and log2 of the size."""
    report = json.loads(path.read_text())
    times = collections.defaultdict(lambda: collections.defaultdict(dict))
    for run in report["benchmarks"]:
        case, size, peer = run["name"].split("/")[:3]
        if not run.get("error_occurred"):
            times[case][peer][int(size)] = run["real_time"]
    return report["context"]["volley"], times


def save(figure, path):
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def plot_time(device, times, path):
    figure, grid = plt.subplots(3, 3, figsize=(9, 7), sharex=True, layout="constrained")
    for axes, case in zip(grid.flat, BYTES):
        for peer, by_size in times[case].items():
            axes.semilogy(list(by_size), list(by_size.values()), color=COLOURS[peer], label=PEERS[peer])
        axes.set_title(case)
    figure.legend(*grid[2, 0].get_legend_handles_labels(), loc="upper right", ncols=5, frameon=False)
    figure.suptitle(device, x=0.02, ha="left")
    figure.supxlabel("log2 of the number of uint32 elements")
    figure.supylabel("milliseconds from call to finish")
    save(figure, path)


def plot_share(device, times, path):
    size, copy_time = max(times["device_copy"]["volley"].items())
    peers = [peer for peer in PEERS if size in times["transform"].get(peer, {})]
    figure, axes = plt.subplots(figsize=(9, 3.6), layout="constrained")
    width = 0.8 / len(peers)
    for place, peer in enumerate(peers):
        shares = {index: 100 * moved / 8 * copy_time / times[case][peer][size]
                  for index, (case, moved) in enumerate(BYTES.items()) if size in times[case].get(peer, {})}
        bars = axes.bar([index - 0.4 + (place + 0.5) * width for index in shares], list(shares.values()), width,
                        color=COLOURS[peer], label=PEERS[peer])
        axes.bar_label(bars, fmt="%.0f", fontsize=7)
    axes.set_xticks(range(len(BYTES)), BYTES)
    axes.set_ylabel("% of the device's copy speed")
    axes.set_title(f"{device}, 2^{size} uint32 elements; higher is faster")
    axes.legend(frameon=False)
    save(figure, path)


def main():
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    device, times = read(pathlib.Path(sys.argv[1]))
    folder = pathlib.Path(sys.argv[2])
    plot_time(device, times, folder / "time.svg")
    plot_share(device, times, folder / "share.svg")


if __name__ == "__main__":
    main()
