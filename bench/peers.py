"""Times the workloads on whichever of CuPy or NumPy, torch.compile and JAX are installed.

Usage: peers.py gpu|cpu [NAME ...]
"""

import functools
import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np

from timing import median_and_first_ms

GPU = sys.argv[1:2] == ["gpu"]
BIG = 2**26 if GPU else 2**23
SIDE = 8192 if GPU else 2048
QR_ORDER = 5500 if GPU else 1500
RANDOM = np.random.default_rng(1)


@dataclass
class Peer:
    name: str
    xp: Any
    erfc: Callable[[Any], Any]
    put: Callable[[Any], Any]
    jit: Callable[[Any], Any]
    sync: Callable[[Any], object]
    randn: Callable[[int], Any]
    conv2: Callable[[Any, Any], Any]


def eager() -> Peer:
    xp = import_module("cupy" if GPU else "numpy")
    special = import_module("cupyx.scipy.special" if GPU else "scipy.special")
    signal = import_module("cupyx.scipy.signal" if GPU else "scipy.signal")
    generator = xp.random.default_rng(1)
    return Peer(
        xp.__name__,
        xp,
        special.erfc,
        put=xp.array,
        jit=lambda function: function,
        sync=lambda _: GPU and xp.cuda.runtime.deviceSynchronize(),
        randn=lambda count: generator.standard_normal(count, dtype=np.float32),
        conv2=lambda a, k: signal.convolve(a, k, "same"),
    )


def torch_compile() -> Peer:
    torch = import_module("torch")
    torch.backends.cudnn.allow_tf32 = False
    device = "cuda" if GPU else "cpu"

    def compile_afresh(function: Any) -> Any:
        torch.compiler.reset()
        return torch.compile(function, dynamic=False)

    return Peer(
        "torch.compile",
        torch,
        torch.erfc,
        put=lambda array: torch.tensor(array, device=device),
        jit=compile_afresh,
        sync=lambda _: GPU and torch.cuda.synchronize(),
        randn=lambda count: torch.randn(count, device=device),
        conv2=lambda a, k: torch.conv2d(a[None, None], k.flip(0, 1)[None, None], padding="same"),
    )


def jax_jit() -> Peer:
    jax = import_module("jax")
    jax.config.update("jax_enable_x64", True)
    signal = import_module("jax.scipy.signal")
    return Peer(
        "jax",
        jax.numpy,
        import_module("jax.scipy.special").erfc,
        put=jax.numpy.array,
        jit=jax.jit,
        sync=jax.block_until_ready,
        randn=lambda count: jax.random.normal(jax.random.key(1), (count,), np.float32),
        conv2=lambda a, k: signal.convolve2d(a, k, "same", precision="highest"),
    )


def blackscholes(peer: Peer, S: Any, X: Any, R: Any, V: Any, T: Any) -> Any:
    def cnd(x: Any) -> Any:
        return 0.5 * peer.erfc(-x * math.sqrt(0.5))

    xp = peer.xp
    d1 = (xp.log(S / X) + (R + V * V * 0.5) * T) / (V * xp.sqrt(T))
    d2 = d1 - V * xp.sqrt(T)
    call = S * cnd(d1) - X * xp.exp(-R * T) * cnd(d2)
    return call, X * xp.exp(-R * T) * cnd(-d2) - S * cnd(-d1)


def sinloop(peer: Peer, x: Any) -> Any:
    y = peer.xp.sin(x)
    for _ in range(9):
        y = peer.xp.sin(x * y)
    return y


def harmonics(peer: Peer, field: Any, orders: Any) -> Any:
    return field[:, :, None] * peer.xp.cos(orders * field[:, :, None])


def heat_step(peer: Peer, u: Any) -> Any:
    around = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:]
    inner = u[1:-1, 1:-1] + 0.2 * (around - 4 * u[1:-1, 1:-1])
    if peer.name == "jax":
        return u.at[1:-1, 1:-1].set(inner)
    u[1:-1, 1:-1] = inner
    return u


def nbody(peer: Peer, x: Any, y: Any, z: Any) -> Any:
    dx, dy, dz = x[:, None] - x, y[:, None] - y, z[:, None] - z
    r = dx * dx + dy * dy + dz * dz + 0.01
    w = 1 / (r * peer.xp.sqrt(r))
    return (dx * w).sum(1), (dy * w).sum(1), (dz * w).sum(1)


