# 0.006 from heap 0, through Achim Flammenkamp's limit of 2^26 heaps, to the 2^27 that
# Tyler Satchel Orden reached in 2026 (oeis.org/A071443). He found 2,932 new rare heaps.
game: "0.006"
heaps: 2^27
