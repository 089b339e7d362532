# Several predictors: type II tests, pairs of levels, slopes by group, selection and shrinkage.
source("tests/reference/common.R")

jobs <- bundled("prestige", row.names = "occupation", na.strings = "", stringsAsFactors = TRUE)
jobs$w <- 1 + seq_len(nrow(jobs)) %% 3
jobs$half <- factor(ifelse(jobs$women > 20, "many", "few"))
fat <- bundled("bodyfat")
fat_weights <- 1 + seq_len(nrow(fat)) %% 3
plain <- function(table) unname(as.matrix(table))

tukey <- function(fit, ...) {
  pairs <- pairs(emmeans::emmeans(fit, "type", ...), reverse = TRUE)
  table <- summary(pairs, infer = TRUE)
  plain(table[c("estimate", "SE", "p.value", "lower.CL", "upper.CL")])
}

describe <- function(weighted) {
  jobs$prior <- if (weighted) jobs$w else 1
  fit <- lm(prestige ~ education * type + log(income) * half, jobs, weights = prior)
  v <- sandwich::vcovHC(fit)
  complete <- na.omit(jobs)
  whole <- lm(prestige ~ (education + income + women + type)^2, complete, weights = prior)
  nothing <- lm(prestige ~ 1, complete, weights = prior)
  chosen <- function(k, direction) {
    start <- if (direction == "backward") whole else nothing
    found <- step(start, formula(whole), direction = direction, k = k, trace = 0)
    list(fitted = unname(fitted(found)), falls = diff(found$anova$AIC))
  }
  prior <- if (weighted) fat_weights else rep(1, nrow(fat))
  net <- glmnet::glmnet(as.matrix(fat[-1]), fat$fat, weights = prior, lambda = c(1, 0.2, 0.01), thresh = 1e-22, maxit = 1e8)
  subsets <- summary(leaps::regsubsets(fat ~ ., fat, weights = prior, nvmax = 13))
  trends <- summary(emmeans::emtrends(fit, "type", "education"))
  list(
    type2 = plain(car::Anova(fit)),
    type2_hc3 = car::Anova(fit, vcov. = v)$F,
    pairs = tukey(fit),
    pairs_hc3 = tukey(fit, vcov. = v),
    trends = plain(trends[2:3]),
    steps = list(
      aic = sapply(c("backward", "forward"), chosen, k = 2, simplify = FALSE),
      bic = sapply(c("backward", "forward"), chosen, k = log(nrow(complete)), simplify = FALSE)
    ),
    subsets = subsets$rss,
    lasso = t(plain(coef(net)))
  )
}

moved <- lm(prestige ~ education * relevel(type, "wc"), jobs)
write_values(list(
  fits = lapply(c(FALSE, TRUE), describe),
  relevel = as.list(coef(moved)),
  hsd = unname(TukeyHSD(aov(mpg ~ factor(year), bundled("auto")))[[1]]),
  ridge = unname(coef(MASS::lm.ridge(fat ~ ., fat, lambda = 0.3 * nrow(fat))))
), "several")
