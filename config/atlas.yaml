# Every standard game of up to four digits, to a period or else as far as its rare heaps allow.
heaps: 2^18
keep: window
checkpoints: checkpoints/atlas
atlas:
  digits: 4
  further:
    - {most_rare: 30, heaps: 2^35}
    - {most_rare: 100, heaps: 2^32}
    - {most_rare: 1000, heaps: 2^30}
    - {most_rare: 4000, heaps: 2^26}
    - {most_rare: 16384, heaps: 2^23}
