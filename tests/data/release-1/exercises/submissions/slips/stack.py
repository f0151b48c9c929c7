import solution


class Stack(solution.Stack):
    def pop(self):
        return self.items.pop(0)
