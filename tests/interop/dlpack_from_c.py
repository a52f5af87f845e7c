"""DLPack round trips between the C API and a Python library.

    dlpack_from_c.py LIBBLAZER numpy|torch|cupy
"""
import ctypes
import sys
import unittest
import weakref
from ctypes import byref, c_void_p
from pathlib import Path
from typing import Any

from peers import Peer

sys.path.append(str(Path(__file__).resolve().parents[2] / "examples"))
from dlpack_capsules import Tensor, address_of  # noqa: E402

SHARED, COPY = 0, 1
blazer = ctypes.PyDLL(sys.argv[1])
blazer.blz_last_error.restype = ctypes.c_char_p
peer = Peer(sys.argv[2])
on_gpu = peer.name != "numpy"


def call(name: str, *arguments: Any) -> c_void_p:
    """The result that a function leaves in its last argument."""
    result = c_void_p()
    if getattr(blazer, name)(*arguments, byref(result)) != 0:
        raise RuntimeError(blazer.blz_last_error().decode())
    return result


def taken(array: Any) -> c_void_p:
    return call("blz_from_dlpack", c_void_p(address_of(array)), None)


def given(x: c_void_p, lending: int = SHARED, stream: int = 0) -> Any:
    """Gives up x."""
    tensor = call("blz_to_dlpack", x, lending, c_void_p(stream))
    blazer.blz_release(x)
    return peer.take(Tensor(tensor.value or 0))


class RoundTrips(unittest.TestCase):
    def assert_returns_in_place(self, array: Any) -> None:
        back = given(taken(array))
        self.assertEqual(peer.pointer(back), peer.pointer(array))
        self.assertEqual((back.dtype, back.tolist()), (array.dtype, array.tolist()))

    def test_types(self) -> None:
        names = "float64 float32 complex128 complex64 int8 int16 int32 int64 uint8".split()
        for name in names + (["bool"] if on_gpu else ["uint16", "uint32", "uint64"]):
            with self.subTest(name):
                self.assert_returns_in_place(peer.counting(2, 3, 4, dtype=name))

    def test_strided_views(self) -> None:
        matrix = peer.counting(6, 8)
        for view in matrix.T, matrix[1::2, 3:7], matrix[2:3, ::3]:
            self.assert_returns_in_place(view)

    def test_values_are_computed_with(self) -> None:
        part = peer.counting(6, 8)[1:, ::2]
        x = taken(part)
        self.assertEqual(given(call("blz_binary", b"times", x, x)).tolist(), (part * part).tolist())
        blazer.blz_release(x)

    def test_a_copy_is_elsewhere(self) -> None:
        array = peer.counting(3, 2)
        copy = given(taken(array), COPY)
        self.assertNotEqual(peer.pointer(copy), peer.pointer(array))
        self.assertEqual(copy.tolist(), array.tolist())

    @unittest.skipIf(peer.name == "torch", "its tensors hold the storage, not the object")
    def test_the_producer_lives_as_long_as_it_is_needed(self) -> None:
        array = peer.counting(3, 2)
        watcher = weakref.ref(array)
        back = given(taken(array))
        del array
        self.assertIsNotNone(watcher())
        del back
        self.assertIsNone(watcher())

    @unittest.skipUnless(on_gpu, "needs streams")
    def test_work_on_another_stream_is_ordered_both_ways(self) -> None:
        context, stream = peer.new_stream()
        # The first time, compiling and allocating would hide a race.
        for _ in range(3):
            self.count_up_on_both_sides(context, stream)

    def count_up_on_both_sides(self, context: Any, stream: int) -> None:
        count, turns = 1 << 26, 40
        array = peer.counting(count, 1, dtype="int32")
        array[-1:].tolist()
        one = call("blz_scalar", None, ctypes.c_double(1))
        with context:
            for _ in range(turns):
                array += 1
        # The producer is asked for no ordering, so that only Blazer's can make this right.
        tensor = c_void_p(address_of(Unordered(array)))
        x = call("blz_from_dlpack", tensor, c_void_p(stream))
        for _ in range(turns):
            following = call("blz_binary", b"plus", x, one)
            blazer.blz_release(x)
            x = following
            blazer.blz_evaluate(1, byref(x))
        blazer.blz_release(one)
        result = given(x, stream=stream)
        with context:
            self.assertEqual((result[-1:] + 0).tolist(), [[count - 1 + 2 * turns]])


class Unordered:
    def __init__(self, array: Any) -> None:
        self.array = array
        self.__dlpack_device__ = array.__dlpack_device__

    def __dlpack__(self, **_options: Any) -> Any:
        return self.array.__dlpack__(stream=-1)


unittest.main(argv=sys.argv[:1])
