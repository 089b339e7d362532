# Every form of formula: its design, fit, influence and predictions.
source("tests/reference/common.R")
table <- mixed_table()
table$some_zero <- replace(table$w, c(2, 11, 25), 0)

# R has no center(), and its C() is another function. These are what regkit means by them.
center <- function(x) scale(x, scale = FALSE)
C <- factor

formulas <- c(
  "y ~ x", "y ~ 1", "y ~ x - 1", "y ~ 0 + x", "y ~ -1 + x + z", "y ~ x + z + k",
  "log(y) ~ I(1/x)", "y^(1/3) ~ x", "-y^(-1/3) ~ x", "y/x ~ z", "sqrt(y + 1) ~ log(x)",
  "y ~ x + I(x^2)", "y ~ k + I(k**2)", "y ~ I(2*x^2+1)", "y ~ I(-x^2) + I(2^-z) + I(x/1e5)",
  "y ~ I((x - 3) * (z + 0.5))", "y ~ poly(x, 3)", "y ~ poly(x, 1)", "y ~ poly(log(x), 2) * side",
  "y ~ sqrt(x) + exp(z) + abs(z)", "y ~ log2(x) + log10(k)", "y ~ scale(x) + center(z)",
  "scale(y) ~ scale(log(x))", "y ~ group", "y ~ 0 + group + side", "y ~ x * group",
  "y ~ x + x:group", "y ~ x:group", "y ~ 0 + x:group", "y ~ group:x + side", "y ~ group * side",
  "y ~ group + group:side", "y ~ 0 + group:side", "y ~ x * z * side", "y ~ (x + z + side)^2",
  "y ~ (x + z):side", "y ~ x * z - x:z", "y ~ factor(dose)", "y ~ C(dose) + x", "y ~ x * flag",
  "y ~ 0 + flag", "flag ~ x", "y ~ day", "y ~ `body mass` + leaf.width + größe + class",
  "log(`body mass`) ~ x", "gappy ~ holey + group", "gappy ~ scale(x) + poly(z, 2)"
)
few <- c("y", "x", "z", "group", "k")
cases <- c(
  lapply(formulas, function(f) list(formula = f)),
  lapply(c("y ~ .", "log(y) ~ . - k"), function(f) list(formula = f, columns = few)),
  lapply(
    c("y ~ x", "y ~ 0 + x", "log(y) ~ x * group", "gappy ~ holey"),
    function(f) list(formula = f, weights = "w")
  ),
  list(list(formula = "y ~ x + z", weights = "some_zero"))
)

describe <- function(case) {
  data <- if (is.null(case$columns)) table else table[case$columns]
  w <- if (!is.null(case$weights)) table[[case$weights]]
  fit <- do.call(lm, list(as.formula(case$formula), data, weights = w))
  s <- summary(fit)
  f <- if (is.null(s$fstatistic)) rep(NA, 3) else unname(s$fstatistic)
  inf <- lm.influence(fit)
  used <- names(inf$hat)
  # R forgets the centre of a variable that is not a plain scale(), so predict within the table.
  limits <- function(kind) unname(suppressWarnings(predict(fit, interval = kind, level = 0.9))[4:6, ])
  outlier <- car::outlierTest(fit, cutoff = Inf, n.max = 1)
  c(case, list(
    terms = I(names(coef(fit))),
    rows = names(fitted(fit)),
    used = used,
    design = unname(model.matrix(fit)[used[1:5], , drop = FALSE]),
    tidy = unname(cbind(coef(s), confint(fit, level = 0.9))),
    glance = list(
      n = nobs(fit), df_resid = fit$df.residual, sigma = s$sigma, r_squared = s$r.squared,
      adj_r_squared = s$adj.r.squared, statistic = f[1],
      p_value = pf(f[1], f[2], f[3], lower.tail = FALSE),
      log_lik = c(logLik(fit)), aic = AIC(fit), bic = BIC(fit)
    ),
    fitted = c(unname(fitted(fit))),
    residual = c(unname(residuals(fit))),
    influence = lapply(list(
      leverage = inf$hat, standardized = inf$wt.res / s$sigma, studentized = rstandard(fit),
      studentized_external = rstudent(fit), deleted = residuals(fit)[used] / (1 - inf$hat),
      sigma_without = inf$sigma, cooks_d = cooks.distance(fit), dffits = dffits(fit)
    ), function(values) unname(values[1:8])),
    dfbetas = unname(dfbetas(fit)[1:4, , drop = FALSE]),
    confidence = limits("confidence"),
    prediction = limits("prediction"),
    outlier = list(
      row = names(outlier$rstudent), statistic = unname(outlier$rstudent), p = unname(outlier$p)
    )
  ))
}
write_values(lapply(cases, describe), "least_squares")
