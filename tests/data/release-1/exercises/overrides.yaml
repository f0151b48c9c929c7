format: 1
other-way:
  points: {sorting.explanation: 1.5}
  comment: Clearly written.
slips:
  points: {sorting.explanation: 2, digits: 0.5}
in-java:
  total: 12
changed:
  points: {digits: 1, sorting.explanation: 0}