def montecarlo(peer: Peer, x: Any) -> Any:
    gain = 100 * peer.xp.exp(0.03 + 0.2 * peer.randn(4 * BIG)) - 105
    return (gain * (gain > 0)).mean() + x[0]


def lucy_step(peer: Peer, e: Any, img: Any, H: Any) -> Any:
    fft = peer.xp.fft
    blur = fft.ifft2(fft.fft2(e) * H).real
    return e * fft.ifft2(fft.fft2(img / blur) * H.conj()).real


def small_step(peer: Peer, x: Any) -> Any:
    return x + 0.01 * peer.xp.sin(x) * (1 - x * x)


def uniform(*shape: int) -> Any:
    return RANDOM.random(shape, np.float32)


def market(kind: Any) -> list[Any]:
    ranges = [(5, 30), (1, 100), (0.01, 0.05), (0.1, 0.5), (0.25, 10)]
    return [RANDOM.uniform(low, high, BIG).astype(kind) for low, high in ranges]


def lucy_inputs() -> list[Any]:
    img = 0.5 + uniform(SIDE // 2, SIDE // 2) / 2
    return [img, img, np.fft.fft2(np.full((9, 9), 1 / 81), img.shape).astype(np.complex64)]


# name: (function, inputs, how often its result is fed back as its first argument)
WORKLOADS: dict[str, tuple[Callable[..., Any], Callable[[], list[Any]], int]] = {
    "blackscholes32": (blackscholes, lambda: market(np.float32), 1),
    "blackscholes64": (blackscholes, lambda: market(np.float64), 1),
    "sinloop": (sinloop, lambda: [RANDOM.random(BIG)], 1),
    "harmonics": (
        harmonics,
        lambda: [uniform(SIDE // 2, SIDE // 2), np.arange(1, 17, dtype=np.float32)],
        1,
    ),
    "heat": (heat_step, lambda: [uniform(SIDE, SIDE)], 20),
    "nbody": (nbody, lambda: [uniform(2 * SIDE) for _ in range(3)], 1),
    "montecarlo": (montecarlo, lambda: [uniform(1)], 1),
    "conv2": (
        lambda peer, a, k: peer.conv2(a, k),
        lambda: [uniform(SIDE // 2, SIDE // 2), uniform(15, 15)],
        1,
    ),
    "lucy": (lucy_step, lucy_inputs, 10),
    "small": (small_step, lambda: [RANDOM.random(1000)], 1000),
    "fft": (lambda peer, x: peer.xp.fft.fft(x), lambda: [uniform(BIG // 4).astype("F")], 1),
    "qr": (lambda peer, a: peer.xp.linalg.qr(a), lambda: [uniform(QR_ORDER, QR_ORDER)], 1),
    "matmul64": (lambda peer, a: a @ a, lambda: [RANDOM.random((SIDE, SIDE))], 1),
}


def measure(peer: Peer, function: Callable[..., Any], inputs: list[Any], repeats: int) -> str:
    step = peer.jit(functools.partial(function, peer))
    first, *rest = [peer.put(array) for array in inputs]

    def call() -> None:
        x = first
        for _ in range(repeats):
            x = step(x, *rest)
        peer.sync(x)

    try:
        median, first_call = median_and_first_ms(call)
    except NotImplementedError:
        return f"{peer.name} lacks it"
    return f"{peer.name} {median:.3f} (first {first_call:.0f})"


def main() -> None:
    if sys.argv[1:2] not in (["gpu"], ["cpu"]) or not set(sys.argv[2:]) <= set(WORKLOADS):
        sys.exit(f"{__doc__}Names: {' '.join(WORKLOADS)}")

    peers = []
    for make_peer in (eager, torch_compile, jax_jit):
        try:
            peers.append(make_peer())
        except ImportError as missing:
            print("skipped:", missing)
    for name in sys.argv[2:] or WORKLOADS:
        function, make_inputs, repeats = WORKLOADS[name]
        inputs = make_inputs()
        cells = [measure(peer, function, inputs, repeats) for peer in peers]
        print(f"{name:15}", " | ".join(cells), flush=True)


if __name__ == "__main__":
    main()
