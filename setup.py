"""Compile the hot loops where a C compiler is at hand; the same source runs without one."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Each .pxd file gives the C types of the Python module beside it.
HOT_MODULES = [path.with_suffix("") for path in sorted(Path("src").rglob("*.pxd"))]
# These loop over floats, which pays for vectorising.
NUMERIC = [Path("src/acronymist/generation", name) for name in ("decoder", "search")]
# Cython's own helpers are most of a module's C code, so they are compiled once, into this one.
SHARED_HELPERS = "acronymist.identify.core._cython"
JOBS = os.cpu_count() or 1


def extension(name: str, sources: list[str], level: int) -> Extension:
    """Describe a compiled module, which GCC is to optimise at `level`."""
    # Fused multiply-adds would round differently from the uncompiled code.
    flags = [] if os.name == "nt" else ["-g0", "-ffp-contract=off"]
    if sys.platform == "linux":
        # Once the indexing of strings is inlined, higher levels only lengthen the build.
        flags += [f"-O{level}", "-finline-limit=200", "-fno-plt"]
    return Extension(name, sources, extra_compile_args=flags)


def extensions() -> list[Extension]:
    """Translate the hot modules to C."""
    hot = [
        extension(".".join(path.parts[1:]), [f"{path.as_posix()}.py"], 3 if path in NUMERIC else 1)
        for path in HOT_MODULES
    ]
    translated = cythonize(
        [*hot, extension(SHARED_HELPERS, [], 0)],
        build_dir="build/c",
        nthreads=JOBS,
        shared_utility_qualified_name=SHARED_HELPERS,
        compiler_directives={
            "language_level": 3,
            "annotation_typing": False,
            "infer_types": True,
            "initializedcheck": False,
            # Nothing pickles or inspects what is compiled, and the code for both is long.
            "auto_pickle": False,
            "binding": False,
        },
    )
    for each in translated:
        each.optional = True
    return translated


# Cython's worker processes may import this file.
if __name__ == "__main__":
    setup(ext_modules=extensions(), options={"build_ext": {"parallel": JOBS}})
