"""Work on a large table in runs of rows that fit in the processor's cache."""

_BLOCK_CELLS = 16_384


def block_rows(n_columns: int) -> int:
    return max(_BLOCK_CELLS // n_columns, 8 * n_columns)


def row_blocks(n_rows: int, n_columns: int) -> list[slice]:
    size = block_rows(n_columns)
    return [slice(start, start + size) for start in range(0, n_rows, size)]
