import json
import subprocess
import sys
import venv

from support import PROJECT


def test_the_wheel_runs_the_main_job_outside_the_checkout_without_torch(tmp_path):
    def run(*command):
        return subprocess.run(
            command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, PROJECT)
    (wheel,) = tmp_path.glob("*.whl")
    venv.create(tmp_path / "env")
    python = tmp_path / "env" / "bin" / "python"
    pip = sys.executable, "-m", "pip", "--python", python
    run(*pip, "install", "--quiet", "--no-compile", wheel)
    assert "torch" not in run(*pip, "freeze")
    run(python.with_name("suggestmine"), "mine", PROJECT / "examples" / "reviews.csv", "-o", "out")
    assert json.loads((tmp_path / "out" / "report.json").read_text(encoding="utf-8"))["themes"]
    assert wheel.stat().st_size < 40_000_000

    refusal = subprocess.run(
        [python, "-m", "suggestmine", "app"], capture_output=True, text=True, check=False
    )
    assert 'pip install ".[space]"' in refusal.stderr
