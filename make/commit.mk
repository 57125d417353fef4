# "commit.h" defines OCTAB_COMMIT.  It is rewritten only when that changes, to spare a rebuild.
.PHONY: always
$(COMMIT_H): always
	@mkdir -p $(@D)
	@line="#define OCTAB_COMMIT \"$$(tools/commit)\"" && \
	  { grep -qsxF "$$line" $@ || echo "$$line" >$@; }
