"""Public names."""

from regkit.stats.anova import anova
from regkit.stats.bootstrap import bootstrap
from regkit.stats.hypothesis import t_test
from regkit.stats.simulation import TrueLine
from regkit.stats.straight_line import correlation

__all__ = ["TrueLine", "anova", "bootstrap", "correlation", "t_test"]
