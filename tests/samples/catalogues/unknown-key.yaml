- game: 0.77
  maximum: 6
