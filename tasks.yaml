# yaml-language-server: $schema=tasks.schema.json
title: {en: Three Advent of Code puzzles, de: Drei Rätsel aus dem Advent of Code}
# This seed is public, so anyone can work out the hidden inputs. Before you grade a real class,
# change it, or set GRADER_SEED, which overrides it. The hidden cases that are written out below,
# and the solutions in reference/, are public whatever the seed.
seed: public-sample-seed

# Each time limit is five or more times what the taught method needs: `grader verify` asks for
# three times, and the rest is for slower machines.
tasks:
  - id: guard
    title: Guard Gallivant
    aliases: [day6, tag6, 2024-day6]
    parts:
      - id: part_one
        title: {en: Part 1, de: Teil 1}
        limits: {time: 2}
        groups:
          - id: examples
            title: {en: Examples, de: Beispiele}
            points: 1
            visible: true
            give_up_after: 2
            cases:
              - input: &guard_1 |
                  .#......
                  ....#...
                  ......#.
                  ...#^...
                  #.......
                  .....#..
                expect: 17
              - input: &guard_2 |
                  .....##..
                  .#....#..
                  ..#.#....
                  ...#^...#
                  #........
                  ..###....
                  .......##
                  #........
                  ..#...#..
                  ...#.#...
                  .#.##....
                expect: 32
          - id: edge_cases
            title: {en: Edge cases, de: Sonderfälle}
            points: 2
            give_up_after: 2
            cases: &guard_edge_cases
              # The smallest map.
              - input: |
                  ...
                  .^.
                  ...
              # She starts beside two obstacles, turns twice, and leaves at the bottom.
              - input: |
                  .#...
                  .^#..
                  .....
                  #....
                  .....
              # An obstacle on her start would trap her.
              - input: |
                  ....
                  .##.
                  .^.#
                  ..#.
                  .###
                  #..#
              # A trap lies right in front of her, and one in row 0.
              - input: |
                  ......
                  ..#.#.
                  .#.^#.
                  ...#.#
              # Obstacles on all four borders turn her, and she crosses her start.
              - input: |
                  .#....
                  ....#.
                  #.#...
                  #.^..#
                  ....#.
              # She enters a cell twice, and some loops never lead back to the new obstacle.
              - input: |
                  ..#.#..#.
                  ...#..#.#
                  ...#....#
                  ##..^....
                  ##......#
                  ...#.#...
                  ..#..####
              # One more obstacle makes her turn three times on the spot.
              - input: |
                  ...#..
                  ....#.
                  ..#...
                  ##...#
                  #.....
                  .#.^#.
                  ..##..
                  ......
              # She leaves on the right of a flat map.
              - input: |
                  ..#.........
                  ..^.........
                  ............
              # She leaves on the left of a narrow map.
              - input: |
                  .#..
                  ...#
                  ....
                  ....
                  .^..
                  ....
                  ....
                  ...#
                  ..#.
              # She leaves at the top, where the index -1 would find an obstacle.
              - input: |
                  .....
                  .....
                  #.^.#
                  ..#..
              # She takes 1,129 steps on 840 cells, and still leaves: a step count proves no loop.
              - {input_file: cases/labyrinth.txt}
          - id: crowded
            title: {en: Crowded maps, de: Volle Karten}
            points: 1
            generate: crowded
            count: 8
            size: [8, 12, 16, 20, 25, 30, 35, 40]
            give_up_after: 2
          - id: long_walks
            title: {en: Long walks, de: Lange Wege}
            points: 1
            generate: long_walk
            count: 4
            size: [60, 90, 130, 130]
            give_up_after: 2
      - id: part_two
        title: {en: Part 2, de: Teil 2}
        limits: {time: 4}
        groups:
          - id: examples
            title: {en: Examples, de: Beispiele}
            points: 1
            visible: true
            give_up_after: 1
            cases:
              - {input: *guard_1, expect: 4}
              - {input: *guard_2, expect: 14}
          - id: edge_cases
            title: {en: Edge cases, de: Sonderfälle}
            points: 2
            give_up_after: 2
            cases: *guard_edge_cases
          - id: crowded
            title: {en: Crowded maps, de: Volle Karten}
            points: 1
            generate: crowded
            count: 8
            size: [8, 11, 14, 17, 20, 23, 26, 30]
            give_up_after: 2
          - id: long_walks
            title: {en: Long walks, de: Lange Wege}
            points: 1
            generate: long_walk
            count: 8
            size: [10, 13, 16, 19, 22, 25, 28, 32]
            give_up_after: 2
          # A challenge: the taught method is far too slow for these.
          - id: real_size
            title: {en: Real size, de: Originalgröße}
            points: 0
            limits: {time: 2}
            generate: long_walk
            count: 2
            size: 130
            give_up_after: 1

  - id: dish
    title: Parabolic Reflector Dish
    aliases: [day14, tag14, 2023-day14]
    parts:
      - id: part_one
        title: {en: Part 1, de: Teil 1}
        limits: {time: 2}
        groups:
          - id: examples
            title: {en: Examples, de: Beispiele}
            points: 1
            visible: true
            give_up_after: 2
            cases:
              - input: &dish_1 |
                  #.O..O
                  #....O
                  O..#.O
                  ..OO..
                  .#OO..
                expect: 30
              - input: &dish_2 |
                  .O..#.O
                  O.#....
                  ..O.O.#
                  #O.....
                  ...#O.O
                  O....#.
                  .O#.O..
                  O..O..#
                expect: 76
          - id: edge_cases
            title: {en: Edge cases, de: Sonderfälle}
            points: 2
            give_up_after: 2
            cases: &dish_edge_cases
              - {input: "O"}
              - {input: ".O.#O..O#"} # one row
              - {input: ".\nO\n#\n.\n.\nO\nO"} # one column
              - {input: "...\n..."} # empty
              - {input: "OO\nOO\nOO"} # full
              - {input: "O.O.\n####\n....\n.OO.\n.OO."} # a wall, and equal rows
              - {input_file: cases/tall.txt}
              - {input_file: cases/wide.txt}
          - id: small
            title: {en: Small platforms, de: Kleine Plattformen}
            points: 1
            generate: platform
            count: 8
            size: [5, 8, 11, 14, 18, 22, 26, 30]
            give_up_after: 2
          - id: large
            title: {en: Large platforms, de: Große Plattformen}
            points: 1
            generate: platform
            count: 4
            size: [50, 80, 100, 100]
            give_up_after: 2
      - id: part_two
        title: {en: Part 2, de: Teil 2}
        # The taught Java skips by adding the period in a loop: up to 0.7 s, on any platform.
        limits: {time: 6}
        groups:
          - id: examples
            title: {en: Examples, de: Beispiele}
            points: 1
            visible: true
            give_up_after: 1
            cases:
              - {input: *dish_1, expect: 17}
              - {input: *dish_2, expect: 43}
          - id: edge_cases
            title: {en: Edge cases, de: Sonderfälle}
            points: 1
            give_up_after: 1
            cases: *dish_edge_cases
          - id: cycles
            title: {en: Cycles, de: Zyklen}
            points: 1
            give_up_after: 1
            cases:
              # It comes to rest, but only after 9 spins.
              - input: |
                  .O.OO.
                  O.OO..
                  .OOOOO
                  O..O.O
                  .O.O..
                  ..O..O
                  #...O.
              # Period 3, and the platform itself is part of the cycle.
              - input: |
                  ..O
                  #.O
                  .OO
                  .OO
              # Period 3 from spin 1: no spin is left after the skip.
              - input: |
                  ..O#
                  O#..
                  OOO.
              # Period 2 from spin 3.
              - input: |
                  O..
                  O#O
                  ...
                  ...
                  .O.
              # Period 4 from spin 2.
              - input: |
                  ..OO.#
                  O.O#.O
                  OOOO.O
                  ##.O#.
              # Period 5 from spin 2.
              - input: |
                  #..O.OO
                  ..O.O##
                  ......#
                  ..#O...
                  ..O.#..
                  #......
              - {input_file: cases/period_140.txt}
          - id: small
            title: {en: Small platforms, de: Kleine Plattformen}
            points: 1
            generate: cycling
            count: 4
            size: [10, 18, 28, 42]
            give_up_after: 1
          - id: large
            title: {en: Large platforms, de: Große Plattformen}
            points: 1
            generate: cycling
            count: 4
            size: [48, 70, 100, 100]
            limits: {time: 12}
            give_up_after: 1

  - id: pebbles
    title: Plutonian Pebbles
    aliases: [day11, tag11, 2024-day11]
    limits: {time: 5}
    parts:
      - id: part_one
        title: {en: Part 1, de: Teil 1}
        groups:
          - id: examples
            title: {en: Examples, de: Beispiele}
            points: 1
            visible: true
            give_up_after: 1
            cases:
              - {input: 0 7 3014, expect: 89396}
              - {input: 48 905 260071 3, expect: 116387}
          - id: edge_cases
            title: {en: Edge cases, de: Sonderfälle}
            points: 2
            give_up_after: 1
            cases: &pebbles_edge_cases
              - {input: 0}
              - {input: 4 0 4 4 0} # repeated stones
              - {input: 10 1000 100000} # the right half is 0, and log10 is at its edge
              - {input: 2005 300040 1212} # leading zeros; equal halves
              - {input: 9999999} # grows to 14 digits before it splits
              - {input: 9 8 7 6 5 4 3 2 1 0} # the most stones
          - id: awkward
            title: {en: Awkward stones, de: Knifflige Steine}
            points: 1
            generate: awkward
            count: 4
            size: [2, 2, 3, 4]
            give_up_after: 1
          - id: rows
            title: {en: Random rows, de: Zufällige Reihen}
            points: 1
            generate: stones
            count: 4
            size: [1, 2, 8, 8]
            give_up_after: 1
      - id: part_two
        title: {en: Part 2, de: Teil 2}
        groups:
          - id: examples
            title: {en: Examples, de: Beispiele}
            points: 1
            visible: true
            give_up_after: 1
            cases:
              - {input: 0 7 3014, expect: 106648256928369}
              - {input: 48 905 260071 3, expect: 139494318847859}
          - id: edge_cases
            title: {en: Edge cases, de: Sonderfälle}
            points: 2
            give_up_after: 1
            cases: *pebbles_edge_cases
          - id: rows
            title: {en: Random rows, de: Zufällige Reihen}
            points: 2
            generate: stones
            count: 4
            size: [1, 2, 8, 8]
            give_up_after: 1
