"""A stack of limited capacity. Pushing when full and popping when empty are IndexErrors."""


class Stack:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.items: list[int] = []

    def push(self, item: int) -> None:
        if self.is_full():
            raise IndexError("full")
        self.items.append(item)

    def pop(self) -> int:
        return self.items.pop()

    def is_full(self) -> bool:
        return len(self) == self.capacity

    def __len__(self) -> int:
        return len(self.items)
