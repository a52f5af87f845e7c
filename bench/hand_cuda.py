"""Times the kernels of hand_cuda.cu at the GPU sizes. Needs CuPy."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import cupy as cp
from cupyx.scipy import fft

from timing import median_and_first_ms

BIG = 2**26
SIDE = 8192
BLOCK = 256
SOURCE = Path(__file__).with_suffix(".cu").read_text()
MODULE = cp.RawModule(code=SOURCE, options=("--fmad=false", "-std=c++17"))


def uniform(count: int, low: float = 0, high: float = 1, kind: str = "f") -> Any:
    return cp.random.uniform(low, high, count).astype(kind)


def launcher(name: str, threads: int, *arguments: Any, rows: int = 1) -> Callable[[], object]:
    kernel = MODULE.get_function(name)
    return lambda: kernel((threads // BLOCK, rows), (BLOCK,), arguments)


def blackscholes(kind: str, bits: int) -> Callable[[], object]:
    ranges = [(5, 30), (1, 100), (0.01, 0.05), (0.1, 0.5), (0.25, 10), (0, 1), (0, 1)]
    arrays = [uniform(BIG, low, high, kind) for low, high in ranges]
    return launcher(f"blackscholes{bits}", BIG * bits // 128, *arrays)


def sinloop() -> Callable[[], object]:
    return launcher("sinloop", BIG, cp.random.random(BIG), cp.empty(BIG))


def harmonics() -> Callable[[], object]:
    orders = cp.arange(1, 17, dtype="f")
    return launcher("harmonics", BIG, uniform(BIG // 4), orders, uniform(4 * BIG))


def heat() -> Callable[[], object]:
    grids = [uniform(SIDE * SIDE), uniform(SIDE * SIDE)]
    steps = [
        launcher("heat", SIDE // 4, grids[turn], grids[1 - turn], cp.int32(SIDE), rows=SIDE)
        for turn in (0, 1)
    ]
    return lambda: [steps[step % 2]() for step in range(20)]


def nbody() -> Callable[[], object]:
    count = 2 * SIDE
    points = [uniform(count) for _ in range(3)]
    return launcher("nbody", count * 32, *points, uniform(3 * count), cp.int32(count))


def montecarlo() -> Callable[[], object]:
    threads = cp.cuda.Device().attributes["MultiProcessorCount"] * 2048
    totals = uniform(threads)
    sample = launcher("montecarlo", threads, totals, cp.int32(4 * BIG))
    return lambda: (sample(), totals.sum())


def conv2() -> Callable[[], object]:
    side = SIDE // 2
    image, weights, out = uniform(side * side), uniform(15 * 15), uniform(side * side)
    run = launcher("conv2", side * 8, image, weights, out, cp.int32(side), rows=side // 64)
    run()
    corner = image.reshape(side, side)[:15, :15].ravel()
    cp.testing.assert_allclose(out[7 * side + 7], (corner * weights[::-1]).sum(), rtol=1e-5)
    return run


def lucy() -> Callable[[], object]:
    """cuFFT's real transforms, unscaled, with one pass between each two."""
    img = uniform(SIDE * SIDE // 4, 0.5, 1).reshape(SIDE // 2, SIDE // 2)
    H = fft.rfft2(img)
    conjugate = H.conj()

    def filtered(x: Any, transfer: Any) -> Any:
        return fft.irfft2(fft.rfft2(x) * transfer, norm="forward", overwrite_x=True)

    return lambda: [img * filtered(img / filtered(img, H), conjugate) for _ in range(10)]


def report(name: str, run: Callable[[], object]) -> None:
    median, _ = median_and_first_ms(lambda: (run(), cp.cuda.runtime.deviceSynchronize()))
    print(f"{name:15} {median:.3f}", flush=True)


if __name__ == "__main__":
    report("blackscholes32", blackscholes("f", 32))
    report("blackscholes64", blackscholes("d", 64))
    for workload in (sinloop, harmonics, heat, nbody, montecarlo, lucy, conv2):
        report(workload.__name__, workload())
