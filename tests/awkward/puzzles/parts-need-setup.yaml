sample: pebbles
students:
  student:
    expect: full
    files:
      Day11.java: |
        import java.nio.file.*;
        import java.util.*;

        public class Day11 {
            private String[] stones;
            private final Map<String, Long> known = new HashMap<>();

            // Called by a Main that runs all days, and was not handed in.
            public void solve(String file) throws Exception {
                stones = Files.readString(Path.of(file)).trim().split(" ");
                System.out.println("Part 1: " + part1());
                System.out.println("Part 2: " + part2());
            }
            long part1() { return total(25); }
            long part2() { return total(75); }

            long total(int blinks) {
                long sum = 0;
                for (String s : stones) sum += count(Long.parseLong(s), blinks);
                return sum;
            }
            long count(long n, int left) {
                if (left == 0) return 1;
                Long hit = known.get(n + "/" + left);
                if (hit != null) return hit;
                String s = "" + n;
                int h = s.length() / 2;
                long r = n == 0 ? count(1, left - 1) : s.length() % 2 == 1 ? count(n * 2024, left - 1)
                    : count(Long.parseLong(s.substring(0, h)), left - 1) + count(Long.parseLong(s.substring(h)), left - 1);
                known.put(n + "/" + left, r);
                return r;
            }
        }
