# lowess on awkward clouds, and the parts of a QQ plot.
source("tests/reference/common.R")

curve <- function(name, x, y, span = 2 / 3, passes = 3) {
  table <- bundled(name)
  smooth <- lowess(table[[x]], table[[y]], f = span, iter = passes)
  some <- unique(round(seq(1, nrow(table), length.out = 25)))
  list(
    data = name, x = x, y = y, span = span, passes = passes,
    along = smooth$x[some], curve = smooth$y[some]
  )
}
volume <- bundled("trees")$volume
quartiles <- quantile(volume, c(0.25, 0.75))

write_values(list(
  lowess = list(
    curve("engel", "income", "food"),
    curve("engel", "income", "food", span = 0.1, passes = 0),
    curve("heart", "age", "maxHR", span = 0.05),
    curve("statecrime", "single_parent", "murder"),
    curve("anscombe", "x4", "y4"),
    curve("anscombe", "x3", "y3", span = 1),
    curve("abalone", "height", "rings"),
    curve("diamonds", "carat", "price")
  ),
  scores = lapply(c(2, 10, 11, 46), function(n) qnorm(ppoints(n))),
  quartile_line = unname(coef(lm(quartiles ~ qnorm(c(0.25, 0.75)))))
), "smooth")
