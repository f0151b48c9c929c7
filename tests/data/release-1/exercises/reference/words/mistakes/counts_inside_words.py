# parts: count_words
# en: Counting in the text also finds a word inside longer ones.
# de: Beim Zählen im Text findest du ein Wort auch in längeren Wörtern.
def count_words(text):
    return {word: text.count(word) for word in text.split()}
