# 4.404 until its period shows, which Achim Flammenkamp gives as 145 from heap 6,872,982,644.
game: "4.404"
heaps: 2^34
keep: window
verify: full
