source("tests/reference/common.R")
set.seed(1)

# Made-up rows: `clean` follows the model, `tailed` has outliers in y, and `far` moves a fifth of
# the rows out along x while their responses stay behind.
n <- 120
made <- data.frame(x = rnorm(n, 10, 2), z = runif(n, 0, 5), g = sample(c("a", "b", "c"), n, TRUE))
made$clean <- 3 + 2 * made$x - made$z + (made$g == "b") + rnorm(n)
made$tailed <- made$clean + ifelse(seq_len(n) %% 8 == 0, rnorm(n, 15, 8), 0)
made$far <- made$x + ifelse(seq_len(n) %% 5 == 0, 12, 0)
made[-3] <- round(made[-3], 2)

models <- list(
  c("stars", "log_light ~ log_temperature"), c("phones", "calls ~ year"),
  c("stackloss", "loss ~ air_flow + water_temperature + acid"), c("trees", "volume ~ diameter"),
  c("engel", "log(food) ~ log(income)"), c("statecrime", "murder ~ single_parent + poverty"),
  c("abalone", "rings ~ height"), c("made", "clean ~ x"), c("made", "clean ~ x + z + g"),
  c("made", "tailed ~ x + z + g"), c("made", "clean ~ far + z"), c("made", "tailed ~ 0 + x"),
  c("made", "tailed ~ 1")
)

m_values <- function(fit) {
  list(
    coef = unname(coef(fit)), se = unname(coef(summary(fit))[, 2]), sigma = fit$s,
    weights = head(fit$w, 24), passes = length(fit$conv)
  )
}

mm_values <- function(fit) {
  overall <- summary(fit)
  list(
    coef = unname(coef(fit)), se = unname(coef(overall)[, 2]), sigma = fit$scale,
    weights = unname(head(fit$rweights, 24)), p_value = unname(coef(overall)[, 4]),
    r_squared = c(overall$r.squared, overall$adj.r.squared),
    se_fit = unname(head(predict(fit, se.fit = TRUE, newdata = fit$given)$se.fit, 3))
  )
}

values_for <- function(model) {
  data <- if (model[1] == "made") made else bundled(model[1])
  formula <- as.formula(model[2])
  x <- model.matrix(formula, data)
  y <- model.response(model.frame(formula, data))
  rlm <- function(...) m_values(MASS::rlm(formula, data, maxit = 200, ...))
  lmrob <- function(...) {
    control <- robustbase::lmrob.control(
      k.max = 2000, max.it = 500, refine.tol = 1e-10, rel.tol = 1e-10, ...
    )
    fit <- robustbase::lmrob(formula, data, control = control)
    fit$given <- data
    mm_values(fit)
  }
  squares <- function(method) sort(residuals(MASS::lqs(formula, data, method = method))^2)
  powers <- function(b) sum(abs(y - qr.Q(qr(x)) %*% b)^1.5)
  list(
    data = model[1], formula = model[2],
    huber = rlm(), hampel = rlm(psi = MASS::psi.hampel), bisquare = rlm(psi = MASS::psi.bisquare),
    huber_tuned = rlm(k = 0.8), mm = lmrob(), mm_tuned = lmrob(tuning.psi = 3.443689)$coef,
    lad = sum(abs(residuals(suppressWarnings(quantreg::rq(formula, data = data))))),
    lp = optim(crossprod(qr.Q(qr(x)), y), powers, method = "BFGS", control = list(reltol = 1e-14))$value,
    lms = unname(squares("lms")[(nrow(x) + 1) %/% 2]),
    lts = sum(head(squares("lts"), nrow(x) %/% 2 + (ncol(x) + 1) %/% 2)),
    tukey = if (ncol(x) == 2) lapply(1:3, function(passes) coef(line(x[, 2], y, iter = passes)))
  )
}

write_values(list(made = as.list(made), models = lapply(models, values_for)), "robust")
