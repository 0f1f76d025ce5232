"""Builds ortinstall.pyz: one file that runs on any Python 3.10+ with nothing installed.

python scripts/build_pyz.py [FILE]
"""

import argparse
import hashlib
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# pip answers markers for the Python that runs it. These are needed only on Windows, or only by an older Python.
FOR_OTHER_PYTHONS = ("colorama", "tomli", "typing-extensions")
# Compiled code fits one Python only. Everything here also works without its own, and we work without isal.
COMPILED = (".so", ".pyd", ".dylib")
LEFT_OUT = ("bin/", "Scripts/", "isal", "ortinstall-", "pip_api")  # the last needs a pip that is installed


def contents() -> Iterator[tuple[str, bytes]]:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--quiet", "--no-compile", "--no-warn-conflicts", "--python-version=3.10", "--only-binary=:all:"]
        pip = [sys.executable, "-m", "pip", "install", *options, "--target", folder, ROOT, *FOR_OTHER_PYTHONS]
        if subprocess.call(pip):
            sys.exit("error: pip could not gather ortinstall and its dependencies, for the reason above.")
        for path in sorted(Path(folder).rglob("*")):
            name = path.relative_to(folder).as_posix()
            if path.is_file() and path.suffix not in COMPILED and not name.startswith(LEFT_OUT):
                place = "package" if name.startswith("ortinstall/") else "site-packages"
                yield f"{place}/{name}", path.read_bytes()


def build(file: Path) -> None:
    files = dict(contents())
    digest = hashlib.sha256(b"".join(name.encode() + data for name, data in files.items()))
    files["build.txt"] = digest.hexdigest()[:16].encode()
    files["__main__.py"] = (ROOT / "scripts/pyz/main.py").read_bytes()
    files["ortinstall/__init__.py"] = (ROOT / "scripts/pyz/loader.py").read_bytes()
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as stream:
        stream.write(b"#!/usr/bin/env python3\n")
        with zipfile.ZipFile(stream, "w") as archive:
            for name, data in files.items():
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # undated, so builds are equal
    file.chmod(0o755)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path, default=ROOT / "dist/ortinstall.pyz")
    wanted = parser.parse_args().file
    build(wanted)
    print(wanted)
