"""A reading copy of the chapters, as linked pages that need no kernel or network: make site"""
