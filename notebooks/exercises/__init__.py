"""The exercises' answers, hints and solutions, one module a chapter. Reading on spoils them."""
