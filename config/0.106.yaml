# 0.106 until its period shows, which Achim Flammenkamp gives as 328,226,140,474 from heap
# 465,384,263,797. The search takes no hint from that; the figures only check what it finds.
game: "0.106"
heaps: 2^40
keep: window
verify: full
