# 0.104 until its period shows, which Achim Flammenkamp gives as 11,770,282 from heap 197,769,598.
game: "0.104"
heaps: 2^30
keep: window
verify: full
