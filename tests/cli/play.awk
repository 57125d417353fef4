# Usage: awk -v code=0.77 -v largest=8 -f play.awk
# Puts `octab move` to every position of two heaps up to `largest`, and to each position that its
# answers lead to.  The judge is a search of the whole game tree, which knows no Grundy values.
function sorted(position,   heap, count, i, j, kept, text) {
  count = split(position, heap, " ")
  for (i = 2; i <= count; i++)
    for (j = i; j > 1 && heap[j - 1] + 0 > heap[j] + 0; j--) {
      kept = heap[j]; heap[j] = heap[j - 1]; heap[j - 1] = kept
    }
  for (i = 1; i <= count; i++) if (heap[i] > 0) text = text " " heap[i]
  return text
}

function without(position, size) {
  position = position " "
  sub(" " size " ", " ", position)
  return position
}

# The moves from one heap, as "take:what is left," over and over.
function moves(size,   take, digit, rest, part, list) {
  for (take = 0; take <= size && take < length(digits); take++) {
    digit = substr(digits, take + 1, 1) + 0
    rest = size - take
    if (digit % 2 && !rest) list = list take ":,"
    if (digit % 4 >= 2 && rest) list = list take ":" rest ","
    for (part = 1; digit >= 4 && 2 * part + (code == "grundy") <= rest; part++)
      list = list take ":" part " " (rest - part) ","
  }
  return list
}

function wins(position,   heap, count, i, move, options, j) {
  if (position in known) return known[position]
  count = split(position, heap, " ")
  for (i = 1; i <= count; i++) {
    options = split(moves(heap[i]), move, ",") - 1
    for (j = 1; j <= options; j++) {
      sub(/.*:/, "", move[j])
      if (!wins(sorted(without(position, heap[i]) move[j]))) return known[position] = 1
    }
  }
  return known[position] = 0
}

function wrong(position, why) {
  print code ":" position ": " why
  exit 1
}

# The winning moves as --all lists them, with only their numbers.
function winning(position,   heap, count, i, move, options, j, left, list) {
  count = split(position, heap, " ")
  for (i = count; i >= 1; i--) {
    options = i < count && heap[i] == heap[i + 1] ? 0 : split(moves(heap[i]), move, ",") - 1
    for (j = 1; j <= options; j++) {
      left = move[j]
      sub(/.*:/, "", left)
      if (!wins(sorted(without(position, heap[i]) left))) list = list " " heap[i] " " move[j]
    }
  }
  list = list " "
  gsub(/[^0-9]+/, " ", list)
  return list
}

function judge(position,   asked, answer, all, field, left, after) {
  if (position == "" || position in judged) return
  judged[position] = ++positions
  asked = "octab move --all --json " code position
  asked | getline answer
  close(asked)
  if (answer !~ "\"winner\": \"" (wins(position) ? "first" : "second")) wrong(position, answer)
  all = answer
  sub(/.*"moves"/, "", all)
  gsub(/[^0-9]+/, " ", all)
  if (all != winning(position)) wrong(position, "not all the winning moves: " answer)
  sub(/"moves".*/, "", answer)
  if (!wins(position)) {
    if (answer !~ /"move": null/) wrong(position, "a move from a lost position")
    return
  }
  sub(/.*"move"/, "", answer)
  gsub(/[^0-9]+/, " ", answer)
  split(answer, field, " ")
  left = field[3] (field[4] ? " " field[4] : "")
  if (!index(position " ", " " field[1] " ") || !index("," moves(field[1]), "," field[2] ":" left ","))
    wrong(position, "illegal move" answer)
  after = sorted(without(position, field[1]) left)
  if (wins(after)) wrong(position, "losing move" answer)
  judge(after)
}

BEGIN {
  digits = code == "grundy" ? "4" : substr(code, 1, 1) substr(code, 3)
  for (a = 0; a <= largest; a++) for (b = a; b <= largest; b++) judge(sorted(a " " b))
  print positions
}
