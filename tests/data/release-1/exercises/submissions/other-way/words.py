def count_words(text: str) -> dict[str, int]:
    return {word: text.split().count(word) for word in text.split()}


def anagrams(word: str, candidates: list[str]) -> list[str]:
    return sorted(each for each in candidates if sorted(each) == sorted(word))
