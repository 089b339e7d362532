# Box-Cox powers, back-transformed predictions, and slopes and contrasts by the delta method.
source("tests/reference/common.R")
table <- mixed_table()

powers <- lapply(list(
  list(formula = "volume ~ diameter", data = "trees"),
  list(formula = "mpg ~ weight", data = "auto"),
  list(formula = "mpg ~ I(1/weight) + factor(year)", data = "auto"),
  list(formula = "whole_weight ~ length", data = "abalone"),
  list(formula = "food ~ income", data = "engel", weights = TRUE)
), function(case) {
  data <- bundled(case$data)
  data$w <- if (isTRUE(case$weights)) 1 / data$income else 1
  y <- data[[all.vars(as.formula(case$formula))[1]]]
  log_lik <- function(power) {
    data$z <- car::bcPower(y, power)
    fit <- lm(update(as.formula(case$formula), z ~ .), data, weights = w)
    as.numeric(logLik(fit)) + (power - 1) * sum(log(y))
  }
  top <- optimize(log_lik, c(-2, 2), maximum = TRUE, tol = 1e-9)
  gap <- function(power) log_lik(power) - top$objective + qchisq(0.9, 1) / 2
  limit <- function(end) uniroot(gap, sort(c(end, top$maximum)), tol = 1e-10)$root
  car <- car::powerTransform(as.formula(case$formula), data, weights = w)$lambda
  mass <- MASS::boxcox(as.formula(case$formula), data = data, lambda = -2:2, plotit = FALSE)$y
  c(case, list(
    best = top$maximum, top = top$objective, limits_90 = c(limit(-2), limit(2)),
    car = unname(car), mass = mass
  ))
})

undo <- list(
  "log(y)" = exp, "sqrt(y)" = function(v) v^2, "y^(1/3)" = function(v) v^3,
  "1/y" = function(v) 1 / v, "-y^(-1/3)" = function(v) -1 / v^3, "y" = identity
)

predictions <- lapply(names(undo), function(left) {
  fit <- lm(paste(left, "~ x"), table)
  new <- data.frame(x = unname(quantile(table$x, c(0.2, 0.5))))
  limits <- predict(fit, new, interval = "prediction", level = 0.8)
  back <- undo[[left]](limits)
  list(
    formula = paste(left, "~ x"), x = new$x, fit = back[, 1],
    lower = pmin(back[, 2], back[, 3]), upper = pmax(back[, 2], back[, 3]),
    mean = sapply(limits[, 1], function(centre) mean(undo[[left]](centre + resid(fit))))
  )
})

# Derivatives, in x and in the coefficients, are numerical here, and exact in regkit.
effects <- lapply(list(
  list(left = "log(y)", right = "I(1/x)"),
  list(left = "sqrt(y)", right = "poly(x, 3) + z"),
  list(left = "y^(1/3)", right = "log(x) * group + x:z"),
  list(left = "-y^(-1/3)", right = "x + I(x^2)", weights = "w"),
  list(left = "y", right = "0 + x:side + scale(x):z")
), function(case) {
  table$given <- if (is.null(case$weights)) 1 else table$w
  fit <- lm(paste(case$left, "~", case$right), table, weights = given)
  rows <- function(x) {
    table$x <- x
    right <- delete.response(terms(fit))
    model.matrix(right, model.frame(right, table, xlev = fit$xlevels))
  }
  scales <- lapply(list(model = identity, original = undo[[case$left]]), function(back) {
    change <- function(old, new, per = 1) {
      before <- rows(old)
      after <- rows(new)
      value <- function(b) mean(back(after %*% b) - back(before %*% b)) / per
      gradient <- numDeriv::grad(value, coef(fit), method = "complex")
      c(value(coef(fit)), sqrt(gradient %*% vcov(fit) %*% gradient))
    }
    slope <- function(x) change(x - 1e-4, x + 1e-4, 2e-4)
    x <- table$x
    list(
      average = slope(x), mean = slope(mean(x)), at_4 = slope(4), forward = change(x, x + 0.5),
      sd = change(mean(x) - sd(x) / 2, mean(x) + sd(x) / 2),
      "2sd" = change(mean(x) - sd(x), mean(x) + sd(x)),
      iqr = change(quantile(x, 0.25), quantile(x, 0.75)), pair = change(5, 3)
    )
  })
  c(list(formula = paste(case$left, "~", case$right), weights = case$weights), scales)
})

write_values(list(powers = powers, predictions = predictions, effects = effects), "transformations")
