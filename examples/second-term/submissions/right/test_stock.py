import unittest

import stock


class Stock(unittest.TestCase):
    def test_sold_out(self):
        self.assertEqual(stock.missing({"tea": 0}, {"tea"}), {"tea"})

    def test_unknown(self):
        self.assertEqual(stock.missing({}, {"tea"}), {"tea"})

    def test_one_row(self):
        self.assertEqual(stock.column_sums([[1, 2]]), [1, 2])


if __name__ == "__main__":
    unittest.main()
