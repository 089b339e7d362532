# Small files in R's own formats, for tests/tables/test_r_files.py.

plots <- data.frame(
  site = c("Åre", "Δήλος", NA),
  soil = factor(c("sand", NA, "clay"), levels = c("sand", "clay")),
  sown = as.Date(c("2024-01-31", NA, "1960-03-01")),
  cut = as.POSIXct(c("2024-07-01 12:30", NA, "2024-07-02 08:00"), tz = "UTC"),
  plants = c(4L, NA, 6L),
  row = 1:3,
  mass = c(1.234, 2.5, NA),
  wet = c(TRUE, FALSE, TRUE)
)
named <- data.frame(x = c(1, 2), row.names = c("Iowa", "Ohio"))
model <- 42

save(model, plots, named, file = "tests/reference/plots.RData")
tibble <- structure(plots, class = c("tbl_df", "tbl", "data.frame"))
saveRDS(tibble, "tests/reference/plots.rds", compress = "xz")
saveRDS(list(1, 2), "tests/reference/no_table.rds", compress = "bzip2")
saveRDS(data.frame(x = 1:2, x = 3:4, check.names = FALSE), "tests/reference/twice.rds")

# A workspace as it often is: a function beside the table, a scaled column, and NA as a level.
trial <- data.frame(y = c(1, 3, 5), plot = addNA(factor(c("b", NA, "a"))))
trial$z <- scale(trial$y)
twice <- function(x) 2 * x
save(twice, trial, file = "tests/reference/workspace.RData")
