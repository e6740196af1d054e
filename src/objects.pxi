# Safe access to Python objects.
#
# Python code can run in any call on an object, and on a free-threaded build at any time. So:
# - Borrow a reference only from a tuple that we hold. Cython's `get` on a dict borrows one.
# - Take a size from the memory that it describes. A subclass's `len` can return anything.
# - Leave bounds checks on. They apply to lists and tuples, and cost a C array nothing.

from cpython.dict cimport PyDict_GetItemRef
from cpython.object cimport PyObject
from cpython.ref cimport Py_DECREF
from cpython.tuple cimport PyTuple_Check, PyTuple_GET_ITEM, PyTuple_GET_SIZE

cdef extern from "Python.h":
    # With no exception given, a huge integer is clipped, and so is no disc and no peg.
    Py_ssize_t clipped "PyNumber_AsSsize_t"(object number, PyObject *exception) except? -1


cdef inline object dict_get(dict mapping, key):
    """Return `mapping.get(key)`, even if another thread is clearing the dict."""
    cdef PyObject *found
    if not PyDict_GetItemRef(mapping, key, &found):
        return None
    value = <object>found
    Py_DECREF(value)  # The cast took a second reference.
    return value


cdef inline Py_ssize_t cell(move, Py_ssize_t i) except? -1:
    """Return the integer `move[i]`."""
    if PyTuple_Check(move) and 0 <= i < PyTuple_GET_SIZE(move):  # A named tuple's [i] is slow.
        return clipped(<object>PyTuple_GET_ITEM(move, i), NULL)
    return clipped(move[i], NULL)
