"""Exchanges MAT files with the C API: version 5 through SciPy, and 7.3 through h5py.

    mat_exchange.py CONVERT_MAT

Each file goes in as one version and comes out as the other, so a mistake cannot undo itself.
"""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

import h5py
import numpy
import scipy.io
import scipy.sparse

CLASSES = {"float64": "double", "float32": "single", "bool": "logical"}
COUNTING = numpy.arange(24).reshape(2, 3, 4)
INTEGERS = [sign + "int" + bits for sign in ("", "u") for bits in ("8", "16", "32", "64")]
MATRIX = numpy.array([[0, 1.5, 0], [2, 0, 0], [0, 0, 0], [-3, 4, 0]])

ARRAYS: dict[str, Any] = {
    **{"of_" + name: COUNTING.astype(name) for name in INTEGERS + ["float64", "float32"]},
    "greatest": numpy.array([[2**64 - 1]], dtype="uint64"),
    "complex_double": COUNTING[0] + 0.5j,
    "complex_single": (1 - COUNTING * 1j).astype("complex64"),
    "truths": COUNTING % 3 == 0,
    "empty": numpy.zeros((0, 3), dtype="int16"),
    "sparse_real": scipy.sparse.csc_matrix(MATRIX),
    "sparse_complex": scipy.sparse.csc_matrix(MATRIX * (1 + 2j)),
    "sparse_truths": scipy.sparse.csc_matrix(MATRIX != 0),
}


def class_of(values: Any) -> str:
    name = str(values.real.dtype)
    return CLASSES.get(name, name)


def stored(values: Any) -> Any:
    """As version 7.3 keeps them."""
    if values.dtype.kind == "c":
        part = values.real.dtype
        return numpy.ascontiguousarray(values).view([("real", part), ("imag", part)])
    return values.astype("uint8") if values.dtype.kind == "b" else values


def set_class(item: Any, name: str) -> None:
    """MATLAB's strings are marked as ending in NUL, but have no room for one."""
    kind = h5py.h5t.C_S1.copy()
    kind.set_size(len(name))
    attribute = h5py.h5a.create(item.id, b"MATLAB_class", kind, h5py.h5s.create(h5py.h5s.SCALAR))
    attribute.write(numpy.array(name.encode()), mtype=kind)


def write_hdf5(name: Path) -> None:
    with h5py.File(name, "w", userblock_size=512) as file:
        for key, values in ARRAYS.items():
            if scipy.sparse.issparse(values):
                item = file.create_group(key)
                item.attrs["MATLAB_sparse"] = numpy.uint64(values.shape[0])
                item["data"] = stored(values.data)
                item["ir"] = values.indices.astype("uint64")
                item["jc"] = values.indptr.astype("uint64")
            elif values.size == 0:
                item = file.create_dataset(key, data=numpy.array(values.shape, dtype="uint64"))
                item.attrs["MATLAB_empty"] = numpy.uint8(1)
            else:
                item = file.create_dataset(key, data=stored(values.T), compression="gzip")
            set_class(item, class_of(values))
            if values.dtype.kind == "b":
                item.attrs["MATLAB_int_decode"] = numpy.int32(1)
    with name.open("r+b") as raw:
        raw.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM")


def read_hdf5(item: Any) -> Any:
    is_sparse = "MATLAB_sparse" in item.attrs
    values = (item["data"] if is_sparse else item)[()]
    if "MATLAB_empty" in item.attrs:
        return numpy.zeros(values, dtype=item.attrs["MATLAB_class"].decode())
    if values.dtype.names:
        values = values["real"] + 1j * values["imag"]
    if not is_sparse:
        return values.T
    shape = (item.attrs["MATLAB_sparse"], len(item["jc"]) - 1)
    return scipy.sparse.csc_matrix((values, item["ir"][()], item["jc"][()]), shape=shape)


class Exchange(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.given = Path(folder.name, "given.mat")
        self.made = Path(folder.name, "made.mat")

    def convert(self, version: str) -> None:
        command = [sys.argv[1], str(self.given), str(self.made), version]
        result = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def assert_same(self, got: Any, wanted: Any) -> None:
        self.assertEqual(scipy.sparse.issparse(got), scipy.sparse.issparse(wanted))
        if scipy.sparse.issparse(got):
            got, wanted = got.toarray(), wanted.toarray()
        self.assertEqual((got.shape, got.tolist()), (wanted.shape, wanted.tolist()))

    def test_from_scipy_to_h5py(self) -> None:
        for is_compressed in False, True:
            others = {"words": "text", "record": {"field": 1}}
            scipy.io.savemat(self.given, {**others, **ARRAYS}, do_compression=is_compressed)
            self.convert("7.3")
            self.assertEqual(scipy.io.matlab.matfile_version(self.made), (2, 0))
            with h5py.File(self.made) as file:
                self.assertEqual(sorted(file), sorted(ARRAYS))
                for key, values in ARRAYS.items():
                    with self.subTest(key):
                        self.assertEqual(file[key].attrs["MATLAB_class"].decode(), class_of(values))
                        self.assert_same(read_hdf5(file[key]), values)

    def test_from_h5py_to_scipy(self) -> None:
        write_hdf5(self.given)
        self.convert("5")
        made = scipy.io.loadmat(self.made)
        classes = {name: kind for name, _, kind in scipy.io.whosmat(self.made)}
        for key, values in ARRAYS.items():
            with self.subTest(key):
                self.assert_same(made[key], values)
                is_plain_sparse = scipy.sparse.issparse(values) and values.dtype.kind != "b"
                self.assertEqual(classes[key], "sparse" if is_plain_sparse else class_of(values))


unittest.main(argv=sys.argv[:1])
