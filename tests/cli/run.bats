# octab run from start to end: results, periods, resumes and campaigns.
load run

@test "0.6 at 2^21 gives Czajka's figures, and passes the gate on them" {
  octab run --game 0.6 --heaps 2^21 --verify invariants
  equal "$(summary 0.6 '[.mask, .class, .rare_count, .last_rare, .max_value, .max_index]')" \
    '["0x1ee","value",1584,20627,319,1274955]'
  equal "$(summary 0.6 '[.schema, .heaps, .period, .preperiod, .extension]')" \
    '[1,2097152,null,null,null]'
  equal "$(checks 0.6)" "gate 513 passed, gate 2097152 passed, verify 2097152 passed"
  equal "$(wc -l <results/0.6/rare.csv)" 1585
  contains "$(tail -n 1 results/0.6/rare.csv)" 20627,
}

@test "rare.csv and extension hold the rare heaps from the last published limit on" {
  octab run --game 0.6 --heaps 3000 --published '{heaps: 1000, mask: 0x6e}'
  local mask
  mask=$(summary 0.6 .mask | tr -d '"')
  equal $((mask & 0x7f)) $((0x6e))
  octab values 0.6 --heaps 3000 | awk -v mask=$((mask)) 'BEGIN { print "heap,value" }
    { odd = 0; for (bit = 1; bit <= mask; bit *= 2) odd += int(mask / bit) % 2 * int($2 / bit) }
    $1 >= 1000 && odd % 2 == 0 { print $1 "," $2 }' >expected.csv
  cmp results/0.6/rare.csv expected.csv
  equal "$(summary 0.6 '.extension | [.from, .rare_count, .min_rare_value, .max_rare_value]')" \
    "$(tail -n +2 expected.csv | cut -d, -f2 | jq -sc '[1000, length, min, max]')"
}

@test "every published period with preperiod plus period under 3 million comes out" {
  sed -n 's/.*game: "\(.*\)", preperiod: \([0-9]*\), period: \([0-9]*\).*/\1 \2 \3/p' \
    "$ROOT/config/published.yaml" | awk '$2 + $3 < 3e6' >expected
  ((100 <= $(wc -l <expected)))
  if is_sanitized; then
    awk '$2 + $3 < 3e5' expected >shorter
    mv shorter expected
  fi
  awk 'BEGIN { print "jobs:" } { print "- game: " $1 }' expected >solved.yaml
  octab run solved.yaml --heaps 2^23 --verify none 2>log
  cut -d' ' -f1 expected | sed 's|.*|results/&/summary.json|' |
    xargs jq -r '"\(.game) \(.preperiod) \(.period)"' | diff expected -
  equal "$(grep -c 'check of the period at .* passed' log)" "$(wc -l <expected)"
}

@test "games that open with a run of zeros are not given period 1" {
  octab run --jobs '[{game: 0.4}, {game: 0.04}, {game: 0.004}, {game: 4.0}]' --heaps 2 2>log
  equal "$(jq -sc 'map(.period)' results/*/summary.json)" '[null,null,null,null]'
  contains "$(<log)" "no period proved within 2 heaps"
}

@test "a period's summary does not depend on the size at which it was first proved" {
  octab run --game 0.77 --heaps 2^40 --checkpoints other --results fresh
  # Kayles needs 2 * 71 + 2 * 12 + 2 heaps.
  octab run --game 0.77 --heaps 167
  equal "$(summary 0.77 '[.heaps, .period]')" '[167,null]'
  octab run --game 0.77 --heaps 168
  equal "$(summary 0.77 '[.heaps, .period, .preperiod]')" '[168,12,71]'
  octab run --game 0.77 --heaps 2^40
  same_results 0.77 fresh
  octab run --game 0.77 --heaps 167
  equal "$(summary 0.77 '[.heaps, .period]')" '[167,null]'
}

