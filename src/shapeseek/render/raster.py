"""A z-buffer rasteriser. No fast-math, so that every machine draws the same pixels."""

import numpy as np

from shapeseek.compiled import kernel


@kernel(nogil=True)
def project(
    vertices: np.ndarray, camera: np.ndarray, distance: float, side: int, fill: float
) -> np.ndarray:
    """(N, 3) vertices in the unit ball become (column, row, 1 / depth), fitted to the image."""
    screen = np.empty((len(vertices), 3))
    left = top = np.inf
    right = bottom = -np.inf
    for n in range(len(vertices)):
        x, y, z = vertices[n, 0], vertices[n, 1], vertices[n, 2]
        near = 1 / (distance - (camera[2, 0] * x + camera[2, 1] * y + camera[2, 2] * z))
        column = (camera[0, 0] * x + camera[0, 1] * y + camera[0, 2] * z) * near
        row = -(camera[1, 0] * x + camera[1, 1] * y + camera[1, 2] * z) * near
        screen[n, 0], screen[n, 1], screen[n, 2] = column, row, near
        left, right = min(left, column), max(right, column)
        top, bottom = min(top, row), max(bottom, row)
    scale = fill * side / max(right - left, bottom - top, 1e-12)
    for n in range(len(vertices)):
        # Pixel centres lie on whole numbers.
        screen[n, 0] = (screen[n, 0] - (left + right) / 2) * scale + (side - 1) / 2
        screen[n, 1] = (screen[n, 1] - (top + bottom) / 2) * scale + (side - 1) / 2
    return screen


@kernel(nogil=True, error_model="numpy")
def rasterise(screen: np.ndarray, faces: np.ndarray, side: int) -> np.ndarray:
    """(side, side): the nearest of the (F, 3) faces at each pixel, or -1. Both sides count."""
    seen = np.full((side, side), -1, np.int32)
    nearest = np.zeros((side, side), np.float32)
    # Most faces of a fine mesh lie between two rows or two columns, and cover no pixel.
    gaps = np.empty((len(screen), 2), np.int16)
    for n in range(len(screen)):
        for axis in range(2):
            gaps[n, axis] = np.ceil(min(max(screen[n, axis], -1.0), side))
    crossing, count = np.empty(len(faces), np.int32), 0
    for face in range(len(faces)):
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        columns = (gaps[a, 0] ^ gaps[b, 0]) | (gaps[a, 0] ^ gaps[c, 0])
        rows = (gaps[a, 1] ^ gaps[b, 1]) | (gaps[a, 1] ^ gaps[c, 1])
        crossing[count] = face
        count += (columns != 0) & (rows != 0)  # a branch here would be guessed wrongly too often
    for face in crossing[:count]:
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        if screen[a, 1] > screen[b, 1]:
            a, b = b, a
        if screen[b, 1] > screen[c, 1]:
            b, c = c, b
        if screen[a, 1] > screen[b, 1]:
            a, b = b, a
        ay, by, cy = screen[a, 1], screen[b, 1], screen[c, 1]
        first, stop = max(int(np.ceil(ay)), 0), min(int(np.ceil(cy)), side)
        if first >= stop:
            continue
        ax, bx, cx = screen[a, 0], screen[b, 0], screen[c, 0]
        twice_area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
        if abs(twice_area) < 1e-12:
            continue
        # 1 / depth is linear across the screen.
        az, to_b, to_c = screen[a, 2], screen[b, 2] - screen[a, 2], screen[c, 2] - screen[a, 2]
        per_column = (to_b * (cy - ay) - to_c * (by - ay)) / twice_area
        per_row = (to_c * (bx - ax) - to_b * (cx - ax)) / twice_area
        long, upper, lower = (cx - ax) / (cy - ay), (bx - ax) / (by - ay), (cx - bx) / (cy - by)
        for row in range(first, stop):
            # An edge is always walked from its upper end, so neighbours leave no crack.
            one = ax + (row - ay) * long
            other = ax + (row - ay) * upper if row < by else bx + (row - by) * lower
            start = max(int(np.ceil(min(one, other))), 0)
            end = min(int(np.ceil(max(one, other))), side)
            at_zero = az + (row - ay) * per_row - ax * per_column
            for column in range(start, end):
                near = np.float32(at_zero + column * per_column)
                if near > nearest[row, column]:
                    nearest[row, column], seen[row, column] = near, face
    return seen


@kernel(nogil=True)
def shade(
    seen: np.ndarray, normals: np.ndarray, light: np.ndarray, ambient: float, diffuse: float
) -> np.ndarray:
    """Brightness (S, S) in 0..1 from faces seen (S, S) and their unit normals (F, 3), on white."""
    image = np.ones(seen.shape, np.float32)
    for row in range(seen.shape[0]):
        for column in range(seen.shape[1]):
            face = seen[row, column]
            if face >= 0:
                x, y, z = normals[face, 0], normals[face, 1], normals[face, 2]
                facing = abs(x * light[0] + y * light[1] + z * light[2])
                image[row, column] = ambient + diffuse * facing
    return image
