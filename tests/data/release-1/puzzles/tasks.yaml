format: 1
title: {en: Pebbles, de: Steine}
seed: a-public-seed
lang: de
deadline: 2025-12-02 23:59
timezone: Europe/Berlin
late_penalty: {percent: 10, per: day}
no_submission: zero
tasks:
  - id: pebbles
    aliases: [day11, tag11]
    limits: {time: 5}
    parts:
      - id: part_one
        title: {en: Part 1, de: Teil 1}
        groups:
          - {id: examples, visible: true, cases: [{input: 0 7 3014}, {input: 48 905 3}]}
          - {id: repeats, points: 2, cases: [{input: 4 0 4}]}
          - {id: rows, points: 2, generate: stones, count: 2, size: 2}
      - id: part_two
        title: {en: Part 2, de: Teil 2}
        groups:
          - {id: examples, visible: true, cases: [{input: 0 7 3014}, {input: 48 905 3}]}
          - {id: repeats, points: 2, cases: [{input: 4 0 4}]}
          - {id: rows, points: 2, generate: stones, count: 2, size: 2}
