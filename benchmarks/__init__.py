"""regkit beside its peers. Each module that has a ``run`` is a group: make bench [ONLY=drag]"""
