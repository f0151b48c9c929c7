# parts: second_largest
# en: sort() changes the caller's list. Use a copy.
# de: sort() verändert die übergebene Liste. Nimm eine Kopie.
def second_largest(items):
    items.sort()
    return items[-2]
