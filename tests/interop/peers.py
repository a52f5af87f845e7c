"""NumPy, PyTorch and CuPy behind the few operations that the DLPack tests need."""
import importlib
from typing import Any

import numpy


class Peer:
    def __init__(self, name: str) -> None:
        self.name = name
        self.module = importlib.import_module(name)

    def from_host(self, values: Any) -> Any:
        if self.name == "torch":
            return self.module.from_numpy(values).cuda()
        return self.module.array(values)

    def counting(self, *shape: int, dtype: str = "float64") -> Any:
        """Row-major, from 0."""
        return self.from_host(numpy.arange(numpy.prod(shape)).reshape(shape).astype(dtype))

    def take(self, tensor: Any) -> Any:
        return self.module.from_dlpack(tensor)

    def pointer(self, array: Any) -> int:
        if self.name == "torch":
            return int(array.data_ptr())
        return int(array.data.ptr if self.name == "cupy" else array.ctypes.data)

    def new_stream(self) -> tuple[Any, int]:
        """A context in which work goes on a stream that does not wait for the default one."""
        if self.name == "torch":
            stream = self.module.cuda.Stream()
            return self.module.cuda.stream(stream), stream.cuda_stream
        stream = self.module.cuda.Stream(non_blocking=True)
        return stream, stream.ptr
