# What `make demo` runs: 0.04 through Czajka's published row at 2^17 heaps, and on to 2^21.
# The verifier then recomputes each new rare heap from the definition.
game: "0.04"
heaps: 2^21
