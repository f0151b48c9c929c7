# yaml-language-server: $schema=tasks.schema.json
title: Week 1
# Hidden inputs derive from the seed. Keep it from your students.
seed: SEED_GOES_HERE
tasks:
  - id: stats # students hand in stats.py
    title: Statistics
    limits: {time: 1, memory: 256} # CPU seconds and MiB for each case
    parts:
      - id: mean # the function's name
        groups:
          - id: examples
            points: 1
            visible: true
            cases:
              - {args: [[1, 2, 3]], expect: 2}
              - {args: [[5, 10]]}
          - {id: random, points: 4, generate: numbers, count: 20, size: 50}
      - id: median
        groups:
          - id: examples
            points: 1
            visible: true
            cases:
              - {args: [[3, 1, 2]], expect: 2}
              - {args: [[4, 1, 3, 2]], expect: 2.5}
          - {id: random, points: 4, generate: numbers, count: 20, size: 50}
