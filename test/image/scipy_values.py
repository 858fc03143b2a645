"""Prints scipy_values.hpp: what SciPy's ndimage makes of the inputs of the tests beside it."""
import numpy as np
import scipy
from scipy import ndimage

MODES = ["nearest", "reflect", "wrap", "constant"]


def pixels(*shape):
    return (np.arange(np.prod(shape)) * 7 % 11 - 3.0).reshape(shape)


def weights(*shape):
    return (np.arange(np.prod(shape)) * 3 % 7 - 2.0).reshape(shape)


def show(name, rows):
    body = ", ".join("{" + ", ".join(f"{value:.7g}" for value in row.ravel()) + "}" for row in rows)
    print(f"inline const table {name} = {{{body}}};")


def by_border(name, function, *arguments):
    show(name, [function(*arguments, mode=mode, cval=5) for mode in MODES])


def by_filter(name, source, target):
    factors = np.divide(target, source)
    show(name, [ndimage.zoom(pixels(*source), factors, order=order, mode="nearest", grid_mode=True) for order in (0, 1)])


def noise(*shape):
    return (np.arange(np.prod(shape), dtype=np.uint64) ** 2 * 2654435761 % 2**32 // 2**11 % 251).reshape(shape) * 1.0


def digest(values):
    return np.dot(values.ravel(), np.arange(values.size) * 7919 % 1009 + 1.0)


def by_shape(name, function, shapes):
    rows = []
    for shape in shapes:
        digests = ", ".join(f"{digest(function(noise(*shape), mode)):.15g}" for mode in MODES)
        rows.append("{{" + ", ".join(map(str, shape)) + "}, {" + digests + "}}")
    print(f"inline const std::vector<digested> {name} = {{{', '.join(rows)}}};")


def by_radius(name, function, radius, shapes):
    by_shape(name, lambda image, mode: function(image, 2 * radius + 1, mode=mode, cval=5), shapes)


def by_sigma(name, sigma, shapes):
    by_shape(name, lambda image, mode: ndimage.gaussian_filter(image, sigma, mode=mode, cval=5), shapes)


def sampled(name, *shape):
    steps = np.arange(40)
    positions = [(steps * step % (16 * extent) - 6 * extent) / 4 for step, extent in zip((7, 11, 13), shape)]
    modes = ["nearest", "reflect", "grid-wrap", "grid-constant"]
    padding = dict(zip(modes, ["edge", "symmetric", "wrap", "constant"]))
    rows = []
    for order in (0, 1):
        for mode in modes:
            # The image is extended first, so that a position halfway between two pixels always takes the later one.
            extended = np.pad(pixels(*shape), 20, padding[mode], **({"constant_values": 5} if "constant" in mode else {}))
            rows.append(ndimage.map_coordinates(extended, np.add(positions, 20), order=order))
            direct = ndimage.map_coordinates(pixels(*shape), positions, order=order, mode=mode, cval=5)
            assert order == 0 or np.allclose(rows[-1], direct)
    show(name, rows)


PLANES = [(15, 239), (16, 240), (17, 241), (33, 513), (3, 2049), (700, 1), (300, 5)]
VOLUMES = [(5, 17, 65), (18, 2, 3)]

print(f"// Made by scipy_values.py with SciPy {scipy.__version__}.\n#pragma once\n\n#include <cstddef>\n#include <vector>\n\nnamespace scipy {{\n")
print("using table = std::vector<std::vector<double>>;\n\n// One row each for clamp, reflect, wrap and constant(5).")
by_border("convolve_3x4_by_2x3", ndimage.convolve, pixels(3, 4), weights(2, 3))
by_border("correlate_3x4_by_2x3", ndimage.correlate, pixels(3, 4), weights(2, 3))
by_border("correlate_1x1_by_3x4", ndimage.correlate, pixels(1, 1), weights(3, 4))
by_border("convolve_2x3_by_7x8", ndimage.convolve, pixels(2, 3), weights(7, 8))
by_border("convolve_2x3x2_by_2x3x4", ndimage.convolve, pixels(2, 3, 2), weights(2, 3, 4))
by_border("gaussian_3x4_by_1_3", ndimage.gaussian_filter, pixels(3, 4), 1.3)
by_border("gaussian_2x3x2_by_0_7", ndimage.gaussian_filter, pixels(2, 3, 2), 0.7)
by_border("maximum_3x4_radius_1", ndimage.maximum_filter, pixels(3, 4), 3)
print("\n// One row each for nearest and linear.")
by_filter("resize_3x4_to_5x7", (3, 4), (5, 7))
by_filter("resize_5x7_to_3x3", (5, 7), (3, 3))
by_filter("resize_1x1_to_2x3", (1, 1), (2, 3))
by_filter("resize_3x3x2_to_1x5x4", (3, 3, 2), (1, 5, 4))
print("\n// Those four borders with the nearest pixel, and then with the linear filter.")
sampled("sample_3x4", 3, 4)
sampled("sample_2x3x4", 2, 3, 4)
print("\n/// The digests of what becomes of noise, with each of the four borders.")
print("struct digested {\nstd::vector<std::size_t> shape;\nstd::vector<double> digests;\n};\n")
by_sigma("gaussian_by_2", 2, PLANES + VOLUMES)
by_sigma("gaussian_by_2_0_1", (2, 0, 1), VOLUMES)
by_sigma("gaussian_by_2_1_0", (2, 1, 0), VOLUMES)
by_sigma("gaussian_by_400", 400, [(17, 41), (2, 3000)])
for radius in (1, 2, 4):
    by_radius(f"median_radius_{radius}", ndimage.median_filter, radius, [(7, 63), (8, 64), (33, 65), (70, 5)])
by_radius("median_of_volumes", ndimage.median_filter, 1, VOLUMES)
by_radius("minimum_radius_1", ndimage.minimum_filter, 1, PLANES + VOLUMES)
by_radius("maximum_radius_9", ndimage.maximum_filter, 9, PLANES + VOLUMES)
print("\n// In place of the borders: the regions of the pixels below 60, 110, 150 and 200.")
thresholds = dict(zip(MODES, (60, 110, 150, 200)))
by_shape("labels", lambda image, mode: ndimage.label(image < thresholds[mode])[0],
         PLANES + VOLUMES + [(9, 31), (9, 32), (9, 33), (70, 3), (400, 401), (40, 60, 61)])
print("\n}  // namespace scipy")
