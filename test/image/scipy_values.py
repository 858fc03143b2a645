"""Prints scipy_values.hpp: what SciPy's ndimage makes of the small inputs in filter_test.cpp."""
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


print(f"// Made by scipy_values.py with SciPy {scipy.__version__}.\n#pragma once\n\n#include <vector>\n\nnamespace scipy {{\n")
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
print("\n}  // namespace scipy")
