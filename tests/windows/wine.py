"""Sets up Windows CPython under Wine, in a folder that is kept from one run to the next."""

import configparser
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).parents[2]
#: Python 3.12 and later call WMI functions that Wine 8 lacks.
PYTHON = "3.11"
LINKER = "x86_64-w64-mingw32-ld"
#: Each program, and the Debian packages that bring it.
PROGRAMS = {
    "wine": "wine wine64",
    "xvfb-run": "xvfb",
    "xauth": "xauth",
    LINKER: "binutils-mingw-w64-x86-64",
}
#: pip judges a dependency's markers by the machine that it runs on, and so would miss these.
ONLY_ON_WINDOWS = ("colorama", "comtypes", "pywin32")
#: cryptography's random numbers come from a library that Wine 8 lacks. An older one has the same.
FORWARDER = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def to_install() -> list[str]:
    """What this machine lacks, as advice."""
    advice = []
    if lacking := [packages for name, packages in PROGRAMS.items() if not shutil.which(name)]:
        advice.append(f"On Debian or Ubuntu: sudo apt-get install {' '.join(lacking)}")
    if not shutil.which("micromamba"):
        advice.append("Put micromamba on the PATH. It fetches Windows Python from conda-forge.")
    return advice


def as_wine_sees(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._python = self.folder / "python"
        self._setup = configparser.ConfigParser()
        self._setup.read(ROOT / "setup.cfg", "utf-8")
        sources = {
            (ROOT / line.partition("=")[2].strip()).parent
            for line in self._lines("options", "package_dir")
        }
        self._env = {
            **os.environ,
            "WINEPREFIX": str(self.folder / "prefix"),
            "WINEDEBUG": "-all",
            # Python's own C library, no offers to install .NET or Gecko, and no menu entries.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "WINEPATH": as_wine_sees(self._python / "Library/bin"),
            "PYTHONPATH": ";".join(map(as_wine_sees, sorted(sources))),
            "PYTHONPYCACHEPREFIX": as_wine_sees(self.folder / "bytecode"),
            # Wine takes its code page from here: 1252, as most players have.
            "LC_ALL": "C.UTF-8",
        }
        # Much that CI insists on, such as systemd, cannot be had here.
        self._env.pop("CI", None)

    def set_up(self) -> None:
        wanted = [
            *self._lines("options", "install_requires"),
            *self._lines("options.extras_require", "test"),
            *ONLY_ON_WINDOWS,
            "pip",  # A test installs the sample device with it.
        ]
        self._once("python", PYTHON, self._fetch_python)
        self._once("packages", f"{PYTHON} {wanted}", lambda: self._install(wanted))
        self._once("prefix", "win10", lambda: self._run("winecfg", "-v", "win10"))

    def python(self, *arguments: str) -> int:
        return self._run(str(self._python / "python.exe"), *arguments, check=False)

    def _lines(self, section: str, option: str) -> list[str]:
        return self._setup[section][option].strip().splitlines()

    def _once(self, part: str, recipe: str, make: Callable[[], object]) -> None:
        """A part is made again if its recipe has changed, or if the last try was cut short."""
        stamp = self.folder / f"{part}.made"
        if not stamp.exists() or stamp.read_text() != recipe:
            print(f"Setting up the Windows {part} in {self.folder}", flush=True)
            self.folder.mkdir(parents=True, exist_ok=True)
            stamp.unlink(missing_ok=True)
            make()
            stamp.write_text(recipe)

    def _fetch_python(self) -> None:
        shutil.rmtree(self._python, ignore_errors=True)
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(self._python)]
        source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
        subprocess.run([*create, *source, f"python={PYTHON}"], check=True)
        # Its pip lands here, as on Linux, and Wine cannot tell this folder from Lib.
        shutil.rmtree(self._python / "lib", ignore_errors=True)
        (self._python / "forward.def").write_text(FORWARDER)
        link = [LINKER, "--shared", "--entry=0", "-o", "bcryptprimitives.dll", "forward.def"]
        subprocess.run(link, cwd=self._python, check=True)

    def _install(self, wanted: list[str]) -> None:
        target = self._python / "Lib/site-packages"
        shutil.rmtree(target, ignore_errors=True)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
        wheels = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary=:all:"]
        subprocess.run([*pip, "--target", str(target), *wheels, *wanted], check=True)

    def _run(self, *command: str, check: bool = True) -> int:
        """Through pipes, since Python under Wine cannot start with a file for its output."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        whole = ["xvfb-run", "--auto-servernum", "wine", *command]
        with subprocess.Popen(whole, cwd=ROOT, env=self._env, **pipes) as process:
            while output := process.stdout.read1():
                sys.stdout.buffer.write(output)
                sys.stdout.buffer.flush()
        if check and process.returncode:
            raise subprocess.CalledProcessError(process.returncode, whole)
        return process.returncode
