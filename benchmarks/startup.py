"""How long whole `extabs` processes take, beside a Python that only imports NumPy and SciPy.

Usage: python benchmarks/startup.py PAPER
"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

EXTABS = str(Path(sys.executable).with_name("extabs"))


def seconds(command, folder):
    def once():
        started = time.perf_counter()
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - started

    return median(once() for _ in range(5))


def main(paper: str) -> None:
    with TemporaryDirectory() as folder:
        text = Path(folder, "paper.txt")
        as_text = [EXTABS, "summarize", paper, "--method", "lead", "--words", "1000000"]
        text.write_bytes(subprocess.check_output(as_text))
        peer = seconds([sys.executable, "-c", "import numpy, scipy.sparse"], folder)
        print(
            f"paper.txt has {len(text.read_bytes().split())} words; the imports take {peer:.2f} s"
        )
        for arguments in (["--help"], ["summarize", "paper.txt"]):
            ours = seconds([EXTABS, *arguments], folder)
            print(
                f"extabs {' '.join(arguments)}: {ours:.2f} s, {ours / peer:.1f} times the imports"
            )


if __name__ == "__main__":
    main(sys.argv[1])
