"""Plots a table's values, with its rare heaps marked.

python3 plot.py checkpoints/0.6 officers.png
"""

import sys

import matplotlib.pyplot as plt

import octab

table = octab.Table(sys.argv[1])
values = table[:50_000]
rare = table.rare_heaps()
rare = rare[rare < len(values)]

plt.plot(values, ",", color="steelblue")
plt.plot(rare, values[rare], ".", color="orangered", markersize=3, label="rare heaps")
plt.gca().set(title=table.game, xlabel="heap", ylabel="value")
plt.legend()
plt.savefig(sys.argv[2], dpi=150)
