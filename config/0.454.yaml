# 0.454 until its period shows, which Achim Flammenkamp gives as 60,620,715 from heap 160,949,019.
game: "0.454"
heaps: 2^30
keep: window
verify: full
