# Other people's figures for octal games: what `octab run` must reproduce before it goes further.
# docs/jobs.md explains the keys.  `heaps: N` covers heaps 0..N-1, and heap 0 counts as a zero.
# A row leaves out what its source does not give.  `+` joins sources that agree.
#
# source       who computed the figures, and where they were read
# flam-easy    Achim Flammenkamp, wwwhomes.uni-bielefeld.de/achim/easy_octal.txt, as copied in
#              github.com/sen-ltd/octal-games.  He states no limit; 512 is the one that fits.
# flam-octal   His table of solved games in octal.html, from the same copy.  He credits Guy and
#              Smith, Kenyon, Austin, and Gangolli and Plambeck for the earlier solutions.  The
#              rare count and maximum of 0.055 are quoted by a third party.
# flam-sparse  His octal_sparse.html.  The mask of 0.051 is read off a bit string there.
# flam-grundy  His grundy.html, which follows Dan Hoey, as copied in github.com/sen-ltd/grundys-game.
#              The mask 0x1fe is read off a bit string.
# flam-2026    His octal.html of October 2026, with Tyler Satchel Orden and Udo Sprute, as quoted
#              in github.com/HindsightWise/V3R1T4S.
# A071441 etc. That entry of oeis.org.  Of a game's two rows the first is at Flammenkamp's limit,
#              the second at the limit to which Orden took it in 2026.  Where Orden gives only the
#              rare heaps he added, the second count is the sum.  For 0.004, 0.007, 0.206 and 0.244
#              a figure given once, at a heap below both limits, stands in both rows.
# czajka       Tomek Czajka, github.com/tczajka/octal-games.
# rogalski     Marek Rogalski, github.com/rogalski-wmii-uni-lodz-pl/octal.
# grossman     J. P. Grossman, "Searching for periodicity in Officers", Games of No Chance 5, as
#              quoted in github.com/mvr/officers.  His 140 trillion heaps are taken as 2^47.
# nowakowski   Flammenkamp's figure in R. J. Nowakowski's list of unsolved problems, and
# explorer     the notes of octal-explorer, both in github.com/tapir442/Combinatorial_Game_Theory.
# sen-grundy   The independent recomputation in github.com/sen-ltd/grundys-game.

# Games with no known period
- {game: "0.004", heaps: 512, max_value: 32, zero_count: 23,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.004", heaps: 2^26, rare_count: 184854, last_rare: 15869181, max_value: 6279, max_index: 50820532,
   source: A071441, credit: Achim Flammenkamp}
- {game: "0.004", heaps: 2^27, rare_count: 184854, last_rare: 15869181, max_value: 6279, max_index: 50820532,
   source: A071441, credit: Tyler Satchel Orden}
- {game: "0.005", heaps: 512, max_value: 23, zero_count: 54,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.006", heaps: 512, max_value: 33, zero_count: 12,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.006", heaps: 2^26, rare_count: 487832, last_rare: 67104903, max_value: 6580, max_index: 26683203,
   source: A071443, credit: Achim Flammenkamp}
- {game: "0.006", heaps: 2^27, rare_count: 490764, last_rare: 134149764, max_value: 6580, max_index: 26683203,
   source: A071443, credit: Tyler Satchel Orden}
- {game: "0.007", heaps: 2^25, max_value: 1401, max_index: 6193903,
   source: nowakowski, credit: Achim Flammenkamp}
- {game: "0.007", heaps: 2^28, last_rare: 5029983, max_value: 1689, max_index: 248902927,
   source: A395248, credit: Achim Flammenkamp}
- {game: "0.007", heaps: 2^30, last_rare: 5029983, max_value: 1689, max_index: 248902927,
   source: A395248, credit: Tyler Satchel Orden}
