# parts: missing
# en: A wanted item need not be a key of the stock.
# de: Ein gesuchter Artikel muss kein Schlüssel des Lagers sein.
def missing(stock, wanted):
    return {item for item in wanted if stock[item] == 0}
