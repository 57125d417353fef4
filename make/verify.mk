# The verifier shares nothing with the engine, so the engine's headers are off its include path.
all: $(BUILD)/octab-verify $(BUILD)/octab-check

$(BUILD)/objects/verify/%.o $(BUILD)/objects/tests/verify/%.o: INCLUDES := -Iverify
$(BUILD)/tidy/verify/%.passed $(BUILD)/tidy/tests/verify/%.passed: INCLUDES := -Iverify
VERIFY_OBJECTS := $(filter-out %/verify/check.o,$(call objects,verify))
$(BUILD)/octab-verify: $(VERIFY_OBJECTS)
	$(filter-out -fopenmp,$(LINK)) -pthread

$(BUILD)/octab-check: $(BUILD)/objects/verify/check.o
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $<

# Its tests have their own model of the rules and the format, and link nothing of the engine's.
VERIFY_TESTS := $(addprefix $(BUILD)/tests/verify/,definition far loops replay)
VERIFY_FORGE := $(BUILD)/tests/verify/forge
VERIFY_HELPERS := $(VERIFY_FORGE) $(BUILD)/tests/verify/peak
VERIFY_MODEL := $(BUILD)/objects/tests/verify/model.o
VERIFY_FUZZ := $(BUILD)/objects/tests/verify/fuzz.o \
  $(call objects,verify/base verify/game verify/read)

$(VERIFY_TESTS) $(VERIFY_HELPERS): $(BUILD)/%: $(BUILD)/objects/%.o $(VERIFY_MODEL)
	@mkdir -p $(@D)
	$(LINK) $(shell $(PKG_CONFIG) --libs cmocka) $(VERIFY_WRAPS)

$(BUILD)/tests/verify/replay: $(VERIFY_FUZZ)
$(BUILD)/tests/verify/loops: $(call objects,verify/base verify/vectors)
$(BUILD)/tests/verify/far: $(filter-out %/main.o,$(VERIFY_OBJECTS))
$(BUILD)/tests/verify/far: VERIFY_WRAPS := \
  -Wl,--wrap=read_segment,--wrap=read_waypoint,--wrap=stored_tally,--wrap=accept_segment
test-programs: $(VERIFY_HELPERS)
TEST_PROGRAMS += $(VERIFY_TESTS)

# The verifier with a made-up clock, so that its estimates can be tested without timing anything.
test-programs: $(BUILD)/tests/verify/clocked-verify
$(BUILD)/tests/verify/clocked-verify: $(VERIFY_OBJECTS) $(BUILD)/objects/tests/verify/clock.o
	@mkdir -p $(@D)
	$(LINK) -Wl,--wrap=clock_gettime,--wrap=read_segment,--wrap=check_heaps,--wrap=check_stretch

# And with calls that fail on demand.
test-programs: $(BUILD)/tests/verify/faulty-verify $(BUILD)/tests/verify/limits
$(BUILD)/tests/verify/faulty-verify: $(VERIFY_OBJECTS) $(BUILD)/objects/tests/verify/faulty.o
	@mkdir -p $(@D)
	$(LINK) -Wl,--wrap=calloc,--wrap=read,--wrap=pread,--wrap=ZSTD_decompress

$(BUILD)/tests/verify/limits: $(addprefix $(BUILD)/objects/,tests/verify/limits.o verify/read/machine.o)
	@mkdir -p $(@D)
	$(LINK)

.PHONY: fuzz-verify
fuzz-verify: $(VERIFY_FORGE)
	$(MAKE) $(FOR_FUZZING) $(BUILD)/fuzz/verify-fuzzer
	mkdir -p $(BUILD)/fuzz/verify-corpus
	$(VERIFY_FORGE) $(BUILD)/fuzz/verify-corpus/plain 0.007 300
	$(VERIFY_FORGE) $(BUILD)/fuzz/verify-corpus/window 0.77 2097200 repeat:200:12 drop:1:1 \
	  period:12:71:200 tally:100
	$(VERIFY_FORGE) $(BUILD)/fuzz/verify-corpus/legs 0.77 1048600 repeat:200:12 window:0:0
	$(VERIFY_FORGE) $(BUILD)/fuzz/verify-corpus/certificate 0.77 2097200 repeat:200:12 certify:15
	$(RM) $(BUILD)/fuzz/verify-corpus/*.u16
	cd $(BUILD)/fuzz && ./verify-fuzzer -max_total_time=$(FUZZ_SECONDS) verify-corpus

$(BUILD)/verify-fuzzer: $(VERIFY_FUZZ) $(VERIFY_MODEL)
	$(LINK) -fsanitize=fuzzer
