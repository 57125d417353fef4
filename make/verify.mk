# The verifier shares nothing with the engine, so the engine's headers are off its include path.
all: $(BUILD)/octab-verify

$(BUILD)/objects/verify/%.o: INCLUDES :=
$(BUILD)/octab-verify: $(call objects,verify)
	$(LINK)
