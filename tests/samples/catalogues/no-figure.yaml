# Nothing to compare
- {game: 0.77, source: Guy and Smith, heaps: 12}
