# Tests of the conditions, VIF, added variables and subgroups. A weighted fit is judged as the
# ordinary fit of sqrt(w) * y on sqrt(w) * X.
source("tests/reference/common.R")
mixed <- mixed_table()
mixed$some_zero <- replace(mixed$w, c(2, 11, 25), 0)

describe <- function(formula, data = "mixed", weights = NULL) {
  table <- if (data == "mixed") mixed else bundled(data)
  w <- if (is.null(weights)) rep(1, nrow(table)) else table[[weights]]
  table <- table[w > 0, ]
  fit <- do.call(lm, list(as.formula(formula), table, weights = w[w > 0]))
  X <- unname(model.matrix(fit))
  response <- unname(model.response(model.frame(fit)))
  root <- unname(sqrt(weights(fit)))
  scaled <- lm(I(root * response) ~ 0 + I(root * X))
  e <- residuals(scaled)

  both <- function(test) unname(c(test$statistic, test$p.value))
  bend <- function(values, degree) {
    powers <- outer(values, 2:degree, `^`)
    unlist(anova(scaled, lm(I(root * response) ~ 0 + I(root * cbind(X, powers))))[2, 5:6], use.names = FALSE)
  }
  sides <- c("greater", "less", "two.sided")
  watson <- function(exact) {
    sapply(sides, function(side) lmtest::dwtest(scaled, alternative = side, exact = exact, iterations = 200)$p.value, USE.NAMES = FALSE)
  }
  last <- ncol(X)
  own <- lm.fit(root * X[, -last, drop = FALSE], root * cbind(X[, last], response))$residuals
  inflation <- if (length(labels(terms(fit))) > 1) as.matrix(suppressMessages(car::vif(fit)))[, 1]
  list(
    formula = formula, data = data, weights = weights,
    shapiro = both(shapiro.test(e)),
    shapiro_studentized = both(shapiro.test(rstandard(scaled))),
    breusch_pagan = both(lmtest::bptest(scaled, if (!attr(terms(fit), "intercept")) ~X)),
    durbin_watson = unname(lmtest::dwtest(scaled)$statistic),
    exact = if (nrow(X) < 100) watson(TRUE),
    approximate = watson(FALSE),
    acf = c(acf(e, plot = FALSE)$acf)[-1],
    square = bend(fitted(fit), 2),
    cube = bend(fitted(fit), 3),
    own = unname(own[1:4, ]),
    vif = as.list(inflation)
  )
}

penguins <- bundled("penguins")
trees <- lm(volume ~ diameter + height, bundled("trees"))
write_values(list(
  fits = list(
    describe("y ~ x"), describe("y ~ x + z + k"), describe("log(y) ~ x * group"),
    describe("y ~ poly(x, 2) + group + z"), describe("y ~ 0 + x"), describe("gappy ~ holey + side"),
    describe("y ~ x", weights = "w"), describe("y ~ group + x + z", weights = "some_zero"),
    describe("y1 ~ x1", "anscombe"), describe("loss ~ .", "stackloss"),
    describe("employed ~ .", "longley"), describe("consumption ~ income", "macrodata"),
    describe("rings ~ shell_weight + whole_weight", "abalone")
  ),
  reset = unname(lmtest::resettest(trees)$statistic),
  square_of_height = anova(trees, update(trees, ~ . + I(height^2)))[2, "Pr(>F)"],
  by_species = lapply(split(penguins, penguins$species), function(rows) {
    unname(coef(lm(bill_depth ~ bill_length, rows)))
  }),
  bandwidth = bw.nrd(bundled("engel")$food)
), "conditions")
