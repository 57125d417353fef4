# 0.114 from heap 0, through Achim Flammenkamp's limit of 2^26 heaps, to the 2^28 that
# Tyler Satchel Orden reached in 2026 (oeis.org/A071459). He found 185,576 new rare heaps.
game: "0.114"
heaps: 2^28
