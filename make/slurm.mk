# Needs root and some minutes, so it stays out of `make test`.
.PHONY: test-slurm
test-slurm:
	@$(SET_UP) --install build test slurm
	@$(MAKE) $(AFRESH) all
	OCTAB_BUILD='$(abspath $(BUILD))' tests/slurm/one-node bats --timing tests/slurm/suite
