- game: 0.77
  game: 0.6
