# 4.404 until its period shows, which Achim Flammenkamp gives as 145 from heap 6,872,982,644.
# It starts a little earlier: see results/README.md.
game: "4.404"
heaps: 2^34
keep: window
verify: full
