"""Opening an ONNX network."""

from pathlib import Path
from typing import Any


def open_network(file: Path) -> Any:
    """Return a session that runs on one thread."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # Work is spread over processes; one thread also keeps sums in the same order everywhere.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
