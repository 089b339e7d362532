source("tests/reference/common.R")

auto <- bundled("auto")[seq(1, 392, by = 6), ]
fold <- seq_len(nrow(auto)) %% 5
models <- list(
  line = function(train, test) predict(lm(mpg ~ weight, train), test),
  weighted = function(train, test) predict(lm(mpg ~ weight, train, weights = weight^2), test),
  logged = function(train, test) exp(predict(lm(log(mpg) ~ weight + year, train), test)),
  curved = function(train, test) predict(lm(mpg ~ poly(horsepower, 3), train), test),
  huber = function(train, test) predict(MASS::rlm(mpg ~ weight, train, maxit = 200), test),
  bisquare = function(train, test) {
    1 / predict(MASS::rlm(1 / mpg ~ weight, train, psi = MASS::psi.bisquare, maxit = 200), test)
  },
  mm = function(train, test) predict(robustbase::lmrob(mpg ~ weight, train, k.max = 2000), test),
  tukey = function(train, test) cbind(1, test$weight) %*% coef(line(train$weight, train$mpg))
)
scores <- function(model, folds) {
  sapply(unname(split(seq_along(folds), folds)), function(held) {
    sqrt(mean((auto$mpg[held] - model(auto[-held, ], auto[held, ]))^2))
  })
}

engel <- bundled("engel")
plain <- lm(food ~ income, engel)
spread <- lm(size ~ mean, data.frame(size = abs(resid(plain)), mean = fitted(plain)))
weighted <- lm(food ~ income, engel, weights = 1 / fitted(spread)^2)
new <- data.frame(income = c(500, 2000))
new_weights <- 1 / predict(spread, data.frame(mean = predict(plain, new)))^2

set.seed(1)
write_values(list(
  given = lapply(models, scores, fold),
  loo = lapply(models[1:5], scores, seq_along(fold)),
  estimated_weights = list(
    table = unname(coef(summary(weighted))[, 1:2]),
    limits = unname(predict(weighted, new, interval = "prediction", weights = new_weights))
  )
), "cross_validation")
