import math


class Vector:
    def __init__(self, x, y):
        self._x, self._y = x, y
        self.length = math.hypot(x, y)

    @property
    def x(self):
        return self._x

    @property
    def y(self):
        return self._y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __eq__(self, other):
        return (self.x, self.y) == (other.x, other.y)

    def dot(self, other):
        return self.x * other.x + self.y * other.y


def centre(points):
    total = sum((Vector(*point) for point in points), Vector(0, 0))
    return Vector(total.x / len(points), total.y // len(points))
