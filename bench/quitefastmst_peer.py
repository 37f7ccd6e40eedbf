"""Prints the length of the tree of the benchmark's points, and the seconds that it took."""

import time

import numpy as np
import quitefastmst


def main() -> None:
    state, values = 1, []
    for _ in range(200_000):
        state = state * 48_271 % 2_147_483_647
        values.append(state % 1_000_000)
    points = np.array(values, dtype=np.float64).reshape(-1, 2)
    quitefastmst.omp_set_num_threads(1)
    quitefastmst.mst_euclid(points)
    start = time.perf_counter()
    lengths, _ = quitefastmst.mst_euclid(points)
    print(int(lengths.sum()), time.perf_counter() - start, 0)


if __name__ == "__main__":
    main()