@test "resuming with other threads, kernels and save times changes no byte" {
  unchecked --game 0.161 --heaps 1,200,000 --checkpoints other --results fresh
  unchecked --game 0.161 --heaps 33 --kernel portable
  unchecked --game 0.161 --heaps 30001 --kernel portable --threads 3 --checkpoint-every 1ms
  unchecked --game 0.161 --heaps 1048580 --threads 2
  unchecked --game 0.161 --heaps 1,200,000 --memory 48M
  same_results 0.161 fresh
  cmp <(octab export checkpoints/0.161 --format u16) <(octab export other/0.161 --format u16)
  equal "$(jq -c '[.runs[] | [.from, .threads]]' results/0.161/checks.json)" \
    '[[0,1],[33,3],[30001,2],[1048580,1]]'
}

@test "a target below the stored size gives that size's results, and shrinks nothing" {
  octab run --game 0.007 --heaps 2000 --checkpoints other --results fresh
  octab run --game 0.007 --heaps 5000
  octab run --game 0.007 --heaps 2000
  same_results 0.007 fresh
  equal "$(stored 0.007)" 5000
}

@test "checks.json sums the runs, and names no path or host" {
  local here=(--game 0.04 --checkpoints "$PWD/checkpoints" --results "$PWD/results")
  octab run "${here[@]}" --heaps 1000
  octab run "${here[@]}" --heaps 2000 --kernel portable --threads 2
  jq --exit-status '.kernel == "portable" and .threads == 2 and .peak_memory > 1e6 and
    (.hardware.cpu | length > 0) and .started <= .finished and (.runs | length == 2) and
    (.seconds - ([.runs[].seconds] | add) | fabs < 0.002) and
    all(.checks[]; .date | fromdate > 0) and (.engines | length > 0) and
    all(., .runs[], .checks[]; .commit | test("^([0-9a-f]{40}(-dirty)?|unknown)$"))' results/0.04/checks.json
  run ! grep -Fw -e "$PWD" -e /dev/fd -e "\"$HOSTNAME\"" results/0.04/checks.json
}

@test "checks.json has the same keys for a run of version 0.1, and when no run has done any work" {
  cp -r "$ROOT/tests/store/version-1" checkpoints
  unchecked --game 0.04 --heaps 4000
  equal "$(jq -c '[.runs[].version == "0.1.0"]' results/0.04/checks.json)" '[true,false]'
  equal "$(jq '[.runs[] | keys] | unique | length' results/0.04/checks.json)" 1
  octab values 0.6 --heaps 100 | octab import 0.6 - --format bfile
  unchecked --game 0.6 --heaps 100
  equal "$(jq -c '[.runs, .engines, .seconds == 0, .threads]' results/0.6/checks.json)" '[[],[],true,1]'
  equal "$(jq -c 'keys - ["imported", "unverified"]' results/0.6/checks.json)" \
    "$(jq -c keys results/0.04/checks.json)"
}

@test "off a terminal, stdout stays empty and stderr gets dated lines" {
  octab run --game 0.04 --heaps 600 >out 2>log
  [[ ! -s out && -s log ]]
  run ! grep -Ev '^[0-9-]{10}T[0-9:]{8}Z [[:print:]]+$' log
}

@test "a run that cannot fit the disk says so at the start, and its advice works" {
  refuses 3 "use 'keep: window', or" unchecked --game 0.6 --heaps 2^48
  unchecked --game 0.6 --heaps 100 --keep window
  unchecked --game 0.04 --heaps 100
  refuses 3 "use 'keep: window', or" unchecked --game 0.04 --heaps 2^48
  equal "$(stored 0.04)" 100
  run -75 unchecked --game 0.04 --heaps 2^48 --keep window --time-limit 0.1s
}

@test "the log names the engine at work" {
  octab run --game 0.114 --heaps 2^24 --published none 2>log 3>&- &
  await grep -q 'the tiled engine is in use' log
  kill $!
  ends_with 75 $!
}

@test "closed standard descriptors change nothing" {
  octab run --game 0.04 --heaps 600 <&- >&- 2>&-
  equal "$(checks 0.04)" "gate 512 passed, verify 600 passed"
}

