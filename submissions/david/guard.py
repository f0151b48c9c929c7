def part_one(text):
    lines = text.splitlines()
    for i in range(len(lines)):
        for j in range(len(lines[i])):
            if lines[i][j] == '^':
                row = i
                col = j
    moves = {'up': (-1, 0), 'right': (0, 1), 'down': (1, 0), 'left': (0, -1)}
    nextDir = {'up': 'right', 'right': 'down', 'down': 'left', 'left': 'up'}
    facing = 'up'
    visited = {(row, col)}
    done = False
    while done == False:
        r = row + moves[facing][0]
        c = col + moves[facing][1]
        if r == -1 or c == -1 or r == len(lines) or c == len(lines[0]):
            done = True
        elif lines[r][c] == '#':
            facing = nextDir[facing]
        else:
            row = r
            col = c
            visited.add((row, col))
    return len(visited)

def part_two(text):
    # TODO no idea how to tell that she is going in circles
    return 0
