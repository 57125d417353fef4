# Other makefiles add compiled tests to TEST_PROGRAMS, some after this one is read.
.PHONY: check check-short test-programs
.SECONDEXPANSION:
test-programs: $$(TEST_PROGRAMS)

# A Mac leaves out the programs that need the GNU linker's --wrap, and the bats suites, which need
# GNU's tools and /proc.
ifeq ($(SYSTEM),Darwin)
SUITES = $(filter-out $(addprefix $(BUILD)/tests/,store/faults library/caller verify/far),\
  $(TEST_PROGRAMS))
check check-short: all $$(SUITES)
every-object: $$(patsubst $(BUILD)/%,$(BUILD)/objects/%.o,$$(SUITES)) \
  $(patsubst %,$(BUILD)/objects/tests/%.o,store/tables store/fuzz verify/model verify/fuzz)
else
SUITES = $(TEST_PROGRAMS) $(wildcard tests/*/*.bats)
check check-short: all test-programs
endif

check check-short:
	@OCTAB_BUILD='$(abspath $(BUILD))' tools/run-tests $(filter-out $(LEFT_OUT),$(SUITES))

# Every open game for ten seconds: about twenty minutes on two cores.  SOAK_GAMES may name a few.
.PHONY: soak
soak: all
	@OCTAB_BUILD='$(abspath $(BUILD))' tools/soak $(SOAK_GAMES)

# These spend their time on large tables, which ASan makes up to ten times as long, or on limits
# that it cannot run under.  check-short leaves them out.
LONG_SUITES = $(addprefix $(BUILD)/tests/,kernel/codes kernel/planted kernel/regimes kernel/stream \
    kernel/threads verify/definition verify/tile) \
  $(patsubst %,tests/%.bats,cli/self-test cli/atlas cli/bench cli/bounds cli/from cli/known \
    store/cycle-search store/survival store/versions study/quotient study/saltus study/sylver \
    verify/memory verify/short verify/vouching slurm/scripts)

check-short: LEFT_OUT = $(LONG_SUITES)

# fuzz-store and fuzz-verify need clang with libFuzzer.  What they find is left in $(BUILD)/fuzz.
FUZZ_SECONDS ?= 600
FOR_FUZZING = BUILD=$(BUILD)/fuzz CC=clang \
  CFLAGS='-O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'

# Both programs' threads under ThreadSanitizer.  It cannot see inside GCC's OpenMP, and would report
# races that are none; LLVM's tells it of each barrier.
.PHONY: check-races check-threads
check-races:
	$(MAKE) check-threads check-verify-threads BUILD=$(BUILD)/threads CC=clang WARNINGS= \
	  CFLAGS='-O1 -g1 -fsanitize=thread' \
	  TSAN_OPTIONS='halt_on_error=1 ignore_noninstrumented_modules=1'

# For such a build, which needs addresses that are not random.
check-threads: $(addprefix $(BUILD)/,tests/kernel/threads tests/kernel/wavefront octab octab-study)
	@setarch -R tools/run-tests $(wordlist 1,2,$^)
	@$(RM) -r $(BUILD)/run
	setarch -R $(BUILD)/octab run --game 0.167 --heaps 3200000 --threads 3 --published none \
	  --verify none --checkpoints $(BUILD)/run --results $(BUILD)/run/results
	setarch -R $(BUILD)/octab-study genus 0.77 --pairs --heaps 16 >/dev/null
	setarch -R $(BUILD)/octab-study sylver --genus 20 >/dev/null
