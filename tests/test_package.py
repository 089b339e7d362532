import subprocess
import sys


def test_a_first_fit_loads_nothing_slow():
    script = (
        "import sys, regkit as rk; rk.lm('mass ~ flipper', rk.load('penguins')).tidy();"
        "print([m for m in ('matplotlib', 'ipywidgets', 'scipy.stats') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
