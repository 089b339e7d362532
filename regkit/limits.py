"""How much regkit takes on. Each limit is far above what a class brings; see docs/your-data.md."""

FILE_BYTES = 100_000_000  # of a file, both as it is stored and unpacked
TABLE_CELLS = 10_000_000  # rows × columns of a file's table

FORMULA_LENGTH = 10_000  # characters
FORMULA_DEPTH = 50  # brackets and operations within one another
EXPANSION_STEPS = 50_000  # terms made while multiplying out, repeats included
DEGREE = 100  # of poly()
COEFFICIENTS = 1_000
DESIGN_CELLS = 30_000_000  # rows × coefficients
MM_COEFFICIENTS, TRIMMED_COEFFICIENTS = 200, 100  # their searches take time in proportion to p³
REFITS = 1_000_000  # resamples, splits or simulated samples
LASSO_COEFFICIENTS, PAIRED_LEVELS = 400, 300
SECONDS = 120  # roughly, for repeating a search in each resample or split
SUBMISSION_BYTES = 50_000_000  # of one student's homework
WRITTEN_CHARACTERS = 20_000  # of one answer in it
