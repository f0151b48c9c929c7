# parts: operators
# en: `a + b` makes a new vector, and leaves `a` as it is.
# de: `a + b` erzeugt einen neuen Vektor und lässt `a`, wie es ist.
import solution


class Vector(solution.Vector):
    def __add__(self, other):
        self.x, self.y = self.x + other.x, self.y + other.y
        return self
