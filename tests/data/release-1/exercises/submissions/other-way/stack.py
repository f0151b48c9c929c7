class Stack:
    def __init__(self, capacity: int) -> None:
        self.slots, self.top = [0] * capacity, 0

    def push(self, item: int) -> "Stack":
        self.slots[self.top] = item
        self.top += 1
        return self

    def pop(self) -> int:
        if not self.top:
            raise IndexError("empty")
        self.top -= 1
        return self.slots[self.top]

    @property
    def is_full(self) -> bool:
        return self.top == len(self.slots)

    def __len__(self) -> int:
        return self.top
