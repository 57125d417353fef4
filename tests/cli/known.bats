# What the commands know of octab's own results.  Periods are Flammenkamp's, or those of results/.
load run

@test "the index agrees with results/" {
  cd "$ROOT"
  # If this fails, the same command remakes it.
  octab table results results/atlas.csv --index | diff - config/computed.csv
}

@test "about keeps octab's results apart from published ones" {
  equal "$(octab about 0.5246 --json | jq -c '[.period, .furthest, (.computed | .heaps, .period, .preperiod, .level)]')" \
    "$(jq -c '[null, null, .heaps, .period, .preperiod, "full"]' "$ROOT/results/0.5246/summary.json")"
  contains "$(octab about 0.5246)" "Solved: octab has proved"
  test -f "$(octab about 0.5246 --json | jq -r .computed.certificate)/manifest"
  # 0.4 is Dawson's Chess two heaps later.
  equal "$(octab about 0.4 --json | jq -c '.computed | [.period, .preperiod]')" '[34,54]'
  equal "$(octab about 0.40000004 --json | jq .computed)" null
}

@test "survey and the start of a run know a solved game" {
  equal "$(octab survey --digits 3 --heaps 64 --json | jq -c '.[] | select(.game == "0.104") | [.period, .solved.period]')" \
    '[null,11770282]'
  run -0 octab survey --digits 4 --heaps 32
  grep -qE '^0\.5246 .* octab' <<<"${output%No period proved*}"
  run -1 grep '^0\.5246 ' <<<"${output#*No period proved}"
  refuses 0 "octab has proved the period" unchecked --game 0.5246 --heaps 100
}

@test "move answers from a shipped period, for a cousin too, or says how to get a table" {
  # These heaps lie past the preperiod, and a whole number of periods apart.
  local near=$((197769598 + 5)) far=$((197769598 + 5 + 84000 * 11770282))
  equal "$(octab move 0.104 $far --json | jq .values)" "$(octab move "$ROOT/results/0.104" $near --json | jq .values)"
  # 0.7706 is 4.404 one heap earlier.  Heap 2^20 + 5 is served by the certificate, and computed here.
  equal "$(octab move 0.7706 $((2 ** 20 + 5)) 3 9 --json | jq -r '.values[]' | xargs)" \
    "$(octab values 0.7706 --heaps $((2 ** 20 + 6)) | awk '{ g[$1] = $2 } END { print g[NR - 1], g[3], g[9] }')"
  refuses 2 "give the folder checkpoints/0.4544" octab move 0.4544 1e12
}

@test "outside a checkout, a missing folder of results is pointed to where it ships" {
  local shipped
  shipped=$(realpath "$OCTAB_BUILD/results/0.104")
  refuses 2 "octab ships it as $shipped" octab table results/0.104
  refuses 2 "octab ships it as $shipped" octab run --from=results/0.104 --heaps 2^30
  refuses 2 "octab ships it as $shipped" octab report results/0.104 --output out
  refuses 2 "octab ships it as $shipped" octab status results/0.104
  refuses 2 "has figures but no values" octab move "$ROOT/results/0.606" 5
  refuses 2 "has figures but no values" octab export "$ROOT/results/0.606"
  run -2 octab move results/0.40000004 5
  [[ $output != *ships* ]]
}

@test "a report calls nothing new that octab's own results outdo" {
  unchecked --game 0.5246 --heaps 1000
  unchecked --game 0.40000004 --heaps 1000
  octab report results --output out
  equal "$(grep -o '^- \[[0-9.]*' out/report.md)" "- [0.40000004"
  grep '^0.5246 was computed .* Elsewhere octab has proved the period' out/report.md
}

@test "a table goes on from a shipped certificate in its own results folder, and resumes there" {
  mkdir results
  cp -r "$ROOT/results/0.1712" results/
  local command=(octab run --from results/0.1712 --verify none --heaps)
  "${command[@]}" $((2 ** 35 + 1000))
  diff -r "$ROOT/results/0.1712" results/aside/0.1712-1
  "${command[@]}" $((2 ** 35 + 2000))
  equal "$(summary 0.1712 .heaps)" $((2 ** 35 + 2000))
  equal "$(octab status checkpoints/0.1712 --json | jq '.[0].inherited')" $((2 ** 35))
  refuses 0 "first 34,359,738,368 heaps of results/0.1712 were inherited" octab table results/0.1712
}

@test "targets ranks open games, and claims no record where the limit is unknown" {
  octab targets --time 2d --threads 16 --json >long.json
  equal "$(jq 'map(select(.record == null)) | length' long.json)" 49
  jq -e 'map(.record == null) | . == sort' long.json
  jq -e 'map(select(.limit_known) | -.reach / .known) | . == sort' long.json
  equal "$(jq -c 'map(select(.game | IN("0.5246", "0.106", "0.7706", "0.04", "0.6")) | [.known, .known_by, .record])' long.json)" \
    '[[140737488355328,"Grossman",false]]'
  octab targets --time 1s --threads 1 --digits 3 --json >short.json
  equal "$(jq -r '.[].game' short.json | sort)" "$(octab run "$ROOT/config/unsolved.yaml" --list | sort)"
  jq -es 'map(.[] | select(.game == "0.167").reach) | .[0] > 1000 * .[1]' long.json short.json
  refuses 2 "--time" octab targets --time 2
  refuses 2 "--digits must be" octab targets --digits 9
}

@test "a published depth is compared at level full, and at no other is it claimed" {
  # OEIS A071458 gives 0.106 this depth, so none of its first heaps lies deeper.
  equal "$(octab about 0.106 --json | jq -c '[.published[].depth // empty]')" '[15343]'
  local wrong='{heaps: 3000, depth: 15344}' depth
  run -0 octab run --game 0.106 --heaps 3000 --published "$wrong"
  contains "$output" "no published figures were compared"
  contains "$output" "a published depth was not compared"
  equal "$(octab table results --format json | jq '.[0].depth')" null
  refuses 1 depth octab run --game 0.106 --heaps 3000 --published "$wrong" --verify full --checkpoints at-end
  refuses 1 depth octab run --game 0.106 --heaps 4000 --published "$wrong" --verify full --checkpoints on-the-way

  octab run --game 0.106 --heaps 3000 --published none --verify full
  depth=$(jq '.checks[-1].established.depth' results/0.106/checks.json)
  # It is at least the last rare heap, which the same source gives.
  ((1103 <= depth && depth < 1500))
  equal "$(octab table results --format json | jq '.[0].depth')" "$depth"
  run -0 octab run --game 0.106 --heaps 4000 --published "{heaps: 3000, depth: $depth}" --verify full
  contains "$output" "matches 1 published row"
  [[ $output != *"depth was not compared"* ]]
  octab report results --output out
  grep -E "^\| 3,000 \| depth \| ${depth%???},${depth: -3} \|" out/report.md
  grep -E '^\| Depth \| [0-9,]+ \|' out/report.md
}
