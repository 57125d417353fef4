# Builds for other systems than this one: without Linux's own calls, for aarch64, and for macOS and
# musl.  Each goes in a folder of its own inside $(BUILD).
.PHONY: check-posix check-short-posix check-arm check-arm-short
.PHONY: count-instructions compile-macos compile-musl every-object

# Only the files that name the switch are compiled again.  The others' objects are shared.
SWITCHED = $(shell grep -rl --include='*.c' OCTAB_POSIX_ONLY src verify tests)
check-posix check-short-posix: %-posix: all test-programs
	$(RM) -r $(BUILD)/posix && mkdir $(BUILD)/posix
	cp -pR $(addprefix $(BUILD)/,objects generated set-up.passed) $(BUILD)/posix
	$(RM) $(SWITCHED:%.c=$(BUILD)/posix/objects/%.o)
	$(MAKE) BUILD=$(BUILD)/posix CPPFLAGS='$(CPPFLAGS) -DOCTAB_POSIX_ONLY' $*

ARM_LIBRARIES := $(abspath $(BUILD))/arm-libraries
$(ARM_LIBRARIES)/unpacked: tools/arm-libraries
	$(call step,fetch,$(@D)) $< $(@D) && touch $@

# pkg-config then describes those libraries.
FOR_ARM = env PKG_CONFIG_SYSROOT_DIR=$(ARM_LIBRARIES) PKG_CONFIG_PATH= \
  PKG_CONFIG_LIBDIR=$(ARM_LIBRARIES)/usr/lib/aarch64-linux-gnu/pkgconfig \
  PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1 \
  CPPFLAGS='-isystem $(ARM_LIBRARIES)/usr/include'
ARM := $(BUILD)/aarch64
ARM_FLAGS = BUILD=$(ARM) CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar \
  LDFLAGS=-Wl,-rpath,$(ARM_LIBRARIES)/usr/lib/aarch64-linux-gnu
check-arm check-arm-short count-instructions: export QEMU_LD_PREFIX = /usr/aarch64-linux-gnu

# An ARMv8.0 core, which has nothing that a later one lacks.
check-arm check-arm-short: export QEMU_CPU = cortex-a57

# These take most of the time.  The tests that remain reach the same loops.
check-arm-short: LEFT_OUT = $(addprefix $(ARM)/tests/kernel/,codes limits planted regimes threads) \
  tests/arm/suite/self-test.bats
check-arm-short: export SKIPPED_TESTS = *_game*

ARM_TESTS = $(patsubst %.c,$(ARM)/%,$(wildcard tests/kernel/*.c tests/verify/loops.c))
check-arm check-arm-short: all $(ARM_LIBRARIES)/unpacked
	$(FOR_ARM) $(MAKE) $(ARM_FLAGS) $(ARM)/octab $(ARM)/octab-verify $(ARM_TESTS)
	EMULATOR=qemu-aarch64 OCTAB_BUILD='$(abspath $(BUILD))' OCTAB_ARM_BUILD='$(abspath $(ARM))' \
	  tools/run-tests $(filter-out $(LEFT_OUT),$(wildcard tests/arm/suite/*.bats) $(ARM_TESTS))

count-instructions: all $(ARM_LIBRARIES)/unpacked \
  $(addprefix $(BUILD)/tools/instructions/,measure plugin.so)
	$(FOR_ARM) $(MAKE) $(ARM_FLAGS) $(ARM)/tools/instructions/measure
	tools/instructions/count $(BUILD) $(ARM) $(COUNTED_GAMES)

$(BUILD)/tools/instructions/measure: $(call objects,src/base src/game src/kernel) \
  $(BUILD)/objects/tools/instructions/measure.o
	@mkdir -p $(@D)
	$(LINK)

$(BUILD)/tools/instructions/plugin.so: tools/instructions/plugin.c tools/instructions/counter.h
	@mkdir -p $(@D)
	$(call step,compile,$<) $(CC) $(CFLAGS) -fPIC -shared -o $@ $<

# zig is a C compiler with the headers of both systems.  It has no OpenMP, so Clang's header serves;
# the libraries' headers are those for aarch64.  Nothing is linked.
ZIG ?= zig
OMP_H := $(abspath $(BUILD))/openmp/include/omp.h
$(OMP_H):
	mkdir -p $(@D) && cp "$$(clang -print-file-name=include/omp.h)" $@

compile-macos: FOREIGN = SYSTEM=Darwin LIBOMP=$(OMP_H:/include/omp.h=) \
  CC='$(ZIG) cc -target aarch64-macos'
compile-musl: FOREIGN = CC='$(ZIG) cc -target aarch64-linux-musl -isystem $(dir $(OMP_H))'
compile-macos compile-musl: export ZIG_GLOBAL_CACHE_DIR = $(abspath $(BUILD))/zig
compile-macos compile-musl: export ZIG_LOCAL_CACHE_DIR = $(abspath $(BUILD))/zig
compile-macos compile-musl: compile-%: $(ARM_LIBRARIES)/unpacked $(OMP_H)
	mkdir -p $(BUILD)/$* && touch $(BUILD)/$*/set-up.passed
	$(FOR_ARM) $(MAKE) BUILD=$(BUILD)/$* $(FOREIGN) CFLAGS='-O0 -g0 -fno-sanitize=all -Werror' every-object

every-object: $(patsubst %.c,$(BUILD)/objects/%.o,$(shell find src verify examples -name '*.c'))
