"""A safetensors file as arrays that stay on disk until used, and that processes share."""

import json
import mmap
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Weights:
    """The safetensors library would copy each tensor, so the mapping is ours."""

    def __init__(self, path: Path) -> None:
        """Raises `ValueError` for a file of another kind. The caller checks the hash."""
        with path.open("rb") as file:
            self._memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._start = 8 + int.from_bytes(self._memory[:8], "little")
        if self._start > len(self._memory):
            raise ValueError(f"{path} is not a safetensors file")
        self._tensors = json.loads(self._memory[8 : self._start])

    def __getitem__(self, name: str) -> Floats:
        tensor = self._tensors[name]
        begin, end = tensor["data_offsets"]
        flat = np.frombuffer(self._memory, "<f4", (end - begin) // 4, self._start + begin)
        return flat.reshape(tensor["shape"])
