import importlib
import pkgutil
import sys

import benchmarks

names = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
modules = [importlib.import_module(f"benchmarks.{name}") for name in names if name != "__main__"]
groups = {module.__name__.split(".")[1]: module for module in modules if hasattr(module, "run")}
if unknown := set(sys.argv[1:]) - set(groups):
    sys.exit(f"There is no group {', '.join(unknown)}. Choose from {', '.join(groups)}.")

print("| Workload | Peer | regkit | Peer | Ratio | Target |")
print("| --- | --- | --: | --: | --: | --: |")
for name in sys.argv[1:] or groups:
    for row in groups[name].run():
        print(row, flush=True)
