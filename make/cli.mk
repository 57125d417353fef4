all: $(BUILD)/octab

$(BUILD)/octab: $(call objects,src/cli src/report) $(ENGINE)
	$(LINK)

test-programs: $(BUILD)/tests/cli/wrong-octab

$(BUILD)/tests/cli/wrong-octab: $(BUILD)/objects/tests/cli/wrong_kernel.o \
  $(call objects,src/cli src/report) $(ENGINE)
	@mkdir -p $(@D)
	$(LINK) -Wl,--wrap=kernel_compute,--wrap=kernel_source
