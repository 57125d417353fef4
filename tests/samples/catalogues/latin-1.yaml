- game: 0.77
  heaps: 12
  source: Müller
