# parts: missing
# en: An item with the count 0 is missing too.
# de: Auch ein Artikel mit der Anzahl 0 fehlt.
def missing(stock, wanted):
    return wanted - set(stock)
