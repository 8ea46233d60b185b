"""The other programs that some tests need."""

import shutil
import subprocess


def has_latex():
    if not (shutil.which("pdflatex") and shutil.which("kpsewhich")):
        return False
    packages = ["kpsewhich", "glossaries.sty", "acronym.sty"]
    return subprocess.run(packages, capture_output=True).returncode == 0
