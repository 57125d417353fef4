# 0.606 from heap 0, through Achim Flammenkamp's limit of 2^28 heaps, to the 2^29 that
# Tyler Satchel Orden reached in 2026 (oeis.org/A071513). He found 8,162 new rare heaps.
game: "0.606"
heaps: 2^29
