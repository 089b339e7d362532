"""Every formula of the course, as a short function from arrays to numbers.

This is the code that runs. To read one in a notebook, add two question marks:
``rk.core.leverage??``. The files follow the chapters, so begin with ``least_squares.py``.

=======  ==================================================================
``x``    The design matrix X: a row a case, and a column a coefficient. Its
         first column is ones if the model has an intercept. Its ``QR``,
         made beforehand, may stand in for both ``x`` and ``w``
``y``    The response
``w``    The weights, if there are any
``b``    The coefficients, p of them
``e``    The residuals, n of them
``s``    The residuals' standard deviation
=======  ==================================================================

These functions trust their input. ``rk.lm`` and the others check it first.
"""

from regkit.core.conditions import (
    added_sum_of_squares,
    breusch_pagan,
    brown_forsythe,
    excess_kurtosis,
    normal_density,
    normal_scores,
    quartile_line,
    skewness,
)
from regkit.core.dependence import (
    ar1_errors,
    autocorrelation,
    chance_autocorrelation,
    durbin_watson,
)
from regkit.core.inference import (
    bonferroni,
    chi_squared_p_value,
    confidence_interval,
    f_density,
    f_p_value,
    f_quantile,
    f_statistic,
    slope_sd,
    standard_error,
    t_multiplier,
    t_p_value,
    t_statistic,
)
from regkit.core.influence import (
    cooks_distance,
    deleted_residual,
    dfbeta,
    dffits,
    leverage,
    sse_without,
    standardized,
    studentized,
    studentized_at_cooks,
)
from regkit.core.least_squares import (
    adjusted_r_squared,
    aic,
    bic,
    correlation,
    least_squares_fit,
    log_likelihood,
    r_squared,
    residual_sd,
    sse_of_line,
    sum_of_squares,
)
from regkit.core.losses import Bisquare, Hampel, Huber, Loss, Lp
from regkit.core.prediction import bonferroni_multiplier, prediction_error, scheffe_multiplier
from regkit.core.predictors import generalised_vif, partial_residuals, vif
from regkit.core.resampling import fold_bounds, percentile_interval, resample_counts, rmse, shuffles
from regkit.core.robust import (
    Iterated,
    group_centres,
    least_powers,
    m_estimate,
    m_variance,
    mm_covariance,
    mm_estimate,
    reweight,
    robust_scale,
    s_estimate,
    s_scale,
    thirds,
    three_point_line,
    tukey_line,
)
from regkit.core.transformations import (
    aic_correction,
    box_cox,
    likelihood_cut,
    original_slope,
    smearing,
)

__all__ = [
    "Bisquare",
    "Hampel",
    "Huber",
    "Iterated",
    "Loss",
    "Lp",
    "added_sum_of_squares",
    "adjusted_r_squared",
    "aic",
    "aic_correction",
    "ar1_errors",
    "autocorrelation",
    "bic",
    "bonferroni",
    "bonferroni_multiplier",
    "box_cox",
    "breusch_pagan",
    "brown_forsythe",
    "chance_autocorrelation",
    "chi_squared_p_value",
    "confidence_interval",
    "cooks_distance",
    "correlation",
    "deleted_residual",
    "dfbeta",
    "dffits",
    "durbin_watson",
    "excess_kurtosis",
    "f_density",
    "f_p_value",
    "f_quantile",
    "f_statistic",
    "fold_bounds",
    "generalised_vif",
    "group_centres",
    "least_powers",
    "least_squares_fit",
    "leverage",
    "likelihood_cut",
    "log_likelihood",
    "m_estimate",
    "m_variance",
    "mm_covariance",
    "mm_estimate",
    "normal_density",
    "normal_scores",
    "original_slope",
    "partial_residuals",
    "percentile_interval",
    "prediction_error",
    "quartile_line",
    "r_squared",
    "resample_counts",
    "residual_sd",
    "reweight",
    "rmse",
    "robust_scale",
    "s_estimate",
    "s_scale",
    "scheffe_multiplier",
    "shuffles",
    "skewness",
    "slope_sd",
    "smearing",
    "sse_of_line",
    "sse_without",
    "standard_error",
    "standardized",
    "studentized",
    "studentized_at_cooks",
    "sum_of_squares",
    "t_multiplier",
    "t_p_value",
    "t_statistic",
    "thirds",
    "three_point_line",
    "tukey_line",
    "vif",
]
