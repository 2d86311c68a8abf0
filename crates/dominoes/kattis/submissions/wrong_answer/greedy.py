"""Starts at a face of odd degree, and lays the first domino that fits. It can run into a dead end."""

import sys

faces = [int(word) for word in sys.stdin.read().split()[1:]]
hand = {at // 2 + 1: (faces[at], faces[at + 1]) for at in range(0, len(faces), 2)}
end = next((face for face in faces if faces.count(face) % 2 == 1), faces[0])
lines = []
while fitting := [number for number, domino in hand.items() if end in domino]:
    left, right = hand.pop(fitting[0])
    lines.append(f"{fitting[0]} {'+' if left == end else '-'}")
    end = right if left == end else left
print("No solution" if hand else "\n".join(lines))
