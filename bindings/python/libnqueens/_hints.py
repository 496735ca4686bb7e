"""Types that a checker knows exactly, and that resolve at run time without NumPy or typing_extensions."""

import sys
from typing import TYPE_CHECKING, Any, Union

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import DTypeLike, NDArray

    Columns = NDArray[np.integer[Any]]
else:
    Columns = DTypeLike = Any

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack
else:

    class Unpack:
        def __class_getitem__(cls, _: object) -> object:
            return Any


Text = Union[str, bytes, bytearray, memoryview]

__all__ = ["Columns", "DTypeLike", "Text", "Unpack"]
