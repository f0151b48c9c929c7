tasks:
  - id: shop
    limits: {time: 2}
    parts:
      - id: all
        rules: {forbid: [do]}
        groups:
          - {id: shown, points: 1, visible: true, tests: [shop/ShopTest.java, shop/OldTest.java]}
          - {id: hidden, points: 1, tests: shop/HiddenTest.java}
