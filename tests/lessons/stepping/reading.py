"""Reads a walk from its first step to its last."""


def sentences(w):
    said = []
    for index in range(len(w.stops)):
        w.index = index
        said.append(w.sentence)
    return said
