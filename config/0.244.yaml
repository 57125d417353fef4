# 0.244 from heap 0, through Achim Flammenkamp's limit of 2^27 heaps, to the 2^28 that
# Tyler Satchel Orden reached in 2026 (oeis.org/A071487). He found no new rare heap.
game: "0.244"
heaps: 2^28
