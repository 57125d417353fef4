# 0.146 from heap 0, through Achim Flammenkamp's limit of 2^29 heaps, to the 2^30 that
# Tyler Satchel Orden reached in 2026 (oeis.org/A071470). He found no new rare heap.
game: "0.146"
heaps: 2^30
