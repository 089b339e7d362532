# Standard errors that allow for uneven spread and dependence, and their Wald tests.
source("tests/reference/common.R")
library(sandwich)

birds <- bundled("penguins")
birds$nest <- seq_len(nrow(birds)) %/% 9
birds$w <- 1 + seq_len(nrow(birds)) %% 4
new <- data.frame(flipper = c(185, 210), sex = sort(unique(birds$sex[birds$sex != ""])))
birds$sex[birds$sex == ""] <- NA

covariances <- list(
  HC0 = function(fit) vcovHC(fit, "HC0"),
  HC1 = function(fit) vcovHC(fit, "HC1"),
  HC2 = function(fit) vcovHC(fit, "HC2"),
  HC3 = function(fit) vcovHC(fit, "HC3"),
  HAC = function(fit) NeweyWest(fit, lag = 4, prewhite = FALSE, adjust = TRUE),
  cluster = function(fit) vcovCL(fit, birds[names(resid(fit)), "nest"], type = "HC1")
)

describe <- function(kind, weighted) {
  birds$prior <- if (weighted) birds$w else 1
  fit <- lm(mass ~ flipper * sex, birds, weights = prior)
  v <- covariances[[kind]](fit)
  df <- if (kind == "cluster") length(unique(birds[names(resid(fit)), "nest"])) - 1 else fit$df
  rows <- model.matrix(~ flipper * sex, new)
  wald <- function(terms) car::linearHypothesis(fit, terms, vcov. = v)$F[2]
  birds$square <- birds$flipper^2
  bent <- lm(mass ~ flipper * sex + square, birds, weights = prior)
  list(
    vcov = unname(v),
    tidy = unname(cbind(lmtest::coeftest(fit, v, df)[, ], lmtest::coefci(fit, vcov. = v, df = df))),
    overall = wald(names(coef(fit))[-1]),
    nested = wald(names(coef(fit))[3:4]),
    last = wald(names(coef(fit))[4]),
    bend = lmtest::coeftest(bent, covariances[[kind]](bent))["square", 3]^2,
    mean_error = unname(sqrt(diag(rows %*% v %*% t(rows)))),
    df = df
  )
}

write_values(
  sapply(names(covariances), function(kind) lapply(c(FALSE, TRUE), describe, kind = kind), simplify = FALSE),
  "sandwich"
)
