"""Count each word of a text. For a bonus, pick a word's anagrams, in any order."""

from collections import Counter


def count_words(text: str) -> dict[str, int]:
    return Counter(text.split())


def anagrams(word: str, candidates: list[str]) -> list[str]:
    return [each for each in candidates if Counter(each) == Counter(word)]
