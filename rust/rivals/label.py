"""Labels the square grid that labelling.rs saved with OpenCV and cc3d, and prints lines like its own."""

import math
import sys
import timeit

import cc3d
import cv2
import numpy

RUNS = 50


def report(name, variants):
    """Each library is credited with the fastest of its ways to do the job."""
    seconds = min(min(timeit.repeat(label, number=1, repeat=RUNS)) for label in variants)
    print(name, seconds * 1000, variants[0]().max(), sep="\t")


def opencv(algorithm):
    return lambda: cv2.connectedComponentsWithAlgorithm(grid, 4, cv2.CV_32S, algorithm)[1]


def connected_components_3d(binary):
    return lambda: cc3d.connected_components(grid, connectivity=4, binary_image=binary)


cells = numpy.fromfile(sys.argv[1], dtype=numpy.uint8)
grid = cells.reshape(math.isqrt(cells.size), -1)
cv2.setNumThreads(1)
report("OpenCV", [opencv(cv2.CCL_SAUF), opencv(cv2.CCL_SPAGHETTI)])
report("cc3d", [connected_components_3d(False), connected_components_3d(True)])
