#!/usr/bin/env bats
load study

COUNTS='.codes, .periodic, .arithmetic, .unsettled, .octal_climbers,
  (.by_saltus | to_entries[] | "\(.key):\(.value)")'

@test "saltus finds and proves the pattern of one game" {
  ask saltus 0.209 --heaps 160 --prove
  gives '.status, .period, .saltus, .start, .proof' 'arithmetic 9 3 1 proved'
  gives .block '0 1 2 0 1 2 0 1 2'
  gives '.values == [0, (range(160) | 3 * (. / 9 | floor) + . % 3)]' true
  ask saltus .77 --heaps 160 --prove
  gives '.status, .period, .saltus, .start, .proof' 'periodic 12 0 71 proved'
  ask saltus 0.6 --heaps 160 --prove --check 200
  gives '.status, .period, .saltus, .start, .block, .proof, .first_break' \
    'unsettled null null null null null null'
}

@test "saltus gives the first values of each unusual class" {
  while read -r code expected; do
    ask saltus "$code" --heaps 160
    gives '.period, .saltus, .start, .values[1:.period + 1]' "$expected"
  done <<'ROWS'
0.608 9 3 1 0 1 2 0 1 2 3 1 2
0.169 9 3 1 1 0 2 1 0 2 1 3 2
0.129 9 3 55 1 0 2 1 0 0 1 3 2
0.3F0 6 3 1 1 2 0 1 2 3
0.3f3 10 5 1 1 2 3 4 0 1 2 3 4 5
0.338 17 6 1 1 2 0 1 2 0 1 2 0 3 4 5 3 4 5 3 4
ROWS
}

@test "saltus compares two games" {
  ask saltus 0.169 --heaps 160
  block=$(jq -r '.block | join(" ")' answer.json)
  ask saltus 0.129 --compare 0.169 --heaps 160
  gives .differences '6 15 54'
  gives .block "$block"
}

@test "saltus exposes false hits" {
  ask saltus 0.3de --heaps 160 --check 500 --prove
  gives '.period, .saltus, .start, .first_break, .proof, .refuted_at' '9 8 68 167 refuted 167'
  ask saltus 0.3de --heaps 160 --check 166
  gives .first_break null
  ask saltus 0.7b8 --heaps 500 --check 700
  gives '.period, .saltus, .start, .first_break' '17 16 228 649'
}

@test "saltus --prove checks some more heaps before it builds an automaton" {
  # The automaton alone would take minutes.
  timeout 60 octab-study saltus .f6 --heaps 1500 --prove --json >proved.json
  ask saltus .f6 --heaps 1500 --check 2000
  gives '"refuted", .first_break' "$(jq -r '"\(.proof) \(.refuted_at)"' proved.json)"
}

@test "saltus sweeps the codes of two digits" {
  ask saltus --digits 2 --heaps 160
  gives "$COUNTS" '255 64 71 120 0 1:48 2:13 3:1 4:6 16:3'
}

@test "saltus sweeps and decides the codes of three digits" {
  ask saltus --digits 3 --heaps 160 --prove
  gives "$COUNTS" '4095 622 1437 2036 0 1:880 2:323 3:19 4:202 5:1 6:1 8:3 16:8'
  gives '.proved, .refuted, .undecided, (.refuted_list[] | .code, .first_break)' \
    '2058 1 0 0.3de 167'
  gives '(.unusual | length), (.unusual[0] | .code, .period, .saltus, .start)' '21 0.129 9 3 55'
  gives '.unusual_classes[] | map(.[2:]) | join("=")' \
    "129 169=368=369 209=219=228=229=238=239 338 3f0 3f3 608=609=618=619=628=629=638=639"
}

@test "saltus keeps to a pattern" {
  ask saltus --digits 3 --heaps 160 --pattern 0-7,0-7,89
  gives "$COUNTS" '128 27 38 63 0 1:12 2:5 3:18 4:2 6:1'
  gives .unusual_outside '0.3f0 0.3f3'
  gives '.digits_seen["3"][0, 1] | join("")' '1236 01236'
  ask saltus --pattern '0-F, 0-9A-f' --heaps 160
  gives '.codes, .unusual_outside' 255
}

@test "saltus keeps what was seen apart from what is proved" {
  says 'only seen, not proved' saltus 0.209 --heaps 160
  says 'For all heaps, the pattern is proved' saltus 0.209 --heaps 160 --prove
  says 'only seen, up to heap 160' saltus --digits 2 --heaps 160
  says 'heap 0.129 0.169 6 0 2' saltus 0.129 --compare 0.169 --heaps 160
}

@test "saltus refuses bad questions, with the cause" {
  refused 'name a game' saltus --heaps 160
  refused 'only 0 to 9 and a to f' saltus 0.3g --heaps 160
  refused 'write 0. and then' saltus 4.3 --heaps 160
  refused 'the limit is 64' saltus "0.$(printf 'f%.0s' {1..65})" --heaps 160
  refused 'from 1 to 30,000' saltus 0.3f --heaps 30001
  refused '--check must be from 160' saltus 0.3f --heaps 160 --check 100
  refused 'from 1 to 6' saltus --digits 7 --heaps 160
  refused '--pattern gives 2' saltus --digits 3 --pattern 0-7,89 --heaps 160
  for pattern in 0,7-0 0,,1 0,x 0,7- '0,'; do
    refused 'place 2' saltus --pattern "$pattern" --heaps 160
  done
  refused 'more than 6 places' saltus --pattern 1,1,1,1,1,1,1 --heaps 160
  refused '--digits does not go with' saltus 0.3f --digits 2 --heaps 160
  refused '--check does not go with' saltus --digits 2 --heaps 160 --check 500
}
