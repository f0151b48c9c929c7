# parts: operations
# en: A stack gives back the newest entry, not the oldest.
# de: Ein Stapel gibt den neuesten Eintrag zurück, nicht den ältesten.
import solution


class Stack(solution.Stack):
    def pop(self):
        return self.items.pop(0)
