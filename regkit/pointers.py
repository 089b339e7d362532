"""From the names that users of R and statsmodels type first, to regkit's own. None is an alias."""

from collections.abc import Callable, Collection
from functools import wraps
from inspect import signature
from types import ModuleType
from typing import Any, NoReturn, TypeVar, cast

from regkit.errors import RegkitError, suggest

Function = TypeVar("Function", bound=Callable[..., Any])


def _by_name(table: dict[str, str]) -> dict[str, str]:
    return {name: ours for names, ours in table.items() for name in names.split()}


_NAMES = _by_name({
    "params coefficients coefs coef_ intercept_ intercept slope": "fit.coef",
    "conf_int confint": "fit.tidy()[['lower', 'upper']]",
    "bse stderr std_error se": "fit.tidy()['std_error']",
    "pvalues p_values p_value tvalues": "fit.tidy(), which has statistic and p_value",
    "r_squared rsquared r2 rsquared_adj adj_r_squared aic bic AIC BIC llf logLik log_lik fvalue "
    "f_pvalue score": "fit.glance(), which has r_squared, adj_r_squared, aic, bic and the F test",
    "resid": "fit.residuals",
    "fittedvalues fitted_values": "fit.fitted",
    "nobs": "fit.n",
    "cov_params": "fit.vcov",
    "get_prediction": "fit.predict(new, interval='confidence')",
    "get_influence hatvalues rstandard rstudent cooks_distance leverage": "fit.augment()",
    "get_robustcov_results vcovHC coeftest": "rk.lm(formula, data, se='HC3')",
    "fit ols OLS wls WLS LinearRegression": "rk.lm(formula, data), which fits at once",
    "cv kfold KFold cross_val_score crossval": "rk.cross_validate(fit, folds=5)",
    "rlm lmrob RLM": "rk.robust(formula, data)",
    "boot": "rk.bootstrap(fit)",
    "anova_lm aov": "rk.anova(fit)",
    "read_csv read_excel": "rk.read_table(path)",
    "plot": "rk.plot.fit(fit), or rk.check(fit)",
})  # fmt: skip
_ARGUMENTS = _by_name({
    "k cv K n_splits nfolds": "folds=",
    "alpha conf_level conf_int": "level=, which is the confidence, such as 0.95",
    "cov_type vcov se_type robust": "se=, such as se='HC3'",
    "groups clusters": "cluster=",
    "maxlags lag": "lags=",
    "newdata exog": "new=",
    "se_fit": "std_error=True",
    "interval": "fit.predict(interval=...)",
    "R B n n_boot n_resamples": "resamples=",
    "random_state": "seed=",
    "subset": "data.query(...) in place of the data",
})  # fmt: skip


class UnknownArgumentError(RegkitError, TypeError):
    """Python's own kind of error for an unknown argument, shown as plainly as regkit's."""


def no_such_name(owner: str, name: str, offered: Collection[str]) -> AttributeError:
    advice = f"Use {_NAMES[name]}." if name in _NAMES else suggest(name, offered)
    return AttributeError(f"{owner} has no {name!r}. {advice}")


def points_the_way(function: Function) -> Function:
    """Answer an unknown argument with the one that is probably meant."""
    known = [name for name in signature(function).parameters if name != "self"]

    @wraps(function)
    def checked(*arguments: Any, **options: Any) -> Any:
        for name in options.keys() - known:
            ours = _ARGUMENTS.get(name, "")
            fits = ours and ("=" not in ours or "(" in ours or ours.partition("=")[0] in known)
            advice = f"Use {ours}." if fits else suggest(name, known) if known else ""
            raise UnknownArgumentError(f"{function.__name__} has no argument {name!r}. {advice}")
        return function(*arguments, **options)

    return cast(Function, checked)


def offer_only(package: dict[str, Any], names: list[str], *, keep: tuple[str, ...] = ()) -> None:
    """Hide a package's topic modules, whose names a student would take for functions."""

    def missing(name: str) -> NoReturn:
        raise AttributeError(f"{package['__name__']} has no {name!r}. {suggest(name, names)}")

    for name, value in list(package.items()):
        if isinstance(value, ModuleType) and name not in (*names, *keep):
            del package[name]
    package |= {"__dir__": lambda: names, "__getattr__": missing}
