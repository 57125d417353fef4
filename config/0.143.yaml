# 0.143 from heap 0, through Achim Flammenkamp's limit of 2^28 heaps and the 2^29 that
# Tyler Satchel Orden reached in 2026 (oeis.org/A071469), and on to 2^31.
game: "0.143"
heaps: 2^31
