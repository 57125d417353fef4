# 0.167 through each of Marek Rogalski's histograms.  The last counts heaps 1 to 2^40.
game: "0.167"
heaps: 1,099,511,627,777
keep: window