# shellcheck disable=SC2016 # the script is the stand-in's to expand
@test "the verifier gets every CPU that the run was given" {
  has_linux_side || skip "only Linux ties threads to CPUs"
  stand_in 'grep Cpus_allowed_list /proc/$$/status >cpus; exec "$REAL" "$@"'
  OMP_NUM_THREADS=2 OMP_PROC_BIND=true bin/octab run --game 0.04 --heaps 100
  equal "$(<cpus)" "$(grep Cpus_allowed_list /proc/self/status)"
}

@test "a run waits while another writes the same results, and leaves its own alone there" {
  unchecked --game 0.6 --heaps 100
  cp -r results before
  exec 9>results/0.6/.lock
  flock 9
  refuses 75 "time limit" unchecked --game 0.6 --heaps 200 --checkpoints other --time-limit 0.3s 9>&-
  same_results 0.6 before
  exec 9>&-
  unchecked --game 0.6 --heaps 200 --checkpoints other
  equal "$(jq -sc 'map(.heaps)' results/0.6/{summary,checks}.json)" '[200,200]'
  [[ ! -e results/0.6/.lock ]]
}

@test "a game of endless ones has its published rare heaps, and is verified" {
  octab run --game '0.6(1)' --heaps 6000 --verify full
  equal "$(summary 0.6111... '[.game, .rare_count, .last_rare]')" '["0.6111...",171,2026]'
  equal "$(octab move 0.6111... 50 --json | jq -c .move)" '{"heap":50,"take":50,"leaves":[]}'
}

@test "a results folder that cannot be made is found out before the work" {
  touch results
  refuses 3 results unchecked --game 0.6 --heaps 1000
  [[ ! -e checkpoints ]]
}

@test "a campaign goes on past a failure, and a rerun repeats nothing" {
  cat >campaign.yaml <<YAML
heaps: 1000
jobs:
  - game: 0.04
  - {game: 0.6, published: {heaps: 500, zero_count: 99}}
  - {game: Grundy, heaps: 2000}
YAML
  refuses 1 "of 3 jobs, 2 done, 1 failed" octab run campaign.yaml
  equal "$(jq -sc 'map([.game, .heaps])' results/*/summary.json)" '[["0.04",1000],["grundy",2000]]'
  cp -r results before
  sed -i s/99/14/ campaign.yaml
  octab run campaign.yaml
  diff -r before/0.04 results/0.04
  diff -r before/grundy results/grundy
  equal "$(checks 0.6)" "gate 500 failed, gate 500 passed, verify 1000 passed"
}

@test "--list names a campaign's games, and --job runs one" {
  printf 'heaps: 100\njobs:\n- game: .0070\n- game: grundy\n' >campaign.yaml
  equal "$(octab run campaign.yaml --list)" $'0.007\ngrundy'
  [[ ! -e checkpoints ]]
  octab run campaign.yaml --job 2
  equal "$(ls checkpoints)" grundy
  refuses 2 "--job must be from 1 to 2" octab run campaign.yaml --job 3
  refuses 2 "pick its job with --job" octab run campaign.yaml --rewind 5
  refuses 2 "--list and --job" octab run campaign.yaml --game 0.6
}

@test "the shipped jobs load, and the campaign lists those of the ten games" {
  local games game
  games=$(octab run "$ROOT/config/extensions.yaml" --list | sort)
  equal "$(xargs <<<"$games")" "0.004 0.006 0.007 0.114 0.143 0.146 0.206 0.244 0.314 0.606"
  for game in $games; do
    equal "$(octab run "$ROOT/config/$game.yaml" --list)" "$game"
    grep -F "\"$game\", $(grep ^heaps: "$ROOT/config/$game.yaml")}" "$ROOT/config/extensions.yaml"
  done
  equal "$(octab run "$ROOT/config/demo.yaml" --list)" 0.04
  equal "$(octab run "$ROOT/config/atlas.yaml" --list --heaps 16 | head -n 1)" 0.0
}
