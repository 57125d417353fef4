# 0.314 to 2^27 heaps. An unconfirmed report puts one rare heap past 2^26, near 131 million.
# The catalogue has figures only at 512 heaps, so the verifier recomputes every rare heap past that.
game: "0.314"
heaps: 2^27
