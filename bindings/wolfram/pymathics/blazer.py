"""The foreign calls of the Blazer package in Mathics3, over ctypes. Blazer.wl describes them."""

import ctypes
import functools
import math
import weakref
from typing import Any

from mathics.core.atoms import Integer, MachineReal, String
from mathics.core.builtin import Builtin
from mathics.core.convert.expression import to_expression
from mathics.core.list import ListExpression
from mathics.core.symbols import Symbol

pymathics_version_data = {"name": "Blazer", "author": "The Blazer authors", "version": "1"}

C_TYPES: dict[str, Any] = {
    "CInt": ctypes.c_int,
    "Integer64": ctypes.c_int64,
    "Real64": ctypes.c_double,
    "String": ctypes.c_char_p,
}


class ManagedPointer(String):  # type: ignore[misc]
    """An address, as an atom that lives as long as some expression holds it."""

    address: int

    def do_copy(self) -> "ManagedPointer":
        """A copy must keep the pointer alive too."""
        return self


@functools.cache
def open_library(path: str) -> ctypes.CDLL:
    return ctypes.CDLL(path)


def to_python(atom: Any) -> Any:
    if isinstance(atom, ManagedPointer):
        return atom.address
    return atom.value.encode() if isinstance(atom, String) else atom.value


def to_foreign(argument: Any) -> Any:
    form, *rest = argument.elements
    if form.value == "Out":
        return (C_TYPES[rest[0].value] * rest[1].value)()
    if form.value == "In":
        values = [to_python(item) for item in rest[1].elements]
        return (C_TYPES[rest[0].value] * len(values))(*values)
    return C_TYPES[form.value](to_python(rest[0]))


def from_foreign(value: Any) -> Any:
    if isinstance(value, bytes):
        return String(value.decode(errors="replace"))
    if isinstance(value, int):
        return Integer(value)
    if math.isnan(value):
        return Symbol("System`Indeterminate")
    if math.isinf(value):
        return to_expression("DirectedInfinity", Integer(1 if value > 0 else -1))
    return MachineReal(value)


class BlazerForeignCall(Builtin):  # type: ignore[misc]
    """Calls a function of a C library."""

    summary_text = "call a C function"

    def eval(self, library: Any, name: Any, result: Any, arguments: Any, evaluation: Any) -> Any:
        "Pymathics`BlazerForeignCall[library_String, name_String, result_String, arguments_List]"
        try:
            function = open_library(library.value)[name.value]
        except (OSError, AttributeError):
            return Symbol("System`$Failed")
        function.restype = C_TYPES[result.value]
        values = [to_foreign(argument) for argument in arguments.elements]
        answer = from_foreign(function(*values))
        outputs = [
            ListExpression(*map(from_foreign, memory))
            for argument, memory in zip(arguments.elements, values)
            if argument.elements[0].value == "Out"
        ]
        return ListExpression(answer, *outputs)


class BlazerForeignManage(Builtin):  # type: ignore[misc]
    """Ties a pointer's release to the life of an atom."""

    summary_text = "manage a C pointer"

    def eval(self, library: Any, name: Any, address: Any, evaluation: Any) -> Any:
        "Pymathics`BlazerForeignManage[library_String, name_String, address_Integer]"
        release = open_library(library.value)[name.value]
        release.restype = None
        pointer = ManagedPointer(hex(address.value))
        pointer.address = address.value
        weakref.finalize(pointer, release, ctypes.c_void_p(address.value))
        return pointer
