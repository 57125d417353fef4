# Grundy-Werte für Kayles
---
- Game: ".770"
  SOURCE: >
    Guy and
    Smith
  heaps: 1.2e1
  max-value: " 6"