- {game: "0.014", heaps: 512, max_value: 22, zero_count: 13,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.014", heaps: 2^36, max_value: 392, source: rogalski, credit: Marek Rogalski}
- {game: "0.014", heaps: 2^37, max_value: 392, source: rogalski, credit: Marek Rogalski}
- {game: "0.015", heaps: 512, max_value: 16, zero_count: 7,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.016", heaps: 512, max_value: 33, zero_count: 17,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.024", heaps: 512, max_value: 32, zero_count: 12,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.026", heaps: 512, max_value: 25, zero_count: 12,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.034", heaps: 512, max_value: 27, zero_count: 10,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.034", heaps: 2^37, max_value: 256, source: rogalski, credit: Marek Rogalski}
- {game: "0.034", heaps: 2^38, max_value: 256, source: rogalski, credit: Marek Rogalski}
- {game: "0.04", heaps: 512, max_value: 33, zero_count: 28,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.04", heaps: 2^17, mask: 0x7b8, class: value, rare_count: 18860, last_rare: 131003, max_value: 1024, max_index: 109363,
   source: czajka, credit: Tomek Czajka}
- {game: "0.06", heaps: 512, max_value: 32, zero_count: 15,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.06", heaps: 2^17, mask: 0x5a0, class: value, rare_count: 52923, last_rare: 131070, max_value: 1045, max_index: 127083,
   source: czajka, credit: Tomek Czajka}
- {game: "0.064", heaps: 512, max_value: 39, zero_count: 3,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.114", heaps: 512, max_value: 19, zero_count: 11,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.114", heaps: 2^26, rare_count: 136867, last_rare: 67098692, max_value: 1610, max_index: 20501458,
   source: A071459, credit: Achim Flammenkamp}
- {game: "0.114", heaps: 2^28, rare_count: 322443, last_rare: 268427791, max_value: 1610, max_index: 20501458,
   source: A071459, credit: Tyler Satchel Orden}
- {game: "0.125", heaps: 512, max_value: 19, zero_count: 59,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.126", heaps: 512, max_value: 25, zero_count: 18,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.135", heaps: 512, max_value: 19, zero_count: 45,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.136", heaps: 512, max_value: 32, zero_count: 20,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.14", heaps: 512, max_value: 11, zero_count: 72,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.142", heaps: 512, max_value: 37, zero_count: 22,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.143", heaps: 512, max_value: 16, zero_count: 13,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.143", heaps: 2^28, rare_count: 9417, last_rare: 2561883, max_value: 148, max_index: 26789789,
   source: A071469, credit: Achim Flammenkamp}
- {game: "0.143", heaps: 2^29, rare_count: 9417, last_rare: 2561883, max_value: 148, max_index: 26789789,
   source: A071469, credit: Tyler Satchel Orden}
- {game: "0.146", heaps: 512, max_value: 42, zero_count: 3,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.146", heaps: 2^29, rare_count: 5817, last_rare: 307166, max_value: 1521,
   source: A071470, credit: Achim Flammenkamp}
- {game: "0.146", heaps: 2^30, rare_count: 5817, last_rare: 307166, max_value: 1547, max_index: 942133206,
   source: A071470, credit: Tyler Satchel Orden}
- {game: "0.161", heaps: 512, max_value: 16, zero_count: 14,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.161", heaps: 2^38, max_value: 158, source: rogalski, credit: Marek Rogalski}
- {game: "0.161", heaps: 2^39, max_value: 158, source: rogalski, credit: Marek Rogalski}
- {game: "0.162", heaps: 512, max_value: 35, zero_count: 24,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.163", heaps: 512, max_value: 16, zero_count: 67,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.164", heaps: 512, max_value: 52, zero_count: 3,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.166", heaps: 512, max_value: 50, zero_count: 3,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.167", heaps: 512, max_value: 23, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.167", heaps: 2^40, max_value: 64, source: rogalski, credit: Marek Rogalski}
- {game: "0.167", heaps: 2^41, max_value: 64, source: rogalski, credit: Marek Rogalski}
- {game: "0.172", heaps: 512, max_value: 23, zero_count: 8,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.172", heaps: 2^36, max_value: 387, source: rogalski, credit: Marek Rogalski}
- {game: "0.172", heaps: 2^37, max_value: 388, source: rogalski, credit: Marek Rogalski}
- {game: "0.174", heaps: 512, max_value: 53, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.204", heaps: 512, max_value: 33, zero_count: 18,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.205", heaps: 512, max_value: 32, zero_count: 24,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.206", heaps: 512, max_value: 32, zero_count: 13,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.206", heaps: 2^29, rare_count: 10339, last_rare: 5668113,
   source: A071484, credit: Achim Flammenkamp}
- {game: "0.206", heaps: 2^30, rare_count: 10339, last_rare: 5668113, max_value: 847, max_index: 811850921,
   source: A071484, credit: Tyler Satchel Orden}
- {game: "0.207", heaps: 512, max_value: 34, zero_count: 36,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.224", heaps: 512, max_value: 35, zero_count: 20,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.244", heaps: 512, max_value: 62, zero_count: 3,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.244", heaps: 2^27, rare_count: 65367, last_rare: 7596617,
   source: A071487, credit: Achim Flammenkamp}
- {game: "0.244", heaps: 2^28, rare_count: 65367, last_rare: 7596617, max_value: 7230, max_index: 202510574,
   source: A071487, credit: Tyler Satchel Orden}
- {game: "0.245", heaps: 512, max_value: 64, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.264", heaps: 512, max_value: 75, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.314", heaps: 512, max_value: 34, zero_count: 24,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.324", heaps: 512, max_value: 33, zero_count: 29,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.334", heaps: 512, max_value: 39, zero_count: 16,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.336", heaps: 512, max_value: 19, zero_count: 13,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.342", heaps: 512, max_value: 31, zero_count: 38,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.344", heaps: 512, max_value: 41, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.346", heaps: 512, max_value: 48, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.36", heaps: 512, max_value: 16, zero_count: 14,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.362", heaps: 512, max_value: 17, zero_count: 11,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.364", heaps: 512, max_value: 82, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.366", heaps: 512, max_value: 66, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.37", heaps: 512, max_value: 17, zero_count: 13,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.371", heaps: 512, max_value: 40, zero_count: 28,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.374", heaps: 512, max_value: 71, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.404", heaps: 512, max_value: 55, zero_count: 7,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.414", heaps: 512, max_value: 73, zero_count: 10,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.416", heaps: 512, max_value: 79, zero_count: 3,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.444", heaps: 512, max_value: 64, zero_count: 3,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.564", heaps: 512, max_value: 122, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.6", heaps: 2^21, mask: 0x1ee, class: value, rare_count: 1584, last_rare: 20627, max_value: 319, max_index: 1274955,
   source: czajka, credit: Tomek Czajka}
- {game: "0.6", heaps: 2^47, mask: 0x1ee, class: value, rare_count: 1584, last_rare: 20627, zero_count: 14, last_zero: 408,
   source: grossman, credit: J. P. Grossman}
- {game: "0.604", heaps: 512, max_value: 54, zero_count: 9,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.606", heaps: 512, max_value: 33, zero_count: 14,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.606", heaps: 2^28, rare_count: 53811, last_rare: 268412360, max_value: 1598, max_index: 245416760,
   source: A071513, credit: Achim Flammenkamp}
- {game: "0.606", heaps: 2^29, rare_count: 61973, last_rare: 536867468, max_value: 1610, max_index: 471189721,
   source: A071513, credit: Tyler Satchel Orden}
- {game: "0.64", heaps: 512, max_value: 72, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.74", heaps: 512, max_value: 51, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.744", heaps: 512, max_value: 100, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.76", heaps: 512, max_value: 46, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.764", heaps: 512, max_value: 96, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.774", heaps: 512, max_value: 76, zero_count: 1,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "4.004", heaps: 512, max_value: 51, zero_count: 3,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "4.007", heaps: 512, max_value: 64, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "4.026", heaps: 512, max_value: 73, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "4.044", heaps: 512, max_value: 122, zero_count: 3,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "4.045", heaps: 512, max_value: 70, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "4.324", heaps: 512, max_value: 66, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "4.327", heaps: 512, max_value: 54, zero_count: 1,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "4.367", heaps: 512, max_value: 37, zero_count: 1,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "4.44", heaps: 512, max_value: 47, zero_count: 2,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: grundy, heaps: 2^21, mask: 0xfe, class: value, rare_count: 1274, last_rare: 82860, max_value: 231, max_index: 763622,
   source: czajka, credit: Tomek Czajka}
- {game: grundy, heaps: 2^26, mask: 0x1fe, class: value, rare_count: 1287, last_rare: 48399022, max_value: 280, max_index: 50666285, zero_count: 42, last_zero: 1222,
   source: sen-grundy, credit: sen-ltd}
- {game: grundy, heaps: 2^35, mask: 0x1fe, class: value, rare_count: 1287, last_rare: 48399022, max_value: 297, max_index: 21544358589, zero_count: 42, last_zero: 1222,
   source: flam-grundy, credit: "Achim Flammenkamp, after Dan Hoey"}
- {game: grundy, heaps: 2^39, mask: 0x1fe, class: value, rare_count: 1287, last_rare: 48399022, max_value: 297, max_index: 21544358589, zero_count: 42, last_zero: 1222,
   source: flam-2026, credit: "Achim Flammenkamp, Tyler Satchel Orden and Udo Sprute"}

# Games with a proved period
- {game: "0.0", preperiod: 0, period: 1, max_value: 0, source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.002", preperiod: 1, period: 6, max_value: 1,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.01", preperiod: 3, period: 1, max_value: 1,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.017", preperiod: 15, period: 60, max_value: 8,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.02", preperiod: 1, period: 4, max_value: 1,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.022", preperiod: 1, period: 5, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.044", preperiod: 214, period: 36, max_value: 8,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.045", preperiod: 189, period: 32, max_value: 8,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.05", preperiod: 1, period: 2, max_value: 1,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.051", preperiod: 48, period: 48, mask: 0x7, class: position, rare_count: 7, last_rare: 37, max_value: 5,
   source: flam-easy+czajka+flam-sparse, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.054", preperiod: 193235616, period: 10015179,
   source: flam-octal, credit: Achim Flammenkamp}
- {game: "0.055", preperiod: 259, period: 148, class: value, rare_count: 6, last_rare: 43, max_value: 8, max_index: 51,
   source: flam-octal+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.07", preperiod: 53, period: 34, max_value: 9,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "0.1", preperiod: 2, period: 1, source: czajka, credit: Tomek Czajka}
- {game: "0.101", preperiod: 4, period: 1, max_value: 1,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.102", preperiod: 1, period: 6, source: czajka, credit: Tomek Czajka}
- {game: "0.104", preperiod: 197769598, period: 11770282,
   source: flam-octal, credit: Achim Flammenkamp}
- {game: "0.106", preperiod: 465384263797, period: 328226140474, mask: 0xd, class: position, rare_count: 15, last_rare: 1103,
   source: flam-octal+A071458+explorer, credit: Achim Flammenkamp}
- {game: "0.11", preperiod: 3, period: 1, max_value: 1,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.111", preperiod: 4, period: 1, max_value: 1,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.112", preperiod: 1, period: 6, source: czajka, credit: Tomek Czajka}
- {game: "0.115", preperiod: 1, period: 14, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.116", preperiod: 139, period: 96, max_value: 12,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.12", preperiod: 1, period: 4, max_value: 1,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.121", preperiod: 4, period: 4, source: czajka, credit: Tomek Czajka}
- {game: "0.122", preperiod: 1, period: 5, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.123", preperiod: 5, period: 5, source: czajka, credit: Tomek Czajka}
- {game: "0.124", preperiod: 122, period: 62, max_value: 9,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.127", preperiod: 46578, period: 4, mask: 0x1, class: position, rare_count: 693, last_rare: 27106, max_value: 56, max_index: 24734,
   source: flam-octal+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.131", preperiod: 4, period: 4, source: czajka, credit: Tomek Czajka}
- {game: "0.132", preperiod: 1, period: 5, source: czajka, credit: Tomek Czajka}
- {game: "0.134", preperiod: 60, period: 62, max_value: 7,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.141", preperiod: 14, period: 11, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.144", preperiod: 4, period: 10, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.145", preperiod: 3, period: 9, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.147", preperiod: 3, period: 8, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.15", preperiod: 1, period: 10, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.152", preperiod: 2, period: 48, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.153", preperiod: 16, period: 14, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.154", preperiod: 4, period: 11, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.156", preperiod: 3479, period: 349, mask: 0x1b, class: value, rare_count: 15, last_rare: 357, max_value: 23, max_index: 1032,
   source: flam-octal+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.157", preperiod: 1, period: 6, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.16", preperiod: 105351, period: 149459, mask: 0x1e, class: value, rare_count: 53, last_rare: 13935, max_value: 23, max_index: 229790,
   source: flam-octal+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.165", preperiod: 5181, period: 1550, max_value: 25, max_index: 620,
   source: flam-octal+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.17", preperiod: 33, period: 34, max_value: 7,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.171", preperiod: 12, period: 11, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.173", preperiod: 21, period: 40, max_value: 7,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.176", preperiod: 24, period: 8, max_value: 6,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.22", preperiod: 1, period: 3, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.226", preperiod: 21, period: 5, max_value: 5,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.26", preperiod: 1, period: 4, max_value: 3,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.31", preperiod: 3, period: 2, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.312", preperiod: 5, period: 2, source: czajka, credit: Tomek Czajka}
- {game: "0.316", preperiod: 4, period: 12, max_value: 3,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.32", preperiod: 1, period: 3, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.331", preperiod: 4, period: 3, source: czajka, credit: Tomek Czajka}
- {game: "0.332", preperiod: 1, period: 4, source: czajka, credit: Tomek Czajka}
- {game: "0.34", preperiod: 7, period: 8, max_value: 3,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.35", preperiod: 1, period: 6, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.351", preperiod: 1, period: 8, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.353", preperiod: 4, period: 2, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.354", preperiod: 10061916, period: 1180, mask: 0x3f, class: value, rare_count: 132, last_rare: 3227, max_value: 113, max_index: 1152,
   source: flam-octal+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.356", preperiod: 7315, period: 142, mask: 0x1b, class: value, rare_count: 7, last_rare: 43, max_value: 19, max_index: 86,
   source: flam-octal+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.373", preperiod: 2, period: 28, max_value: 7,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.375", preperiod: 37, period: 18, max_value: 8,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.376", preperiod: 2268248, period: 4, mask: 0xfe, class: value, rare_count: 510, last_rare: 1140540, max_value: 176, max_index: 341612,
   source: flam-octal+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.4", preperiod: 54, period: 34, source: czajka, credit: Tomek Czajka}
- {game: "0.44", preperiod: 143, period: 24, max_value: 8,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.45", preperiod: 498, period: 20, mask: 0xf, class: value, rare_count: 11, last_rare: 198, max_value: 8, max_index: 37,
   source: flam-octal+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.454", preperiod: 160949019, period: 60620715,
   source: flam-octal, credit: Achim Flammenkamp}
- {game: "0.51", preperiod: 1, period: 1, max_value: 1,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.512", preperiod: 3, period: 6, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.52", preperiod: 4, period: 4, max_value: 3,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.524", preperiod: 1, period: 52, max_value: 8,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.53", preperiod: 11, period: 9, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.532", preperiod: 7, period: 5, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.536", preperiod: 1, period: 5, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.54", preperiod: 3, period: 7, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.56", preperiod: 326640, period: 144, mask: 0x5b, class: value, rare_count: 46, last_rare: 1795, max_value: 64, max_index: 22778,
   source: flam-octal+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.57", preperiod: 1, period: 4, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.644", preperiod: 3256, period: 442, mask: 0x7e, class: value, rare_count: 31, last_rare: 511, max_value: 64, max_index: 333,
   source: flam-octal+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.71", preperiod: 3, period: 2, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.72", preperiod: 1, period: 4, max_value: 3,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.75", preperiod: 1, period: 2, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.77", preperiod: 71, period: 12, max_value: 8,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "0.772", preperiod: 8, period: 4, max_value: 6,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "4.0", preperiod: 1, period: 2, source: czajka, credit: Tomek Czajka}
- {game: "4.005", preperiod: 31, period: 79, max_value: 8,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "4.024", preperiod: 2, period: 60, max_value: 11,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "4.064", preperiod: 94272, period: 16132, source: flam-octal, credit: Achim Flammenkamp}
- {game: "4.102", preperiod: 8, period: 10, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "4.12", preperiod: 6, period: 7, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "4.122", preperiod: 6, period: 7, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "4.3", preperiod: 2, period: 2, max_value: 2,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "4.304", preperiod: 25, period: 21, max_value: 11,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "4.32", preperiod: 1, period: 4, max_value: 3,
   source: flam-easy, credit: Achim Flammenkamp}
- {game: "4.323", preperiod: 4, period: 4, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "4.344", preperiod: 998, period: 51, source: flam-octal, credit: Achim Flammenkamp}
- {game: "4.364", preperiod: 11687, period: 62, source: flam-octal, credit: Achim Flammenkamp}
- {game: "4.404", preperiod: 6872982644, period: 145, source: flam-octal, credit: Achim Flammenkamp}
- {game: "4.406", preperiod: 294097, period: 44, source: flam-octal, credit: Achim Flammenkamp}
- {game: "4.444", preperiod: 143, period: 24, max_value: 17,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "4.72", preperiod: 1, period: 3, max_value: 4,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "4.722", preperiod: 4, period: 4, max_value: 6,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "4.726", preperiod: 5, period: 16, max_value: 11,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
- {game: "4.766", preperiod: 19, period: 20, max_value: 16,
   source: flam-easy+czajka, credit: Achim Flammenkamp and Tomek Czajka}
