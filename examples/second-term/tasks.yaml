# yaml-language-server: $schema=../../tasks.schema.json
title: The second term
seed: public-example-seed # Public: choose your own for a real class.
packages: [numpy, pandas]
tasks:
  - id: weather # The reference and the starter are notebooks.
    parts:
      - id: smoothed
        tolerance: 0.001
        groups:
          - id: examples
            visible: true
            cases:
              - {args: [{$array: [[1, 2, 6], [0, 3, 3]]}], expect: [[1.5, 4], [1.5, 3]]}
          - {id: random, points: 2, generate: readings, count: 8, size: [2, 3, 5, 8]}
      - id: city_means
        tolerance: 0.001
        ignore_order: true
        keeps: [1]
        groups:
          - id: examples
            visible: true
            cases:
              - args:
                  - $table:
                      columns: [city, day, degrees]
                      rows: [[Oslo, 1, 3.0], [Rome, 1, 15.0], [Oslo, 2, null], [Oslo, 3, 6.0]]
          - {id: random, points: 2, generate: log, count: 8, size: [4, 8, 20]}

  - id: head
    parts:
      - id: command
        program: true
        exit_status: true
        groups:
          - id: examples
            visible: true
            cases:
              - {argv: [2, poem.txt], files: {poem.txt: "one\ntwo\nthree"}}
              - {argv: [2, absent.txt]}
              - {argv: []}
          - {id: random, points: 2, generate: command_line, count: 8, size: [1, 3, 6]}

  - id: sequences
    parts:
      - id: collatz
        raises: [ValueError]
        messages: true
        groups:
          - id: examples
            visible: true
            cases:
              - {args: [6], expect: [6, 3, 10, 5, 16, 8, 4, 2, 1]}
              - {args: [0], expect: ValueError}
          - {id: random, points: 2, inputs: [{int: [-2, 200]}]}
      - id: primes_from
        first: 6
        groups:
          - {id: examples, visible: true, cases: [{args: [4], expect: [5, 7, 11, 13, 17, 19]}]}
          - {id: random, points: 2, inputs: [{int: [0, 130]}]}

  - id: vectors
    parts:
      - id: operators
        class: Vector
        groups:
          - id: examples
            visible: true
            cases:
              - args: [1, 2]
                calls: [[b = Vector, 3, 4], ["+", $b], ["<", $b], ["==", $obj], [dot, $b]]
                expect: 11
              - args: [1, 2]
                calls: [[b = Vector, 2, 1], [c = obj +, $b], c.x, ["<", $b], ["==", $b], x]
          - id: random
            points: 2
            inputs: &coordinates [{int: [-3, 3]}, {int: [-3, 3]}]
            methods:
              b = Vector: *coordinates
              "+": &either [{choice: [$b, $obj]}]
              "<": *either
              "==": *either
              dot: *either
            size: 6
      - id: centre
        groups:
          - {id: examples, visible: true, cases: [{args: [[[0, 0], [2, 6]]], expect: {x: 1, y: 3}}]}
          - id: random
            points: 2
            inputs: [{list: {tuple: *coordinates}, length: [1, 6]}]

  - id: stock
    parts:
      - id: missing
        groups:
          - id: examples
            visible: true
            cases: [{args: [{tea: 2, jam: 0}, {$set: [tea, jam, oil]}], expect: {$set: [jam, oil]}}]
          - id: random
            points: 2
            inputs:
              - {dict: [&item {word: [1, 2], letters: abc}, {int: [0, 2]}]}
              - {set: *item}
      - id: column_sums
        groups:
          - {id: examples, visible: true, cases: [{args: [[[1, 2], [3, 4]]], expect: [4, 6]}]}
          - {id: random, points: 2, inputs: [{grid: {int: [0, 9]}, rows: [1, 4]}]}
      - {id: testing, student_tests: true, points: 3}
