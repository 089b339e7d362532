# Tables of variance, tests of a coefficient, correlations, simultaneous limits and the bootstrap.
source("tests/reference/common.R")
table <- mixed_table()
table$some_zero <- replace(table$w, c(2, 11, 25), 0)
fit_of <- function(formula, weights = NULL) {
  do.call(lm, list(as.formula(formula), table, weights = if (!is.null(weights)) table[[weights]]))
}
each <- function(cases, describe) lapply(cases, function(case) c(case, describe(case)))

sequential <- each(list(
  list(formula = "y ~ x"), list(formula = "y ~ 1"), list(formula = "y ~ 0 + x + z"),
  list(formula = "y ~ z + x"), list(formula = "log(y) ~ poly(x, 3) + side"),
  list(formula = "y ~ x * group"), list(formula = "y ~ 0 + group + x"),
  list(formula = "gappy ~ holey + group"), list(formula = "y ~ x * side", weights = "w"),
  list(formula = "y ~ x + z", weights = "some_zero")
), function(case) {
  result <- anova(fit_of(case$formula, case$weights))
  list(rows = I(rownames(result)), table = unname(as.matrix(result)))
})

nested <- each(list(
  list(formulas = c("y ~ 1", "y ~ x")), list(formulas = c("y ~ 0 + x", "y ~ x")),
  list(formulas = c("y ~ x", "y ~ poly(x, 3)")), list(formulas = c("y ~ I(x + z)", "y ~ x + z")),
  list(formulas = c("y ~ x", "y ~ x + group", "y ~ x * group")),
  list(formulas = c("y ~ x", "y ~ x * side"), weights = "some_zero")
), function(case) {
  list(table = unname(as.matrix(do.call(anova, lapply(case$formulas, fit_of, case$weights)))))
})

t_tests <- each(list(
  list(formula = "y ~ x", term = "x", value = 1.5),
  list(formula = "y ~ x", term = "(Intercept)", value = 4),
  list(formula = "y ~ x + side", term = "sidewest", value = -1, weights = "some_zero")
), function(case) {
  fit <- fit_of(case$formula, case$weights)
  test <- car::linearHypothesis(fit, as.numeric(names(coef(fit)) == case$term), case$value)
  t <- sign(coef(fit)[[case$term]] - case$value) * sqrt(test$F[2])
  below <- pt(t, fit$df.residual)
  list(t = t, p = list(`two-sided` = test$`Pr(>F)`[2], less = below, greater = 1 - below))
})

correlations <- each(list(
  list(formula = "y ~ z", rows = 12), list(formula = "y ~ k", rows = 30),
  list(formula = "log(y) ~ I(1/x)", rows = 20), list(formula = "gappy ~ holey", rows = 30)
), function(case) {
  pair <- model.frame(as.formula(case$formula), head(table, case$rows))
  tests <- lapply(c("pearson", "kendall"), function(method) {
    suppressWarnings(cor.test(c(pair[[1]]), c(pair[[2]]), method = method))
  })
  list(table = t(sapply(tests, function(test) c(unname(test$estimate), test$p.value))))
})

# Base R has no simultaneous limits, so these are its standard errors times its quantiles.
simultaneous <- each(list(list(formula = "y ~ x"), list(formula = "y ~ x + z")), function(case) {
  fit <- fit_of(case$formula)
  at <- predict(fit, table[1:5, ], se.fit = TRUE)
  scheffe <- function(m) sqrt(m * qf(0.9, m, at$df))
  bonferroni <- function(kind) predict(fit, table[1:5, ], interval = kind, level = 1 - 0.1 / 5)
  list(upper = lapply(list(
    `confidence working-hotelling` = at$fit + scheffe(fit$rank) * at$se.fit,
    `confidence scheffe` = at$fit + scheffe(fit$rank) * at$se.fit,
    `confidence bonferroni` = bonferroni("confidence")[, "upr"],
    `prediction bonferroni` = bonferroni("prediction")[, "upr"],
    `prediction scheffe` = at$fit + scheffe(5) * sqrt(at$se.fit^2 + at$residual.scale^2)
  ), unname))
})

compared <- sapply(c("y ~ 1", "y ~ x", "y ~ x * group"), function(formula) {
  fit <- fit_of(formula)
  s <- summary(fit)
  list(
    n = nobs(fit), sigma = s$sigma, r_squared = s$r.squared, adj_r_squared = s$adj.r.squared,
    aic = AIC(fit), bic = BIC(fit)
  )
}, simplify = FALSE)

# R's resamples are not NumPy's, so there are enough here for their own noise to be small.
set.seed(1)
healthy <- subset(bundled("heart"), disease == "No")
x <- model.matrix(maxHR ~ age, healthy)
draws <- boot::boot(healthy$maxHR, function(y, i) .lm.fit(x[i, ], y[i])$coefficients, R = 50000)
bootstrap <- list(
  std_error = apply(draws$t, 2, sd),
  limits = t(sapply(1:2, function(k) boot::boot.ci(draws, 0.9, "perc", k)$percent[4:5]))
)

write_values(mget(c(
  "sequential", "nested", "t_tests", "correlations", "simultaneous", "compared", "bootstrap"
)), "inference")
