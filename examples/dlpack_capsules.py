"""Turns the addresses of blazer.to_dlpack and blazer.from_dlpack, or of their C forms, into the
objects that NumPy, PyTorch, CuPy and JAX exchange, and back. Both must be in one process."""
import ctypes
from typing import Any, Optional

LEGACY_CUDA_STREAM = 1  # the one that Blazer uses
CUDA = 2

# A capsule keeps only a pointer to its name, so these must live for good.
NAMES = {False: b"dltensor", True: b"dltensor_versioned"}
USED_NAMES = {False: b"used_dltensor", True: b"used_dltensor_versioned"}

new_capsule = ctypes.PYFUNCTYPE(
    ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p
)(("PyCapsule_New", ctypes.pythonapi))
capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
rename_capsule = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_SetName", ctypes.pythonapi)
)


class Tensor:
    """A tensor of Blazer's, to be given once to a library's from_dlpack. If the library works on
    a stream of its own, Blazer must have been given that stream."""

    def __init__(self, address: int, versioned: bool = False) -> None:
        self.address: Optional[int] = address
        self.versioned = versioned
        device = (ctypes.c_int32 * 2).from_address(address + (40 if versioned else 8))
        self.device = (device[0], device[1])

    def __dlpack_device__(self) -> tuple[int, int]:
        return self.device

    def __dlpack__(self, **_options: Any) -> Any:
        address, self.address = self.address, None
        if address is None:
            raise BufferError("the tensor has been taken already")
        return new_capsule(address, NAMES[self.versioned], None)


def address_of(array: Any, versioned: bool = False) -> int:
    """A tensor for Blazer to take, with the array's pending work ordered before Blazer's."""
    options: dict[str, Any] = {"max_version": (1, 0)} if versioned else {}
    if array.__dlpack_device__()[0] == CUDA:
        options["stream"] = LEGACY_CUDA_STREAM
    capsule = array.__dlpack__(**options)
    address: int = capsule_pointer(capsule, NAMES[versioned])
    rename_capsule(capsule, USED_NAMES[versioned])
    return address
