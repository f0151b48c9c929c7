Dörte Dahl:
  file: tag11.py
Eli Eck:
  points: {pebbles.part_two: 4}
