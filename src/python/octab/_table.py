"""A stored table, read as a sequence."""

from __future__ import annotations

import operator
import os
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, Optional, SupportsIndex, TypedDict, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._errors import BadInputError
from ._library import as_count, as_text, call, call_for_json, library

_PIECE = 2**20


Extension = TypedDict(
    "Extension",
    {
        "from": int,
        "rare_count": int,
        "min_rare_value": Optional[int],
        "max_rare_value": Optional[int],
    },
)

# What a run writes in summary.json.  Only some summaries have `proof`.
Summary = TypedDict(
    "Summary",
    {
        "schema": int,
        "game": str,
        "heaps": int,
        "digest": str,
        "mask": str,
        "class": Literal["value", "position"],
        "rare_count": int,
        "last_rare": Optional[int],
        "max_value": Optional[int],
        "max_index": Optional[int],
        "zero_count": int,
        "last_zero": Optional[int],
        "period": Optional[int],
        "preperiod": Optional[int],
        "proof": Literal["window"],
        "extension": Optional[Extension],
    },
    total=False,
)


class Table:
    """The latest save of the table in a folder: `table[n]` is G(n)."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._handle = call("table_open", as_text(folder))
        self._close = weakref.finalize(self, library.octab_table_close, self._handle)
        self._close.atexit = False  # a thread may be reading still
        self._lock = threading.Lock()
        self._heaps: int = library.octab_table_heaps(self._handle)
        self.folder = os.path.abspath(folder)
        self.game: str = library.octab_game_name(library.octab_table_game(self._handle)).decode()

    def close(self) -> None:
        with self._lock:
            self._close()

    def __enter__(self) -> Table:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Table], tuple[str]]:
        return Table, (self.folder,)

    def __repr__(self) -> str:
        return f"<octab.Table of {self.game}, {len(self):,} heaps, in {self.folder!r}>"

    def __len__(self) -> int:
        return self._heaps

    @contextmanager
    def _held(self) -> Iterator[int]:
        """The library lets one thread at a time use a table."""
        with self._lock:
            if not self._close.alive:
                raise BadInputError(f"the table in {self.folder} has been closed")
            yield self._handle

    def read(self, start: SupportsIndex, stop: SupportsIndex) -> NDArray[np.uint16]:
        """G(start)..G(stop-1).  With a proved period these may lie past the stored heaps."""
        first, end = as_count("start", start), as_count("stop", stop)
        found = np.empty(max(end - first, 0), np.uint16)
        with self._held() as handle:
            call("table_read", handle, first, end, found.ctypes)
        return found

    @overload
    def __getitem__(self, heaps: SupportsIndex) -> int: ...

    @overload
    def __getitem__(self, heaps: slice) -> NDArray[np.uint16]: ...

    def __getitem__(self, heaps: SupportsIndex | slice) -> int | NDArray[np.uint16]:
        if isinstance(heaps, slice):
            return self._read_range(range(len(self))[heaps])
        heap = operator.index(heaps)
        if not -len(self) <= heap < len(self):
            raise IndexError(f"heap {heap:,} is not among the table's {len(self):,}")
        heap %= len(self)
        return int(self.read(heap, heap + 1)[0])

    def _read_range(self, heaps: range) -> NDArray[np.uint16]:
        if heaps.step < 0:
            return self._read_range(heaps[::-1])[::-1]
        found = np.empty(len(heaps), np.uint16)
        at_once = max(_PIECE // heaps.step, 1)
        for done in range(0, len(heaps), at_once):
            piece = heaps[done : done + at_once]
            found[done : done + at_once] = self.read(piece[0], piece[-1] + 1)[:: heaps.step]
        return found

    def __iter__(self) -> Iterator[int]:
        for start in range(0, len(self), _PIECE):
            yield from self[start : start + _PIECE].tolist()

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[np.generic]:
        return np.asarray(self[:], dtype)

    @property
    def summary(self) -> Summary:
        """The table's figures, with the keys of summary.json."""
        with self._held() as handle:
            summary: Summary = call_for_json("table_summary", handle)
        return summary

    def histogram(self) -> NDArray[np.int64]:
        """How many heaps have the value 0, 1, 2, ..., up to the largest."""
        with self._held() as handle:
            counts = np.empty(library.octab_table_histogram(handle, None, 0), np.int64)
            library.octab_table_histogram(handle, counts.ctypes, len(counts))
        return counts

    def rare_heaps(self) -> NDArray[np.int64]:
        """Every heap that is rare under the summary's class, in rising order."""
        heaps = np.empty(self.summary["rare_count"], np.int64)
        with self._held() as handle:
            call("table_rare_heaps", handle, heaps.ctypes, len(heaps))
        return heaps
