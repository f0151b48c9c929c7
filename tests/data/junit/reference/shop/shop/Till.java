package shop;

class Till {
    Till() {}

    void greet() { System.out.println("Hallo, " + new java.util.Scanner(System.in).nextLine() + "!"); }
}
