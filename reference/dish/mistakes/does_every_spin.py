# parts: part_two
# en: A billion spins take far too long. The platform soon repeats itself: remember each state, and skip whole periods.
# de: Eine Milliarde Runden dauern viel zu lange. Die Plattform wiederholt sich bald: Merke dir jeden Zustand und überspringe ganze Perioden.
import time

from solution import SPINS, Platform, part_one


def part_two(text):
    platform = Platform(text)
    rocks = platform.rocks
    for _ in range(SPINS):
        rocks = platform.spin(rocks)
        if time.process_time() > 60:  # Ends even where no limit is enforced.
            raise TimeoutError
    return platform.load(rocks)
