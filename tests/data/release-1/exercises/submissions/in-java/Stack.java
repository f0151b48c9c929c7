public class Stack {
    private final int[] slots;
    private int top;

    public Stack(int capacity) {
        slots = new int[capacity];
    }

    public void push(int item) {
        if (isFull()) throw new IllegalStateException("full");
        slots[top++] = item;
    }

    public int pop() {
        if (top == 0) throw new java.util.NoSuchElementException();
        return slots[--top];
    }

    public boolean isFull() {
        return top == slots.length;
    }

    public int size() {
        return top;
    }
}
