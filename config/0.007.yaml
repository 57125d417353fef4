# 0.007 from heap 0, through Achim Flammenkamp's limit of 2^28 heaps, to the 2^30 that
# Tyler Satchel Orden reached in 2026 (oeis.org/A395248). He found no new rare heap.
game: "0.007"
heaps: 2^30
