#!/usr/bin/env python3
"""Faces are vertices and dominoes are edges, so a chain is an Euler trail."""

import sys


def chain(dominoes: list[tuple[int, int]]) -> list[str]:
    """The lines of the answer, by Hierholzer's method."""
    # For each face: a domino that shows it, its other face, and its sign when laid from this one.
    exits: dict[int, list[tuple[int, int, str]]] = {}
    for number, (left, right) in enumerate(dominoes, start=1):
        exits.setdefault(left, []).append((number, right, "+"))
        exits.setdefault(right, []).append((number, left, "-"))
    odd = [face for face, ways in exits.items() if len(ways) % 2 == 1]

    used: set[int] = set()
    walk = [(odd[0] if odd else dominoes[0][0], "")]
    backwards = []
    while walk:
        face, line = walk[-1]
        if not exits[face]:
            backwards.append(line)
            walk.pop()
            continue
        number, other, sign = exits[face].pop()
        if number not in used:
            used.add(number)
            walk.append((other, f"{number} {sign}"))

    if len(odd) > 2 or len(used) < len(dominoes):
        return ["No solution"]
    return backwards[::-1][1:]


faces = [int(word) for word in sys.stdin.read().split()[1:]]
print("\n".join(chain([(faces[at], faces[at + 1]) for at in range(0, len(faces), 2)])))
