"""Run the timing benchmarks, each in a process of its own.

python -m benchmarks
"""

import subprocess
import sys

for name in ("speed", "sizes", "themes", "interfaces", "visitors", "finetuning"):
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *sys.argv[1:]], check=True)
