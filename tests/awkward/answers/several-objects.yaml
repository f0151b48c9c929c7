parts:
  - id: accounts
    class: Account
    raises: [ValueError, TypeError]
    messages: true
    groups:
      - id: shown
        visible: true
        cases:
          - args: [10]
            calls: [[b = Account, 5], [pay, $b, 4], b.balance, balance, [b >, $obj], ["!=", $b]]
          - {args: [1], calls: [[b = Account, 0], [pay, $b, 2], b.balance]}
          - {args: [1], calls: [[bank = Bank], [bank.total, [$obj, $obj]], [pay, $obj, 1]]}
solution: |
  class Account:
      def __init__(self, balance):
          self.balance = balance
      def pay(self, other, amount):
          if amount > self.balance:
              raise ValueError(f"{amount - self.balance} short")
          self.balance -= amount
          other.balance += amount
      def __gt__(self, other):
          return self.balance > other.balance
  class Bank:
      def total(self, accounts):
          return sum(each.balance for each in accounts)
students:
  reflected-operator:
    expect: full
    code: &right |
      class Account:
          def __init__(self, balance):
              self.balance = balance
          def pay(self, other, amount):
              if amount > self.balance:
                  raise ValueError(f"{amount - self.balance} short\n")
              self.balance, other.balance = self.balance - amount, other.balance + amount
              return self
          def __lt__(self, other):
              return self.balance < other.balance
      class Bank:
          def total(self, accounts):
              return sum(each.balance for each in accounts)
  incomplete:
    expect: zero
    says: "b = Account(5) obj.pay(b, 4) b.balance obj.balance b > obj Expected True"
    code: &incomplete |
      class Account:
          def __init__(self, balance):
              self.balance = balance
          def pay(self, other, amount):
              if amount > self.balance:
                  raise ValueError("too little")
              self.balance, other.balance = self.balance - amount, other.balance + amount
  no-operator: {expect: zero, says: does not support the operator >, code: *incomplete}
  no-class: {expect: zero, says: no class named Bank, code: *incomplete}
  other-message:
    expect: zero
    says: "Expected raise ValueError('1 short') Your answer raise ValueError('too little')"
    code: *incomplete
  in-java:
    expect: full
    java: |
      import java.util.*;
      class Account implements Comparable<Account> {
          private int balance;
          Account(int balance) { this.balance = balance; }
          int getBalance() { return balance; }
          void pay(Account other, int amount) {
              if (amount > balance) throw new IllegalArgumentException((amount - balance) + " short");
              balance -= amount;
              other.balance += amount;
          }
          public int compareTo(Account other) { return balance - other.balance; }
      }
      class Bank {
          int total(List<Account> accounts) { return accounts.stream().mapToInt(Account::getBalance).sum(); }
      }
