parts:
  - id: cards
    ignore_order: true
    groups: [{id: shown, visible: true, cases: [{args: [[2, 3]]}]}]
  - id: chain
    groups: [{id: shown, visible: true, cases: [{args: [[1, 2, 3]]}]}]
  - id: span
    groups: [{id: shown, visible: true, cases: [{args: [[4, 9]], expect: [4, 9]}]}]
solution: |
  import collections, dataclasses, enum
  class Suit(enum.Enum):
      RED = 1
      BLACK = 2
  @dataclasses.dataclass(frozen=True)
  class Card:
      rank: int
      suit: Suit
      DECK_SIZE = 32
  def cards(ranks):
      return [Card(rank, suit) for rank in ranks for suit in Suit]
  class Node:
      def __init__(self, value, before):
          self.value, self.before, self.after, self._seen = value, before, None, False
  def chain(values):
      first = last = Node(values[0], None)
      for value in values[1:]:
          last.after = last = Node(value, last)
      return first
  Span = collections.namedtuple("Span", "low high")
  def span(values):
      return Span(min(values), max(values))
students:
  other-forms:
    expect: full
    code: |
      import enum, threading, typing
      Colour = enum.Enum("Colour", "RED BLACK")
      class Card(typing.NamedTuple):
          suit: Colour
          rank: int
      def cards(ranks):
          return {Card(suit, rank) for suit in Colour for rank in ranks}
      class Node:
          __slots__ = ("value", "before", "after", "lock")
          def __init__(self, value, before):
              self.value, self.before, self.after, self.lock = value, before, None, threading.Lock()
          @property
          def copy(self):
              return Node(self.value, None)
          @property
          def broken(self):
              return 1 / 0
      def chain(values):
          nodes = [Node(values[0], None)]
          for value in values[1:]:
              nodes.append(Node(value, nodes[-1]))
              nodes[-2].after = nodes[-1]
          return nodes[0]
      class Span:
          low = 4
          def __init__(self, high):
              self.high = high
      def span(values):
          return Span(max(values))
  plain-tuple:
    expect: loses
    points: 1
    code: |
      def span(values):
          return min(values), max(values)
  swapped-names:
    expect: zero
    code: |
      from collections import namedtuple
      def span(values):
          return namedtuple("Span", "high low")(min(values), max(values))
  no-way-back:
    expect: zero
    says: Entry .after.before is None
    code: |
      class Node:
          def __init__(self, value, after):
              self.value, self.before, self.after = value, None, after
      def chain(values):
          return Node(values[0], chain(values[1:])) if values else None
  lacks-a-field:
    expect: zero
    says: has no field before
    code: |
      class Node:
          def __init__(self, value):
              self.value, self.after = value, None
          def __eq__(self, other):
              return True
      def chain(values):
          return Node(values[0])
  in-java:
    expect: full
    java: |
      import java.util.*;
      class Work {
          enum Suit { BLACK, RED }
          record Card(Suit suit, int rank) {}
          record Span(int a, int b) {}
          static class Node { private int value; Node before, after; }
          static Set<Card> cards(int[] ranks) {
              Set<Card> all = new HashSet<>();
              for (int rank : ranks) for (Suit suit : Suit.values()) all.add(new Card(suit, rank));
              return all;
          }
          static Node chain(int[] values) {
              Node first = null;
              for (int n = values.length - 1; n >= 0; n--) {
                  Node node = new Node();
                  node.value = values[n];
                  node.after = first;
                  if (first != null) first.before = node;
                  first = node;
              }
              return first;
          }
          static Span span(int[] values) { return new Span(values[0], values[1]); }
      }
