- {game: 0.77, source: Guy and Smith, heaps: 12, histogram: [1, 3, 3, 2, 2, 0, 1],
   rare_heaps: [0, 3, 6, 11]}
- {game: 0.77, source: a book, furthest: 2^20, second_hand: True}
- {game: {2,5,7}, source: a book, same_as: "S(2,5,7,11)", shift: -0}
