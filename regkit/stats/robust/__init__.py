"""Lines that a few wild rows cannot carry away. ``methods.py`` lists them."""
