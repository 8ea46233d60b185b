"""Compile the hot loops where a C compiler is at hand; the same source runs without one."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Each .pxd file gives the C types of the Python module beside it.
HOT_MODULES = [path.with_suffix("") for path in sorted(Path("src").rglob("*.pxd"))]

extensions = cythonize(
    [
        Extension(
            ".".join(module.parts[1:]),
            [f"{module.as_posix()}.py"],
            # Fused multiply-adds would round differently from the uncompiled code.
            extra_compile_args=[] if os.name == "nt" else ["-O3", "-g0", "-ffp-contract=off"],
        )
        for module in HOT_MODULES
    ],
    build_dir="build",
    compiler_directives={
        "language_level": 3,
        "annotation_typing": False,
        "infer_types": True,
        "initializedcheck": False,
    },
)
for extension in extensions:
    extension.optional = True

setup(ext_modules=extensions)
