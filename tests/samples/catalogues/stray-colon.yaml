- game: 0.77
  heaps:	1000: 3
