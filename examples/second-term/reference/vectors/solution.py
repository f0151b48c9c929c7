from dataclasses import dataclass


@dataclass
class Vector:
    """Has `+`, `==` and `dot`. One vector is `<` another if it is shorter."""

    x: float
    y: float

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __lt__(self, other):
        return self.dot(self) < other.dot(other)

    def dot(self, other):
        return self.x * other.x + self.y * other.y


def centre(points):
    """Returns the mean of some pairs, as a Vector."""
    return Vector(*(sum(axis) / len(points) for axis in zip(*points, strict=True)))
