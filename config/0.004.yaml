# 0.004 from heap 0, through Achim Flammenkamp's limit of 2^26 heaps, to the 2^27 that
# Tyler Satchel Orden reached in 2026 (oeis.org/A071441). He found no new rare heap.
game: "0.004"
heaps: 2^27
