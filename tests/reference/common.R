# Shared by the scripts in this folder. Run them from the top of the repository: make references

write_values <- function(values, topic) {
  text <- jsonlite::toJSON(values, digits = I(13), auto_unbox = TRUE, na = "null", null = "null")
  writeLines(text, file.path("tests/reference", paste0(topic, ".json")), useBytes = TRUE)
}

bundled <- function(name, ...) read.csv(file.path("data", paste0(name, ".csv")), ...)

# Made-up rows with columns of every kind. `gappy` and `holey` have missing values.
mixed_table <- function() {
  table <- read.csv(
    "tests/reference/mixed.csv",
    row.names = "row", check.names = FALSE, na.strings = "", encoding = "UTF-8"
  )
  table$day <- as.Date(table$day)
  table
}
