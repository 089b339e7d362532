"""From a formula's text and a table to a design matrix. Nothing here is passed to eval."""
